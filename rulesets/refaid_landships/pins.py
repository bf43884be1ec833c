"""Pin removal and heroism."""

from refaid.api import (
    Alert,
    Choice,
    Fact,
    Group,
    GroupName,
    Owed,
    Panel,
    Position,
    Refusal,
    Row,
    Table,
    Unit,
    Units,
)
from refaid_landships.ruleset import HEROISM, MORALE, PIN_ROLLS, PINNED, rules

HEROICS = ("charge", "hardening", "demoralization", "retreat", "panic", "surrender")
OUTCOMES = ("unpinned", "pinned", *HEROICS)
MEANING = {
    "unpinned": "",
    "pinned": " still",
    "charge": ": unpinned, it goes for the nearest enemy foot or cavalry until that falls to its assault",
    "hardening": ": unpinned, at morale +1 if such counters exist",
    "demoralization": ": unpinned, at morale -1 if such counters exist",
    "retreat": ": still pinned, it retreats 2 hexes",
    "panic": ": unpinned, it cannot fire, and runs for its own edge until out of all direct fire",
    "surrender": ", if an enemy is within 5 hexes",
}
SEIZED: Fact[str | None] = rules.fact(
    "seized", "unit", None, Choice("charge", "panic"), "In a Charge or a Panic", "all", passing=True
)


def _members(position: Position, stack: Group | Unit | None) -> list[Unit]:
    """A unit in no stack is a stack of one."""
    if isinstance(stack, Unit):
        return [stack] * (stack.status == "active")
    return position.units(stack) if stack else []


def _stack(position: Position, owed: Owed) -> Group | Unit | None:
    return owed.group or position.unit(owed.unit_id)


def _is_pinned(position: Position, stack: Group | Unit | None) -> bool:
    return any(position.get(PINNED, unit) for unit in _members(position, stack))


def _lapse_reason(position: Position, owed: Owed) -> str | None:
    if not position.get(PIN_ROLLS):
        return "pin rolls are switched off"
    return None if _is_pinned(position, _stack(position, owed)) else "nothing there is pinned"


@rules.owed("unpin", outcomes=OUTCOMES, lapses=_lapse_reason)
def owed_unpin(table: Table, owed: Owed) -> None:
    """One die for a pinned stack: 1-2 recovers, and a 6 leads to a die for heroism."""
    stack = _stack(table, owed)
    assert stack
    _roll(table, stack)


@rules.command("unpin", {"stack": GroupName()}, cite="Pin removal", outcomes=OUTCOMES)
def unpin(table: Table, stack: Group) -> None:
    """Rolls a stack's pin removal now, settling the roll if it is owed."""
    if not table.get(PIN_ROLLS):
        table.breach("Pin rolls are switched off, so pins come off by themselves", "Pin removal")
    if not _is_pinned(table, stack):
        table.breach(f"Nothing in {stack} is pinned", "Pin removal")
    for owed in [owed for owed in table.due if owed.rule == "unpin" and owed.group == stack][:1]:
        table.settle(owed)
    _roll(table, stack)


def _roll(table: Table, stack: Group | Unit) -> None:
    units = _members(table, stack)
    troops = [unit for unit in units if table.is_a(unit, "troops")]
    roll = table.roll("d6", "pin", side=stack.side, good="low")
    outcome, working = "unpinned" if roll.total <= 2 else "pinned", str(roll)
    if roll.total == 6 and troops and table.get(HEROISM):
        second = table.roll("d6", "heroism", side=stack.side)
        outcome, working = HEROICS[second.total - 1], f"{roll}, then heroism {second}"
    outcome = table.decide(outcome)
    table.announce("Pin removal, ", stack, f": {working}: {outcome.upper()}{MEANING[outcome]}.")
    if outcome == "surrender":
        table.ask(surrender, f"Is an enemy within 5 hexes of {stack}?", stack)
        return
    for unit in units if outcome not in ("pinned", "retreat") else ():
        table.set(PINNED, unit, False)
    for unit in (unit for unit in units if table.is_a(unit, "soft")):
        morale = table.get(MORALE, unit)
        if outcome in ("charge", "panic") and unit in troops:
            table.set(SEIZED, unit, outcome)
        elif outcome in ("hardening", "demoralization") and morale is not None:
            table.set(MORALE, unit, max(0, morale + (1 if outcome == "hardening" else -1)))


@rules.question("surrender", lambda position, owed: ["yes", "no"] if _members(position, _stack(position, owed)) else [])
def surrender(table: Table, owed: Owed, near: str) -> None:
    units = [unit for unit in _members(table, _stack(table, owed)) if table.is_a(unit, "soft")]
    for unit in units:
        table.destroy(unit) if near == "yes" else table.set(PINNED, unit, False)
    table.announce(units, " surrendered." if near == "yes" else " unpinned, with nobody to surrender to.")


def stacks_of(position: Position, side: str | None) -> list[Group | Unit]:
    return [*position.groups(side), *(unit for unit in position.units(side) if unit.group is None)]


@rules.at_step("pin-removal")
def owe_pin_rolls(table: Table) -> None:
    if table.get(PIN_ROLLS):
        for stack in stacks_of(table, table.clock.side):
            if _is_pinned(table, stack):
                table.owe(owed_unpin, f"Pin removal, {stack}", stack)
    elif pinned := [unit for unit in table.units(table.clock.side) if table.get(PINNED, unit)]:
        for unit in pinned:
            table.set(PINNED, unit, False)
        table.announce(pinned, " unpinned, as in the base game.")


@rules.command("calm", {"units": Units(prefer=lambda unit, _: SEIZED.name in unit.facts)}, cite="Heroism")
def calm(table: Table, units: list[Unit]) -> None:
    """Ends a Charge or a Panic. A panicked stack that reaches its edge leaves by exit."""
    seized = [unit for unit in units if table.get(SEIZED, unit)]
    if not seized:
        raise Refusal("None of those is in a Charge or a Panic. Name a stack that is.")
    for unit in seized:
        table.set(SEIZED, unit, None)
    table.announce(seized, " under orders again.")


@rules.panel
def heroics(position: Position) -> Panel | None:
    aims = {"charge": "at the nearest enemy foot or cavalry", "panic": "no fire; for its own edge"}
    seized = {
        (unit.side, unit.group or unit.name, how) for unit in position.units() if (how := position.get(SEIZED, unit))
    }
    rows: list[Row] = [
        [f"{position.label(side)} {name} ", Alert(how.upper()), f" {aims[how]}; calm ends it"]
        for side, name, how in sorted(seized)
    ]
    return Panel("Heroism", rows) if rows else None
