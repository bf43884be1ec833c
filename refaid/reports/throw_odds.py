"""The odds beside a dice tray, which change as the faces come in."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from threading import Event
from typing import NamedTuple

from refaid.commands.parsing import Line
from refaid.dice.notation import parse
from refaid.engine.chance import Face
from refaid.engine.draft import LINE
from refaid.engine.entries import Throw
from refaid.engine.odds.finding import odds_of
from refaid.engine.odds.needs import outcomes_by_total
from refaid.engine.odds.script import TRIAL_ENTRY
from refaid.engine.odds.tally import UNAFFECTED, Chances, Odds, labels_for
from refaid.engine.position import Position
from refaid.engine.stopped_line import StoppedLine, run_until_short
from refaid.reports.chances import are_totals, dice_odds, likeliest_first, mean_of, percent_of, plain_dice_of
from refaid.words import shorten

WIDTH = 55
MOST_BANDS = 3
# Of two outcomes, players ask what they need for one of these. Failing that it is the graver.
SUCCESSES = ("pass", "yes")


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
    else:
        odds = odds_of(view.rulebook, view.state, line.call, stop, in_hand=stopped.throws)
    chances = _chances(odds, stopped)
    if dice and dice.hits and not dice.test:
        chances += " hits"
    outcomes = outcomes_by_total(stopped, view.state, line.call, stop)
    return ThrowOdds(chances, _needs(outcomes, stopped.wanted, stopped.table.draft.outcomes))


def _chances(odds: Odds, stopped: StoppedLine) -> str:
    draft = stopped.table.draft
    if draft.subject != LINE:
        *finished, present = labels_for(name for _, name in draft.batch_subjects)
        to_come = [chances for label, chances in odds.each.items() if label not in finished]
        if present in odds.each:
            chances = odds.each[present]
            if len(to_come) > 1 and all(others == chances for others in to_come):
                return _row("Each: ", chances, odds.exact)
            if len(odds.each) == 1:
                return _row("", chances, odds.exact)
            heading = "This one: " if present.isdecimal() else f"{shorten(present, 16)}: "
            return _row(heading, chances, odds.exact)
    is_settled = LINE in draft.decisions and 1 in odds.line.values()
    return "" if is_settled else _row("", odds.line, odds.exact)


def _row(heading: str, chances: Chances, exact: bool) -> str:
    """Outcomes are in the order declared. The least likely give way when there is no room."""
    about = "" if exact else "about "
    if are_totals(chances):
        return _capitalised(f"{heading}mean {about}{mean_of(chances):.1f}")
    possible = [outcome for outcome in likeliest_first(chances) if chances[outcome]]
    row = ""
    for number in range(min(len(possible), WIDTH // 6), 0, -1):
        parts: list[str] = []
        for outcome in chances:
            if outcome in possible[:number]:
                name = shorten(_spoken(outcome), 22)
                figure = percent_of(chances[outcome], exact)
                parts.append(f"{name if heading else _capitalised(name)} {'' if parts else about}{figure}")
        row = heading + " · ".join(parts)
        if number < len(possible):
            row += " …"
        if len(row) <= WIDTH:
            break
    return row


class _Band(NamedTuple):
    outcome: str
    totals: list[int]


def _needs(outcomes: Mapping[int, str], wanted: Throw, declared: Sequence[str]) -> str:
    """In terms of what the dice show, so that nobody need add anything up."""
    bands = [_Band(outcome, list(totals)) for outcome, totals in groupby(outcomes, key=lambda total: outcomes[total])]
    if not 1 < len(bands) <= MOST_BANDS:
        return ""
    dice = parse(wanted.dice)
    if any(pool.times != 1 for pool in dice.pools):
        return ""
    named = _worth_naming([band.outcome for band in bands], declared)
    phrases: dict[str, list[str]] = {}
    for band in bands:
        if band.outcome in named:
            shown = [total - dice.added_to_total for total in band.totals]
            phrases.setdefault(band.outcome, []).append(_range(shown, band is bands[0], band is bands[-1]))
    sentence = ", ".join(f"{_spoken(outcome)} on {' or '.join(ranges)}" for outcome, ranges in phrases.items())
    if dice.hits:
        sentence += " hit" if sentence.endswith(" 1") else " hits"
    if dice.added_to_total or sum(amount for amount, _ in wanted.modifiers):
        sentence += ", before modifiers"
    return f"{_capitalised(sentence)}."


def _worth_naming(outcomes: Sequence[str], declared: Sequence[str]) -> list[str]:
    if UNAFFECTED in outcomes or len(set(outcomes)) > 2:
        return [outcome for outcome in outcomes if outcome != UNAFFECTED]
    by_preference = [*SUCCESSES, *reversed(declared), outcomes[-1]]
    return [next(outcome for outcome in by_preference if outcome in outcomes)]


def _range(totals: Sequence[int], is_lowest: bool, is_highest: bool) -> str:
    if len(totals) == 1:
        return str(totals[0])
    if is_lowest:
        return f"{totals[-1]} or less"
    if is_highest:
        return f"{totals[0]} or more"
    return f"{totals[0]} to {totals[-1]}"


def _spoken(outcome: str) -> str:
    """A chart's cell, such as - or 1-2, stands as it is written."""
    return outcome.replace("-", " ") if outcome[:1].isalpha() and outcome[-1:].isalpha() else outcome


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]
