"""Whom a roll is for or against: nobody, a side, a group, a unit or several units."""

from dataclasses import dataclass
from typing import Any, Literal

from refaid.engine.facts import Fact
from refaid.engine.formations import order_of_battle
from refaid.engine.kinds import Flag
from refaid.engine.position import Position
from refaid.engine.state import ACTIVE, Group, Holder, Unit, holder_key, side_holding

Party = Literal["nobody", "side", "group", "units", "unit"]
# Declared only for a game of three sides or more. With two, a defeat ends the game.
DEFEATED = Fact("defeated", "side", False, Flag(), "Out of the game", "all", passing=True)


@dataclass(frozen=True)
class Stack:
    """Units of one side that were named together on a line."""

    side: str
    units: tuple[Unit, ...]

    def __str__(self) -> str:
        return ", ".join(unit.name for unit in self.units)


@dataclass(frozen=True)
class Sides:
    """Several sides at once, as `enemy` is in a game of three."""

    names: tuple[str, ...]

    def __str__(self) -> str:
        return ", ".join(self.names)


Subject = Holder | Stack


def side_of(subject: Subject) -> str | None:
    return subject.side if isinstance(subject, Stack) else side_holding(subject)


def as_holder(subject: Subject) -> Holder:
    """Whom the owed list knows it by."""
    return subject.side if isinstance(subject, Stack) else subject


def widened(subject: Subject, wanted: Party) -> Subject:
    """Its group or side, or itself. A unit in no group stands for its own."""
    if wanted == "nobody":
        return None
    if wanted == "side":
        return side_of(subject)
    if wanted == "group" and isinstance(subject, Unit) and subject.group:
        return Group(subject.side, subject.group)
    return subject


def spread_over(position: Position, subject: Subject, wanted: Party) -> list[Subject]:
    """Those who make a roll that falls on the subject. A unit's roll that falls on a group is made by each unit."""
    if subject is None and wanted == "side":
        return list(sides_in_play(position))
    if wanted == "unit" and not isinstance(subject, Unit):
        return [unit for unit in units_of(position, subject) if isinstance(subject, Stack) or position.counts(unit)]
    if wanted == "group" and isinstance(subject, str | Stack):
        groups = [widened(unit, "group") for unit in units_of(position, subject) if unit.group]
        return list(dict.fromkeys(groups))
    return [widened(subject, wanted)]


def units_of(position: Position, subject: Subject) -> list[Unit]:
    """The unit itself, or the active units of a group, side or stack."""
    if subject is None:
        return []
    if isinstance(subject, Unit):
        return [subject]
    if isinstance(subject, Stack):
        now = [position.unit(unit.id) for unit in subject.units]
        return [unit for unit in now if unit and unit.status == ACTIVE]
    return position.units(subject)


def is_defeated(position: Position, side: str | None) -> bool:
    return side is not None and position.rulebook.has(DEFEATED) and position.get(DEFEATED, side)


def sides_in_play(position: Position) -> list[str]:
    return [side for side in position.sides if not is_defeated(position, side)]


def enemies_of(position: Position, side: str) -> str | Sides:
    if len(position.sides) <= 2:
        return position.enemy(side)
    others = [other for other in sides_in_play(position) if other != side]
    return others[0] if len(others) == 1 else Sides(tuple(others))


def all_in_play(position: Position, party: Party) -> list[Holder]:
    holders: list[Holder] = [None]
    if party == "unit":
        holders = list(position.units())
    elif party == "group":
        holders = [group for group in position.groups() if position.units(group)]
    elif party == "side":
        holders = list(position.sides)
    sides = sides_in_play(position)
    return [holder for holder in holders if holder is None or side_holding(holder) in sides]


def identity_of(subject: Subject) -> str:
    if isinstance(subject, Stack):
        return " ".join(map(holder_key, subject.units))
    return holder_key(subject)


def as_stored(subject: Subject) -> dict[str, Any]:
    """For a question that is answered later."""
    if isinstance(subject, Stack):
        return {"side": subject.side, "units": [unit.id for unit in subject.units]}
    if isinstance(subject, Unit):
        return {"unit": subject.id}
    if isinstance(subject, Group):
        return {"side": subject.side, "group": subject.name}
    return {"side": subject}


def from_stored(stored: dict[str, Any], position: Position) -> Subject:
    if "units" in stored:
        return Stack(stored["side"], tuple(filter(None, map(position.unit, stored["units"]))))
    if "unit" in stored:
        return position.unit(stored["unit"])
    if "group" in stored:
        return order_of_battle(position.state).today(Group(stored["side"], stored["group"]))
    side: str | None = stored["side"]
    return side
