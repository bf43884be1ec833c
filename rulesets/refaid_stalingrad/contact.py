"""Who is in contact with whom, by the aid's map."""

from typing import NamedTuple

from refaid.api import Group, Position, Table
from refaid_stalingrad.city import BLOCK, CITY, contested_blocks
from refaid_stalingrad.routes import place_of, street_plan


class Fight(NamedTuple):
    block: str
    active: list[Group]  # the brigades of the side whose period it is
    others: list[Group]


def fights(position: Position) -> list[Fight]:
    found = []
    for block, brigades in contested_blocks(position).items():
        active = [brigade for brigade in brigades if brigade.side == position.clock.side]
        found.append(Fight(block, active, [brigade for brigade in brigades if brigade not in active]))
    return found


def names(brigades: list[Group]) -> str:
    return " and ".join(brigade.name for brigade in brigades)


def warn_if_out_of_contact(table: Table, attackers: list[Group], defenders: list[Group]) -> None:
    """House, and only where the map is all there is to play on. Elsewhere the table shows who can reach whom."""
    city = table.section(CITY)
    if city is None or not city.reach:
        return
    defended = [table.get(BLOCK, brigade) for brigade in defenders]
    block = next((place_of(table, each) for each in attackers if place_of(table, each) in defended), None)
    if block is None:
        table.warn(f"{attackers[0].name} and {defenders[0].name} are not in the same block.", provenance="house")
        return
    near = [block, *street_plan(city.blocks).get(block, [])]
    for brigade in (*attackers, *defenders):
        if place_of(table, brigade) not in near:
            table.warn(brigade, f" is not next door to {block}.", provenance="house")
