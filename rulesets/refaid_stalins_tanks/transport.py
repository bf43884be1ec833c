"""Tank riders, and passengers in trucks and halftracks (27.3)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from refaid.api import ACTIVE, DESTROYED, Chapter, Fact, Holder, OneUnit, Owed, Position, Refusal, Table, Unit, Units
from refaid_stalins_tanks.aboard import link_old_pairs, loaded, mounted, put_aboard, set_down, units_aboard, vehicle_of
from refaid_stalins_tanks.counters import ARRIVES
from refaid_stalins_tanks.sequence import MOVEMENT_PHASES, SOVIET
from refaid_stalins_tanks.settings import TANK_RIDERS

chapter = Chapter()

RIDERS = "Tank riders"  # the article gives this rule no number
DISMOUNTED: Fact[list[str]] = chapter.fact("dismounted", "side", [], seen="side")


def is_rider(position: Position, unit: Unit) -> bool:
    """A rider is on a tank or SP gun. A passenger is in a carrier: a truck or halftrack."""
    vehicle = vehicle_of(position, unit)
    return vehicle is not None and not position.is_a(vehicle, "carrier")


def _check_rider(table: Table, unit: Unit, vehicle: Unit) -> None:
    if not table.get(TANK_RIDERS):
        table.breach("Tank riders are switched off in this game", RIDERS)
    if unit.side != SOVIET or not table.is_a(unit, "inf") or not table.is_a(vehicle, "tank", "sp"):
        table.breach("Only Soviet Inf ride, and only on tanks and SP guns", RIDERS)
    if table.get(loaded, vehicle):
        table.breach("A vehicle takes one Inf", RIDERS)
    if unit.id in table.get(DISMOUNTED, unit.side):
        table.breach(f"{unit} has got down and cannot remount, so name another", RIDERS)
    enters_on_turn = table.get(ARRIVES, unit) or 1
    if table.clock.turn > enters_on_turn:
        table.breach("Riders can only start the game aboard", RIDERS)


class UnitOnFoot(OneUnit):
    def prefers(self, unit: Unit, position: Position, args: Mapping[str, Any]) -> bool:
        return not position.get(mounted, unit)


class EmptyVehicle(OneUnit):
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
    return _could_ride(position, unit) and (position.has(unit.side, "tank") or position.has(unit.side, "sp"))


def _could_ride(position: Position, unit: Unit) -> bool:
    if not position.get(TANK_RIDERS) or unit.side != SOVIET or not position.is_a(unit, "inf"):
        return False
    return position.clock.turn <= (position.get(ARRIVES, unit) or 1)


@chapter.command(
    "mount",
    {
        "unit": UnitOnFoot(label="Passenger", suggest_tags=["foot", "gun"]),
        "vehicle": EmptyVehicle(label="Vehicle to ride on", suggest_tags=["vehicle"]),
    },
    cite=RIDERS,
    label="Mount",
    steps=MOVEMENT_PHASES,
    offered=_could_mount,
)
def mount(table: Table, unit: Unit, vehicle: Unit) -> None:
    """Puts Soviet Inf on a tank or SP gun, or a passenger in a truck or halftrack."""
    if not table.is_a(vehicle, "vehicle") or not table.is_a(unit, "foot", "gun") or unit.side != vehicle.side:
        raise Refusal(f"{unit} cannot board {vehicle}. Name a foot unit or gun, then a vehicle of its own side.")
    if already := vehicle_of(table, unit):
        raise Refusal(f"{unit} is aboard {already} already. Dismount it first.")
    if table.is_a(vehicle, "carrier"):
        if table.is_a(unit, "cav"):
            table.breach("Vehicles carry only Inf, MG sections and guns", "27.3")
        table.announce(unit, " mounts ", vehicle, ".")
    else:
        _check_rider(table, unit, vehicle)
        table.announce(unit, " mounts ", vehicle, ", and cannot fire from it.")
    put_aboard(table, unit, vehicle)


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
        raise Refusal("That passenger is no longer in the game. Drop the question with skip.")
    if fate == "destroyed":
        table.destroy(unit)
        table.announce([unit], " destroyed with the vehicle.")
    else:
        table.announce([unit], " survives the vehicle.")
