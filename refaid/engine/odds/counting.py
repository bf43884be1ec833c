"""Counts odds exactly, by running the line for every way that its dice can fall."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple, cast

from refaid.dice.notation import Dice
from refaid.engine.adjudication import conclude, perform
from refaid.engine.batches import gravest, name_of
from refaid.engine.chance import Fall, NeedDice, NeedFaces
from refaid.engine.dice_source import DiceSource
from refaid.engine.draft import LINE, Draft
from refaid.engine.entries import Call, Throw
from refaid.engine.odds.effort import Effort, TooHard
from refaid.engine.odds.merging import Batch
from refaid.engine.odds.script import OutcomeKnown, Script, ScriptedChance, every_way, trial_draft
from refaid.engine.odds.tally import Odds, Tally, is_past_first_decision, labels_for
from refaid.engine.odds.watching import Dependence, Detail, StartAgain, WatchedOutcomes
from refaid.engine.rulebook import Rulebook
from refaid.engine.state import State
from refaid.engine.table import Table
from refaid.refusal import Refusal

# Python refuses to print an integer of more than 4,300 digits.
MOST_BITS = 13_000


def count(
    rulebook: Rulebook, state: State, call: Call, in_hand: Sequence[Throw], effort: Effort, first_is_final: bool = False
) -> Odds:
    """With `first_is_final`, the line is taken to be over once it has decided or has run a batch."""
    dependence = Dependence(first_is_final=first_is_final)
    while True:
        try:
            return _Count(rulebook, state, call, in_hand, dependence, effort).odds()
        except NeedFaces:
            if dependence.on_faces:
                # The players called only the total of dice that the rule must see one by one.
                raise TooHard from None
            dependence.on_faces = True
        except StartAgain:
            pass
        except Refusal:
            raise
        except Exception:
            # The fault is the rule's own only if it is still there with nothing merged.
            if dependence.on_everything:
                raise
            dependence.on_everything = True


class _Count:
    def __init__(
        self,
        rulebook: Rulebook,
        state: State,
        call: Call,
        in_hand: Sequence[Throw],
        dependence: Dependence,
        effort: Effort,
    ) -> None:
        self.rulebook, self.state, self.call = rulebook, state, call
        self.dependence, self.effort = dependence, effort
        self.in_hand = {throw.key: throw for throw in in_hand}
        self.tally = Tally()
        self._concluded: set[str] = set()

    def odds(self) -> Odds:
        for _, chance, draft in every_way(self._run, self.effort):
            self.tally.add_line(draft, chance)
            if self.dependence.on_everything:
                self.tally.add_subjects(draft, chance)
        odds = self.tally.odds()
        for chances in (odds.line, *odds.each.values()):
            if any(chance.denominator.bit_length() > MOST_BITS for chance in chances.values()):
                raise TooHard
        return odds

    def _run(self, script: Script, chance: Fraction) -> Draft:
        dice = _LineChance(self, script, chance)
        draft = dice.draft = trial_draft(self.state, dice)
        table = Table(self.rulebook, draft)
        with suppress(OutcomeKnown):
            perform(table, self.call)
            self._check_consequences(table)
        return draft

    def _check_consequences(self, table: Table) -> None:
        """Hooks seldom roll or decide, so they are not counted. If one does, trial play must give the odds."""
        if not self.rulebook.hooks.after_line:
            return
        draft = table.draft
        changes = repr(draft.changes)
        if changes in self._concluded:
            return
        self._concluded.add(changes)
        aftermath = trial_draft(draft.state, DiceSource())
        aftermath.changes = list(draft.changes)
        aftermath.serials = draft.serials.copy()
        try:
            conclude(Table(self.rulebook, aftermath), self.state)
        except NeedDice:
            raise TooHard from None
        if aftermath.decisions or aftermath.batch_subjects:
            raise TooHard


class _MergedBatch(NamedTuple):
    """A step of a script. The dice of one of the merged ways follow it."""

    changed: frozenset[Hashable]
    outcome: str | None


class _LineChance(ScriptedChance):
    """To the line, a whole batch is one fork."""

    draft: Draft

    def __init__(self, count: _Count, script: Script, chance: Fraction) -> None:
        super().__init__(script, count.in_hand, count.dependence.on_faces, count.tally)
        self._count, self._chance, self._dependence = count, chance, count.dependence
        self._counting: Batch | None = None
        self._replaying: _MergedBatch | None = None
        self._changed: set[Hashable] = set()  # by batches that are over

    def throw(self, wanted: Throw, dice: Dice) -> Fall:
        if self._dependence.first_is_final and is_past_first_decision(self.draft):
            raise OutcomeKnown
        return super().throw(wanted, dice)

    def note_read(self, what: Hashable) -> None:
        if self._changed:
            self._dependence.note_read(what, self._changed)
        if self._counting:
            self._counting.note_read(what)

    def outcome_is_final(self, draft: Draft) -> None:
        if draft.subject == LINE:
            raise OutcomeKnown

    def begin_batch(self, draft: Draft, subjects: Iterable[Any], rule: Callable[[Any], object], final: bool) -> None:
        if self._dependence.on_everything:
            return
        if not isinstance(subjects, Collection):
            # A generator may choose its subjects by what has become of the earlier ones.
            self._dependence.stop_merging()
        final = final or self._dependence.first_is_final
        merged: _MergedBatch = self.next_step(lambda: self._ways_of_batch(draft, subjects, rule, final))
        self._replaying = merged
        if final:
            draft.outcome = merged.outcome
            raise OutcomeKnown

    def _ways_of_batch(
        self, draft: Draft, subjects: Iterable[Any], rule: Callable[[Any], object], final: bool
    ) -> list[tuple[Script, Fraction]]:
        earlier = [name for _, name in draft.batch_subjects]
        labels = labels_for([*earlier, *map(name_of, subjects)])[len(earlier) :]
        self._counting = batch = Batch(draft, self, subjects, rule, final, self._dependence, self._count.effort)
        ways = batch.count()
        for label, chances in zip(labels, batch.chances, strict=True):
            for outcome, chance in chances.items():
                self._count.tally.add_subject(label, outcome, self._chance * chance)
        changed = frozenset(batch.changed)
        forks = []
        for way in ways:
            outcome = draft.decisions.get(LINE, gravest(way.decided, draft.outcomes))
            forks.append(((_MergedBatch(changed, outcome), *way.script), way.chance))
        return forks

    def end_batch(self, decided: list[str | None]) -> list[str | None]:
        if self._replaying is None:
            return decided
        self._changed |= self._replaying.changed
        if self._dependence.detail == Detail.ORDER:
            return decided
        return cast(list[str | None], WatchedOutcomes(decided, self._dependence))
