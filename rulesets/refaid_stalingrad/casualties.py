"""A brigade's losses. Its owner chooses the stands, one at a time."""

from dataclasses import dataclass

from refaid.api import Chapter, Group, Owed, Position, Table, Unit
from refaid_stalingrad.basics import REPAIR

chapter = Chapter()

# What each result of the fire table does, a stand for each word.
FATES = {
    "no-effect": [],
    "damaged": ["damaged"],
    "destroyed": ["destroyed", "damaged"],
}


@dataclass
class Losses:
    fates: list[str]  # those that have yet to fall on a stand


def take_casualties(table: Table, brigade: Group, fates: list[str]) -> None:
    if fates:
        table.ask(casualty, f"Which stand of {brigade} is {fates[0]}?", brigade, fates=fates)


def stands_left(position: Position, owed: Owed) -> list[Unit]:
    return position.units(position.group_of(owed))


@chapter.question("casualty", stands_left, of="group")
def casualty(table: Table, owed: Owed, stand: Unit) -> None:
    fate, *later_fates = owed.details(Losses).fates
    if fate == "destroyed":
        table.destroy(stand)
        table.announce([stand], " destroyed.")
    else:
        table.set_status(stand, REPAIR)
        table.announce([stand], " to the repair zone.")
    take_casualties(table, table.group_of(owed), later_fates)
