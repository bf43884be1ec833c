"""The three kinds of odds that the dashboard shows, in words. Each runs on an odds worker's thread."""

from contextlib import suppress
from threading import Event

from refaid.commands.actions import Action, actions_settling
from refaid.commands.parsing import Line
from refaid.engine.position import Position
from refaid.engine.waiting import listed_due
from refaid.reports.chances import in_brief, line_odds, odds_report

MOST_OWED = 8


def brief_odds(line: Line, view: Position, stop: Event) -> str:
    return in_brief(line_odds(line, view, stop))


def full_odds(line: Line, view: Position, stop: Event) -> str:
    text, _ = odds_report(line, view, stop)
    return text


def owed_rolls(view: Position) -> dict[str, Action]:
    """The oldest, by id. A line that is waiting for its dice has no odds."""
    rolls = [owed for owed in listed_due(view) if owed.kind == "roll"]
    return {owed.id: actions_settling(owed, view)[0] for owed in rolls[:MOST_OWED]}


def owed_odds(rolls: dict[str, Action], view: Position, stop: Event) -> dict[str, str]:
    odds = {}
    for id, roll in rolls.items():
        if stop.is_set():
            break
        # One roll that has no odds must not cost the others theirs.
        with suppress(Exception):
            odds[id] = brief_odds(roll.line(view), view, stop)
    return odds
