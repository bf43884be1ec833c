"""The keys of a TOML ruleset, apart from those of its rolls. docs/toml-rulesets.md describes each."""

from dataclasses import dataclass, field
from typing import Any, Literal

from refaid.commands.tokens import key_word
from refaid.engine.entries import Provenance
from refaid.toml_rules.spelling import as_typed
from refaid.toml_validation import Faults, validate

FORMAT = 1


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
    """A track is counted by its places, from 0, and stored as the word at its place."""

    of: Literal["side", "unit", "group", "game"] = "side"
    start: int = 0
    min: int = 0
    max: int | None = None
    track: list[str] = field(default_factory=list)
    about: str = ""

    @property
    def highest(self) -> int | None:
        if self.track:
            return len(self.track) - 1
        return self.max

    def number_of(self, stored: Any) -> int:
        if self.track:
            return self.track.index(stored)
        return int(stored)

    def stored_as(self, number: int) -> int | str:
        """Held within the counter's limits."""
        number = max(number, self.min)
        if self.highest is not None:
            number = min(number, self.highest)
        if self.track:
            return self.track[number]
        return number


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
    rolls: dict[str, dict[str, Any]] = field(default_factory=dict)  # each kind of roll has keys of its own
    reminders: dict[str, str] = field(default_factory=dict)
    examples: list[Example] = field(default_factory=list)

    @property
    def provenance(self) -> Provenance:
        return "house" if self.house else "printed"


def read_file(data: dict[str, Any], default_name: str, faults: Faults) -> RulesetFile:
    file = validate(data, RulesetFile, faults)
    file.name = file.name or default_name
    file.charts = {as_typed(name): chart for name, chart in file.charts.items()}
    file.counters = {key_word(name): counter for name, counter in file.counters.items()}
    file.settings = {key_word(name): setting for name, setting in file.settings.items()}
    return file
