"""One making of one roll: what a kind of roll or an effect is given to run itself with."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from refaid.commands.tokens import key_word
from refaid.engine.amounts import Amount
from refaid.engine.changes import ClearFact, SetFact
from refaid.engine.entries import EVERYONE
from refaid.engine.position import Position
from refaid.engine.roll import Adjustment
from refaid.engine.state import Group, Unit
from refaid.engine.table import Table
from refaid.engine.wording import Piece
from refaid.toml_rules.modifiers import applying, capped
from refaid.toml_rules.parties import Subject, identity_of, side_of
from refaid.toml_rules.spelling import concerning, name_for_referee, short_mention
from refaid.toml_rules.sums.evaluating import as_written
from refaid.toml_rules.sums.roll_names import RollNames
from refaid.toml_rules.sums.workings import Workings

if TYPE_CHECKING:
    from refaid.toml_rules.contents import Contents
    from refaid.toml_rules.rolls import DeclaredRoll

MOST_ROLLS = 500  # in one line
# Release 1.0.0 had these, and they hide a ruleset's own names. Later scores give way to them.
FIRST_SCORES = ("total", "hits", "margin")


@dataclass(frozen=True)
class Particulars:
    """What the line gives, besides who rolls and at whom. `given` has its inputs, choices, ticks and weapon."""

    given: Mapping[str, Any] = field(default_factory=dict)
    modifier: int = 0
    shift: int = 0
    column: str | None = None


class Attempt(NamedTuple):
    """A roll that is yet to be made. `carried` is what it will read of those before it."""

    roll: DeclaredRoll
    own: Subject
    target: Subject = None
    carried: Mapping[str, Any] = {}
    decides: bool = False  # the line's outcome is its result, or that of a roll that it leads to
    depth: int = 0
    is_repeat: bool = False

    def likeness(self) -> Hashable:
        parties = identity_of(self.own), identity_of(self.target)
        return self.roll.name, parties, repr(self.carried), self.decides, self.is_repeat


class Course:
    """What the rolls of one line share. `before` is the position before the first of them."""

    def __init__(
        self, table: Table, contents: Contents, particulars: Particulars | None = None, before: Position | None = None
    ) -> None:
        self.table, self.contents = table, contents
        self.particulars = particulars or Particulars()
        self.before = before
        if before is None and (contents.looks_back or (table.draft.silent and contents.has_rules_that_hurt)):
            self.before = Position(table.rulebook, table.draft.snapshot())
        self.paths = contents.paths(table.draft.state.charts)
        self.workings = Workings()
        self.waiting: list[Attempt] = []  # the next is last, and stays there while it is being made
        self.full_stop = "."  # a rule that applies itself at a step signs its sentences here
        self.first_parties: tuple[Subject, Subject] | None = None  # once a ruling has named them
        self.last_told: tuple[Hashable, list[str]] | None = None

    def pass_waypoint(self, *more: Hashable) -> None:
        """Lets odds count as one all the ways of getting to where the line now stands."""
        self.table.draft.dice.pass_waypoint(lambda: (self._standing(), *more))

    def _standing(self) -> Hashable:
        draft = self.table.draft
        facts, others = {}, []
        for change in draft.changes:
            if isinstance(change, SetFact | ClearFact):
                facts[change.holder, change.name] = repr(change)
            else:
                others.append(repr(change))
        waiting = tuple(each.likeness() for each in self.waiting)
        amounts = frozenset(draft.reckoning.amounts.items())
        told = (draft.outcome, draft.reckoning.told_as, draft.sent_on_to)
        return waiting, frozenset(facts.values()), tuple(others), amounts, told


class Occasion:
    def __init__(self, course: Course, attempt: Attempt) -> None:
        self.course, self.attempt = course, attempt
        self.table, self.contents, self.roll = course.table, course.contents, attempt.roll
        self.target = attempt.target
        self.followers: list[Attempt] = []
        self.deciding_then: object = None  # the effect that the line's outcome follows, if one does
        given = {**course.particulars.given, **attempt.carried}
        names = RollNames(
            self.contents, self.table, attempt.own, self.target, given, before=course.before, workings=course.workings
        )
        self.names = names.within(self.roll, self._throw_for_a_sum)

    @property
    def own(self) -> Subject:
        return self.names.own

    @property
    def side(self) -> str | None:
        """Whose dice they are."""
        return side_of(self.target if self.roll.dice_keys.thrown_by == "target" else self.own)

    @property
    def audience(self) -> str | None:
        """Who is told of its dice and its words."""
        seen = self.roll.keys.seen
        if seen == "all":
            return EVERYONE
        return side_of(self.own) if seen == "side" else None

    @property
    def wanted(self) -> frozenset[str]:
        """What this roll and those after it can read of its dice."""
        return self.contents.chains.wanted_of(self.roll)

    def modifiers(self) -> list[Adjustment]:
        keys = self.roll.dice_keys
        by_the_rules = capped(applying(keys.modifiers, self.names), keys.cap, self.names)
        by_the_referee = 0 if self.attempt.depth else self.course.particulars.modifier
        return [*by_the_rules, (by_the_referee, "by the referee")]

    def note_scores(self, scores: Mapping[str, Any]) -> None:
        """Gives them to the sums that follow."""
        for name, score in scores.items():
            if name in FIRST_SCORES or name not in self.contents.own_bare_words:
                self.names.given[name] = score

    def known(self, names: Collection[str]) -> dict[str, Any]:
        """Those of the names that stand for something of this roll or an earlier one, as plain values."""
        own_prefix = f"{key_word(self.roll.name)}."
        known = {}
        for name in sorted(names):
            bare = name.removeprefix(own_prefix)
            if bare in self.names.lets:
                known[name] = as_written(self.names.look_up(bare))
            elif bare in self.names.given:
                known[name] = self.names.given[bare]
        return known

    def tell(self, *words: Piece, to: str | None = EVERYONE) -> None:
        """One sentence about an effect, with no full stop."""
        self.table.confide(to, *words, self.course.full_stop)

    def tell_about(self, subject: Unit | Group | str, clause: str, to: str | None) -> None:
        """Clauses that come together about one subject make one sentence."""
        parts, course = self.table.draft.parts, self.course
        about = (len(parts), identity_of(subject), to)
        clauses = [clause]
        if course.last_told and course.last_told[0] == about:
            parts.pop()
            clauses = [*course.last_told[1], clause]
        self.tell(*short_mention(self.table, subject), f": {', '.join(clauses)}", to=to)
        course.last_told = (len(parts), *about[1:]), clauses

    def reckon(self, rank: int, what: str, whose: Subject, size: int, is_yes_or_no: bool = False) -> None:
        """Adds to an amount that odds are given of."""
        if self.table.draft.silent and size:
            amount = Amount(rank, what, name_for_referee(self.table, whose), is_yes_or_no)
            amounts = self.table.draft.reckoning.amounts
            amounts[amount] = 1 if is_yes_or_no else amounts[amount] + size

    def _throw_for_a_sum(self, dice: str) -> int:
        ruling = self.table.ruling(*concerning(self.table, self.own, self.target), f"{self.roll.title}, {dice}")
        roll = self.table.roll(dice, f"{self.roll.name} {dice}", side=self.side)
        ruling.confide(self.audience, "", roll)
        return roll.total
