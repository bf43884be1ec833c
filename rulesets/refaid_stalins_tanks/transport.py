"""Tank riders, and passengers in trucks and halftracks."""

from refaid.api import Fact, Flag, OneUnit, Owed, Position, Refusal, Table, Unit, Units
from refaid_stalins_tanks.ruleset import ARRIVES, SOVIET, TANK_RIDERS, rules

# The units carry only a flag, so that two loaded tanks stay interchangeable; the side keeps the pairs.
MOUNTED = rules.fact("mounted", "unit", False, Flag(), "Aboard a vehicle", "all", passing=True)
LOADED = rules.fact("loaded", "unit", False, Flag(), "Carrying a unit", "all", passing=True)
ABOARD: Fact[dict[str, str]] = rules.fact("aboard", "side", {}, seen="side")
DISMOUNTED: Fact[list[str]] = rules.fact("dismounted", "side", [], seen="side")
RIDERS = "Tank riders"


def vehicle_of(position: Position, unit: Unit) -> Unit | None:
    return position.unit(position.get(ABOARD, unit.side).get(unit.id))


def is_rider(position: Position, unit: Unit) -> bool:
    vehicle = vehicle_of(position, unit)
    return vehicle is not None and not position.is_a(vehicle, "carrier")


@rules.command(
    "mount",
    {
        "unit": OneUnit(prefer=lambda unit, _: not unit.facts.get(MOUNTED.name)),
        "vehicle": OneUnit(prefer=lambda unit, _: not unit.facts.get(LOADED.name)),
    },
    cite=RIDERS,
)
def mount(table: Table, unit: Unit, vehicle: Unit) -> None:
    """Puts Soviet Inf on a tank or SP gun, or a passenger in a truck or halftrack."""
    if not table.is_a(vehicle, "vehicle") or not table.is_a(unit, "foot", "gun") or unit.side != vehicle.side:
        raise Refusal(f"{unit} cannot board {vehicle}. Name a foot unit or gun, then a vehicle of its own side.")
    if already := vehicle_of(table, unit):
        raise Refusal(f"{unit} is aboard {already} already. Dismount it first.")
    if not table.is_a(vehicle, "carrier"):
        _check_rider(table, unit, vehicle)
    elif table.is_a(unit, "cav"):
        table.breach("Vehicles carry only Inf, MG sections and guns", "27.3")
    table.set(ABOARD, unit.side, table.get(ABOARD, unit.side) | {unit.id: vehicle.id})
    table.set(MOUNTED, unit, True)
    table.set(LOADED, vehicle, True)
    table.announce(unit, " mounts ", vehicle, "." if table.is_a(vehicle, "carrier") else ", and cannot fire from it.")


def _check_rider(table: Table, unit: Unit, vehicle: Unit) -> None:
    if not table.get(TANK_RIDERS):
        table.breach("Tank riders are switched off in this game", RIDERS)
    if unit.side != SOVIET or not table.is_a(unit, "inf") or not table.is_a(vehicle, "tank", "sp"):
        table.breach("Only Soviet Inf ride, and only on tanks and SP guns", RIDERS)
    if table.get(LOADED, vehicle):
        table.breach("A vehicle takes one Inf", RIDERS)
    if unit.id in table.get(DISMOUNTED, unit.side):
        table.breach(f"{unit} has got down and cannot remount, so name another", RIDERS)
    if table.clock.turn > (table.get(ARRIVES, unit) or 1):
        table.breach("Riders can only start the game aboard", RIDERS)


@rules.command(
    "dismount",
    {"units": Units(prefer=lambda unit, _: bool(unit.facts.get(MOUNTED.name)), default=[])},
    cite=RIDERS,
)
def dismount(table: Table, units: list[Unit]) -> None:
    """Sets down those named, or the load of a vehicle named. Alone, it serves when only one unit is aboard."""
    aboard = {unit: vehicle for unit in table.units() if (vehicle := vehicle_of(table, unit))}
    leaving = [unit for unit, vehicle in aboard.items() if not units or unit in units or vehicle in units]
    if not leaving:
        raise Refusal("Nobody there is aboard a vehicle. Name a mounted unit.")
    if not units and len(leaving) > 1:
        raise Refusal(f"Who dismounts? Name any of {', '.join(unit.name for unit in leaving)}.")
    for unit in leaving:
        cost = ": it costs the vehicle 3 MF, and they move no further this phase" * is_rider(table, unit)
        if cost:
            table.set(DISMOUNTED, unit.side, [*table.get(DISMOUNTED, unit.side), unit.id])
        table.announce(unit, " dismounts from ", aboard[unit], f"{cost}.")
        _unload(table, unit, aboard[unit])


def _unload(table: Table, unit: Unit, vehicle: Unit) -> None:
    aboard = {rider: carrier for rider, carrier in table.get(ABOARD, unit.side).items() if rider != unit.id}
    table.set(ABOARD, unit.side, aboard)
    table.set(MOUNTED, unit, False)
    table.set(LOADED, vehicle, vehicle.id in aboard.values())


def _fates(position: Position, owed: Owed) -> list[str]:
    unit = position.unit(owed.data["unit"])
    return ["destroyed", "survives"] if unit and unit.status == "active" else []


@rules.question("passenger", _fates)
def passenger(table: Table, owed: Owed, fate: str) -> None:
    unit = table.unit(owed.data["unit"])
    assert unit
    if fate == "destroyed":
        table.destroy(unit)
    table.announce([unit], " destroyed with the vehicle." if fate == "destroyed" else " survives the vehicle.")


@rules.after_line
def share_the_vehicles_fate(table: Table, before: Position) -> None:
    for side in table.sides:
        for ids in table.get(ABOARD, side).items():
            unit, vehicle = map(table.unit, ids)
            if not unit or not vehicle or (unit.status == vehicle.status == "active" and table.get(MOUNTED, unit)):
                continue
            rider = is_rider(table, unit)
            _unload(table, unit, vehicle)
            if unit.status != "active" or vehicle.status == "active":
                continue
            if vehicle.status == "destroyed" and not rider:
                table.ask(passenger, "By the base game, what becomes of the passengers?", side, unit=unit.id)
            else:
                table.set_status(unit, vehicle.status)
                table.announce(
                    [unit], f" {'destroyed' if vehicle.status == 'destroyed' else 'left'} with ", vehicle, "."
                )
