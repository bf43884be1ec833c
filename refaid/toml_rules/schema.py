"""The keys of a TOML ruleset. docs/toml-rulesets.md describes each."""

from dataclasses import dataclass, field
from typing import Any, Literal

FORMAT = 1
Party = Literal["nobody", "side", "group", "unit"]


@dataclass
class SideTable:
    name: str
    label: str = ""


@dataclass
class TypeTable:
    label: str = ""
    counts: bool = True
    others: dict[str, Any] = field(default_factory=dict)


@dataclass
class Phase:
    """A part of the turn, or a step that has steps within it."""

    name: str = ""
    side: str = ""
    repeat: int = 1
    steps: "list[str | Phase]" = field(default_factory=list)


@dataclass
class SettingTable:
    default: Any
    options: list[str] = field(default_factory=list)
    about: str = ""


@dataclass
class CounterTable:
    of: Literal["side", "unit", "group", "game"] = "side"
    start: int = 0
    min: int = 0
    max: int | None = None
    track: list[str] = field(default_factory=list)
    about: str = ""


@dataclass
class Army:
    break_point: str
    measure: str = "side.lost"
    defeat: bool = False


@dataclass
class ChartTable:
    grid: str = ""
    file: str = ""


@dataclass
class ModifierTable:
    """With no `when`, the referee ticks it off by its name."""

    value: str
    when: str = ""


@dataclass
class OwedTable:
    step: str = ""
    when: str = ""
    both_sides: bool = False


@dataclass
class Effect:
    on: Literal["either", "self", "target"] = "either"
    say: str = ""
    kill: str | bool = False
    lose: str = ""
    mark: str = ""
    unmark: str = ""
    count: dict[str, str] = field(default_factory=dict)
    set: dict[str, str] = field(default_factory=dict)
    defeat: bool = False
    owe: str = ""
    then: str = ""


@dataclass
class RollTable:
    about: str = ""
    cite: str = ""
    letter: str = ""
    for_: Party = "nobody"
    against: Party = "nobody"
    inputs: list[str] = field(default_factory=list)
    dice: str = ""
    modifiers: dict[str, str | ModifierTable] = field(default_factory=dict)
    at_least: str = ""
    at_most: str = ""
    number: str = ""
    hits_on: str = ""
    opposed_by: str = ""
    opposing_modifiers: dict[str, str | ModifierTable] = field(default_factory=dict)
    chart: str = ""
    column: str = ""
    shifts: dict[str, str | ModifierTable] = field(default_factory=dict)
    bands: dict[str, str] = field(default_factory=dict)
    owed: OwedTable | None = None
    results: dict[str, list[Effect]] = field(default_factory=dict)

    @property
    def adjustments(self) -> dict[str, str | ModifierTable]:
        return self.modifiers | self.opposing_modifiers | self.shifts

    @property
    def ticks(self) -> list[str]:
        return [name for name, modifier in self.adjustments.items() if is_ticked(modifier)]


@dataclass
class Example:
    lines: list[str]
    title: str = ""
    outcome: str = ""
    odds: dict[str, str] = field(default_factory=dict)
    expect: str = ""


@dataclass
class RulesetFile:
    sides: list[str | SideTable]
    format: int = FORMAT
    name: str = ""
    title: str = ""
    credit: str = ""
    house: bool = False
    turn_word: str = "Turn"
    markers: list[str] = field(default_factory=list)
    types: dict[str, TypeTable] = field(default_factory=dict)
    sequence: list[Phase] = field(default_factory=list)
    settings: dict[str, SettingTable] = field(default_factory=dict)
    counters: dict[str, CounterTable] = field(default_factory=dict)
    army: Army | None = None
    charts: dict[str, ChartTable] = field(default_factory=dict)
    rolls: dict[str, RollTable] = field(default_factory=dict)
    reminders: dict[str, str] = field(default_factory=dict)
    examples: list[Example] = field(default_factory=list)

    @property
    def all_markers(self) -> list[str]:
        effects = [effect for roll in self.rolls.values() for each in roll.results.values() for effect in each]
        return [
            *self.markers,
            *filter(None, (word for effect in effects for word in (effect.mark, effect.unmark))),
        ]


def value_and_condition(modifier: str | ModifierTable) -> tuple[str, str]:
    return (modifier, "") if isinstance(modifier, str) else (modifier.value, modifier.when)


def is_ticked(modifier: str | ModifierTable) -> bool:
    """A plain number is ticked off by name; a sum or a condition is worked out."""
    value, when = value_and_condition(modifier)
    return not when and value.strip().lstrip("+-").isdecimal()
