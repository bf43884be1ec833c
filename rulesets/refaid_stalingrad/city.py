"""The city's blocks: who is in each, who holds it, and the referee's verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from refaid.api import (
    WINNER,
    Chapter,
    Choice,
    Fact,
    Group,
    GroupName,
    Holder,
    Position,
    Score,
    ScoreItem,
    SideName,
    Table,
    Word,
)
from refaid_stalingrad.basics import GERMAN, SOVIET
from refaid_stalingrad.brigades import is_brigade_in_the_field
from refaid_stalingrad.grid import PLACED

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


def check_city(position: Position, city: City) -> list[str]:
    names = {block.name for block in city.blocks}
    places = {(block.row, block.column) for block in city.blocks}
    faults = []
    if len(names) < len(city.blocks) or len(places) < len(city.blocks):
        faults.append("Two blocks share a name or a place. Give each its own.")
    if city.key and city.key not in names:
        faults.append(f"The key block '{city.key}' is not among the blocks.")
    for block in city.blocks:
        if not (1 <= block.row <= 20 and 1 <= block.column <= 20):
            faults.append(f"{block.name}: row and column run from 1 to 20.")
        if block.holder not in position.sides:
            faults.append(f"{block.name}: the holder is german or soviet.")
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


def check_room(table: Table, brigade: Group, block: str) -> None:
    stands = set(table.units(brigade, tag="battalion"))
    for friend in occupants(table, block, brigade.side):
        stands.update(table.units(friend, tag="battalion"))
    if len(stands) > STANDS_IN_A_BLOCK:
        reason = f"A block holds {STANDS_IN_A_BLOCK} stands of a side, and {block} would have {len(stands)}"
        table.breach(reason, "City blocks")


def falls_undefended(position: Position, block: str, brigade: Group) -> bool:
    """House. A hidden brigade takes nothing, since the map would give it away."""
    enemy = position.enemy(brigade.side)
    in_sight = any(not stand.hidden for stand in position.units(brigade))
    return in_sight and position.get(HOLDERS).get(block) == enemy and not occupants(position, block, enemy)


def hand_over(table: Table, block: str, side: str) -> None:
    table.set(HOLDERS, None, table.get(HOLDERS) | {block: side})


def has_a_city(position: Position, holder: Holder) -> bool:
    return bool(position.get(HOLDERS))


def is_brigade_with_a_city(position: Position, holder: Holder) -> bool:
    return has_a_city(position, holder) and is_brigade_in_the_field(position, holder)


@chapter.command(
    "move",
    {"brigade": GroupName(), "block": BlockName(OPEN_GROUND)},
    letter="m",
    cite="City blocks",
    label="Move",
    steps=["move"],
    offered=is_brigade_with_a_city,
)
def move(table: Table, brigade: Group, block: str) -> None:
    """Moves a brigade into a block, or out to open ground. A block with no enemy in it changes hands."""
    if block == OPEN_GROUND:
        table.unset(BLOCK, brigade)
    else:
        check_room(table, brigade, block)
        table.set(BLOCK, brigade, block)
    table.unset(PLACED, brigade)
    table.announce(brigade, f" moves to {block}.")
    if falls_undefended(table, block, brigade):
        hand_over(table, block, brigade.side)
        table.announce(f"Undefended, it falls to the {table.label(brigade.side)} side.", provenance="house")


@chapter.command(
    "hold",
    {"side": SideName(), "block": BlockName()},
    cite="City blocks",
    provenance="referee",
    label="Hold block",
    steps=["assault"],
    offered=has_a_city,
)
def hold(table: Table, side: str, block: str) -> None:
    """Gives a block to a side, as after a close assault."""
    hand_over(table, block, side)
    table.announce(f"The {table.label(side)} side holds {block}.")


def score(position: Position, city: City) -> str:
    """Such as: blocks: German 1, Soviet 14 · Tractor Factory: Soviet."""
    held = [f"{position.label(side)} {position.get(blocks_held, side)}" for side in position.sides]
    words = f"blocks: {', '.join(held)}"
    if key_holder := position.get(HOLDERS).get(city.key):
        words += f" · {city.key}: {position.label(key_holder)}"
    return words


def is_undecided(position: Position, holder: Holder) -> bool:
    return position.get(WINNER) is None


@chapter.command(
    "declare",
    {"winner": Choice(GERMAN, SOVIET, "russian", "draw", suggest=(GERMAN, SOVIET, "draw"))},
    cite="Victory",
    provenance="referee",
    label="Declare winner",
    steps=["repair", "reinforce"],
    offered=is_undecided,
)
def declare(table: Table, winner: str) -> None:
    """Ends the battle. The article has no victory rule, so the verdict is yours."""
    if winner == "russian":
        winner = SOVIET
    table.set(WINNER, None, winner)
    remark = f" on day {table.clock.turn}"
    if city := table.section(CITY):
        remark += f"; {score(table, city)}"
    verdict = "a draw" if winner == "draw" else f"{table.label(winner)} victory"
    table.ruling().announce(verdict.upper(), remark=remark, as_written=True)


@chapter.score
def final_score(position: Position) -> Score | None:
    city = position.section(CITY)
    if not city or not city.blocks:
        return None
    sides = position.sides
    items = [ScoreItem("Blocks held", {side: position.get(blocks_held, side) for side in sides})]
    why = "The referee gave the verdict."
    if key_holder := position.get(HOLDERS).get(city.key):
        items.append(ScoreItem(city.key, {key_holder: "held"}))
        why = f"The referee gave the verdict, with {city.key} in {position.label(key_holder)} hands."
    items.append(ScoreItem("Stands destroyed", {side: position.lost(side) for side in sides}))
    return Score(items, why=why)
