"""A ruleset: everything a game of its kind has, declared as data and plain functions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from refaid.engine.arrangement import Period, Side
from refaid.engine.charts import Chart
from refaid.engine.decks import Cards, Deck, tallied
from refaid.engine.declarations import (
    BundledChart,
    Declarations,
    Options,
    OwedRoll,
    Pricing,
    Question,
    RuleCommand,
    Section,
    Topic,
)
from refaid.engine.entries import Provenance
from refaid.engine.facts import COMMON_FACTS, Fact, Link, Seen
from refaid.engine.kinds import Kind, Word
from refaid.engine.panels import Panel, Remark, Score, Standing
from refaid.engine.setup import UnitType
from refaid.engine.state import Group, Holder, Owed, Scope, Unit

if TYPE_CHECKING:
    from refaid.engine.position import Position
    from refaid.engine.table import Table

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
# A ruleset may replace any other common command, so that a later release cannot clash with it.
RESERVED = ("roll", "skip", "answer", "undo", "redo", "force", "odds", "late", "fix", "drop", "dice", "help")


class Chapter:
    """Some rules that belong together, usually one module's. They count once a ruleset includes them."""

    def __init__(self) -> None:
        self.declared = Declarations()

    def include(self, *chapters: Chapter) -> None:
        """Takes in whole chapters. Their hooks run, and their commands are listed, in this order."""
        for chapter in chapters:
            for command in chapter.declared.commands.values():
                self._check_command(command.name)
                for step in command.steps:
                    self._check_step(step)
            for step, _ in chapter.declared.hooks.at_step:
                self._check_step(step)
            self.declared.extend(chapter.declared)

    def _check_command(self, name: str) -> None:
        """Only a ruleset knows what is allowed, so a chapter is checked when it is included."""

    def _check_step(self, step: str) -> None:
        """As for a command."""

    def _add(self, fact: Fact[T]) -> Fact[T]:
        self.declared.facts[fact.of, fact.name] = fact
        return fact

    def fact(
        self,
        name: str,
        of: Scope,
        default: T,
        kind: Kind | None = None,
        about: str = "",
        seen: Seen = "referee",
        passing: bool = False,
        *,
        label: str = "",
    ) -> Fact[T]:
        """Something the game remembers. With a `kind` it can be `set`; if `passing` it is not exported."""
        return self._add(Fact(name, of, default, kind, about, seen, passing=passing, label=label))

    def setting(
        self,
        name: str,
        default: T,
        kind: Kind,
        about: str,
        of: Scope = "game",
        *,
        label: str = "",
        rare: bool = False,
        seen: Seen = "all",
    ) -> Fact[T]:
        """A fact of the game or of each side, agreed at set-up, where a `rare` one is kept under "More"."""
        return self._add(Fact(name, of, default, kind, about, seen, setting=True, label=label, rare=rare))

    def derived(
        self,
        name: str,
        of: Scope,
        kind: Kind | None = None,
        about: str = "",
        seen: Seen = "referee",
        *,
        passing: bool = False,
        label: str = "",
    ) -> Callable[[Callable[[Position, Any], T]], Fact[T]]:
        """A fact worked out by `function(position, holder)`, unless the referee has `set` it."""
        unset: Any = None
        return lambda function: self._add(
            Fact(name, of, unset, kind, about, seen, derive=function, passing=passing, label=label)
        )

    def link(
        self,
        name: str,
        of: Scope,
        about: str = "",
        seen: Seen = "referee",
        *,
        inverse: str = "",
        tells_apart: bool = True,
        settable: bool = True,
        passing: bool = False,
    ) -> Fact[str | None]:
        """A fact that refers to a unit, through any change of its name. `get` gives the name, `linked` the unit.

        `inverse` is the roster's word for it on the other unit, such as "carrying". Unless it `tells_apart`,
        counters with such links stay interchangeable whichever units they link.
        """
        kind = Word() if settable else None
        link = Link(inverse, tells_apart)
        return self._add(Fact[str | None](name, of, None, kind, about, seen, passing=passing, link=link))

    def command(
        self,
        name: str,
        args: Mapping[str, Kind] | None = None,
        *,
        letter: str = "",
        cite: str = "",
        outcomes: Sequence[str] = (),
        provenance: Provenance = "printed",
        label: str = "",
        label_for_target: str = "",
        steps: Sequence[str] = (),
        offered: Callable[[Position, Holder], bool] | None = None,
    ) -> Callable[[F], F]:
        """A table line, run as `function(table, **args)`. Its docstring is its help.

        The rest is for screens, and never stops the line being typed: `label` is its button, `steps` are
        those that it belongs to, and `offered` says whether to list it for a unit, group, side or None.
        `label_for_target` is its button where what is selected would be fired at, and not firing.
        """
        self._check_command(name)
        for step in steps:
            self._check_step(step)

        def declare(function: F) -> F:
            self.declared.commands[name] = RuleCommand(
                name=name,
                args=args or {},
                help=help_of(function),
                letter=letter,
                cite=cite,
                outcomes=outcomes,
                label=label,
                label_for_target=label_for_target,
                steps=steps,
                offered=offered,
                run=function,
                provenance=provenance,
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
        of: Scope | None = None,
    ) -> Callable[[Callable[[Table, Owed], None]], OwedRoll]:
        """A roll that `table.owe` puts on the owed list. `lapses` gives the reason once it is moot.

        With `of`, it is an error to owe it for any other kind of holder.
        """

        def declare(function: Callable[[Table, Owed], None]) -> OwedRoll:
            roll = OwedRoll(name, function, help_of(function), cite, outcomes, provenance, lapses, of)
            self.declared.rolls[name] = roll
            return roll

        return declare

    def question(
        self,
        name: str,
        options: Callable[[Position, Owed], Options],
        *,
        provenance: Provenance = "printed",
        of: Scope | None = None,
    ) -> Callable[[Callable[[Table, Owed, Any], None]], Question]:
        """A choice that `table.ask` puts to someone, run as `function(table, owed, answer)`."""

        def declare(function: Callable[[Table, Owed, Any], None]) -> Question:
            question = Question(name, function, options, provenance, of)
            self.declared.questions[name] = question
            return question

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
        self.declared.charts[name] = BundledChart(name, grid, provenance, rolled, check)
        return name

    def deck(
        self,
        name: str,
        cards: Cards | Callable[[Position], Cards],
        *,
        about: str = "",
        label: str = "",
        reshuffles: bool = False,
        rule: Callable[[Table], None] | None = None,
    ) -> str:
        """A deck or bag: its cards, a count of each, or a function that gives them as the game stands.

        If it `reshuffles`, a draw from the empty deck shuffles it first. The draw line runs `rule`, if there is one,
        in place of a plain draw. Returns the name.
        """
        contents = cards if callable(cards) else tallied(cards)
        self.declared.decks[name] = Deck(name, contents, about, label, reshuffles, rule)
        return name

    def section(
        self, name: str, shape: type[T], check: Callable[[Position, T], Sequence[str]] | None = None
    ) -> Section[T]:
        """Lets scenarios carry a table of that name, read with `position.section`."""
        section = Section(name, shape, check)
        self.declared.sections[name] = section
        return section

    def at_start(self, function: Callable[[Table], None]) -> Callable[[Table], None]:
        """Runs once, when the forces are in place. It may owe rolls but not throw dice."""
        self.declared.hooks.at_start.append(function)
        return function

    def at_step(self, step: str) -> Callable[[Callable[[Table], None]], Callable[[Table], None]]:
        """Runs whenever the clock reaches the step, even in passing."""
        self._check_step(step)

        def declare(function: Callable[[Table], None]) -> Callable[[Table], None]:
            self.declared.hooks.at_step.append((step, function))
            return function

        return declare

    def at_period_end(self, function: Callable[[Table], None]) -> Callable[[Table], None]:
        """Runs as the clock leaves a Player Turn or period."""
        self.declared.hooks.at_period_end.append(function)
        return function

    def after_line(self, function: Callable[[Table, Position], None]) -> Callable[[Table, Position], None]:
        """Runs after every line that changes something, with the position before it."""
        self.declared.hooks.after_line.append(function)
        return function

    def standing(self, function: Callable[[Position, str], Standing]) -> Callable[[Position, str], Standing]:
        """Describes a side for its panel."""
        self.declared.hooks.standings.append(function)
        return function

    def remark(
        self, function: Callable[[Position, Group | list[Unit]], Remark | None]
    ) -> Callable[[Position, Group | list[Unit]], Remark | None]:
        """Describes a row of the order of battle: a formation, or the active units that share the row."""
        self.declared.hooks.remarks.append(function)
        return function

    def panel(self, function: Callable[[Position], Panel | None]) -> Callable[[Position], Panel | None]:
        """Describes a panel, or None while there is nothing to show."""
        self.declared.hooks.panels.append(function)
        return function

    def page(self, function: Callable[[Position], Panel | None]) -> Callable[[Position], Panel | None]:
        """Describes a panel that is shown everywhere but the dashboard, in place of any with its title."""
        self.declared.hooks.pages.append(function)
        return function

    def reminder(self, function: Callable[[Position], Iterable[str]]) -> Callable[[Position], Iterable[str]]:
        """Gives the reminders that apply now, for the referee alone. A small screen shows only the first few."""
        self.declared.hooks.reminders.append(function)
        return function

    def score(self, function: Callable[[Position], Score | None]) -> Callable[[Position], Score | None]:
        """Itemises the score once the game is over. With None, each side's losses are given."""
        self.declared.hooks.scores.append(function)
        return function


@dataclass(eq=False)
class Ruleset(Chapter):
    """With no `types`, any word is a unit type. `scenarios` is a folder of TOML files. `markers` get buttons.

    Where it `is_open`, the referee may choose other sides, steps and turns.
    """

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
    markers: Sequence[str] = ()
    is_open: bool = False

    def __post_init__(self) -> None:
        if not self.sides or not self.periods or not all(period.steps for period in self.periods):
            raise ValueError("a ruleset needs at least one side, and a step in every period")
        super().__init__()
        for fact in COMMON_FACTS:
            self._add(fact)

    def _check_command(self, name: str) -> None:
        if name in RESERVED:
            raise ValueError(f"every game has a '{name}' line; call the command something else")

    def _check_step(self, step: str) -> None:
        if not any(step in period.steps for period in self.periods):
            raise ValueError(f"no period has a step '{step}'")


def help_of(function: Callable[..., Any]) -> str:
    return " ".join((function.__doc__ or "").split())
