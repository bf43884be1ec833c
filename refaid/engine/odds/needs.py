"""What each total of a stopped line's wanted throw would decide, found by trying it on the real rule."""

from collections.abc import Mapping
from contextlib import suppress
from random import Random
from threading import Event

from refaid.dice.notation import Dice, parse
from refaid.dice.spread import spread
from refaid.engine.adjudication import conclude, perform
from refaid.engine.chance import Fall, NeedFaces
from refaid.engine.dice_source import DiceSource
from refaid.engine.draft import LINE, Draft
from refaid.engine.entries import DRAW, Call, Throw
from refaid.engine.guard import guarded
from refaid.engine.odds.script import OutcomeKnown, trial_draft
from refaid.engine.odds.tally import UNAFFECTED
from refaid.engine.state import State
from refaid.engine.stopped_line import StoppedLine
from refaid.engine.table import Table
from refaid.refusal import Refusal

MOST_TOTALS = 120
# Dice thrown after a decision that is not final might overturn it. This many trials must find that they do not.
TRIALS = 60


class _HangsOnMore(BaseException):
    """The outcome waits for another throw."""


class _GivenTotal(DiceSource):
    draft: Draft

    def __init__(self, stopped: StoppedLine, total: int, random: Random) -> None:
        super().__init__(stopped.throws[:-1], random=random)
        self._key, self._subject, self._total = stopped.wanted.key, stopped.table.draft.subject, total
        self._given = False
        self.threw_more = False

    def throw(self, wanted: Throw, dice: Dice) -> Fall:
        if wanted.key == self._key:
            self._given = True
            return Fall(self._total)
        self._before_other_dice()
        return super().throw(wanted, dice)

    def draw(self, wanted: Throw, options: Mapping[str, int]) -> str:
        self._before_other_dice()
        return super().draw(wanted, options)

    def _before_other_dice(self) -> None:
        if not self._given:
            return
        if self._subject != LINE and self.draft.subject != self._subject:
            raise OutcomeKnown
        if self._subject not in self.draft.decisions:
            raise _HangsOnMore
        self.threw_more = True

    def outcome_is_final(self, draft: Draft) -> None:
        if draft.subject == self._subject:
            raise OutcomeKnown


def outcomes_by_total(stopped: StoppedLine, before: State, call: Call, stop: Event) -> dict[int, str]:
    """From the lowest total up, before the throw's modifiers. Empty unless the outcome hangs on the total alone.

    Within a batch it is the outcome of the subject whose throw it is.
    """
    if stopped.wanted.dice == DRAW:
        return {}
    totals = spread(parse(stopped.wanted.dice)).chances
    if len(totals) > MOST_TOTALS:
        return {}
    try:
        with guarded(stopped.table.rulebook):
            return {total: _outcome_of(total, stopped, before, call, stop) for total in totals}
    except (_HangsOnMore, NeedFaces, Refusal):
        return {}


def _outcome_of(total: int, stopped: StoppedLine, before: State, call: Call, stop: Event) -> str:
    random = Random(0)
    outcomes = set()
    for _ in range(TRIALS):
        if stop.is_set():
            raise Refusal("The odds are no longer wanted.")
        dice = _GivenTotal(stopped, total, random)
        draft = dice.draft = trial_draft(before, dice)
        table = Table(stopped.table.rulebook, draft)
        with suppress(OutcomeKnown):
            perform(table, call)
            conclude(table, before)
        outcomes.add(draft.decisions.get(stopped.table.draft.subject, UNAFFECTED))
        if len(outcomes) > 1:
            raise _HangsOnMore
        if not dice.threw_more:
            break
    return outcomes.pop()
