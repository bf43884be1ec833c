"""Whom a roll is for or against: nobody, a side, a group or a unit."""

from typing import Literal

from refaid.engine.position import Position
from refaid.engine.state import Group, Holder, Unit, side_holding

Party = Literal["nobody", "side", "group", "unit"]
_WIDEST_FIRST: tuple[Party, ...] = ("nobody", "side", "group", "unit")


def can_widen(party: Party, wanted: Party) -> bool:
    """A unit tells us its group and its side, but a side names no one unit."""
    return _WIDEST_FIRST.index(wanted) <= _WIDEST_FIRST.index(party)


def widened(holder: Holder, wanted: Party) -> Holder:
    """The holder's group or side, or the holder itself. A unit in no group stands for its own."""
    if wanted == "nobody":
        return None
    if wanted == "side":
        return side_holding(holder)
    if wanted == "group" and isinstance(holder, Unit) and holder.group:
        return Group(holder.side, holder.group)
    return holder


def units_of(position: Position, holder: Holder) -> list[Unit]:
    """The unit itself, or the active units of a group or side."""
    if holder is None:
        return []
    if isinstance(holder, Unit):
        return [holder]
    return position.units(holder)


def all_in_play(position: Position, party: Party) -> list[Holder]:
    if party == "unit":
        return [unit for unit in position.units() if position.counts(unit)]
    if party == "group":
        return [group for group in position.groups() if position.units(group)]
    if party == "side":
        return list(position.sides)
    return [None]
