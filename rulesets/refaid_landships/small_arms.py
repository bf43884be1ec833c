"""The alternate small-arms table (SACRT), and each unit's fate under it."""

import re

from refaid.api import Chapter, Chart, Flag, Group, Holder, Modifier, Number, Position, Refusal, Table, Unit
from refaid_landships.arguments import MoraleValues, StackName, values_in
from refaid_landships.basics import MORALE, PINNED, READING, has_units, units_in
from refaid_landships.observers import after_air_attack, hidden_observers, reveal_observers
from refaid_landships.tanks import tank_cover, tell_of_cover_lost

chapter = Chapter()

MOST_FIREPOWERS = 40

RESULTS = ("no-effect", "H1", "H2", "H3", "H4", "E")
FATES = ("pinned", "retreats", "eliminated")


def check_sacrt(chart: Chart) -> list[str]:
    faults = []
    for cell in chart.results:
        if not re.fullmatch(r"-|E|H[1-6]", cell.upper()):
            faults.append(f"'{cell}' is not a result of this table. Write E, H1 to H6, or -.")
    if chart.scale != "numbers":
        faults.append("Its columns must be fire strengths, such as 2-4.")
    return faults


SACRT = chapter.chart(
    "sacrt",
    """
    d6, 2-4, 5-8, 9-15, 16-22, 23-29, 30+
    1-, H3,  H4,  E,    E,     E,     E
    2,  H2,  H3,  H4,   H4,    E,     E
    3,  -,   H2,  H3,   H4,    H4,    E
    4,  -,   -,   H2,   H3,    H3,    H4
    5,  -,   -,   -,    H2,    H2,    H3
    6,  -,   -,   -,    -,     H2,    H2
    7,  -,   -,   -,    -,     -,     H1
    8+, -,   -,   -,    -,     -,     -
    """,
    check=check_sacrt,
)


def fate_of(die: int, kill_number: int, morale: int | None) -> str:
    """A unit's fate under H#, where # is the kill number. The one die is held against both numbers."""
    if die <= kill_number:
        return "eliminated"
    if morale is not None and die > morale:
        return "retreats"
    return "pinned"


def column_of(chart: Chart, strength: int) -> str | None:
    """The heading for a fire strength, or None if it is too weak for the table."""
    weakest = min(column.low or 0 for column in chart.columns)
    if strength < weakest:
        return None
    return chart.columns[chart.column_for(strength)].label


def result_in(cell: str) -> str:
    return "no-effect" if cell == "-" else cell.upper()


def possible_results(chart: Chart) -> list[str]:
    """An owner's own table may add H5 and H6."""
    return sorted({*RESULTS, *map(result_in, chart.results)})


def firer_at(position: Position, stack: Group | None) -> str | None:
    """Whose die it is. Players see that, so fire at a hidden stack is nobody's, like fire at an empty hex."""
    if stack and any(not unit.hidden for unit in position.units(stack, status=None)):
        return position.enemy(stack.side)
    return None


def can_be_fired_at(position: Position, holder: Holder) -> bool:
    """With no stack, the line takes morale values."""
    return holder is None or has_units(position, holder)


def firepowers(position: Position) -> list[int]:
    """For buttons: each that is on the table, up to the least of its last column."""
    lows = [int(column.low) for column in position.require_chart(SACRT).columns if column.low is not None]
    return list(range(min(lows), max(lows) + 1)[:MOST_FIREPOWERS]) if lows else []


@chapter.command(
    "fire",
    {
        "strength": Number(0, decimals=True, label="Firepower", suggest=firepowers),
        "stack": StackName(default=None, label="Stack fired at", asked=True),
        "morale": MoraleValues(),
        "terrain": Modifier(label="Terrain modifier", suggest=("-1", "+1", "+2", "+3")),
        "air": Flag(default=None, keyed=True, label="From the air"),
    },
    letter="f",
    cite="Small arms",
    outcomes=RESULTS,
    label="Small arms",
    label_for_target="Fire at this",
    steps=["small-arms-fire", "aircraft", "offensive-fire"],
    offered=can_be_fired_at,
)
def fire(table: Table, strength: float, stack: Group | None, morale: list[str], terrain: int, air: bool | None) -> None:
    """Small-arms fire into a hex: the table's die, then a die for each unit. With no roster, type the
    units' morale values in place of a stack: f 12 4 4 3 +1. In the Aircraft step it is fire from the air,
    unless you add air=no."""
    if stack and morale:
        raise Refusal("Give a stack or morale values, not both. For terrain write +1 or -1.")
    chart = table.require_chart(SACRT)
    column = column_of(chart, int(strength))
    where = f"column {column}" if column else "below the table"
    is_from_the_air = table.clock.step == "aircraft" if air is None else air
    weapon = "Fire from the air" if is_from_the_air else "Small arms"
    ruling = table.ruling(f"{weapon}, strength {strength:g}, {where}")
    modifiers = [(terrain, "for terrain"), (tank_cover(table, stack), "for a tank")]
    roll = table.roll(chart.dice, "table", *modifiers, side=firer_at(table, stack), good="low")
    cell = table.read(SACRT, roll.total, int(strength)) if column else "-"
    result = table.decide(result_in(cell), possible_results(chart))

    has_effect = result != "no-effect"
    # Before the fire is told of, so that players hear what becomes of him.
    revealed = reveal_observers(table, stack) if has_effect and not is_from_the_air else []
    if stack:
        # A sentence of its own, so that fire at a hidden stack reads like fire at an empty hex.
        table.announce("Fire at ", stack, ".")
    ruling.announce(result, roll)
    for observer in revealed:
        table.announce([observer], f" revealed. {READING}" if result == "E" else " revealed.")
    tell_of_cover_lost(table, stack)

    unseen = hidden_observers(table, stack) if has_effect else []
    if has_effect and stack:
        hit_stack(table, result, stack)
    elif has_effect:
        hit_unlisted_units(table, result, values_in(morale))
    after_air_attack(table, unseen)


def hit_stack(table: Table, result: str, stack: Group) -> None:
    def hit(unit: Unit) -> None:
        fate = rule_on_fate(table, result, unit, table.get(MORALE, unit))
        if fate == "eliminated":
            table.destroy(unit)
        else:
            table.set(PINNED, unit, True)

    units = units_in(table, stack, "soft")
    fates = table.each(units, hit, final=True)
    retreating = [unit for unit, fate in zip(units, fates, strict=True) if fate == "retreats"]
    if retreating and len(retreating) < len(units_in(table, stack)):
        split_off(table, retreating, stack)
    if tanks := units_in(table, stack, "tank"):
        table.announce(tanks, " unharmed by small arms.", provenance="house")


def hit_unlisted_units(table: Table, result: str, morale_values: list[int]) -> None:
    morale_of = {f"Unit {number} (morale {morale})": morale for number, morale in enumerate(morale_values, 1)}

    def hit(name: str) -> None:
        rule_on_fate(table, result, name, morale_of[name])

    table.each(morale_of, hit, final=True)


def rule_on_fate(table: Table, result: str, unit: Unit | str, morale: int | None) -> str:
    """Decides and tells one unit's fate. A unit that is on no roster is only a name, which includes its morale."""
    ruling = table.ruling(unit)
    working = ""
    doubt = ""
    if result == "E":
        fate = "eliminated"
    else:
        owner = unit.side if isinstance(unit, Unit) else None
        roll = table.roll("d6", "fate", side=owner)
        fate = fate_of(roll.total, int(result.removeprefix("H")), morale)
        if fate == "eliminated":
            working = f"{roll}, within {result}"
        elif morale is None or not isinstance(unit, Unit):
            working = f"{roll}, over {result}"
        else:
            working = f"{roll}, over {result}, against morale {morale}"
        if morale is None and fate == "pinned":
            doubt = f", and back 2 hexes if its morale is under {roll.total}"

    fate = table.decide(fate, FATES)
    if fate == "eliminated":
        ruling.announce("eliminated", working)
    elif fate == "retreats":
        ruling.announce("pinned and retreats", working, remark=" 2 hexes")
    else:
        ruling.announce("pinned", working, remark=doubt)
    return fate


def split_off(table: Table, retreating: list[Unit], stack: Group) -> None:
    """Those that retreat are in another hex, so they become a stack of their own."""
    taken = {other.name for other in table.groups() if table.units(other)}
    name = f"{stack}-back"
    number = 1
    while name in taken:
        number += 1
        name = f"{stack}-back{number}"
    for unit in retreating:
        table.regroup(unit, name)
    table.announce("Those falling back are now stack ", Group(stack.side, name), ".", provenance="reading")
