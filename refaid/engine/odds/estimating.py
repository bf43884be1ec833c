"""Estimates odds by playing the line many times with the aid's dice."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from random import Random

from refaid.dice.notation import Dice
from refaid.engine.adjudication import conclude, dice_in_hand, perform
from refaid.engine.chance import Fall
from refaid.engine.dice_source import DiceSource
from refaid.engine.draft import LINE, Draft
from refaid.engine.entries import Call, Throw
from refaid.engine.odds.effort import Effort, TooHard
from refaid.engine.odds.script import Finished
from refaid.engine.odds.tally import Odds, Tally
from refaid.engine.rulebook import Rulebook
from refaid.engine.state import State
from refaid.engine.table import Table
from refaid.refusal import Refusal

MOST_TRIALS = 2_000


class _TrialDice(DiceSource):
    def __init__(self, in_hand: Sequence[Throw], random: Random, effort: Effort, tally: Tally) -> None:
        super().__init__(in_hand, random=random)
        self._effort, self._tally = effort, tally

    def throw(self, wanted: Throw, dice: Dice) -> Fall:
        self._before(wanted)
        return super().throw(wanted, dice)

    def draw(self, wanted: Throw, options: Mapping[str, int]) -> str:
        self._before(wanted)
        return super().draw(wanted, options)

    def _before(self, wanted: Throw) -> None:
        self._effort.check()
        self._tally.note_dice(wanted, len(self.used))

    def outcome_is_final(self, draft: Draft) -> None:
        if draft.subject == LINE:
            raise Finished


def estimate(rulebook: Rulebook, state: State, call: Call, effort: Effort) -> Odds:
    # Seeded, so that asking twice does not give two answers.
    random, tally, in_hand = Random(0), Tally(), dice_in_hand(call, state)
    trials = 0
    effort.begin_estimate()
    with suppress(TooHard):
        while trials < MOST_TRIALS:
            effort.check()
            draft = Draft(state.branch(), 0, _TrialDice(in_hand, random, effort, tally), forced=True, silent=True)
            table = Table(rulebook, draft)
            with suppress(Finished):
                perform(table, call)
                conclude(table, state)
            tally.add_line(draft, Fraction(1))
            tally.add_subjects(draft, Fraction(1))
            trials += 1
    if not trials:
        raise Refusal("That line keeps on rolling, so it has no odds. Throw it instead.")
    return tally.odds(trials)
