"""A tally of the batteries fired in each period. It warns, and never stops a shot."""

from refaid.api import ACTIVE, Chapter, Number, Position, Table

chapter = Chapter()

BATTERIES_FIRED = chapter.fact(
    "batteries_fired",
    "side",
    0,
    Number(0),
    "Batteries fired in this period",
    "fog",
    passing=True,
    label="Batteries fired",
)


def batteries_able(position: Position, side: str) -> int:
    """Both sides fire at once, so a battery that has been hit in this period still counts."""
    batteries = position.units(side, status=None, tag="battery")
    tick = position.clock.tick
    return len([battery for battery in batteries if battery.status == ACTIVE or battery.since == tick])


def batteries_to_fire(position: Position, side: str) -> int:
    return max(0, batteries_able(position, side) - position.get(BATTERIES_FIRED, side))


def tally_batteries(table: Table, side: str, shots: int) -> None:
    """A side with no battery on its roster is not having them counted."""
    if not shots or not table.units(side, status=None, tag="battery"):
        return
    fired = table.get(BATTERIES_FIRED, side) + shots
    able = batteries_able(table, side)
    table.set(BATTERIES_FIRED, side, fired)
    if fired > able:
        table.warn(
            f"that makes {fired} {table.label(side)} batteries fired in this period, and the side has only {able}."
        )
    else:
        table.confide(None, f"{table.label(side)} batteries fired: {fired} of {able}.")


@chapter.at_period_end
def reload(table: Table) -> None:
    for side in table.sides:
        table.unset(BATTERIES_FIRED, side)
