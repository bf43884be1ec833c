"""Tank breakdowns, and tanks as cover."""

from refaid.api import Chapter, Group, Holder, OneUnit, Position, Table, Unit
from refaid_landships.basics import BROKEN_DOWN, FEWER_BREAKDOWNS, READING, TANK_COVER, units_in

chapter = Chapter()


def has_working_tank(position: Position, holder: Holder) -> bool:
    return any(not position.get(BROKEN_DOWN, tank) for tank in units_in(position, holder, "tank"))


@chapter.command(
    "breakdown",
    {"tank": OneUnit(prefer=lambda unit, _: BROKEN_DOWN.name not in unit.facts)},
    cite="Breakdowns",
    outcomes=("saved", "broken-down"),
    label="Breakdown",
    steps=["vehicle-move"],
    offered=has_working_tank,
)
def breakdown(table: Table, tank: Unit) -> None:
    """The second die, once the base game's roll has broken a tank down. Even cancels it."""
    if tank.type != "tank":
        table.breach(f"{tank} is not a tank", "Breakdowns")
    ruling = table.ruling("Breakdown of ", tank)
    if table.get(FEWER_BREAKDOWNS):
        roll = table.roll("d6", "breakdown", side=tank.side)
        saved = roll.total % 2 == 0
        working = f"second die {roll}, {'even' if saved else 'odd'}"
    else:
        saved = False
        working = "no second die in this game"
    outcome = table.decide("saved" if saved else "broken-down")
    ruling.announce(outcome, working)
    if outcome == "broken-down":
        table.set(BROKEN_DOWN, tank, True)


def tank_cover(position: Position, stack: Group | None) -> int:
    """The modifier on the small-arms table for foot or cavalry in a hex with a tank."""
    if position.get(TANK_COVER) and has_working_tank(position, stack) and units_in(position, stack, "troops"):
        return 1
    return 0


def tell_of_cover_lost(table: Table, stack: Group | None) -> None:
    tanks = units_in(table, stack, "tank")
    would_shelter = table.get(TANK_COVER) and bool(units_in(table, stack, "troops"))
    if tanks and would_shelter and not has_working_tank(table, stack):
        table.announce(tanks, f" is broken down, and gives no cover. {READING}", provenance="reading")
