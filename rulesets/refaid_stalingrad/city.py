"""The city's blocks: who is in each and who holds it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from refaid.api import Chapter, Choice, Fact, Group, Holder, Position, Table, Unit, Word
from refaid_stalingrad.basics import SOVIET

chapter = Chapter()

STANDS_IN_A_BLOCK = 5
OPEN_GROUND = "open ground"

BLOCK: Fact[str | None] = chapter.fact("block", "group", None, Word(), "The block it is in", "all")
HOLDERS: Fact[dict[str, str]] = chapter.fact("holders", "game", {}, seen="all")  # the side that holds each block


@dataclass
class Block:
    """Rows run north to south and columns west to east, both from 1."""

    name: str
    row: int
    column: int
    holder: str = SOVIET
    brigades: list[str] = field(default_factory=list)


@dataclass
class City:
    blocks: list[Block]
    key: str = ""  # the block that matters most
    east: str = ""  # what is drawn down the map's east edge
    reach: int = 0  # the blocks that a brigade can cross in one move; 0 leaves that to the tape measure


def check_city(position: Position, city: City) -> list[str]:
    names = {block.name for block in city.blocks}
    places = {(block.row, block.column) for block in city.blocks}
    faults = []
    if len(names) < len(city.blocks) or len(places) < len(city.blocks):
        faults.append("Two blocks share a name or a place. Give each its own.")
    if city.key and city.key not in names:
        faults.append(f"The key block '{city.key}' is not among the blocks.")
    if city.reach < 0:
        faults.append("reach is the number of blocks in a move. Write 1 or more, or leave it out.")
    for block in city.blocks:
        if not (1 <= block.row <= 20 and 1 <= block.column <= 20):
            faults.append(f"{block.name}: its row and column must be from 1 to 20.")
        if block.holder not in position.sides:
            faults.append(f"{block.name}: its holder must be german or soviet.")
        for name in block.brigades:
            if Group(block.holder, name) not in position.groups():
                faults.append(f"{block.name}: its holder has no brigade {name}.")
    return faults


CITY = chapter.section("city", City, check_city)


def city_blocks(position: Position) -> list[Block]:
    city = position.section(CITY)
    return city.blocks if city else []


class BlockName(Choice):
    """One of the scenario's blocks, or one of the words given."""

    def read(self, word: str, position: Position, name: str) -> Any:
        """A later word of a name will do, as factory for Tractor Factory, if no name begins that way."""
        typed = word.casefold()
        blocks = [block.name for block in city_blocks(position)]
        if not any(option.casefold().startswith(typed) for option in self.options(position)):
            named = [block for block in blocks if f" {typed}" in block.casefold()]
            if len(named) == 1:
                return named[0]
        return super().read(word, position, name)

    def options(self, position: Position) -> Sequence[str]:
        return [block.name for block in city_blocks(position)] + list(self.words)

    def usage(self, name: str) -> str:
        return name.upper()


@chapter.derived("blocks", "side", about="City blocks held", seen="all")
def blocks_held(position: Position, side: str) -> int:
    return list(position.get(HOLDERS).values()).count(side)


@chapter.at_start
def garrison(table: Table) -> None:
    blocks = city_blocks(table)
    table.set(HOLDERS, None, {block.name: block.holder for block in blocks})
    for block in blocks:
        for name in block.brigades:
            table.set(BLOCK, Group(block.holder, name), block.name)


def occupants(position: Position, block: str, side: str | None = None) -> list[Group]:
    inside = [brigade for brigade in position.groups(side) if position.get(BLOCK, brigade) == block]
    return [brigade for brigade in inside if position.units(brigade)]


def stands_in(position: Position, block: str, side: str) -> set[Unit]:
    stands = set()
    for brigade in occupants(position, block, side):
        stands.update(position.units(brigade, tag="battalion"))
    return stands


def contested_blocks(position: Position) -> dict[str, list[Group]]:
    """The blocks that both sides are in, with the brigades there."""
    inside: dict[str, list[Group]] = {}
    for brigade in position.groups():
        block = position.get(BLOCK, brigade)
        if block and position.units(brigade):
            inside.setdefault(block, []).append(brigade)
    return {block: brigades for block, brigades in inside.items() if len({each.side for each in brigades}) > 1}


def hand_over(table: Table, block: str, side: str) -> None:
    table.set(HOLDERS, None, table.get(HOLDERS) | {block: side})


def has_a_city(position: Position, holder: Holder) -> bool:
    return bool(position.get(HOLDERS))


def blocks_in_words(position: Position, city: City) -> str:
    """Such as: blocks: German 1, Soviet 14 · Tractor Factory: Soviet."""
    held = [f"{position.label(side)} {position.get(blocks_held, side)}" for side in position.sides]
    words = f"blocks: {', '.join(held)}"
    if key_holder := position.get(HOLDERS).get(city.key):
        words += f" · {city.key}: {position.label(key_holder)}"
    return words
