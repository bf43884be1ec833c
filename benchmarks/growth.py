"""Reads each kind of file at a usual size, at ten times that, and near its limit. Needs Linux.

Run it with .venv/bin/python benchmarks/growth.py
"""

import cProfile
import os
import subprocess
import sys
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import process_time
from typing import NamedTuple

import sample_sheets
from click.testing import CliRunner
from games import write_game, write_named_scenario, write_scenario

from refaid.cli.group import refaid

ROUNDS = 5
ROUNDS_NEAR_LIMIT = 2


class Kind(NamedTuple):
    title: str
    counted_in: str
    usual: int
    near_limit: int
    write: Callable[[Path, int], Path]


def scenario(folder: Path, units: int) -> Path:
    return write_named_scenario(folder / f"scenario-{units}.toml", units)


def ruleset(folder: Path, rolls: int) -> Path:
    """Each roll leads on to the next, in chains of five."""
    text = 'name = "growth"\nsides = ["red", "blue"]\n'
    for number in range(rolls):
        text += f'[rolls.test{number}]\nfor = "unit"\ndice = "2d6"\nat_most = "unit.strength"\nmodifiers.cover = 1\n'
        onward = f'then = "test{number + 1}"' if (number + 1) % 5 else "lose = 1"
        text += f"results.fail = {{ {onward} }}\n"
    path = folder / f"ruleset-{rolls}.toml"
    path.write_text(text, encoding="utf-8")
    return path


def chart(folder: Path, rows: int) -> Path:
    path = folder / f"chart-{rows}.toml"
    path.write_text(f'ruleset = "basic"\ncharts.crt = "{sample_sheets.csv_chart(folder, rows).name}"', encoding="utf-8")
    return path


def saved_game(folder: Path, entries: int) -> Path:
    return write_game(folder / f"game-{entries}.refaid", write_scenario(folder / "forces.toml", 200), entries)


KINDS = (
    Kind("Scenario", "units", 200, 10_000, scenario),
    Kind("Roster in CSV", "units", 200, 10_000, sample_sheets.csv_roster),
    Kind("Roster in xlsx", "units", 200, 10_000, sample_sheets.xlsx_roster),
    Kind("Army list in text", "units", 200, 10_000, sample_sheets.text_army_list),
    Kind("Army list in .rosz", "units", 200, 10_000, sample_sheets.rosz_army_list),
    Kind("Chart", "rows", 100, 39_000, chart),
    Kind("TOML ruleset", "rolls", 50, 500, ruleset),
    Kind("Saved game", "entries", 1_000, 60_000, saved_game),
)


def command_to_read(path: Path) -> list[str]:
    if path.suffix == ".refaid":
        return ["show", str(path)]
    game = path.with_name("new.refaid")
    game.unlink(missing_ok=True)
    return ["new", str(path), str(game)]


def milliseconds_to_read(path: Path) -> float:
    command = command_to_read(path)
    began = process_time()
    result = CliRunner().invoke(refaid, command, catch_exceptions=False)
    if result.exit_code:
        sys.exit(result.output)
    return (process_time() - began) * 1000


def milliseconds_at_both_sizes(usual: Path, tenfold: Path) -> tuple[float, float]:
    """The usual file is read ten times in each round, so that a slow moment is as likely to fall on it."""
    usual_times, tenfold_times = [], []
    for _ in range(ROUNDS):
        usual_times.append(mean(milliseconds_to_read(usual) for _ in range(10)))
        tenfold_times.append(milliseconds_to_read(tenfold))
    return median(usual_times), median(tenfold_times)


def calls_to_read(path: Path) -> int:
    """Unlike a time, this comes out the same on a busy machine."""
    with cProfile.Profile() as profile:
        milliseconds_to_read(path)
    return sum(entry.callcount for entry in profile.getstats())


def megabytes_to_read(path: Path) -> float:
    tracemalloc.start()
    milliseconds_to_read(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def cost_of_whole_command(path: Path) -> tuple[float, float]:
    """Seconds and megabytes."""
    # A child's peak memory starts at its parent's, so it is run and measured by a small process in between.
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True); "
        "used = resource.getrusage(resource.RUSAGE_CHILDREN); "
        "print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)"
    )
    command = [sys.executable, "-c", measure, sys.executable, "-m", "refaid", *command_to_read(path)]
    seconds, megabytes = map(float, subprocess.check_output(command, text=True).split())
    return seconds, megabytes


def main(folder: Path) -> None:
    os.environ |= {f"XDG_{kind}_HOME": str(folder / kind) for kind in ("DATA", "CONFIG", "STATE")}
    os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print("| File | At a usual size | At ten times that: time, calls, memory | Near its limit |")
    print("|---|---|---|---|")
    for kind in KINDS:
        paths = [kind.write(folder, size) for size in (kind.usual, 10 * kind.usual)]
        time, more_time = milliseconds_at_both_sizes(*paths)
        calls, more_calls = map(calls_to_read, paths)
        memory, more_memory = map(megabytes_to_read, paths)
        largest = kind.write(folder, kind.near_limit)
        seconds, megabytes = min(cost_of_whole_command(largest) for _ in range(ROUNDS_NEAR_LIMIT))
        cells = [
            kind.title,
            f"{kind.usual:,} {kind.counted_in}: {time:.0f} ms, {memory:.1f} MB",
            f"{more_time / time:.1f}x, {more_calls / calls:.1f}x, {more_memory / memory:.1f}x",
            f"{kind.near_limit:,}: {seconds:.1f} s, {megabytes:.0f} MB",
        ]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(temporary))
