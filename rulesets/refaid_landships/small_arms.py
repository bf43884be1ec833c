"""The alternate small-arms table, and each unit's fate under it."""

import re
from itertools import count

from refaid.api import Chart, Group, GroupName, Modifier, Number, Position, Refusal, Table, Unit, Words
from refaid_landships.ruleset import BROKEN_DOWN, MORALE, PINNED, TANK_COVER, rules

FATES = ("pinned", "retreats", "eliminated")
MORALE_VALUES = r"[0-9](,[0-9])*,?"


def _check(chart: Chart) -> list[str]:
    odd = [cell for cell in chart.results if not re.fullmatch(r"-|E|H[1-6]", cell.upper())]
    faults = [f"'{cell}' is no result of this table. Write E, H1 to H6, or -." for cell in odd]
    return faults + ["Its columns must be fire strengths, such as 2-4."] * (chart.scale != "numbers")


SACRT = rules.chart(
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
    check=_check,
)


class Stack(GroupName):
    def fits(self, word: str, position: Position) -> bool:
        named = any(group.name == word for group in position.groups())
        return super().fits(word, position) and (named or not re.fullmatch(MORALE_VALUES, word))


class MoraleValues(Words):
    def __init__(self) -> None:
        super().__init__(MORALE_VALUES, "4", default=[])

    def fits(self, word: str, position: Position) -> bool:
        return re.fullmatch(MORALE_VALUES, word) is not None


def values_in(words: list[str]) -> list[int]:
    return [int(digit) for word in words for digit in word.split(",") if digit]


def _outcome(cell: str) -> str:
    return "no-effect" if cell == "-" else cell.upper()


@rules.command(
    "fire",
    {
        "strength": Number(0, decimals=True),
        "stack": Stack(default=None),
        "morale": MoraleValues(),
        "terrain": Modifier(),
    },
    letter="f",
    cite="Small arms",
    outcomes=("no-effect", "H1", "H2", "H3", "H4", "E"),
)
def fire(table: Table, strength: float, stack: Group | None, morale: list[str], terrain: int) -> None:
    """Small-arms fire into a hex: the table's die, then a die for each unit. With no roster, type the
    units' morale values in place of a stack: f 12 4 4 3 +1."""
    if stack and morale:
        raise Refusal("Give a stack or morale values, not both. For terrain write +1 or -1.")
    chart, units = table.chart(SACRT), table.units(stack) if stack else []
    assert chart
    covered = table.get(TANK_COVER) and any(unit.type == "tank" and not table.get(BROKEN_DOWN, unit) for unit in units)
    covered = covered and any(table.is_a(unit, "troops") for unit in units)
    firer = table.enemy(stack.side) if stack else None
    roll = table.roll(
        chart.dice, "table", (terrain, "for terrain"), (int(covered), "for a tank"), side=firer, good="low"
    )
    too_weak = int(strength) < min(column.low or 0 for column in chart.columns)
    cell = "-" if too_weak else table.read(SACRT, roll.total, int(strength))
    outcome = table.decide(
        _outcome(cell), sorted({"no-effect", "H1", "H2", "H3", "H4", "E", *map(_outcome, chart.results)})
    )
    if outcome != "no-effect":
        for unit in units:
            if unit.type == "fo" and unit.hidden:
                table.reveal(unit)
                table.announce([unit], " revealed.")
    # The stack has a sentence of its own, so that fire at a hidden one reads like fire at an empty hex.
    if stack:
        table.announce("Fire at ", stack, ".")
    column = "below the table" if too_weak else f"column {chart.columns[chart.column_for(int(strength))].label}"
    table.announce(f"Small arms, strength {strength:g}, {column}: ", roll, f": {outcome.replace('-', ' ').upper()}.")
    if outcome != "no-effect":
        _suffer(table, outcome, stack, values_in(morale))


def _suffer(table: Table, outcome: str, stack: Group | None, morale: list[int]) -> None:
    units = table.units(stack, tag="soft") if stack else []
    unlisted = {f"Unit {place} (morale {value})": value for place, value in enumerate(morale, 1)}

    def resolve_fate(subject: Unit | str) -> None:
        own = table.get(MORALE, subject) if isinstance(subject, Unit) else unlisted[subject]
        fate, working, doubt = "eliminated", "", ""
        if outcome != "E":
            roll = table.roll("d6", "fate", side=stack.side if stack else None)
            working = f": {roll}" + (f" against morale {own}" if isinstance(subject, Unit) and own is not None else "")
            if roll.total > int(outcome[1]):
                fate = "retreats" if own is not None and roll.total > own else "pinned"
                doubt = f", and back 2 hexes if its morale is under {roll.total}" * (own is None)
        fate = table.decide(fate, FATES)
        words = {
            "eliminated": "ELIMINATED",
            "pinned": f"PINNED{doubt}",
            "retreats": "PINNED and RETREATS 2 hexes",
        }
        table.announce(subject, f"{working}: {words[fate]}.")
        if isinstance(subject, Unit):
            table.destroy(subject) if fate == "eliminated" else table.set(PINNED, subject, True)

    subjects: list[Unit | str] = [*units, *unlisted]
    fates = table.each(subjects, resolve_fate)
    fallen_back = [unit for unit, fate in zip(units, fates, strict=False) if fate == "retreats"]
    if stack and 0 < len(fallen_back) < len(table.units(stack)):
        taken = {group.name for group in table.groups() if table.units(group)}
        name = next(name for n in count(1) if (name := f"{stack}-back{n if n > 1 else ''}") not in taken)
        for unit in fallen_back:
            table.regroup(unit, name)
        table.announce("Those falling back are now stack ", Group(stack.side, name), ".", provenance="reading")
    if stack and (tanks := table.units(stack, tag="tank")):
        table.announce(tanks, " unharmed by small arms.", provenance="house")
