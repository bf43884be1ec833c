"""How each side's dice fell, beside the exact expectation."""

from collections.abc import Iterable
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from refaid.dice.notation import parse
from refaid.dice.spread import spread
from refaid.engine.position import REFEREE, Position
from refaid.engine.views import Logged

WANTED = {"high": "high is good", "low": "low is good", None: "other dice"}


class Luck(NamedTuple):
    side: str
    wanted: str
    rolls: int
    thrown: int
    expected: str
    verdict: str


def luck_of(log: Iterable[Logged], view: Position) -> list[Luck]:
    """Dice that no rule gives to a side are counted with the side whose turn it was."""
    found: dict[tuple[str | None, str | None], list[tuple[int, str]]] = {}
    for entry in (logged.entry for logged in log if not logged.entry.struck and not logged.entry.waiting):
        for throw in entry.dice:
            side, subject = throw.side or entry.clock.side, throw.key.rpartition("@")[2].partition("#")[0]
            in_sight = view.viewer == REFEREE or subject[:1] in ("", "~") or view.unit(subject)
            if throw.value is not None and not throw.unused and in_sight and view.knows(throw.side or view.viewer):
                found.setdefault((side, throw.good), []).append((throw.value, throw.dice))
    return [
        _luck(view.label(side) if side else "Neither side", good, found[side, good])
        for side in (*view.sides, None)
        for good in WANTED
        if (side, good) in found
    ]


def _luck(side: str, good: str | None, throws: list[tuple[int, str]]) -> Luck:
    mean = variance = Fraction()
    exact = True
    for _, dice in throws:
        each = spread(parse(dice)._replace(test=None))
        mean, variance, exact = mean + each.mean, variance + each.variance, exact and each.exact
    thrown = sum(value for value, _ in throws)
    deviations = float(thrown - mean) / sqrt(variance) if variance else 0.0
    words = ("high", "low") if good is None else ("lucky", "unlucky")[:: 1 if good == "high" else -1]
    verdict = "about average" if abs(deviations) < 1 else "very " * (abs(deviations) >= 2) + words[deviations < 0]
    expected = f"{'about ' * (not exact)}{round(float(mean), 2):g}"
    return Luck(side, WANTED[good], len(throws), thrown, expected, f"{verdict} ({deviations:+.1f} sd)")
