"""Chooses between counting a line's odds and estimating them."""

from collections.abc import Sequence
from contextlib import suppress
from threading import Event

from refaid.engine.adjudication import dice_in_hand
from refaid.engine.entries import Call, Throw
from refaid.engine.guard import guarded
from refaid.engine.odds.counting import count
from refaid.engine.odds.effort import SECONDS, Effort, TooHard
from refaid.engine.odds.estimating import estimate
from refaid.engine.odds.tally import Odds
from refaid.engine.rulebook import Rulebook
from refaid.engine.state import State
from refaid.refusal import RuleFailure


def odds_of(
    rulebook: Rulebook,
    state: State,
    call: Call,
    stop: Event | None = None,
    seconds: float = SECONDS,
    in_hand: Sequence[Throw] | None = None,
) -> Odds:
    """Breaches of the rules are let pass: asking the odds commits nobody. Setting `stop` ends it with a refusal.

    `in_hand` are the dice thrown so far. Unless given, they are those of the waiting line that the call feeds.
    """
    if in_hand is None:
        in_hand = dice_in_hand(call, state)
    effort = Effort(seconds, stop)
    with guarded(rulebook):
        with suppress(TooHard):
            return count(rulebook, state, call, in_hand, effort)
        estimated = estimate(rulebook, state, call, in_hand, effort)
    if estimated.first_stood:
        # Most rules never go back on a decision, whether or not they say that it is final. Counting
        # only so far gives their true fractions, though trials cannot prove it.
        effort.begin_second_count()
        with suppress(TooHard, RuleFailure), guarded(rulebook):
            counted = count(rulebook, state, call, in_hand, effort, first_is_final=True)
            # That count stops short of the casualties.
            return counted._replace(exact=False, amounts=estimated.odds.amounts)
    return estimated.odds
