"""Troop quality and the hesitation point (30.1, 30.2)."""

from math import ceil
from typing import NamedTuple

from refaid.api import DESTROYED, Chapter, Fact, Flag, Number, Position, Unit
from refaid_stalins_tanks.counters import OWN_QUALITY
from refaid_stalins_tanks.on_map import is_on_the_map
from refaid_stalins_tanks.settings import HESITATION, HESITATION_PERCENT, MORALE, MORALE_NUMBER, QUALITY

chapter = Chapter()

MORALE_NUMBERS = {"elite": 10, "standard": 9, "poor": 8}
HESITATION_PERCENTS = {"elite": 50, "standard": 40, "poor": 30}
MAIN = "main"

# The keys of a side's contingents that have ever reached their hesitation point.
LATCHED: Fact[list[str]] = chapter.fact("latched", "side", [], seen="fog")


class Contingent(NamedTuple):
    """A side's units of one quality, which have a morale of their own. Most sides are one contingent."""

    side: str
    key: str  # MAIN for those of the side's own quality, so that they keep their record if it is changed
    quality: str
    units: list[Unit]
    is_first: bool = True  # of its side's, so that the side's own hesitation point is its

    @property
    def losses(self) -> list[Unit]:
        return [unit for unit in self.units if unit.status == DESTROYED]


def quality_of(position: Position, unit: Unit) -> str:
    return position.get(OWN_QUALITY, unit) or position.get(QUALITY, unit.side)


def contingent_key(position: Position, side: str, quality: str | None) -> str:
    if quality is None or quality == position.get(QUALITY, side):
        return MAIN
    return quality


def contingents_of(position: Position, side: str) -> list[Contingent]:
    """The main one comes first. A side with no units has only that."""
    usual = position.get(QUALITY, side)
    by_quality: dict[str, list[Unit]] = {usual: []}
    for own_quality, units in position.counted_by(OWN_QUALITY, side).items():
        by_quality.setdefault(own_quality or usual, []).extend(units)
    contingents: list[Contingent] = []
    for quality, units in by_quality.items():
        if units:
            contingents.append(
                Contingent(side, contingent_key(position, side, quality), quality, units, not contingents)
            )
    return contingents or [Contingent(side, MAIN, usual, [])]


def contingents_on_the_map(position: Position, side: str) -> list[Contingent]:
    """Those that speak for the side. With nobody on the map, all of them do."""
    contingents = contingents_of(position, side)
    if len(contingents) == 1:
        return contingents
    on_the_map = [each for each in contingents if any(is_on_the_map(position, unit) for unit in each.units)]
    return on_the_map or contingents


def usual_quality(position: Position, side: str) -> str:
    """For a rule that is given no unit: the side's own quality if any on the map has it, or else the commonest."""
    contingents = contingents_on_the_map(position, side)
    if contingents[0].key == MAIN:
        return contingents[0].quality
    return max(contingents, key=lambda each: sum(is_on_the_map(position, unit) for unit in each.units)).quality


def name_of(position: Position, contingent: Contingent) -> str:
    side = position.label(contingent.side)
    return side if contingent.key == MAIN else f"{side} {contingent.quality.title()}"


def morale_number(position: Position, contingent: Contingent) -> int:
    """30.1: by quality, unless the players have agreed another."""
    agreed = position.get(MORALE_NUMBER, contingent.side)
    return MORALE_NUMBERS[contingent.quality] if agreed is None else agreed


def point_by_the_rule(position: Position, contingent: Contingent) -> int:
    """30.2: a percentage of the units, rounded up."""
    percent = position.get(HESITATION_PERCENT, contingent.side) or HESITATION_PERCENTS[contingent.quality]
    return ceil(len(contingent.units) * percent / 100)


@chapter.derived("hesitation_point", "side", Number(0), "Hesitation point (30.2)", "fog")
def hesitation_point(position: Position, side: str) -> int:
    return point_by_the_rule(position, contingents_of(position, side)[0])


def point_of(position: Position, contingent: Contingent) -> int:
    """Its hesitation point. The referee may have set the first contingent's."""
    if contingent.is_first:
        return position.get(hesitation_point, contingent.side)
    return point_by_the_rule(position, contingent)


def has_reached_point(position: Position, contingent: Contingent) -> bool:
    if position.get(HESITATION) == "latches" and contingent.key in position.get(LATCHED, contingent.side):
        return True
    lost = len(contingent.losses)
    return lost > 0 and lost >= point_of(position, contingent)


@chapter.derived("hesitating", "side", Flag(), "Hesitating (30.2)", "fog")
def hesitating(position: Position, side: str) -> bool:
    if not position.get(MORALE):
        return False
    return any(has_reached_point(position, contingent) for contingent in contingents_of(position, side))
