"""The keys of a TOML ruleset, apart from those of its rolls and rules. docs/toml-rulesets.md describes each."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from refaid import limits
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
class WeaponTable:
    others: dict[str, Any] = field(default_factory=dict)


@dataclass
class Phase:
    """A part of the turn, or a step that has steps within it."""

    name: str = ""
    side: str = ""
    repeat: int = 1
    steps: "list[str | Phase]" = field(default_factory=list)
    when: str = ""


@dataclass
class SettingTable:
    default: Any
    options: list[str] = field(default_factory=list)
    about: str = ""


@dataclass
class CounterTable:
    """A track is counted by its places, from 0, and stored as the word at its place."""

    of: Literal["side", "unit", "group", "game"] = "side"
    start: int | bool | str = 0
    min: int = 0
    max: int | str | None = None
    track: list[str] = field(default_factory=list)
    about: str = ""
    spill: str = ""
    boxes: bool = False
    seen: Literal["all", "fog", "side", "referee"] | None = None

    def __post_init__(self) -> None:
        self.spill = key_word(self.spill)
        if isinstance(self.start, str):
            self.start = _as_number(self.start)
        if isinstance(self.start, str) and self.start in self.track:
            self.start = self.track.index(self.start)
        if isinstance(self.max, str):
            self.max = _as_number(self.max)

    @property
    def is_yes_or_no(self) -> bool:
        return isinstance(self.start, bool)

    @property
    def highest(self) -> int | None:
        """None too if a sum decides it."""
        if self.track:
            return len(self.track) - 1
        if self.is_yes_or_no:
            return 1
        return None if isinstance(self.max, str) else self.max

    def stored_as(self, number: int) -> int | str:
        if self.track:
            return self.track[number]
        return bool(number) if self.is_yes_or_no else number


def _as_number(text: str) -> int | str:
    found = re.fullmatch(rf"\s*([+-]?[0-9]{{1,{limits.DIGITS}}})(\.0*)?\s*", text)
    return int(found[1]) if found else text


@dataclass
class Values:
    """Sums that have a name, by whom they are about."""

    unit: dict[str, str] = field(default_factory=dict)
    group: dict[str, str] = field(default_factory=dict)
    side: dict[str, str] = field(default_factory=dict)
    game: dict[str, str] = field(default_factory=dict)


@dataclass
class Army:
    break_point: str
    measure: str = "side.lost"
    defeat: bool = False


@dataclass
class Victory:
    points: str
    counting: str = ""


@dataclass
class ChartTable:
    grid: str = ""
    file: str = ""


@dataclass
class GridTable:
    grid: str


@dataclass
class DieTable:
    faces: list[str]
    about: str = ""


@dataclass
class CardTable:
    count: str = "1"
    others: dict[str, Any] = field(default_factory=dict)


@dataclass
class DeckTable:
    cards: list[str] | dict[str, str | CardTable] = field(default_factory=list)
    jokers: int = 0
    reshuffles: bool = False
    about: str = ""


@dataclass
class Example:
    lines: list[str]
    title: str = ""
    outcome: str = ""
    odds: dict[str, str] = field(default_factory=dict)
    mean: str = ""
    expect: str = ""
    refused: str = ""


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
    weapons: dict[str, WeaponTable] = field(default_factory=dict)
    sequence: list[Phase] = field(default_factory=list)
    settings: dict[str, SettingTable] = field(default_factory=dict)
    counters: dict[str, CounterTable] = field(default_factory=dict)
    values: Values = field(default_factory=Values)
    army: Army | None = None
    victory: Victory | None = None
    charts: dict[str, ChartTable] = field(default_factory=dict)
    tables: dict[str, GridTable] = field(default_factory=dict)
    dice: dict[str, DieTable] = field(default_factory=dict)
    decks: dict[str, DeckTable] = field(default_factory=dict)
    # Each kind of roll has keys of its own.
    rolls: dict[str, dict[str, Any]] = field(default_factory=dict)
    rules: dict[str, dict[str, Any]] = field(default_factory=dict)
    reminders: dict[str, str] = field(default_factory=dict)
    examples: list[Example] = field(default_factory=list)

    @property
    def provenance(self) -> Provenance:
        return "house" if self.house else "printed"


def read_file(data: dict[str, Any], default_name: str, faults: Faults) -> RulesetFile:
    file = validate(data, RulesetFile, faults)
    file.name = file.name or default_name
    file.charts = {as_typed(name): chart for name, chart in file.charts.items()}
    file.weapons = {as_typed(name): weapon for name, weapon in file.weapons.items()}
    file.dice = {as_typed(name): die for name, die in file.dice.items()}
    file.decks = {as_typed(name): deck for name, deck in file.decks.items()}
    file.tables = {key_word(name): table for name, table in file.tables.items()}
    file.counters = {key_word(name): counter for name, counter in file.counters.items()}
    file.settings = {key_word(name): setting for name, setting in file.settings.items()}
    return file
