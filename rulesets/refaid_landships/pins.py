"""Pin removal, and the heroism that a 6 leads to."""

from refaid.api import (
    Alert,
    Chapter,
    Choice,
    Fact,
    Group,
    GroupName,
    Holder,
    Label,
    Owed,
    Panel,
    Position,
    Refusal,
    Row,
    Table,
    Unit,
    Units,
)
from refaid_landships.basics import HEROISM, HIGHEST_MORALE, MORALE, PIN_ROLLS, PINNED, READING, stack_of, units_in

chapter = Chapter()

LOWEST_MORALE = 1
HEROISM_TABLE = {1: "charge", 2: "hardening", 3: "demoralization", 4: "retreat", 5: "panic", 6: "surrender"}
OUTCOMES = ("unpinned", "pinned", *HEROISM_TABLE.values())
REMARKS = {
    "unpinned": "",
    "pinned": " still",
    "charge": ": unpinned, it goes for the nearest enemy foot or cavalry until that falls to its assault",
    "hardening": ": unpinned, at morale +1 if such counters exist",
    "demoralization": f": at morale -1 if such counters exist, and unpinned {READING}",
    "retreat": ": still pinned, it retreats 2 hexes",
    "panic": ": unpinned, it cannot fire, and runs for its own edge until out of all direct fire",
    "surrender": ", if an enemy is within 5 hexes",
}
AIMS = {"charge": "at the nearest enemy foot or cavalry", "panic": "no fire; for its own edge"}

SEIZED: Fact[str | None] = chapter.fact(
    "seized", "unit", None, Choice("charge", "panic"), "In a Charge or a Panic", "all", passing=True
)


def roll_for_pin_removal(table: Table, stack: Group | Unit) -> None:
    ruling = table.ruling("Pin removal, ", stack)
    roll = table.roll("d6", "pin", side=stack.side, good="low")
    working = str(roll)
    if roll.total <= 2:
        outcome = "unpinned"
    elif roll.total == 6 and table.get(HEROISM) and units_in(table, stack, "troops"):
        heroism = table.roll("d6", "heroism", side=stack.side)
        outcome = HEROISM_TABLE[heroism.total]
        working += f", then heroism {heroism}"
    else:
        outcome = "pinned"
    outcome = table.decide(outcome, final=True)
    ruling.announce(outcome, working, remark=REMARKS[outcome])
    carry_out(table, outcome, stack)


def carry_out(table: Table, outcome: str, stack: Group | Unit) -> None:
    """Pinned and Retreat leave the stack as it is: the move is made on the map."""
    if outcome == "unpinned":
        unpin_all(table, units_in(table, stack))
    elif outcome in ("charge", "panic"):
        unpin_all(table, units_in(table, stack))
        for unit in units_in(table, stack, "troops"):
            table.set(SEIZED, unit, outcome)
    elif outcome == "hardening":
        unpin_all(table, units_in(table, stack))
        change_morale(table, stack, +1)
    elif outcome == "demoralization":
        unpin_all(table, units_in(table, stack))
        change_morale(table, stack, -1)
    elif outcome == "surrender":
        table.ask(surrender, f"Is an enemy within 5 hexes of {stack}?", stack)


def unpin_all(table: Table, units: list[Unit]) -> None:
    for unit in units:
        table.set(PINNED, unit, False)


def change_morale(table: Table, stack: Group | Unit, change: int) -> None:
    """House: the article leaves the limits to the counters in the box."""
    at_the_limit = []
    for unit in units_in(table, stack, "soft"):
        morale = table.get(MORALE, unit)
        if morale is None:
            continue
        has_room = morale < table.get(HIGHEST_MORALE) if change > 0 else morale > LOWEST_MORALE
        if has_room:
            table.set(MORALE, unit, morale + change)
        else:
            at_the_limit.append(unit)
    if at_the_limit:
        limit = f"above {table.get(HIGHEST_MORALE)}" if change > 0 else f"below {LOWEST_MORALE}"
        table.announce(at_the_limit, f" unchanged, as morale does not go {limit}.", provenance="house")


def surrender_answers(position: Position, owed: Owed) -> list[str]:
    """With no answers left, the question lapses."""
    return ["yes", "no"] if units_in(position, position.holder_of(owed)) else []


@chapter.question("surrender", surrender_answers)
def surrender(table: Table, owed: Owed, enemy_near: str) -> None:
    units = units_in(table, table.holder_of(owed), "soft")
    if enemy_near == "yes":
        for unit in units:
            table.destroy(unit)
        table.announce(units, " surrendered.")
        if tanks := units_in(table, table.holder_of(owed), "tank"):
            table.announce(tanks, " fights on, as a tank does not surrender.", provenance="house")
    else:
        unpin_all(table, units)
        table.announce(units, " unpinned, with nobody to surrender to.")


def is_pinned(position: Position, stack: Holder) -> bool:
    return any(position.get(PINNED, unit) for unit in units_in(position, stack))


def stacks_of(position: Position, side: str | None) -> list[Group | Unit]:
    loose_units = [unit for unit in position.units(side) if unit.group is None]
    return [*position.groups(side), *loose_units]


@chapter.at_step("pin-removal")
def owe_pin_rolls(table: Table) -> None:
    side = table.clock.side
    if table.get(PIN_ROLLS):
        for stack in stacks_of(table, side):
            if is_pinned(table, stack):
                table.owe(owed_unpin, f"Pin removal, {stack}", stack)
    elif pinned := [unit for unit in table.units(side) if table.get(PINNED, unit)]:
        unpin_all(table, pinned)
        table.announce(pinned, " unpinned, as in the base game.")


def no_pin_to_remove(position: Position, owed: Owed) -> str | None:
    if not position.get(PIN_ROLLS):
        return "pin rolls are switched off"
    if not is_pinned(position, position.holder_of(owed)):
        return "nothing there is pinned"
    return None


@chapter.owed("unpin", outcomes=OUTCOMES, lapses=no_pin_to_remove)
def owed_unpin(table: Table, owed: Owed) -> None:
    """One die for a pinned stack: 1-2 recovers, and a 6 leads to a die for heroism."""
    roll_for_pin_removal(table, owed.group or table.unit_of(owed))


def needs_a_pin_roll(position: Position, holder: Holder) -> bool:
    return position.get(PIN_ROLLS) and is_pinned(position, holder)


@chapter.command(
    "unpin",
    {"stack": GroupName()},
    cite="Pin removal",
    outcomes=OUTCOMES,
    label="Pin removal",
    steps=["pin-removal"],
    offered=needs_a_pin_roll,
)
def unpin(table: Table, stack: Group) -> None:
    """Rolls a stack's pin removal now, settling the roll if it is owed."""
    if not table.get(PIN_ROLLS):
        table.breach("Pin rolls are switched off, so pins come off by themselves", "Pin removal")
    if not is_pinned(table, stack):
        table.breach(f"Nothing in {stack} is pinned", "Pin removal")
    for owed in table.due:
        if owed.rule == "unpin" and owed.group == stack:
            table.settle(owed)
            break
    roll_for_pin_removal(table, stack)


def is_seized(position: Position, holder: Holder) -> bool:
    return any(position.get(SEIZED, unit) for unit in units_in(position, holder))


@chapter.command(
    "calm",
    {"units": Units(prefer=lambda unit, _: SEIZED.name in unit.facts)},
    cite="Heroism",
    label="Calm",
    offered=is_seized,
)
def calm(table: Table, units: list[Unit]) -> None:
    """Ends a Charge or a Panic. A panicked stack that reaches its edge leaves by exit."""
    seized = [unit for unit in units if table.get(SEIZED, unit)]
    if not seized:
        raise Refusal("None of those is in a Charge or a Panic. Name a stack that is.")
    for unit in seized:
        table.unset(SEIZED, unit)
    table.announce(seized, " under orders again.")


@chapter.panel
def heroism_panel(position: Position) -> Panel | None:
    seized: dict[tuple[Group | Unit, str], None] = {}
    for unit in position.units():
        if heroics := position.get(SEIZED, unit):
            seized[stack_of(unit), heroics] = None
    rows: list[Row] = []
    for stack, heroics in seized:
        name = Label(f"{position.label(stack.side)} {stack}", stack)
        rows.append([name, " ", Alert(heroics.upper()), f" {AIMS[heroics]}"])
    return Panel("Heroism", rows) if rows else None
