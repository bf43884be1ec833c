"""Batteries, observers and breakdowns."""

from typing import Any

from refaid.api import (
    HIDDEN,
    Choice,
    Fact,
    OneUnit,
    Panel,
    Position,
    Refusal,
    SideName,
    Table,
    Unit,
    Units,
    Word,
)
from refaid_landships.ruleset import BATTERIES, BROKEN_DOWN, FEWER_BREAKDOWNS, HIDDEN_OBSERVERS, rules

BATTERY: Fact[str | None] = rules.fact("battery", "unit", None, Word(), "The battery it belongs to", "all")
MISSIONS: Fact[dict[str, str]] = rules.fact("missions", "side", {}, seen="side")
HEX: Fact[str | None] = rules.fact("hex", "unit", None, Word(), "An observer's hex", "side", passing=True)


@rules.command(
    "battery",
    {"name": Word(example="A"), "guns": Units(prefer=lambda unit, _: BATTERY.name not in unit.facts)},
    cite="Batteries",
)
def battery(table: Table, name: str, guns: list[Unit]) -> None:
    """Declares three or more Art in one stack a battery, before play."""
    guns = [unit for unit in guns if unit.type == "art"]
    if not guns:
        raise Refusal("None of those is Art. Name the guns, or their stack.")
    if any(table.get(BATTERY, unit) == name and unit not in guns for unit in table.units(guns[0].side)):
        raise Refusal(f"There is a battery {name} already. Use another name.")
    if len(guns) < 3:
        table.breach(f"A battery needs 3 Art, not {len(guns)}", "Batteries")
    if len({(unit.side, unit.group) for unit in guns}) > 1:
        table.breach("A battery's guns stand in one hex", "Batteries")
    if table.clock.turn > 1:
        table.breach("Batteries are declared before play", "Batteries")
    for unit in guns:
        table.set(BATTERY, unit, name)
    table.announce(guns, f" declared battery {name}.")


@rules.command(
    "mission",
    {
        "guns": Units(),
        "target": Word(example="1412"),
        "ammo": Word(default="", keyed=True),
        "barrage": Word(default="", keyed=True),
    },
    cite="Batteries",
)
def mission(table: Table, guns: list[Unit], target: str, ammo: str, barrage: str) -> None:
    """Checks and logs indirect fire. A battery's guns that fire share one hex, ammunition and barrage type."""
    guns = [unit for unit in guns if table.is_a(unit, "art", "at")]
    if not guns:
        raise Refusal("None of those is a gun. Name Art or AT units, or their stack.")
    orders = ", ".join(filter(None, [f"hex {target}", ammo, barrage])).lower()
    for unit in guns if table.get(BATTERIES) else ():
        name, missions = table.get(BATTERY, unit), table.get(MISSIONS, unit.side)
        if unit.type == "art" and name is None:
            table.breach(f"{unit} is in no battery, so it has no indirect fire", "Batteries")
        if name and missions.get(name, orders) != orders:
            table.breach(f"Battery {name} is already firing at {missions[name]}", "Batteries")
        if name:
            table.set(MISSIONS, unit.side, missions | {name: orders})
    table.announce("Indirect fire by ", guns, f": {orders}.")


@rules.at_period_end
def end_missions(table: Table) -> None:
    for side in table.sides:
        table.set(MISSIONS, side, {})


@rules.panel
def batteries(position: Position) -> Panel | None:
    guns: dict[tuple[str, str], int] = {}
    for unit in position.units(tag="art"):
        if name := position.get(BATTERY, unit):
            guns[unit.side, name] = guns.get((unit.side, name), 0) + 1
    listed = [
        f"{position.label(side)} {name}: {count} guns"
        + (f" on {orders}" if (orders := position.get(MISSIONS, side).get(name)) else "")
        for (side, name), count in guns.items()
    ]
    return Panel("Batteries", [" · ".join(listed)]) if listed else None


@rules.command("observer", {"side": SideName(), "hex": Word(example="1412")}, cite="Observers")
def observer(table: Table, side: str, hex: str) -> None:
    """Adds a hidden forward observer, as a stack named for his hex."""
    if not table.get(HIDDEN_OBSERVERS):
        table.breach("Hidden observers are switched off in this game", "Observers")
    facts: dict[Fact[Any], Any] = {HIDDEN: True, HEX: hex}
    table.confide(side, table.add(side, "fo", group=hex, facts=facts), " hidden.")


@rules.command(
    "spot",
    {
        "observer": OneUnit(prefer=lambda unit, _: unit.hidden),
        "how": Choice("moved", "entered", "air", default="moved"),
    },
    cite="Observers",
)
def spot(table: Table, observer: Unit, how: str) -> None:
    """Reveals an observer who moved within enemy spotting range, or whose hex an enemy entered."""
    if not observer.hidden:
        raise Refusal(f"{observer} is not hidden. Name an observer who is.")
    if how == "air":
        table.breach("Aircraft never reveal an observer", "Observers")
    table.reveal(observer)
    reason = {
        "moved": "he moved within spotting range",
        "entered": "an enemy entered his hex",
        "air": "seen from the air",
    }
    table.announce([observer], f" revealed: {reason[how]}.")


@rules.command(
    "breakdown",
    {"tank": OneUnit(prefer=lambda unit, _: BROKEN_DOWN.name not in unit.facts)},
    cite="Breakdowns",
    outcomes=("saved", "broken-down"),
)
def breakdown(table: Table, tank: Unit) -> None:
    """The second die, once the base game's roll has broken a tank down. Even cancels it."""
    if tank.type != "tank":
        table.breach(f"{tank} is no tank", "Breakdowns")
    roll = table.roll("d6", "breakdown", side=tank.side) if table.get(FEWER_BREAKDOWNS) else None
    outcome = table.decide("saved" if roll and roll.total % 2 == 0 else "broken-down")
    working = f"second die {roll}, {'odd' if roll.total % 2 else 'even'}" if roll else "no second die in this game"
    table.announce("Breakdown of ", tank, f": {working}: {outcome.replace('-', ' ').upper()}.")
    if outcome == "broken-down":
        table.set(BROKEN_DOWN, tank, True)
