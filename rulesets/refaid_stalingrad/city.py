"""The city's blocks: who is in each, who holds it, and the referee's verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from refaid.api import (
    WINNER,
    Cell,
    Choice,
    Fact,
    Grid,
    Group,
    GroupName,
    Panel,
    Position,
    SideName,
    Table,
    Word,
)
from refaid_stalingrad.brigades import stands
from refaid_stalingrad.grid import PLACED
from refaid_stalingrad.ruleset import GERMAN, SOVIET, rules

BLOCK_HOLDS = 5
OUTSIDE = "open ground"
BLOCK: Fact[str | None] = rules.fact("block", "group", None, Word(), "The block it is in", "all")
HOLDERS: Fact[dict[str, str]] = rules.fact("holders", "game", {}, seen="all")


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
    key: str = ""
    east: str = ""


def _check(position: Position, city: City) -> list[str]:
    names, places = (
        [block.name for block in city.blocks],
        [(block.row, block.column) for block in city.blocks],
    )
    faults = ["Two blocks share a name or a place. Give each its own."] * (
        min(len(set(names)), len(set(places))) < len(names)
    )
    faults += [f"The key block '{city.key}' is not among the blocks."] * (city.key not in ("", *names))
    for block in city.blocks:
        faults += [f"{block.name}: row and column run from 1 to 20."] * (
            not 0 < min(block.row, block.column) <= max(block.row, block.column) <= 20
        )
        faults += [f"{block.name}: the holder is german or soviet."] * (block.holder not in position.sides)
        missing = [name for name in block.brigades if Group(block.holder, name) not in position.groups()]
        faults += [f"{block.name}: its holder has no brigade {name}." for name in missing]
    return faults


CITY = rules.section("city", City, _check)


class BlockName(Choice):
    def options(self, position: Position) -> Sequence[str]:
        return [*(block.name for block in (position.section(CITY) or City([])).blocks), *self.words]

    def usage(self, name: str) -> str:
        return name.upper()


@rules.derived("blocks", "side", about="City blocks held", seen="all")
def blocks_held(position: Position, side: str) -> int:
    return list(position.get(HOLDERS).values()).count(side)


@rules.at_start
def garrison(table: Table) -> None:
    blocks = (table.section(CITY) or City([])).blocks
    table.set(HOLDERS, None, {block.name: block.holder for block in blocks})
    for block in blocks:
        for name in block.brigades:
            table.set(BLOCK, Group(block.holder, name), block.name)


def occupants(position: Position, block: str, side: str | None = None) -> list[Group]:
    return [group for group in position.groups(side) if position.get(BLOCK, group) == block and position.units(group)]


@rules.command("move", {"brigade": GroupName(), "block": BlockName(OUTSIDE)}, letter="m", cite="City blocks")
def move(table: Table, brigade: Group, block: str) -> None:
    """Moves a brigade into a block, or out to open ground. A block with no enemy in it changes hands."""
    crowd = sum(stands(table, group) for group in {brigade, *occupants(table, block, brigade.side)})
    if block != OUTSIDE and crowd > BLOCK_HOLDS:
        table.breach(f"A block holds {BLOCK_HOLDS} stands of a side, and {block} would have {crowd}", "City blocks")
    table.set(BLOCK, brigade, None if block == OUTSIDE else block)
    table.set(PLACED, brigade, {})
    table.announce(brigade, f" moves to {block}.")
    seen = any(not unit.hidden for unit in table.units(brigade))
    if (
        seen
        and table.get(HOLDERS).get(block, brigade.side) != brigade.side
        and not occupants(table, block, table.enemy(brigade.side))
    ):
        table.set(HOLDERS, None, table.get(HOLDERS) | {block: brigade.side})
        table.announce(f"Undefended, it falls to the {table.label(brigade.side)} side.", provenance="house")


@rules.command("hold", {"side": SideName(), "block": BlockName()}, cite="City blocks", provenance="referee")
def hold(table: Table, side: str, block: str) -> None:
    """Gives a block to a side, as after a close assault."""
    table.set(HOLDERS, None, table.get(HOLDERS) | {block: side})
    table.announce(f"The {table.label(side)} side holds {block}.")


def _score(position: Position, city: City) -> str:
    held = ", ".join(f"{position.label(side)} {position.get(blocks_held, side)}" for side in position.sides)
    key = position.get(HOLDERS).get(city.key)
    return f"blocks: {held}" + (f" · {city.key}: {position.label(key)}" if key else "")


@rules.command("declare", {"winner": Choice(GERMAN, SOVIET, "russian", "draw")}, cite="Victory", provenance="referee")
def declare(table: Table, winner: str) -> None:
    """Ends the battle. The article has no victory rule, so the verdict is yours."""
    winner = SOVIET if winner == "russian" else winner
    table.set(WINNER, None, winner)
    city = table.section(CITY)
    verdict = "A DRAW" if winner == "draw" else f"{table.label(winner).upper()} VICTORY"
    table.announce(f"{verdict} on day {table.clock.turn}" + (f"; {_score(table, city)}." if city else "."))


@rules.panel
def city_map(position: Position) -> Panel | None:
    city = position.section(CITY)
    if not city or not city.blocks:
        return None
    columns = max(block.column for block in city.blocks)
    rows = [[Cell("")] * columns + [Cell(city.east)] for _ in range(max(block.row for block in city.blocks))]
    for block in city.blocks:
        holder = position.get(HOLDERS).get(block.name, block.holder)
        inside = "".join(f" {group}" for group in occupants(position, block.name))
        rows[block.row - 1][block.column - 1] = Cell(f"[{position.label(holder)[0]}] {block.name}{inside}", holder)
    return Panel(f"City map · {_score(position, city)}", [Grid(rows)])
