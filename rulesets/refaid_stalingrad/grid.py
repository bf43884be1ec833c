"""Artillery into a block: the owner's secret 6 x 6 grid."""

from refaid.api import (
    ACTIVE,
    Chapter,
    Count,
    Fact,
    Group,
    GroupName,
    Holder,
    Position,
    Refusal,
    Table,
    Unit,
    Words,
)
from refaid_stalingrad.batteries import tally_batteries
from refaid_stalingrad.brigades import is_brigade_in_the_field
from refaid_stalingrad.casualties import take_casualties

chapter = Chapter()

AXIS = range(1, 7)
SQUARES = [f"{x},{y}" for y in AXIS for x in AXIS]

PLACED: Fact[dict[str, str]] = chapter.fact("placed", "group", {}, seen="side")  # each stand's square, by its id
SHELLED: Fact[list[str]] = chapter.fact("shelled", "group", [], seen="all")  # the squares hit in this period


@chapter.command(
    "place",
    {
        "brigade": GroupName(),
        "squares": Words(r"(?i)[1-6],[1-6]|random", "3,5", default=[], label="Squares, if not random", suggest=SQUARES),
    },
    cite="Block grid",
    label="Place on grid",
    steps=["artillery"],
    offered=is_brigade_in_the_field,
)
def place(table: Table, brigade: Group, squares: list[str]) -> None:
    """Puts a brigade's stands on the grid, an X,Y each in roster order. With no squares, at random."""
    stands = table.units(brigade)
    if not 1 <= len(stands) <= len(SQUARES):
        raise Refusal(f"{brigade} has {len(stands)} stands in the field, and the grid takes 1 to 36. Name another.")
    if not squares or [word.lower() for word in squares] == ["random"]:
        # The outcome comes first, so that odds need not try every way of placing them.
        table.decide("placed", final=True)
        squares = random_squares(table, brigade.side, len(stands))
    if len(squares) != len(stands) or any(square not in SQUARES for square in squares):
        raise Refusal(f"{brigade} has {len(stands)} stands. Give one square for each, from 1,1 to 6,6.")
    if len(set(squares)) < len(squares):
        raise Refusal("Two stands are on one square. Give each its own.")
    table.set(PLACED, brigade, {stand.id: square for stand, square in zip(stands, squares, strict=True)})
    table.confide(brigade.side, brigade, f" is placed on the grid: {' '.join(squares)}.")


def random_squares(table: Table, side: str, count: int) -> list[str]:
    free = list(SQUARES)
    chosen = []
    for _ in range(count):
        roll = table.roll(f"d{len(free)}", "square", side=side)
        chosen.append(free.pop(roll.total - 1))
    return chosen


def stands_by_square(position: Position, brigade: Group) -> dict[str, Unit]:
    placed = position.get(PLACED, brigade)
    return {placed[stand.id]: stand for stand in position.units(brigade) if stand.id in placed}


def can_be_shelled_on_the_grid(position: Position, holder: Holder) -> bool:
    if not isinstance(holder, Group) or not position.plays(position.enemy(holder.side)):
        return False
    if not position.plays(holder.side):
        # The gunner is not told which brigades have been placed.
        return is_brigade_in_the_field(position, holder)
    return bool(stands_by_square(position, holder))


@chapter.command(
    "grid",
    {"brigade": GroupName(), "shots": Count(36, label="Batteries", suggest=[f"x{count}" for count in range(2, 7)])},
    cite="Block grid",
    outcomes=("no-effect", "destroyed"),
    label="Shell block",
    label_for_target="Shell block",
    steps=["artillery"],
    offered=can_be_shelled_on_the_grid,
)
def shell(table: Table, brigade: Group, shots: int) -> None:
    """Fires one battery, or xN, into a block: a d6 for X and a d6 for Y. A stand there is destroyed."""
    on_grid = stands_by_square(table, brigade)
    if not on_grid or len(on_grid) < len(table.units(brigade)):
        raise Refusal(f"{brigade} is not on the grid. Type place {brigade} to place it at random, or add its squares.")
    firer = table.enemy(brigade.side)

    def stand_at(square: str) -> Unit | None:
        # An earlier shot may have destroyed it. Asking after this one stand alone keeps the odds quick.
        stand = on_grid.get(square)
        if stand and table.status(stand) == ACTIVE:
            return stand
        return None

    def shoot(shot: int) -> None:
        ruling = table.ruling("Block grid of ", brigade)
        x = table.roll("d6", "x", side=firer)
        y = table.roll("d6", "y", side=firer)
        square = f"{x.total},{y.total}"
        stand = stand_at(square)
        outcome = table.decide("destroyed" if stand else "no-effect")
        table.append(SHELLED, brigade, square)
        ruling.announce(outcome, f"X {x}, Y {y}")
        if outcome == "destroyed" and stand:
            table.destroy(stand)
            table.announce([stand], " was there.")
        elif outcome == "destroyed":
            # The referee has ruled a hit on an empty square.
            take_casualties(table, [brigade], ["destroyed"])

    outcomes = table.each(range(1, shots + 1), shoot, final=True)
    table.report(hits=outcomes.count("destroyed"))
    tally_batteries(table, firer, shots)


@chapter.at_period_end
def clear_shell_holes(table: Table) -> None:
    for brigade in table.groups():
        table.set(SHELLED, brigade, [])
