"""Who is aboard which vehicle. transport.py has the rules."""

from refaid.api import Chapter, Fact, Flag, Position, Table, Unit

chapter = Chapter()

# Two loaded tanks stay interchangeable, whoever rides them.
VEHICLE = chapter.link(
    "vehicle", "unit", "What it is aboard", "all", inverse="carrying", tells_apart=False, settable=False, passing=True
)
# Every unit that has ever boarded, by id, the latest last. Passengers lost together are asked about in this order.
BOARDING_ORDER: Fact[list[str]] = chapter.fact("boarding_order", "side", [], seen="side")
# Only in games saved by release 1.0.0: each unit's id with its vehicle's. They also store mounted and loaded.
OLD_PAIRS: Fact[dict[str, str]] = chapter.fact("aboard", "side", {}, seen="side")


@chapter.derived("mounted", "unit", Flag(), "Aboard a vehicle", "all", passing=True)
def mounted(position: Position, unit: Unit) -> bool:
    return position.linked(VEHICLE, unit) is not None


@chapter.derived("loaded", "unit", Flag(), "Carrying a unit", "all", passing=True)
def loaded(position: Position, vehicle: Unit) -> bool:
    return bool(position.linking(VEHICLE, vehicle))


def vehicle_of(position: Position, unit: Unit) -> Unit | None:
    return position.linked(VEHICLE, unit) or position.unit(position.get(OLD_PAIRS, unit.side).get(unit.id))


def units_aboard(position: Position, side: str) -> list[tuple[Unit, Unit]]:
    """Each with its vehicle, in the order that they boarded."""
    pairs = []
    for unit_id in position.get(BOARDING_ORDER, side):
        unit = position.unit(unit_id)
        if unit and (vehicle := position.linked(VEHICLE, unit)):
            pairs.append((unit, vehicle))
    return pairs


def put_aboard(table: Table, unit: Unit, vehicle: Unit) -> None:
    link_old_pairs(table, unit.side)
    _link(table, unit, vehicle)
    _forget_overrides(table, unit, vehicle)


def set_down(table: Table, unit: Unit, vehicle: Unit) -> None:
    link_old_pairs(table, unit.side)
    table.link(VEHICLE, unit, None)
    _forget_overrides(table, unit, vehicle)


def _link(table: Table, unit: Unit, vehicle: Unit) -> None:
    table.link(VEHICLE, unit, vehicle)
    others = [unit_id for unit_id in table.get(BOARDING_ORDER, unit.side) if unit_id != unit.id]
    table.set(BOARDING_ORDER, unit.side, [*others, unit.id])


def _forget_overrides(table: Table, unit: Unit, vehicle: Unit) -> None:
    table.unset(mounted, unit)
    table.unset(loaded, vehicle)


def link_old_pairs(table: Table, side: str) -> None:
    """Brings a game saved by release 1.0.0 up to date, with the first line that changes anything."""
    pairs = table.get(OLD_PAIRS, side)
    if not pairs:
        return
    table.unset(OLD_PAIRS, side)
    for unit_id, vehicle_id in pairs.items():
        unit = table.unit(unit_id)
        vehicle = table.unit(vehicle_id)
        if unit and vehicle:
            _link(table, unit, vehicle)
            # If this very line has set mounted=no or loaded=no, that must stand.
            if table.get(mounted, unit):
                table.unset(mounted, unit)
            if table.get(loaded, vehicle):
                table.unset(loaded, vehicle)
