"""Tank riders, and passengers in trucks and halftracks (27.3)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from refaid.api import ACTIVE, DESTROYED, Chapter, Fact, Holder, Owed, Position, Refusal, Table, Unit, Units
from refaid_stalins_tanks.aboard import link_old_pairs, loaded, mounted, put_aboard, set_down, units_aboard, vehicle_of
from refaid_stalins_tanks.counters import ARRIVES
from refaid_stalins_tanks.on_map import has_entered, require_on_the_map
from refaid_stalins_tanks.sequence import MOVEMENT_PHASES, SOVIET
from refaid_stalins_tanks.settings import TANK_RIDERS

chapter = Chapter()

RIDERS = "Tank riders"  # the article gives this rule no number
DISMOUNTED: Fact[list[str]] = chapter.fact("dismounted", "side", [], seen="side")


def is_rider(position: Position, unit: Unit) -> bool:
    """A rider is on a tank or SP gun. A passenger is in a carrier: a truck or halftrack."""
    vehicle = vehicle_of(position, unit)
    return vehicle is not None and not position.is_a(vehicle, "carrier")


def has_got_down(position: Position, unit: Unit) -> bool:
    return unit.id in position.get(DISMOUNTED, unit.side)


def _check_rider(table: Table, unit: Unit, vehicle: Unit) -> None:
    if not table.get(TANK_RIDERS):
        table.breach("Tank riders are switched off in this game", RIDERS)
    if unit.side != SOVIET or not table.is_a(unit, "inf") or not table.is_a(vehicle, "tank", "sp"):
        table.breach("Only Soviet Inf ride, and only on tanks and SP guns", RIDERS)
    if table.get(loaded, vehicle):
        table.breach("A vehicle can carry only one Inf", f"{RIDERS}, as we read it")
    if has_got_down(table, unit):
        table.breach(f"{unit} has got down and cannot remount, so name another", RIDERS)
    enters_on_turn = table.get(ARRIVES, unit) or 1
    if table.clock.turn > enters_on_turn:
        table.breach("Riders can only start the game aboard", RIDERS)


class UnitsOnFoot(Units):
    def prefers(self, unit: Unit, position: Position, args: Mapping[str, Any]) -> bool:
        return not position.get(mounted, unit)


class EmptyVehicles(Units):
    def prefers(self, unit: Unit, position: Position, args: Mapping[str, Any]) -> bool:
        return not position.get(loaded, unit)


class UnitsAboard(Units):
    def prefers(self, unit: Unit, position: Position, args: Mapping[str, Any]) -> bool:
        return position.get(mounted, unit)


def _could_mount(position: Position, unit: Holder) -> bool:
    if not isinstance(unit, Unit) or not position.is_a(unit, "foot", "gun"):
        return False
    if position.is_a(unit, "cav") or position.get(mounted, unit):
        return False
    if position.has(unit.side, "carrier"):
        return True
    return could_ride(position, unit) and (position.has(unit.side, "tank") or position.has(unit.side, "sp"))


def could_ride(position: Position, unit: Unit) -> bool:
    if not position.get(TANK_RIDERS) or unit.side != SOVIET or not position.is_a(unit, "inf"):
        return False
    return position.clock.turn <= (position.get(ARRIVES, unit) or 1) and not has_got_down(position, unit)


@chapter.command(
    "mount",
    {
        "unit": UnitsOnFoot(one_phrase=True, label="Passenger", suggest_tags=["foot", "gun"]),
        "vehicle": EmptyVehicles(one_phrase=True, label="Vehicle to ride on", suggest_tags=["vehicle"]),
    },
    cite=RIDERS,
    label="Mount",
    steps=MOVEMENT_PHASES,
    offered=_could_mount,
)
def mount(table: Table, unit: list[Unit], vehicle: list[Unit]) -> None:
    """Puts Soviet Inf on a tank or SP gun, or a passenger in a truck or halftrack.
    Several take a vehicle each, as in mount german inf x3 ht."""
    board(table, list(zip(unit, _a_vehicle_each(table, unit, vehicle), strict=False)))


def _a_vehicle_each(position: Position, units: list[Unit], named: list[Unit]) -> list[Unit]:
    """Those named, and then other empty ones of the same type."""
    alike = [other for other in position.units(named[0].side) if other.type == named[0].type and other not in named]
    nearby = [other for other in alike if has_entered(position, other) == has_entered(position, named[0])]
    vehicles = named + [other for other in nearby if not position.get(loaded, other)]
    if len(vehicles) < len(units):
        label = position.type(named[0]).label
        raise Refusal(f"That is {len(units)} units, and there are only {len(vehicles)} {label} for them. Name fewer.")
    return vehicles


def board(table: Table, pairs: list[tuple[Unit, Unit]]) -> None:
    for unit, vehicle in pairs:
        _check_boarding(table, unit, vehicle)
        put_aboard(table, unit, vehicle)
        table.announce(unit, " mounts ", vehicle, ".")
    if riders := [unit for unit, _ in pairs if is_rider(table, unit)]:
        table.announce(riders, " cannot fire while riding.")


def _check_boarding(table: Table, unit: Unit, vehicle: Unit) -> None:
    if not table.is_a(vehicle, "vehicle") or not table.is_a(unit, "foot", "gun") or unit.side != vehicle.side:
        raise Refusal(f"{unit} cannot board {vehicle}. Name a foot unit or gun, then a vehicle of its own side.")
    if already := vehicle_of(table, unit):
        raise Refusal(f"{unit} is aboard {already} already. Dismount it first.")
    if has_entered(table, unit) or has_entered(table, vehicle):
        # Two that are both still to come may be seated beforehand.
        require_on_the_map(table, [unit, vehicle], "28")
    if not table.is_a(vehicle, "carrier"):
        _check_rider(table, unit, vehicle)
    elif table.is_a(unit, "cav"):
        table.breach("Vehicles carry only Inf, MG sections and guns", "27.3")


def _could_dismount(position: Position, unit: Holder) -> bool:
    return isinstance(unit, Unit) and (position.get(mounted, unit) or position.get(loaded, unit))


@chapter.command(
    "dismount",
    {"units": UnitsAboard(default=[], asked=True)},
    cite=RIDERS,
    label="Dismount",
    steps=MOVEMENT_PHASES,
    offered=_could_dismount,
)
def dismount(table: Table, units: list[Unit]) -> None:
    """Sets down those named, or the load of a vehicle named. Alone, it serves when only one unit is aboard."""
    for unit, vehicle in _those_leaving(table, units):
        if is_rider(table, unit):
            table.append(DISMOUNTED, unit.side, unit.id)
            cost = "it costs the vehicle 3 MF, and they move no further this phase"
            table.announce(unit, " dismounts from ", vehicle, f": {cost}.")
        else:
            table.announce(unit, " dismounts from ", vehicle, ".")
        set_down(table, unit, vehicle)


def _those_leaving(position: Position, named: list[Unit]) -> list[tuple[Unit, Unit]]:
    leaving = []
    for unit in position.units():
        vehicle = vehicle_of(position, unit)
        if vehicle and (not named or unit in named or vehicle in named):
            leaving.append((unit, vehicle))
    if not leaving:
        raise Refusal("Nobody there is aboard a vehicle. Name a mounted unit.")
    if not named and len(leaving) > 1:
        names = ", ".join(unit.name for unit, _ in leaving)
        raise Refusal(f"Who dismounts? Name any of {names}.")
    return leaving


@chapter.after_line
def watch_the_vehicles(table: Table, before: Position) -> None:
    for side in table.sides:
        link_old_pairs(table, side)
        for unit, vehicle in units_aboard(table, side):
            if unit.status != ACTIVE:
                set_down(table, unit, vehicle)
            elif vehicle.status != ACTIVE:
                _share_its_fate(table, unit, vehicle)
            elif mounted.name in unit.facts and not table.get(mounted, unit):
                # The referee has set mounted=no.
                set_down(table, unit, vehicle)


def _share_its_fate(table: Table, unit: Unit, vehicle: Unit) -> None:
    """Riders die with their vehicle, and anyone aboard leaves the map with it."""
    was_riding = is_rider(table, unit)
    set_down(table, unit, vehicle)
    if vehicle.status != DESTROYED:
        table.set_status(unit, vehicle.status)
        table.announce([unit], " left with ", vehicle, ".")
    elif was_riding:
        table.destroy(unit)
        table.announce([unit], " destroyed with ", vehicle, ".")
    else:
        table.ask(passengers_fate, "By the base game, what becomes of the passengers?", unit.side, unit=unit.id)


@dataclass
class Passenger:
    unit: str  # its id


def _passenger(position: Position, owed: Owed) -> Unit | None:
    return position.unit(owed.details(Passenger).unit)


def _fates(position: Position, owed: Owed) -> list[str]:
    unit = _passenger(position, owed)
    return ["destroyed", "survives"] if unit and unit.status == ACTIVE else []


@chapter.question("passenger", _fates, of="side")
def passengers_fate(table: Table, owed: Owed, fate: str) -> None:
    unit = _passenger(table, owed)
    if unit is None:
        raise Refusal("That passenger is no longer in the game. Type skip to pass over the question.")
    if fate == "destroyed":
        table.destroy(unit)
        table.announce([unit], " destroyed with the vehicle.")
    else:
        table.announce([unit], " survives the vehicle.")
