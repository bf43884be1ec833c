"""A ruleset: everything a game of its kind has, declared as data and plain functions."""

from __future__ import annotations

import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from refaid.engine.charts import Chart
from refaid.engine.entries import Provenance
from refaid.engine.facts import COMMON_FACTS, Fact, Scope, Seen
from refaid.engine.kinds import Kind
from refaid.engine.panels import Panel, Standing
from refaid.engine.setup import Period, Side, UnitType
from refaid.engine.state import Owed, Unit

if TYPE_CHECKING:
    from refaid.engine.position import Position
    from refaid.engine.table import Table

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
Options = Sequence[str] | Sequence[Unit]
# A ruleset may replace any other common command, so that a later release cannot clash with it.
RESERVED = ("roll", "skip", "answer", "undo", "redo", "force", "odds", "late", "fix", "drop", "dice", "help")


class Command(NamedTuple):
    name: str
    run: Callable[..., None]
    args: Mapping[str, Kind]
    help: str
    letter: str = ""
    cite: str = ""
    outcomes: Sequence[str] = ()
    provenance: Provenance = "printed"


class OwedRoll(NamedTuple):
    name: str
    run: Callable[[Table, Owed], None]
    help: str
    cite: str
    outcomes: Sequence[str]
    provenance: Provenance
    lapses: Callable[[Position, Owed], str | None] | None


class Question(NamedTuple):
    name: str
    run: Callable[[Table, Owed, Any], None]
    options: Callable[[Position, Owed], Options]
    provenance: Provenance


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
    """What the force builder needs. A situation gives each side's share of the size, and a briefing."""

    price: Callable[[Position, Unit], Price]
    budget: Callable[[Position, str, int], Price]
    sizes: Mapping[str, int]
    situations: Mapping[str, tuple[Mapping[str, int], str]]


@dataclass(eq=False)
class Ruleset:
    """With no `types`, any word is a unit type. `scenarios` is a folder of TOML files."""

    name: str
    title: str
    sides: Sequence[Side]
    periods: Sequence[Period]
    types: Sequence[UnitType] = ()
    credit: str = ""
    turn_word: str = "Turn"
    statuses: Sequence[str] = ()
    topics: Sequence[Topic] = ()
    scenarios: Path | None = None
    pricing: Pricing | None = None

    _source: str | None = field(default=None, init=False)
    _examples: Sequence[Any] = field(default=(), init=False)
    _facts: dict[tuple[Scope, str], Fact[Any]] = field(default_factory=dict, init=False)
    _commands: dict[str, Command] = field(default_factory=dict, init=False)
    _rolls: dict[str, OwedRoll] = field(default_factory=dict, init=False)
    _questions: dict[str, Question] = field(default_factory=dict, init=False)
    _charts: dict[str, BundledChart] = field(default_factory=dict, init=False)
    _sections: dict[str, Section[Any]] = field(default_factory=dict, init=False)
    _hooks: dict[str, list[Callable[..., Any]]] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        if not self.sides or not self.periods or not all(period.steps for period in self.periods):
            raise ValueError("a ruleset needs at least one side, and a step in every period")
        self._facts = {(fact.of, fact.name): fact for fact in COMMON_FACTS}

    def _add(self, fact: Fact[T]) -> Fact[T]:
        self._facts[fact.of, fact.name] = fact
        return fact

    def _hook(self, moment: str, function: F) -> F:
        self._hooks.setdefault(moment, []).append(function)
        return function

    def fact(
        self,
        name: str,
        of: Scope,
        default: T,
        kind: Kind | None = None,
        about: str = "",
        seen: Seen = "referee",
        passing: bool = False,
    ) -> Fact[T]:
        """Something the game remembers. With a `kind` it can be `set`; if `passing` it is not exported."""
        return self._add(Fact(name, of, default, kind, about, seen, passing=passing))

    def setting(self, name: str, default: T, kind: Kind, about: str, of: Scope = "game") -> Fact[T]:
        """A fact of the game or of each side, agreed at set-up."""
        return self._add(Fact(name, of, default, kind, about, "all", setting=True))

    def derived(
        self, name: str, of: Scope, kind: Kind | None = None, about: str = "", seen: Seen = "referee"
    ) -> Callable[[Callable[[Position, Any], T]], Fact[T]]:
        """A fact worked out by `function(position, holder)`, unless the referee has `set` it."""
        unset: Any = None
        return lambda function: self._add(Fact(name, of, unset, kind, about, seen, derive=function))

    def command(
        self,
        name: str,
        args: Mapping[str, Kind] | None = None,
        *,
        letter: str = "",
        cite: str = "",
        outcomes: Sequence[str] = (),
        provenance: Provenance = "printed",
    ) -> Callable[[F], F]:
        """A table line, run as `function(table, **args)`. Its docstring is its help."""
        if name in RESERVED:
            raise ValueError(f"every game has a '{name}' line; call the command something else")

        def declare(function: F) -> F:
            self._commands[name] = Command(
                name, function, args or {}, about(function), letter, cite, outcomes, provenance
            )
            return function

        return declare

    def owed(
        self,
        name: str,
        *,
        cite: str = "",
        outcomes: Sequence[str] = (),
        provenance: Provenance = "printed",
        lapses: Callable[[Position, Owed], str | None] | None = None,
    ) -> Callable[[Callable[[Table, Owed], None]], OwedRoll]:
        """A roll that `table.owe` puts on the owed list. `lapses` gives the reason once it is moot."""

        def declare(function: Callable[[Table, Owed], None]) -> OwedRoll:
            self._rolls[name] = OwedRoll(name, function, about(function), cite, outcomes, provenance, lapses)
            return self._rolls[name]

        return declare

    def question(
        self, name: str, options: Callable[[Position, Owed], Options], *, provenance: Provenance = "printed"
    ) -> Callable[[Callable[[Table, Owed, Any], None]], Question]:
        """A choice that `table.ask` puts to someone, run as `function(table, owed, answer)`."""

        def declare(function: Callable[[Table, Owed, Any], None]) -> Question:
            self._questions[name] = Question(name, function, options, provenance)
            return self._questions[name]

        return declare

    def chart(
        self,
        name: str,
        grid: str,
        *,
        provenance: Provenance = "printed",
        rolled: bool = True,
        check: Callable[[Chart], Sequence[str]] | None = None,
    ) -> str:
        """A chart as CSV text. `check` lists what is wrong with a replacement. Returns the name."""
        self._charts[name] = BundledChart(name, grid, provenance, rolled, check)
        return name

    def section(
        self, name: str, shape: type[T], check: Callable[[Position, T], Sequence[str]] | None = None
    ) -> Section[T]:
        """Lets scenarios carry a table of that name, read with `position.section`."""
        self._sections[name] = section = Section(name, shape, check)
        return section

    def at_start(self, function: Callable[[Table], None]) -> Callable[[Table], None]:
        """Runs once, when the forces are in place. It may owe rolls but not throw dice."""
        return self._hook("start", function)

    def at_step(self, step: str) -> Callable[[Callable[[Table], None]], Callable[[Table], None]]:
        """Runs whenever the clock reaches the step, even in passing."""
        if not any(step in period.steps for period in self.periods):
            raise ValueError(f"no period has a step '{step}'")
        return lambda function: self._hook(f"step:{step}", function)

    def at_period_end(self, function: Callable[[Table], None]) -> Callable[[Table], None]:
        """Runs as the clock leaves a Player Turn or period."""
        return self._hook("period-end", function)

    def after_line(self, function: Callable[[Table, Position], None]) -> Callable[[Table, Position], None]:
        """Runs after every line that changes something, with the position before it."""
        return self._hook("line", function)

    def standing(self, function: Callable[[Position, str], Standing]) -> Callable[[Position, str], Standing]:
        """Describes a side for its panel."""
        return self._hook("standing", function)

    def panel(self, function: Callable[[Position], Panel | None]) -> Callable[[Position], Panel | None]:
        """Describes a panel, or None while there is nothing to show."""
        return self._hook("panel", function)


def about(function: Callable[..., Any]) -> str:
    return " ".join((function.__doc__ or "").split())


def read_topics(text: str) -> list[Topic]:
    """Topics from TOML text: a [[topic]] table for each, with Topic's fields as its keys."""
    return msgspec.convert(tomllib.loads(text)["topic"], list[Topic])
