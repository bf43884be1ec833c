"""The tables that a scenario file may have, [entry], [reinforcements] and [victory], and their faults (28)."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from refaid.api import Chapter, Position
from refaid_stalins_tanks.counters import TYPES

chapter = Chapter()

ANY_UNIT = "unit"


@dataclass
class Entry:
    """The side enters on turn 1. If there are several edges, one is diced for, each as likely as the next."""

    side: str
    edges: list[str]


@dataclass
class Arrival:
    """What a range of totals brings: `units` by type and count, and one unit from `choose`."""

    rolls: list[int]
    units: dict[str, int] = field(default_factory=dict)
    choose: list[str] = field(default_factory=list)


@dataclass
class Reinforcements:
    side: str
    rows: list[Arrival]
    dice: str = "2d6"
    cite: str = ""
    enter: str = ""
    enter_if_edge: dict[str, str] = field(default_factory=dict)


@dataclass
class Award:
    """Points for each enemy unit destroyed, or each own unit exited, of the given types or tags.

    With `by_cost` they are for each point that the unit costs.
    """

    side: str
    when: Literal["destroyed", "exited"]
    points: float
    units: list[str] = field(default_factory=lambda: [ANY_UNIT])
    by_cost: bool = False


@dataclass
class Objective:
    """`kept` means it is never lost once claimed; `wins` that holding it at the end wins the game."""

    name: str
    side: str = ""
    points: float = 0
    by: list[str] = field(default_factory=lambda: [ANY_UNIT])
    kept: bool = False
    wins: bool = False


@dataclass
class Victory:
    """`wipe_out` names a side that loses once its at-start units are gone; `otherwise` wins a level game."""

    cite: str = ""
    points: list[Award] = field(default_factory=list)
    objectives: list[Objective] = field(default_factory=list)
    wipe_out: str = ""
    otherwise: str = ""

    @property
    def scored(self) -> bool:
        return bool(self.points) or any(objective.points for objective in self.objectives)


def _side_faults(position: Position, *sides: str) -> list[str]:
    return [f"There is no side called {side}. Use german or soviet." for side in sides if side not in position.sides]


def _is_a_type(position: Position, word: str) -> bool:
    """Every type has tags, an owner's own included."""
    return bool(position.type(word).tags)


def _is_a_tag(word: str) -> bool:
    return word == ANY_UNIT or any(word in kind.tags for kind in TYPES)


def _entry_faults(position: Position, entry: Entry) -> list[str]:
    faults = _side_faults(position, entry.side)
    if not entry.edges:
        faults.append("Name the edge that it enters by, or several to dice among.")
    return faults


def _reinforcement_faults(position: Position, chart: Reinforcements) -> list[str]:
    faults = _side_faults(position, chart.side)
    for row in chart.rows:
        if len(row.rolls) not in (1, 2) or row.rolls != sorted(row.rolls):
            faults.append(f"rolls = {row.rolls} should be one total, or the lowest and highest, as in [2, 3].")
            return faults
        faults += _arrival_faults(position, row)
    for lower, higher in pairwise(sorted(row.rolls for row in chart.rows)):
        if higher[0] <= lower[-1]:
            faults.append(f"Rolls {lower} and {higher} overlap. Give each total one row.")
    return faults


def _arrival_faults(position: Position, row: Arrival) -> list[str]:
    faults = []
    for name in [*row.units, *row.choose]:
        if not _is_a_type(position, name):
            known = ", ".join(kind.name for kind in TYPES)
            faults.append(f"There is no unit type '{name}'. Use one of {known}.")
    for name, count in row.units.items():
        if not 1 <= count <= 99:
            faults.append(f"The count of {name} should be from 1 to 99.")
    return faults


def _victory_faults(position: Position, victory: Victory) -> list[str]:
    sides = [award.side for award in victory.points]
    optional_sides = [victory.wipe_out, victory.otherwise] + [objective.side for objective in victory.objectives]
    sides += [side for side in optional_sides if side]
    faults = _side_faults(position, *sides)

    words = []
    for award in victory.points:
        words += award.units
    for objective in victory.objectives:
        words += objective.by
    for word in words:
        if not _is_a_tag(word) and not _is_a_type(position, word):
            advice = "Use a type, or unit, tank, sp, car, gun, infantry, vehicle."
            faults.append(f"'{word}' is not a unit type or class. {advice}")
    return faults


ENTRY = chapter.section("entry", Entry, _entry_faults)
REINFORCEMENTS = chapter.section("reinforcements", Reinforcements, _reinforcement_faults)
VICTORY = chapter.section("victory", Victory, _victory_faults)
