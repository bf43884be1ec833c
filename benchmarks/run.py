"""Drives refaid in a pty beside a bare Textual app, and prints medians. Needs Linux.

Run it with .venv/bin/python benchmarks/run.py
"""

import os
import re
import shutil
import sys
from collections.abc import Callable
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import NamedTuple

import pexpect
from games import odds_questions, write_game, write_scenario

from refaid.game.playing import Game

ROUNDS, KILLS = 11, 5


class Session(NamedTuple):
    start: float
    enter: float
    megabytes: float


def join(child: pexpect.spawn, phones: int) -> list[HTTPConnection]:
    """Shares the game from the dashboard, and opens its public event stream so many times."""
    child.send("share\r")
    child.expect(r"http://127\.0\.0\.1:([0-9]+)(/[\w-]{24})")
    port, path = (group.decode() for group in child.match.groups())
    listeners = [HTTPConnection("127.0.0.1", int(port)) for _ in range(phones)]
    for listener in listeners:
        listener.request("GET", f"{path}/events")
    child.send("q")
    sleep(0.5)
    return listeners


def session(
    command: list[str], ready: str, line: Callable[[int], tuple[str, str]], size: tuple[int, int], phones: int = 0
) -> Session:
    """`line` gives what to type, and what the screen shows once it has been taken."""
    began = perf_counter()
    child = pexpect.spawn(sys.executable, command, dimensions=size, timeout=60, maxread=65_536)
    child.delaybeforesend = child.delayafterread = None
    child.expect_exact(ready)
    start, waits = perf_counter() - began, []
    sleep(0.8)
    listeners = join(child, phones) if phones else []
    for number in range(1, KILLS + 1):
        typed, shown = line(number)
        child.send(typed)
        while child.expect([r"(?s).+", pexpect.TIMEOUT], timeout=0.15) == 0:
            pass
        began = perf_counter()
        child.send("\r")
        child.expect_exact(shown)
        waits.append(perf_counter() - began)
    peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{child.pid}/status").read_text(encoding="ascii"))
    assert peak
    for listener in listeners:
        listener.close()
    child.sendcontrol("q")
    child.expect(pexpect.EOF)
    child.close()
    return Session(start * 1000, median(waits) * 1000, int(peak[1]) / 1024)


def dashboard(source: Path, units: int, size: tuple[int, int] = (24, 80), phones: int = 0) -> Session:
    copy = source.with_name(f"copy{source.suffix}")
    shutil.copyfile(source, copy)
    return session(
        ["-m", "refaid", "play", str(copy)], "Lost ", lambda n: ("k si", f"m{n}/{units // 2}\x1b"), size, phones
    )


def timed(action: Callable[[], object]) -> float:
    began = perf_counter()
    action()
    return (perf_counter() - began) * 1000


def main(folder: Path) -> None:
    os.environ |= {f"XDG_{kind}_HOME": str(folder / kind) for kind in ("DATA", "CONFIG", "STATE")}
    os.environ |= {"TERM": "xterm-256color", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    few, many = write_scenario(folder / "few.toml", 200), write_scenario(folder / "many.toml", 2_000)
    short, long = (write_game(folder / f"{count}.refaid", few, count) for count in (1_000, 10_000))
    bare = [str(Path(__file__).with_name("bare.py"))]
    cases: dict[str, Callable[[], Session]] = {
        "bare app": lambda: session(bare, "ready", lambda n: (f"line{n}", f"took line{n}"), (24, 80)),
        "200 units, new": lambda: dashboard(few, 200),
        "2,000 units, new": lambda: dashboard(many, 2_000),
        "200 units, 1,000 entries": lambda: dashboard(short, 200),
        "200 units, 10,000 entries": lambda: dashboard(long, 200),
        "the same, shared with 8 phones": lambda: dashboard(long, 200, phones=8),
        "the same at 140x40": lambda: dashboard(long, 200, (40, 140)),
    }
    # Rounds are interleaved, so that a slow moment of the machine falls on every case alike.
    # The first only compiles the bytecode.
    rounds = [{name: case() for name, case in cases.items()} for _ in range(ROUNDS + 1)][1:]
    medians = {name: Session(*map(median, zip(*(each[name] for each in rounds), strict=True))) for name in cases}
    print("| | Start | Enter to repaint | Peak memory |\n|---|---|---|---|")
    for name, found in medians.items():
        cells = (
            f"{value:.0f} {unit} ({value / base:.2f}x)"
            for value, base, unit in zip(found, medians["bare app"], ("ms", "ms", "MB"), strict=True)
        )
        print(f"| {name} | {' | '.join(cells)} |")

    odds = {
        line: median(timed(lambda game=game, line=line: game.play(line)) for _ in range(ROUNDS))
        for game, line in odds_questions()
    }
    print(
        "\nOdds, slowest first:",
        ", ".join(f"{line} {odds[line]:.0f} ms" for line in sorted(odds, key=lambda line: -odds[line])),
    )
    with Game.open(short) as game:
        correction = median(
            timed(lambda: (game.play("fix 1 kill soviet inf"), game.play("undo"))) for _ in range(ROUNDS)
        )
    print(f"Correcting the first of 1,000 entries, and undoing it: {correction:.0f} ms")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(temporary))
