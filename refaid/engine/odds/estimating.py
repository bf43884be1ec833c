"""Estimates odds by playing the line many times with the aid's dice."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import NamedTuple

from refaid.dice.notation import Dice
from refaid.engine.adjudication import conclude, perform
from refaid.engine.chance import Fall
from refaid.engine.dice_source import DiceSource
from refaid.engine.draft import LINE, Draft
from refaid.engine.entries import Call, Throw
from refaid.engine.odds.effort import Effort, TooHard
from refaid.engine.odds.script import OutcomeKnown, trial_draft
from refaid.engine.odds.tally import Odds, Tally, is_past_first_decision
from refaid.engine.rulebook import Rulebook
from refaid.engine.state import State
from refaid.engine.table import Table
from refaid.refusal import Refusal

MOST_TRIALS = 2_000


class Estimate(NamedTuple):
    odds: Odds
    first_stood: bool  # no trial changed its outcome, or ran another batch, after its first decision or batch


class _TrialDice(DiceSource):
    draft: Draft

    def __init__(self, in_hand: Sequence[Throw], random: Random, effort: Effort, tally: Tally) -> None:
        super().__init__(in_hand, random=random)
        self._effort, self._tally = effort, tally
        self._first: object = None

    def _standing(self) -> object:
        return self.draft.outcome, len(self.draft.batch_subjects)

    def first_stood(self) -> bool:
        return self._first in (None, self._standing())

    def end_batch(self, decided: list[str | None]) -> list[str | None]:
        self._first = self._first or self._standing()
        return decided

    def throw(self, wanted: Throw, dice: Dice) -> Fall:
        self._before(wanted)
        return super().throw(wanted, dice)

    def draw(self, wanted: Throw, options: Mapping[str, int]) -> str:
        self._before(wanted)
        return super().draw(wanted, options)

    def _before(self, wanted: Throw) -> None:
        self._effort.check()
        if is_past_first_decision(self.draft):
            self._first = self._first or self._standing()
        self._tally.note_dice(wanted, len(self.used))

    def outcome_is_final(self, draft: Draft) -> None:
        if draft.subject == LINE:
            raise OutcomeKnown


def estimate(rulebook: Rulebook, state: State, call: Call, in_hand: Sequence[Throw], effort: Effort) -> Estimate:
    # Seeded, so that asking twice does not give two answers.
    random, tally = Random(0), Tally()
    trials, first_stood = 0, True
    effort.begin_estimate()
    with suppress(TooHard):
        while trials < MOST_TRIALS:
            effort.check()
            dice = _TrialDice(in_hand, random, effort, tally)
            draft = dice.draft = trial_draft(state, dice)
            table = Table(rulebook, draft)
            with suppress(OutcomeKnown):
                perform(table, call)
                conclude(table, state)
            tally.add_line(draft, Fraction(1))
            tally.add_subjects(draft, Fraction(1))
            trials += 1
            first_stood = first_stood and dice.first_stood()
    if not trials:
        raise Refusal("That line keeps on rolling, so it has no odds. Throw it instead.")
    return Estimate(tally.odds(trials), first_stood)
