"""The repair zone, night repair and reinforcements."""

from collections import Counter

from refaid.api import Chart, Group, Owed, Panel, Position, Table, Unit
from refaid_stalingrad.brigades import stands
from refaid_stalingrad.ruleset import BRIGADE_SIZE, REPAIR, RESERVE, rules

RETURNS_ON = 7


def whole_numbers(chart: Chart) -> list[str]:
    odd = [cell for cell in chart.results if cell != "-" and not (cell.isdecimal() and len(cell) < 3)]
    return [f"'{cell}' is no count of stands. Write a number from 0 to 99, or -." for cell in odd]


def count_in(cell: str) -> int:
    return 0 if cell == "-" else int(cell)


def _check_arrivals(chart: Chart) -> list[str]:
    types = [kind.name for kind in rules.types]
    odd = [column.label for column in chart.columns if column.label.lower() not in types]
    return whole_numbers(chart) + [f"Column '{label}' is no unit type. Use {', '.join(types)}." for label in odd]


ARRIVALS = rules.chart(
    "reinforcements",
    """
    d6,  inf, tank
    1-2, 2,   1
    3-4, 2,   2
    5,   3,   2
    6,   4,   2
    """,
    provenance="house",
    check=_check_arrivals,
)


def waiting(position: Position, side: str | None, tick: int) -> list[Unit]:
    """The stands in repair by then, in the order they were damaged."""
    return sorted((unit for unit in position.units(side, status=REPAIR) if unit.since <= tick), key=lambda u: u.order)


def _emptied(position: Position, owed: Owed) -> str | None:
    return None if waiting(position, owed.side, owed.clock.tick) else "its repair zone is empty"


@rules.owed("repair", outcomes=("returned", "destroyed"), lapses=_emptied)
def repair(table: Table, owed: Owed) -> None:
    """A d10 for each stand, in the order they were damaged: 1-7 returns, and 8-10 is destroyed."""
    assert owed.side
    table.announce(f"{table.label(owed.side)} night repair, returning on 1-{RETURNS_ON}:")

    def mend(unit: Unit) -> None:
        roll = table.roll("d10", "repair", side=unit.side, good="low")
        if table.decide("returned" if roll.total <= RETURNS_ON else "destroyed") == "destroyed":
            table.destroy(unit)
            table.announce(unit, f": {roll}, DESTROYED.")
            return
        brigade = Group(unit.side, unit.group) if unit.group not in (None, RESERVE) and unit.group else None
        full = brigade and table.is_a(unit, "battalion") and stands(table, brigade) >= table.get(BRIGADE_SIZE)
        if full:
            table.regroup(unit, RESERVE)
        table.set_status(unit, "active")
        table.announce(unit, f": {roll}, returns{' to the reserve' if full else ''}.")

    fates = table.each(waiting(table, owed.side, owed.clock.tick), mend)
    table.report(returned=fates.count("returned"), destroyed=fates.count("destroyed"))


@rules.at_step("repair")
def owe_repairs(table: Table) -> None:
    for side in table.sides:
        if table.units(side, status=REPAIR):
            table.owe(repair, f"{table.label(side)} night repair", side)


@rules.owed("reinforcements", provenance="house")
def reinforce(table: Table, owed: Owed) -> None:
    """Dices on the reinforcement chart. The new stands join the reserve."""
    chart = table.chart(ARRIVALS)
    assert chart and owed.side
    roll = table.roll(chart.dice, "reinforcements", side=owed.side, good="high")
    units: list[Unit] = []
    for column in chart.columns:
        kind = table.type(column.label.lower())
        count = count_in(table.read(ARRIVALS, roll.total, column.label))
        units += table.add(owed.side, kind.name, count, group=RESERVE if "battalion" in kind.tags else None)
    table.announce(f"{table.label(owed.side)} reinforcements: ", roll, ": ", units or "nothing", ".")


@rules.at_step("reinforce")
def owe_reinforcements(table: Table) -> None:
    for side in table.sides:
        table.owe(reinforce, f"{table.label(side)} reinforcements", side)


@rules.panel
def repair_zone(position: Position) -> Panel:
    rows = []
    for side in position.sides:
        units = waiting(position, side, position.clock.tick)
        kinds = Counter(" ".join(filter(None, [u.group, u.name if u.named else position.type(u).label])) for u in units)
        if units:
            listed = ", ".join(name + f" x{count}" * (count > 1) for name, count in kinds.items())
            rows.append(f"{position.label(side)} {len(units)}: {listed}")
    return Panel(f"Repair zone{f' · each returns on 1-{RETURNS_ON} (70%)' * bool(rows)}", rows or ["empty"])
