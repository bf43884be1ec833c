"""Drives refaid in a pty beside a bare Textual app, and prints medians against their targets. Needs Linux.

Run it with .venv/bin/python benchmarks/run.py, or for a quick look add, say, --rounds 3 --size 80x24 new named
"""

import argparse
import os
import shutil
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import NamedTuple

from games import odds_questions, rifles, write_game, write_named_scenario, write_scenario
from terminal import NotSeenError, Sight, Terminal, showing

from phones import Phones
from refaid.game.playing import Game

KILLS, MOVES = 5, 3
SIZES = ("80x24", "140x40")
DOWN = "\x1b[B"


class Figures(NamedTuple):
    """Milliseconds and megabytes, or for targets multiples of the bare app's. None is unseen, or no target."""

    start: float | None
    enter: float | None
    move: float | None
    memory: float | None


NEW = Figures(start=1.7, enter=5, move=3, memory=3)
RESUMED = NEW._replace(start=2)


class Case(NamedTuple):
    title: str
    units: int
    targets: Figures
    entries: int = 0
    is_named: bool = False
    phones: int = 0


CASES = {
    "new": Case("200 units, new game", 200, NEW),
    "large": Case("2,000 units, new game", 2_000, NEW),
    # Its start is mostly the reading of a scenario with 2,500 rows.
    "named": Case("2,000 named units in brigades", 2_000, NEW._replace(start=None), is_named=True),
    "resumed": Case("200 units, resuming 1,000 entries", 200, RESUMED, entries=1_000),
    "long": Case("200 units, resuming 10,000 entries", 200, RESUMED, entries=10_000),
    "shared": Case(
        "The same, with 8 phones tapping at once", 200, RESUMED._replace(memory=None), entries=10_000, phones=8
    ),
}


@cache
def file_of(folder: Path, units: int, entries: int, is_named: bool = False) -> Path:
    if is_named:
        return write_named_scenario(folder / f"named-{units}.toml", units)
    scenario = write_scenario(folder / f"{units}.toml", units)
    return write_game(folder / f"{units}-{entries}.refaid", scenario, entries) if entries else scenario


def time_key(terminal: Terminal, key: str, sight: Sight, phones: Phones | None) -> float:
    if phones:
        phones.tap_at_once()
    terminal.send(key)
    milliseconds = terminal.time_until(sight)
    if phones:
        phones.check_replies()
    return milliseconds


def time_enter(terminal: Terminal, line: str, answer: str, phones: Phones | None = None) -> float:
    terminal.type(line)
    return time_key(terminal, "\r", showing(answer), phones)


def selected_name(rows: list[str]) -> str:
    """What stands at the left of the action bar, which is the row above the command line."""
    prompts = [at for at, row in enumerate(rows) if row.startswith(" >")]
    return rows[prompts[-1] - 1].partition("[")[0].strip() if prompts else ""


def time_move(terminal: Terminal, phones: Phones | None) -> float:
    before = selected_name(terminal.rows)
    return time_key(terminal, DOWN, lambda rows: selected_name(rows) not in (before, ""), phones)


def time_moves(terminal: Terminal, phones: Phones | None) -> float | None:
    try:
        terminal.type(DOWN)
        return median(time_move(terminal, phones) for _ in range(MOVES))
    except NotSeenError:
        return None


def bare_app(columns: int, rows: int) -> Figures:
    """Its Enter is the yardstick for moving the selection too."""
    terminal = Terminal([str(Path(__file__).with_name("bare.py"))], columns, rows)
    start = terminal.time_until(showing("ready"))
    enter = median(time_enter(terminal, f"line{number}", f"took line{number}") for number in range(KILLS))
    memory = terminal.peak_megabytes()
    terminal.quit()
    return Figures(start, enter, enter, memory)


def dashboard(case: Case, folder: Path, columns: int, rows: int) -> Figures:
    source = file_of(folder, case.units, case.entries, case.is_named)
    copy = shutil.copyfile(source, source.with_stem("copy"))
    with ExitStack() as stack:
        terminal = Terminal(["-m", "refaid", "play", str(copy)], columns, rows)
        stack.callback(terminal.quit)
        start = terminal.time_until(showing(r"Lost \d+/\d+"))
        sleep(0.5)
        phones = Phones(terminal, case.phones, stack) if case.phones else None
        enters = []
        for lost in range(1, KILLS + 1):
            line = f'k "{rifles(lost * 97)}"' if case.is_named else "k si"
            enters.append(time_enter(terminal, line, rf"Lost {lost}/{case.units // 2}\b", phones))
        return Figures(start, median(enters), time_moves(terminal, phones), terminal.peak_megabytes())


def medians(rounds: Iterable[Figures]) -> Figures:
    return Figures(*(None if None in column else median(column) for column in zip(*rounds, strict=True)))


def cell(value: float | None, yardstick: float, target: float | None, unit: str) -> str:
    if value is None:
        return "NOT SEEN"
    ratio = value / yardstick
    if target is None:
        return f"{value:.0f} {unit} ({ratio:.2f}x)"
    return f"{value:.0f} {unit} ({ratio:.2f}x, {'within' if ratio <= target else 'OVER'} {target}x)"


def compare(cases: list[Case], folder: Path, size: str, rounds: int) -> None:
    columns, rows = map(int, size.split("x"))
    sessions = [bare_app, *(partial(dashboard, case, folder) for case in cases)]
    # Rounds are interleaved, so that a slow moment of the machine falls on every case alike.
    # The first only compiles the bytecode.
    measured = [[session(columns, rows) for session in sessions] for _ in range(rounds + 1)][1:]
    bare, *found = map(medians, zip(*measured, strict=True))
    print(f"| At {size} | Start | Enter to repaint | Moving the selection | Peak memory |\n|---|---|---|---|---|")
    print(f"| Bare Textual app | {bare.start:.0f} ms | {bare.enter:.1f} ms | | {bare.memory:.0f} MB |")
    for case, figures in zip(cases, found, strict=True):
        print(f"| {case.title} | {' | '.join(map(cell, figures, bare, case.targets, ('ms', 'ms', 'ms', 'MB')))} |")
    print(flush=True)


def timed(action: Callable[[], object], rounds: int) -> float:
    times = []
    for _ in range(rounds):
        began = perf_counter()
        action()
        times.append((perf_counter() - began) * 1000)
    return median(times)


def time_engine(folder: Path, rounds: int) -> None:
    odds = {line: timed(partial(game.play, line), rounds) for game, line in odds_questions()}
    slowest_first = sorted(odds, key=lambda line: -odds[line])
    print("Odds, slowest first:", ", ".join(f"{line} {odds[line]:.0f} ms" for line in slowest_first))
    with Game.open(file_of(folder, 200, 1_000)) as game:
        correction = timed(lambda: (game.play("fix 1 kill soviet inf"), game.play("undo")), rounds)
    print(f"Correcting the first of 1,000 entries, and undoing it: {correction:.0f} ms")


def main(folder: Path) -> None:
    everything = [*CASES, "engine"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=everything, help=f"any of {', '.join(everything)}")
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--size", action="append", choices=SIZES)
    options = parser.parse_args()
    if unknown := set(options.cases) - set(everything):
        parser.error(f"There is no case called {min(unknown)}. The cases are {', '.join(everything)}.")

    os.environ |= {f"XDG_{kind}_HOME": str(folder / kind) for kind in ("DATA", "CONFIG", "STATE")}
    os.environ |= {"TERM": "xterm-256color", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if cases := [CASES[name] for name in options.cases if name in CASES]:
        for size in options.size or SIZES:
            compare(cases, folder, size, options.rounds)
    if "engine" in options.cases:
        time_engine(folder, options.rounds)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(temporary))
