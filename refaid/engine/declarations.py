"""The things that a ruleset declares, as plain data."""

from __future__ import annotations

import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from refaid.engine.charts import Chart
from refaid.engine.decks import Deck
from refaid.engine.entries import Provenance
from refaid.engine.facts import Fact
from refaid.engine.kinds import Kind
from refaid.engine.panels import Panel, Remark, Score, Standing
from refaid.engine.state import Clock, Group, Holder, Owed, Scope, Unit

if TYPE_CHECKING:
    from refaid.engine.position import Position
    from refaid.engine.table import Table

T = TypeVar("T")
Options = Sequence[str] | Sequence[Unit]


@dataclass(frozen=True, kw_only=True)
class Command:
    """What parsing, help and the list of actions need to know of a line."""

    name: str
    args: Mapping[str, Kind]
    help: str
    letter: str = ""
    cite: str = ""
    outcomes: Sequence[str] = ()
    label: str = ""
    label_for_target: str = ""
    steps: Sequence[str] = ()
    offered: Callable[[Position, Holder], bool] | None = None
    takes_faces: bool = True


@dataclass(frozen=True, kw_only=True)
class RuleCommand(Command):
    """A line that runs a rule on the table, and leaves an entry."""

    run: Callable[..., None]
    provenance: Provenance = "printed"


class OwedRoll(NamedTuple):
    name: str
    run: Callable[[Table, Owed], None]
    help: str
    cite: str
    outcomes: Sequence[str]
    provenance: Provenance
    lapses: Callable[[Position, Owed], str | None] | None
    of: Scope | None = None
    # Whether the line of the same name settles it too, and whether only that line can, as it needs more than dice.
    by_line: Literal["no", "may", "must"] = "no"


class Question(NamedTuple):
    name: str
    run: Callable[[Table, Owed, Any], None]
    options: Callable[[Position, Owed], Options]
    provenance: Provenance
    of: Scope | None = None


class BundledChart(NamedTuple):
    name: str
    grid: str
    provenance: Provenance
    rolled: bool
    check: Callable[[Chart], Sequence[str]] | None


class Topic(Struct, frozen=True):
    """Found by `rule`. `remind` is shown at `steps`, if `side`, `setting` and a unit's tag match."""

    title: str
    text: str
    cite: str = ""
    provenance: Provenance = "printed"
    remind: str = ""
    steps: Sequence[str] = ()
    side: str | None = None
    setting: str | None = None
    tags: Sequence[str] = ()


def read_topics(text: str) -> list[Topic]:
    """Topics from TOML text: a [[topic]] table for each, with Topic's fields as its keys."""
    return msgspec.convert(tomllib.loads(text)["topic"], list[Topic])


class Section(Struct, Generic[T], frozen=True):
    """A table of a scenario file that belongs to the ruleset. `shape` is a dataclass."""

    name: str
    shape: type[T]
    check: Callable[[Position, T], Sequence[str]] | None = None


class Price(Struct, frozen=True):
    """`points` is None while the facts in `unknown` are wanted."""

    points: int | None
    working: str
    unknown: Sequence[str] = ()


class Pricing(Struct, frozen=True):
    """What the force builder needs. A situation gives each side's share of the size, and a briefing.

    docs/python-rulesets.md explains the optional fields.
    """

    price: Callable[[Position, Unit], Price]
    budget: Callable[[Position, str, int], Price]
    sizes: Mapping[str, int]
    situations: Mapping[str, tuple[Mapping[str, int], str]]
    terms: Sequence[str] = ()
    why_not_for_sale: Callable[[Position, str, str], str] | None = None
    patterns: Mapping[str, tuple[str, Sequence[str]]] = {}
    own_price: str = ""
    endings: Callable[[str], Mapping[str, Mapping[str, Any]]] | None = None
    advice: str = ""


@dataclass
class Hooks:
    """Functions that refaid calls by itself, each list in the order declared."""

    at_start: list[Callable[[Table], None]] = field(default_factory=list)
    at_step: list[tuple[str, Callable[[Table], None]]] = field(default_factory=list)
    at_period_end: list[Callable[[Table], None]] = field(default_factory=list)
    after_line: list[Callable[[Table, Position], None]] = field(default_factory=list)
    standings: list[Callable[[Position, str], Standing]] = field(default_factory=list)
    remarks: list[Callable[[Position, Group | list[Unit]], Remark | None]] = field(default_factory=list)
    panels: list[Callable[[Position], Panel | None]] = field(default_factory=list)
    pages: list[Callable[[Position], Panel | None]] = field(default_factory=list)
    scores: list[Callable[[Position], Score | None]] = field(default_factory=list)
    reminders: list[Callable[[Position], Iterable[str]]] = field(default_factory=list)
    # Each is given the start of a period, and gives it back with the side that plays it, or None to pass it by.
    turn_order: list[Callable[[Position, Clock], Clock | None]] = field(default_factory=list)

    def extend(self, later: Hooks) -> None:
        self.at_start += later.at_start
        self.at_step += later.at_step
        self.at_period_end += later.at_period_end
        self.after_line += later.after_line
        self.standings += later.standings
        self.remarks += later.remarks
        self.panels += later.panels
        self.pages += later.pages
        self.scores += later.scores
        self.reminders += later.reminders
        self.turn_order += later.turn_order


@dataclass
class Declarations:
    """All that a ruleset, or a chapter of one, has declared so far."""

    facts: dict[tuple[Scope, str], Fact[Any]] = field(default_factory=dict)
    commands: dict[str, Command] = field(default_factory=dict)
    rolls: dict[str, OwedRoll] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)
    charts: dict[str, BundledChart] = field(default_factory=dict)
    decks: dict[str, Deck] = field(default_factory=dict)
    sections: dict[str, Section[Any]] = field(default_factory=dict)
    hooks: Hooks = field(default_factory=Hooks)
    results_of_rolls: dict[str, Sequence[str]] = field(default_factory=dict)  # of those that can be part of a chain
    source: str | None = None  # a TOML ruleset's text, which its games keep
    file: Path | None = None  # where a TOML ruleset was read from, which its games do not keep
    examples: Sequence[Any] = ()  # a TOML ruleset's worked examples, which `refaid check` plays
    slips: Sequence[str] = ()  # its mistakes that release 1.0.0 let pass, so that only `refaid check` refuses them

    def extend(self, later: Declarations) -> None:
        self.facts |= later.facts
        self.commands |= later.commands
        self.rolls |= later.rolls
        self.questions |= later.questions
        self.charts |= later.charts
        self.decks |= later.decks
        self.sections |= later.sections
        self.hooks.extend(later.hooks)
