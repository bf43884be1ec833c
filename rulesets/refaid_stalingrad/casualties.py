"""A brigade's losses. Its owner chooses the stands, one at a time."""

from dataclasses import dataclass, field

from refaid.api import Adjustment, Chapter, Group, Owed, Position, Table, Unit
from refaid_stalingrad.basics import REPAIR
from refaid_stalingrad.brigades import COMBAT_POINTS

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
    shared_with: list[str] = field(default_factory=list)  # other brigades that fought beside it


def take_casualties(table: Table, losers: list[Group], fates: list[str]) -> None:
    if not fates:
        return
    brigade, *others = losers
    title = f"Which stand of {' or '.join(loser.name for loser in losers)} is {fates[0]}?"
    table.ask(casualty, title, brigade, fates=fates, shared_with=[other.name for other in others])


def losers_in(position: Position, owed: Owed) -> list[Group]:
    brigade = position.group_of(owed)
    return [brigade, *(Group(brigade.side, name) for name in owed.details(Losses).shared_with)]


def stands_left(position: Position, owed: Owed) -> list[Unit]:
    return [stand for brigade in losers_in(position, owed) for stand in position.units(brigade)]


@chapter.question("casualty", stands_left, of="group")
def casualty(table: Table, owed: Owed, stand: Unit) -> None:
    fate, *later_fates = owed.details(Losses).fates
    if fate == "destroyed":
        table.destroy(stand)
        table.announce([stand], " destroyed.")
    else:
        table.set_status(stand, REPAIR)
        table.announce([stand], " to the repair zone.")
    take_casualties(table, losers_in(table, owed), later_fates)


def hits_not_yet_taken(position: Position, brigades: list[Group]) -> int:
    """The stands that have been hit, but that their owner has still to choose."""
    hits = 0
    for owed in position.due:
        if owed.rule == casualty.name and any(loser in brigades for loser in losers_in(position, owed)):
            hits += len(owed.details(Losses).fates)
    return hits


def less_for_hits(table: Table, brigades: list[Group]) -> Adjustment:
    """Takes off the Combat Points of stands that are hit and not yet chosen, counting them as the weakest."""
    hits = hits_not_yet_taken(table, brigades)
    if not hits:
        return 0, ""
    points = sorted(COMBAT_POINTS.get(stand.type, 0) for brigade in brigades for stand in table.units(brigade))
    names = " or ".join(brigade.name for brigade in brigades if hits_not_yet_taken(table, [brigade]))
    table.warn(
        f"{names} has a loss still to choose. It is counted as the weakest stand; to be exact, undo and answer.",
        provenance="house",
    )
    return -sum(points[:hits]), "for stands hit"
