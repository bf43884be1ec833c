"""Counts a batch one subject at a time, merging the results that nothing afterwards can tell apart.

Twenty stands each throwing a die can fall in 6 ** 20 ways, but a rule that counts hits sees only 21.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from refaid.engine.batches import Subject, gravest, run_subject
from refaid.engine.changes import Change, ClearFact, PutFormation, RenameGroup, SetFact, SetStatus
from refaid.engine.draft import Draft
from refaid.engine.odds.effort import MOST_RUNS, Effort, TooHard
from refaid.engine.odds.rewinding import Moment, OuterVariables
from refaid.engine.odds.script import Script, ScriptedChance, every_way
from refaid.engine.odds.watching import Dependence, Detail, StartAgain
from refaid.engine.position import ANYTHING, status_key
from refaid.engine.state import State


class Way(NamedTuple):
    """Some ways for the dice to fall that are alike. `script` and `decided` are those of one of them."""

    chance: Fraction
    script: Script
    decided: tuple[str | None, ...]
    situation: Hashable  # how the things that are watched then stand


class Batch:
    def __init__(
        self,
        draft: Draft,
        dice: ScriptedChance,
        subjects: Iterable[Subject],
        rule: Callable[[Any], object],
        final: bool,
        dependence: Dependence,
        effort: Effort,
    ) -> None:
        self._draft, self._dice, self._rule, self._final = draft, dice, rule, final
        self._dependence, self._effort = dependence, effort
        self._subjects = subjects
        self._outer_variables = OuterVariables(rule, subjects)
        self._outcomes = draft.outcomes
        self._first_change = len(draft.changes)
        self.changed: set[Hashable] = set()  # all that any subject so far can have changed
        self._changes_unknown = False  # an earlier subject made its changes after a late read that was unsettled
        self._read_late = False
        self.chances: list[dict[str | None, Fraction]] = []  # for each subject so far

    def note_read(self, what: Hashable) -> None:
        """What a subject reads once its outcome is final can only alter its changes, which may matter to nobody."""
        is_late = self._final and self._draft.subject in self._draft.closed
        if is_late and not self._dependence.on_late_reads:
            self._read_late = self._read_late or self._dependence.is_unsettled(what, self.changed)
        elif self._changes_unknown:
            self._dependence.on_late_reads = True
            raise StartAgain
        else:
            self._dependence.note_read(what, self.changed)

    def count(self) -> list[Way]:
        start = self._situation()
        ways = [Way(Fraction(1), (), (), start)]
        moments = {start: Moment(self._draft)}
        for subject in self._subjects:
            ends, moments = self._run_from_each(moments, subject)
            ways = self._extended(ways, ends)
        return ways

    def _run_from_each(
        self, moments: dict[Hashable, Moment], subject: Subject
    ) -> tuple[dict[Hashable, list[Way]], dict[Hashable, Moment]]:
        """How the subject can end from each situation, and a moment for each situation that it can leave."""
        ends: dict[Hashable, list[Way]] = {}
        later: dict[Hashable, Moment] = {}
        changed: set[Hashable] = set()
        outcome_lists = set()
        for before, moment in moments.items():
            ways = []
            for script, chance, decision in every_way(self._runner(moment, subject), self._effort):
                after = self._situation()
                ways.append(Way(chance, script, (decision,), after))
                changed.update(map(self._key_of, self._draft.changes[moment.changes_made :]))
                outcome_lists.add(tuple(self._draft.outcomes))
                if after not in later:
                    later[after] = Moment(self._draft)
            ends[before] = _merged(ways, lambda decided: decided)
        # Rolling on a chart replaces the list of outcomes, and so which of them is the gravest.
        if len(outcome_lists) > 1:
            self._dependence.stop_merging()
        if outcome_lists != {tuple(self._outcomes)}:
            self._dependence.note_detail(Detail.COUNTS)
        self.changed |= changed
        self._changes_unknown = self._read_late
        return ends, later

    def _runner(self, moment: Moment, subject: Subject) -> Callable[[Script, Fraction], str | None]:
        def run(script: Script, chance: Fraction) -> str | None:
            moment.restore()
            self._dice.follow(script)
            try:
                return run_subject(self._draft, subject, self._rule, self._final)
            finally:
                if self._outer_variables.may_have_changed():
                    self._dependence.stop_merging()

        return run

    def _extended(self, ways: Sequence[Way], ends: dict[Hashable, list[Way]]) -> list[Way]:
        longer = []
        chances: dict[str | None, Fraction] = {}
        for way in ways:
            self._effort.check()
            for end in ends[way.situation]:
                chance, (decision,) = way.chance * end.chance, end.decided
                chances[decision] = chances.get(decision, Fraction()) + chance
                longer.append(Way(chance, way.script + end.script, (*way.decided, decision), end.situation))
            if len(longer) > MOST_RUNS:
                raise TooHard
        self.chances.append(chances)
        return _merged(longer, self._as_the_line_sees)

    def _as_the_line_sees(self, decided: tuple[str | None, ...]) -> Hashable:
        if self._dependence.detail == Detail.ORDER:
            return decided
        if self._dependence.detail == Detail.COUNTS:
            return frozenset((outcome, decided.count(outcome)) for outcome in set(decided))
        return gravest(decided, self._outcomes)

    def _situation(self) -> Hashable:
        watched = self._dependence.watched
        if ANYTHING in watched:
            return repr(self._draft.changes[self._first_change :])
        return tuple(repr(_value_at(key, self._draft.state)) for key in watched)

    def _key_of(self, change: Change) -> Hashable:
        """The key under which the position notes a read of what this changes."""
        if isinstance(change, SetFact | ClearFact):
            return change.holder, change.name
        if isinstance(change, SetStatus):
            return status_key(change.unit)
        if isinstance(change, PutFormation | RenameGroup):
            self._dependence.stop_merging()
        return ANYTHING


def _merged(ways: Iterable[Way], as_seen: Callable[[tuple[str | None, ...]], Hashable]) -> list[Way]:
    merged: dict[Hashable, Way] = {}
    for way in ways:
        key = (way.situation, as_seen(way.decided))
        if key in merged:
            merged[key] = merged[key]._replace(chance=merged[key].chance + way.chance)
        else:
            merged[key] = way
    return list(merged.values())


def _value_at(key: Any, state: State) -> object:
    """A status, or a stored fact in a list that is empty if it is not set."""
    holder, name = key
    if key == status_key(name):
        unit = state.units.get(name)
        return unit.status if unit else None
    facts = state.stored_under(holder)
    return [facts[name]] if name in facts else []
