"""How each side's dice fell, beside the exact expectation."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from refaid.dice.notation import parse
from refaid.dice.spread import spread
from refaid.engine.entries import Throw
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


class _Thrown(NamedTuple):
    dice: str
    value: int


def luck_of(log: Iterable[Logged], view: Position) -> list[Luck]:
    """A row for each side and each way of wanting the dice to fall."""
    throws = _throws_by_side_and_good(log, view)
    rows = []
    for side in (*view.sides, None):
        label = view.label(side) if side else "Neither side"
        for good in WANTED:
            if (side, good) in throws:
                rows.append(_luck(label, good, throws[side, good]))
    return rows


def _throws_by_side_and_good(
    log: Iterable[Logged], view: Position
) -> dict[tuple[str | None, str | None], list[_Thrown]]:
    """Dice that no rule gives to a side are counted with the side whose turn it was."""
    throws: dict[tuple[str | None, str | None], list[_Thrown]] = {}
    for logged in log:
        entry = logged.entry
        if entry.struck or entry.waiting:
            continue
        for throw in entry.dice:
            if throw.value is None or throw.unused or not _may_see(view, throw):
                continue
            side = throw.side or entry.clock.side
            throws.setdefault((side, throw.good), []).append(_Thrown(throw.dice, throw.value))
    return throws


def _may_see(view: Position, throw: Throw) -> bool:
    if not view.knows(throw.side or view.viewer):
        return False
    if view.viewer == REFEREE:
        return True
    return not throw.is_for_a_unit or view.unit(throw.subject) is not None


def _luck(side: str, good: str | None, throws: Sequence[_Thrown]) -> Luck:
    spreads = [spread(parse(throw.dice)._replace(test=None)) for throw in throws]
    mean = sum((dice.mean for dice in spreads), Fraction())
    variance = sum((dice.variance for dice in spreads), Fraction())
    total = sum(throw.value for throw in throws)
    deviations = float(total - mean) / sqrt(variance) if variance else 0.0
    expected = f"{round(float(mean), 2):g}"
    if not all(dice.exact for dice in spreads):
        expected = f"about {expected}"
    verdict = f"{_verdict(deviations, good)} ({deviations:+.1f} sd)"
    return Luck(side, WANTED[good], len(throws), total, expected, verdict)


def _verdict(deviations: float, good: str | None) -> str:
    if abs(deviations) < 1:
        return "about average"
    fell = "high" if deviations > 0 else "low"
    if good is None:
        word = fell
    elif fell == good:
        word = "lucky"
    else:
        word = "unlucky"
    if abs(deviations) >= 2:
        return f"very {word}"
    return word
