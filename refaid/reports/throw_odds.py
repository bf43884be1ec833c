"""The odds beside a dice tray, which change as the faces come in."""

import re
from collections.abc import Mapping, Sequence, Set
from itertools import groupby
from threading import Event
from typing import NamedTuple

from refaid.commands.parsing import Line
from refaid.dice.notation import parse
from refaid.engine.chance import Face
from refaid.engine.draft import LINE
from refaid.engine.entries import DRAW, Throw
from refaid.engine.odds.finding import odds_of
from refaid.engine.odds.needs import outcomes_by_total
from refaid.engine.odds.script import TRIAL_ENTRY
from refaid.engine.odds.tally import UNAFFECTED, Chances, Odds, labels_for
from refaid.engine.position import Position
from refaid.engine.stopped_line import StoppedLine, run_until_short
from refaid.reports.chances import (
    MOST_ALIKE_AT_A_GLANCE,
    are_totals,
    dice_odds,
    expected_amounts,
    has_outcomes_worth_a_glance,
    likeliest_first,
    mean_of,
    percent_of,
    plain_dice_of,
    plain_symbol_dice_of,
    told_outcomes,
    with_many_alike_as_one,
)
from refaid.reports.shown_throws import HIT_WORDS
from refaid.reports.symbol_odds import symbol_odds
from refaid.words import shorten

JOINING_WORDS = {"+": " and ", "/": " or "}
WIDTH = 55
LONGEST_NAME = 24
MOST_OUTCOMES = 7
MOST_BANDS = 3
# Of two outcomes, players ask what they need for one of these. Failing that it is the graver.
SUCCESSES = {"pass", "yes"}


class ThrowOdds(NamedTuple):
    """Either is empty where there is nothing worth saying."""

    chances: str = ""
    needs: str = ""


def throw_odds(line: Line, view: Position, faces: Sequence[Face], stop: Event) -> ThrowOdds:
    """`view` is the referee's. It is refused as `dice_wanted` would be, and once `stop` is set."""
    stopped = run_until_short(view.rulebook, view.state, TRIAL_ENTRY, line.call, faces)
    if stopped is None:
        return ThrowOdds()
    if dice := plain_dice_of(line.call, view.state):
        odds = dice_odds(dice, stopped.wanted.faces)
    elif symbol_dice := plain_symbol_dice_of(line.call, view.state):
        odds = symbol_odds(symbol_dice, [throw.drawn for throw in stopped.throws if throw.drawn])
    else:
        odds = odds_of(view.rulebook, view.state, line.call, stop, in_hand=stopped.throws)
    chances = _chances(odds, stopped)
    if dice and dice.hits and not dice.test:
        chances += " hits"
    outcomes = outcomes_by_total(stopped, view.state, line.call, stop)
    needs = _needs(outcomes, stopped.wanted, list(odds.line), view)
    said = ThrowOdds(chances, needs)
    if dice is None and stopped.wanted.dice != DRAW:
        said = _with_hits(said, stopped.wanted, set(odds.line))
    if odds.amounts and not has_outcomes_worth_a_glance(odds):
        return said._replace(chances=_expected(odds))
    return said


def _expected(odds: Odds) -> str:
    """When both parties can lose, there may be room to name only the first."""
    heading = "Expect " if odds.exact else "Expect about "
    row = heading + expected_amounts(odds)
    if len(row) > WIDTH:
        row = shorten(heading + expected_amounts(odds, most=1), WIDTH)
    return row


def _with_hits(odds: ThrowOdds, wanted: Throw, outcomes: Set[str]) -> ThrowOdds:
    """Where a rule counts hits, players ask what each die needs and how many to expect."""
    dice = parse(wanted.dice)
    if not dice.hits or dice.test:
        return odds
    sign, target = dice.hits
    needs = f"Each die hits on {target - dice.plus} {HIT_WORDS.get(sign, '')}".rstrip() + "."
    expected = f"Expect {mean_of(dice_odds(dice, wanted.faces).line):.1f} hits"
    if outcomes <= {"hit", "miss"} or all(outcome.isdecimal() for outcome in outcomes):
        return ThrowOdds(expected, needs)
    return ThrowOdds(" · ".join(filter(None, [expected, odds.chances])), f"{needs} {odds.needs}".rstrip())


def _chances(odds: Odds, stopped: StoppedLine) -> str:
    view, draft = stopped.table, stopped.table.draft
    if draft.subject != LINE:
        *finished, present = labels_for(name for _, name in draft.batch_subjects)
        to_come = [chances for label, chances in odds.each.items() if label not in finished]
        if present in odds.each:
            chances = odds.each[present]
            if len(to_come) > 1 and all(others == chances for others in to_come):
                return _row("Each: ", chances, odds.exact, view)
            if len(odds.each) == 1:
                return _row("", chances, odds.exact, view)
            return _row("This one: ", chances, odds.exact, view)
    is_settled = LINE in draft.decisions and 1 in odds.line.values()
    return "" if is_settled else _row("", told_outcomes(odds) or odds.line, odds.exact, view)


def _row(heading: str, chances: Chances, exact: bool, view: Position) -> str:
    """Outcomes are in the order declared. When there is no room for all, they are the likeliest, likeliest first."""
    about = "" if exact else "about "
    if are_totals(chances):
        return _capitalised(f"{heading}mean {about}{mean_of(chances):.1f}")
    if exact:
        chances = with_many_alike_as_one(chances, MOST_ALIKE_AT_A_GLANCE)
    possible = [outcome for outcome in likeliest_first(chances) if chances[outcome]]

    def row_of(outcomes: Sequence[str]) -> str:
        parts: list[str] = []
        for outcome in outcomes:
            name = shorten(_spoken(outcome, view), LONGEST_NAME)
            figure = percent_of(chances[outcome], exact)
            if not parts and figure[0].isdecimal():
                figure = about + figure
            parts.append(f"{name if heading else _capitalised(name)} {figure}")
        return heading + " · ".join(parts)

    row = row_of([outcome for outcome in chances if chances[outcome]])
    del possible[MOST_OUTCOMES:]
    while len(row) > WIDTH and possible:
        row = f"{row_of(possible)} …"
        possible.pop()
    return row


class _Band(NamedTuple):
    outcome: str
    totals: list[int]


def _needs(outcomes: Mapping[int, str], wanted: Throw, all_outcomes: Sequence[str], view: Position) -> str:
    """In terms of what the dice show, so that nobody need add anything up."""
    bands = [_Band(outcome, list(totals)) for outcome, totals in groupby(outcomes, key=lambda total: outcomes[total])]
    if not 1 < len(bands) <= MOST_BANDS:
        return ""
    dice = parse(wanted.dice)
    if not all(pool.is_plain_sum for pool in dice.pools):
        return ""
    named = _worth_naming({band.outcome for band in bands}, all_outcomes)
    ranges: dict[str, list[str]] = {}
    for band in bands:
        if band.outcome in named:
            shown = [total - dice.added_to_total for total in band.totals]
            words = _range(shown, band is bands[0], band is bands[-1])
            if dice.hits and not ranges:
                words += " hit" if words == "1" else " hits"
            ranges.setdefault(band.outcome, []).append(words)
    sentence = ", ".join(f"{_spoken(outcome, view)} on {', or on '.join(each)}" for outcome, each in ranges.items())
    if dice.added_to_total or sum(amount for amount, _ in wanted.modifiers):
        sentence += ", before modifiers"
    return f"{_capitalised(sentence)}."


def _worth_naming(possible: Set[str], all_outcomes: Sequence[str]) -> Set[str]:
    """Where there are only two outcomes, one implies the other."""
    if UNAFFECTED in possible or possible != set(all_outcomes) or len(possible) > 2:
        return possible - {UNAFFECTED}
    return possible & SUCCESSES or {all_outcomes[-1]}


def _range(totals: Sequence[int], is_lowest: bool, is_highest: bool) -> str:
    if len(totals) == 1:
        return str(totals[0])
    if is_lowest:
        return f"{totals[-1]} or less"
    if is_highest:
        return f"{totals[0]} or more"
    return f"{totals[0]} {'or' if len(totals) == 2 else 'to'} {totals[-1]}"


def _spoken(outcome: str, view: Position) -> str:
    if outcome in view.sides:
        return view.label(outcome)
    counters = re.split(r"([+/])", outcome)
    if len(counters) > 1 and all(name in view.rulebook.types for name in counters[::2]):
        return "".join(JOINING_WORDS.get(piece) or view.type(piece).label for piece in counters)
    # A chart's cell, such as - or 1-2, stands as it is written.
    return outcome.replace("-", " ") if outcome[:1].isalpha() and outcome[-1:].isalpha() else outcome


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]
