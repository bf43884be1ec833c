"""The block grid, the air, the city and the repair zone. Panels are drawn in this order."""

from refaid.api import Cell, Chapter, Grid, Group, Label, Map, Panel, Place, Position, Row, Unit
from refaid_stalingrad.aircraft import ALOFT
from refaid_stalingrad.city import BLOCK, CITY, HOLDERS, blocks_held, blocks_in_words
from refaid_stalingrad.grid import AXIS, SHELLED, stands_by_square
from refaid_stalingrad.night import RETURNS_ON, repair_zone

chapter = Chapter()

MOST_GRIDS_DRAWN = 4
NO_BREAK = "\N{NO-BREAK SPACE}"


@chapter.panel
def grid_in_use(position: Position) -> Panel | None:
    return block_grid(position) if position.clock.step == "artillery" else None


@chapter.page
def block_grid(position: Position) -> Panel | None:
    """The grids side by side, with a gap after each."""
    brigades = brigades_to_draw(position)
    if not brigades:
        return None
    rows: list[list[Cell]] = [[] for _ in range(len(AXIS) + 1)]
    for brigade in brigades:
        for row, cells in zip(rows, draw_grid(position, brigade), strict=True):
            row.extend([*cells, Cell("")])
    return Panel("Block grid", [Grid(rows)])


def brigades_to_draw(position: Position) -> list[Group]:
    """Those under fire come first."""
    shelled = []
    only_placed = []
    for brigade in position.groups():
        if position.get(SHELLED, brigade):
            shelled.append(brigade)
        elif stands_by_square(position, brigade):
            only_placed.append(brigade)
    return (shelled + only_placed)[:MOST_GRIDS_DRAWN]


def draw_grid(position: Position, brigade: Group) -> list[list[Cell]]:
    on_grid = stands_by_square(position, brigade)
    shelled = position.get(SHELLED, brigade)

    def draw_square(square: str) -> Cell:
        if square in on_grid:
            initial = on_grid[square].type[0].upper()
            return Cell(initial, brigade.side)
        return Cell("×" if square in shelled else "·")

    rows = [[Cell(brigade.name, brigade.side)] + [Cell(str(x)) for x in AXIS]]
    for y in AXIS:
        rows.append([Cell(str(y))] + [draw_square(f"{x},{y}") for x in AXIS])
    return rows


@chapter.page
def air(position: Position) -> Panel | None:
    flights: list[str | Label] = []
    for side in position.sides:
        if aloft := position.get(ALOFT, side):
            flights += [Label(f"{position.label(side)} {aloft} aloft", side), " · "]
    return Panel("Air", [[*flights, "each plane may join one assault"]]) if flights else None


@chapter.panel
def city_map(position: Position) -> Panel | None:
    city = position.section(CITY)
    if not city or not city.blocks:
        return None
    inside: dict[str | None, list[Group]] = {}
    for brigade in position.groups():
        if position.units(brigade):
            inside.setdefault(position.get(BLOCK, brigade), []).append(brigade)
    holders = position.get(HOLDERS)
    places = []
    for block in city.blocks:
        holder = holders.get(block.name, block.holder)
        brigades = inside.get(block.name, [])
        places.append(Place(block.name, block.row, block.column, holder, brigades, key=block.name == city.key))
    return Panel(
        "City map", [Map(places, east=city.east)], subtitle=blocks_in_words(position, city), note=blocks_row(position)
    )


def blocks_row(position: Position) -> Row:
    """Such as: German 3 · Soviet 12."""
    row: list[str | Label] = []
    for side in position.sides:
        if row:
            row.append(" · ")
        row.append(Label(f"{position.label(side)} {position.get(blocks_held, side)}", side))
    return row


@chapter.panel
def stands_in_repair(position: Position) -> Panel | None:
    rows = []
    for side in position.sides:
        if stands := repair_zone(position, side, position.clock.tick):
            rows.append(roll_call(position, side, stands))
    if not rows:
        return None
    return Panel("Repair zone", rows, subtitle=f"at night each returns on 1-{RETURNS_ON}")


@chapter.page
def repair_zone_page(position: Position) -> Panel:
    return stands_in_repair(position) or Panel("Repair zone", ["empty"])


def roll_call(position: Position, side: str, stands: list[Unit]) -> Row:
    """Numbered as their dice are taken: German  #1 g1 Tank · #2 g2 Inf."""
    row: list[str | Label] = [Label(position.label(side), side), "  "]
    for number, stand in enumerate(stands, 1):
        name = stand.name if stand.named else position.type(stand).label
        if stand.group:
            name = f"{stand.group} {name}"
        if number > 1:
            row.append(" · ")
        # A row that is too long then wraps between stands, and not within one.
        row += [f"#{number}{NO_BREAK}", Label(name.replace(" ", NO_BREAK), stand)]
    return row
