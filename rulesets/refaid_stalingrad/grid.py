"""Artillery into a block: the owner's secret 6 x 6 grid."""

from refaid.api import Cell, Count, Fact, Grid, Group, GroupName, Panel, Position, Refusal, Table, Unit, Words
from refaid_stalingrad.combat import shout, take_casualties
from refaid_stalingrad.ruleset import rules

SIZE = range(1, 7)
SQUARES = [f"{x},{y}" for y in SIZE for x in SIZE]
PLACED: Fact[dict[str, str]] = rules.fact("placed", "group", {}, seen="side")
SHELLED: Fact[list[str]] = rules.fact("shelled", "group", [], seen="all")
MOST_DRAWN = 4


@rules.command(
    "place",
    {"brigade": GroupName(), "squares": Words(r"(?i)[1-6],[1-6]|random", "3,5", default=[])},
    cite="Block grid",
)
def place(table: Table, brigade: Group, squares: list[str]) -> None:
    """Puts a brigade's stands on the grid, an X,Y each in roster order. With no squares, at random."""
    units = table.units(brigade)
    if not 0 < len(units) <= len(SQUARES):
        raise Refusal(f"{brigade} has {len(units)} stands in the field, and the grid takes 1 to 36. Name another.")
    if [square.lower() for square in squares] in ([], ["random"]):
        table.decide("placed")
        free = list(SQUARES)
        squares = [free.pop(table.roll(f"d{len(free)}", "square").total - 1) for _ in units]
    if len(squares) != len(units) or not set(squares) <= set(SQUARES):
        raise Refusal(f"{brigade} has {len(units)} stands, not {len(squares)}. Give one X,Y for each.")
    if len(set(squares)) < len(squares):
        raise Refusal("Two stands are on one square. Give each its own.")
    table.set(PLACED, brigade, {unit.id: square for unit, square in zip(units, squares, strict=True)})
    table.confide(brigade.side, brigade, f" is placed on the grid: {' '.join(squares)}.")


def _on_grid(position: Position, brigade: Group) -> dict[str, Unit]:
    placed = position.get(PLACED, brigade)
    return {placed[unit.id]: unit for unit in position.units(brigade) if unit.id in placed}


@rules.command(
    "grid",
    {"brigade": GroupName(), "shots": Count(36)},
    cite="Block grid",
    outcomes=("no-effect", "destroyed"),
)
def shell(table: Table, brigade: Group, shots: int) -> None:
    """Fires one battery, or xN, into a block: a d6 for X and a d6 for Y. A stand there is destroyed."""
    if not table.units(brigade) or len(_on_grid(table, brigade)) < len(table.units(brigade)):
        raise Refusal(f"{brigade} is not on the grid. Type place {brigade} and its squares, or no squares for random.")

    def shot(number: int) -> None:
        x, y = (table.roll("d6", axis) for axis in "xy")
        square = f"{x.total},{y.total}"
        unit = _on_grid(table, brigade).get(square)
        outcome = table.decide("destroyed" if unit else "no-effect")
        table.set(SHELLED, brigade, [*table.get(SHELLED, brigade), square])
        table.announce("Block grid of ", brigade, f": X {x}, Y {y}: {shout(outcome)}.")
        if outcome == "destroyed" and unit:
            table.destroy(unit)
            table.announce([unit], " was there.")
        elif outcome == "destroyed":
            take_casualties(table, brigade, ["destroyed"])

    table.report(hits=table.each(range(1, shots + 1), shot).count("destroyed"))


@rules.at_period_end
def clear_shell_holes(table: Table) -> None:
    for group in table.groups():
        table.set(SHELLED, group, [])


@rules.panel
def grids(position: Position) -> Panel | None:
    shown = [
        group for group in position.groups() if any([_on_grid(position, group), len(position.get(SHELLED, group))])
    ]
    shown = sorted(shown, key=lambda group: not position.get(SHELLED, group))[:MOST_DRAWN]
    rows: list[list[Cell]] = [[] for _ in range(len(SIZE) + 1)]
    for group in shown:
        units, shelled = _on_grid(position, group), position.get(SHELLED, group)
        rows[0] += [Cell(group.name, group.side), *(Cell(str(x)) for x in SIZE), Cell("")]
        for y in SIZE:
            squares = [f"{x},{y}" for x in SIZE]
            cells = [
                Cell(units[at].type[0].upper(), group.side) if at in units else Cell("×" if at in shelled else "·")
                for at in squares
            ]
            rows[y] += [Cell(str(y)), *cells, Cell("")]
    return Panel("Block grid", [Grid(rows)]) if shown else None
