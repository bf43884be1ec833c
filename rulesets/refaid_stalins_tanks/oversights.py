"""Watches the everyday lines, add, kill and exit, for things that the article does not allow."""

from refaid.api import ACTIVE, EXITED, Chapter, Position, Table, Unit
from refaid_stalins_tanks.aboard import vehicle_of
from refaid_stalins_tanks.counters import ARRIVES, SERVICE
from refaid_stalins_tanks.factors import can_be_pushed, is_fixed
from refaid_stalins_tanks.on_map import has_entered
from refaid_stalins_tanks.settings import YEAR

chapter = Chapter()


def out_of_service(position: Position, unit_type: str) -> str:
    """Why the counter does not belong in this year, or nothing if it does."""
    service = SERVICE.get(unit_type)
    if service is None or service.since <= position.get(YEAR) <= service.until:
        return ""
    when = f"from {service.since}" if position.get(YEAR) < service.since else f"until {service.until}"
    source = f"({service.source})" if service.source else "[house]"
    return f"in service {when} {source}"


@chapter.after_line
def watch_the_roster(table: Table, before: Position) -> None:
    now, earlier = table.units(), before.units()
    if len(now) > len(earlier):
        _check_additions(table, [unit for unit in now if before.unit(unit.id) is None])
    elif len(now) < len(earlier):
        still_here = {unit.id for unit in now}
        for unit in earlier:
            if unit.id not in still_here:
                _check_departure(table, before, unit)


def _check_additions(table: Table, added: list[Unit]) -> None:
    is_set_up = table.clock.tick == 0
    # A scenario's own reinforcement table may bring anything.
    if not is_set_up and any(table.is_a(unit, "et") and not table.get(ARRIVES, unit) for unit in added):
        table.breach("Entrenchments are placed only at set-up", "27.6")
    for name in dict.fromkeys(unit.type for unit in added):
        if name in SERVICE and SERVICE[name].source and (when := out_of_service(table, name)):
            table.warn(f"this is {table.get(YEAR)}, and the {table.type(name).label} was {when}.")


def _check_departure(table: Table, before: Position, unit: Unit) -> None:
    status = table.status(unit)
    if status != ACTIVE and not has_entered(before, unit):
        table.warn(unit, " had not entered the map yet.")
    elif status == EXITED and is_fixed(table, unit) and not (can_be_pushed(table, unit) or vehicle_of(before, unit)):
        table.warn(unit, " has a movement of 0, and was in no vehicle.")
