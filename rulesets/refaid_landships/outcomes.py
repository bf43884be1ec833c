"""Records what the base game's own tables have decided: pins, tanks knocked out and close assaults."""

from refaid.api import Chapter, Group, GroupName, Holder, Position, Refusal, Table, Unit, Units
from refaid_landships.basics import PINNED, has_units, side_that_fires, units_in
from refaid_landships.observers import reveal_observers
from refaid_landships.pins import SEIZED

chapter = Chapter()


def can_be_pinned(position: Position, holder: Holder) -> bool:
    return any(not position.get(PINNED, unit) for unit in units_in(position, holder, "soft"))


@chapter.command(
    "pin",
    {"units": Units(prefer=lambda unit, _: PINNED.name not in unit.facts)},
    cite="Pin removal",
    label="Pin",
    label_for_target="Pin this",
    steps=["artillery", "aircraft", "close-assault"],
    offered=can_be_pinned,
)
def pin(table: Table, units: list[Unit]) -> None:
    """Pins units, when the base game's artillery, aircraft or close assault has done so."""
    pinned = [unit for unit in units if table.is_a(unit, "soft")]
    if not pinned:
        raise Refusal("A tank cannot be pinned. Name other units, or their stack.")
    for unit in pinned:
        table.set(PINNED, unit, True)
    table.announce(pinned, " pinned.")


def is_tank_under_fire(position: Position, holder: Holder) -> bool:
    return isinstance(holder, Unit) and holder.type == "tank" and holder.side != side_that_fires(position)


@chapter.command(
    "knockout",
    {"tanks": Units(suggest_tags=["tank"], label="Tank")},
    label="Knock out a tank",
    label_for_target="Knock this out",
    steps=["anti-tank-fire"],
    offered=is_tank_under_fire,
)
def knock_out(table: Table, tanks: list[Unit]) -> None:
    """Destroys a tank that the base game's anti-tank fire has hit. A stack's other units are left alone."""
    tanks = [unit for unit in tanks if unit.type == "tank"]
    if not tanks:
        raise Refusal("None of those is a tank. Name a tank, or its stack.")
    for tank in tanks:
        table.destroy(tank)
    table.announce(tanks, " knocked out.")


@chapter.command(
    "overrun",
    {"winner": GroupName(label="Stack that wins"), "loser": GroupName(label="Stack that is wiped out")},
    cite="Heroism",
    label="Close assault won",
    steps=["close-assault"],
    offered=has_units,
)
def overrun(table: Table, winner: Group, loser: Group) -> None:
    """Records a close assault that wipes a stack out. It finds an observer there, and ends the winner's Charge."""
    if winner.side == loser.side or not units_in(table, winner) or not units_in(table, loser):
        raise Refusal(f"{winner} cannot overrun {loser}. Name the winning stack, then an enemy stack. Both need units.")
    reveal_observers(table, loser)
    beaten = units_in(table, loser)
    has_fallen_to_it = bool(units_in(table, loser, "troops"))
    for unit in beaten:
        table.destroy(unit)
    table.announce(beaten, " destroyed in close assault.")
    charging = [unit for unit in units_in(table, winner) if table.get(SEIZED, unit) == "charge"]
    if charging and has_fallen_to_it:
        for unit in charging:
            table.unset(SEIZED, unit)
        table.announce(charging, " under orders again, as the Charge has gone home.")
