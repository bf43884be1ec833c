"""Tries an action in the side's own view. That lacks what only the referee knows, so a doubt may be wrong."""

from refaid.commands.actions import Action
from refaid.commands.filling import Filling
from refaid.engine.odds.script import TRIAL_ENTRY
from refaid.engine.position import Position
from refaid.engine.stopped_line import run_until_short
from refaid.phones.sheets import Buttons
from refaid.refusal import Breach, Refusal
from refaid.reports.tap_words import holder_tapped

MOST_TRIED = 40


def doubt_about(action: Action, view: Position) -> str:
    """Why the rules would refuse it, without the remedy, which is a line for the referee to type."""
    call = action.line(view).call
    try:
        run_until_short(view.rulebook, view.state, TRIAL_ENTRY, call, ())
    except Breach as breach:
        return breach.cause
    except Refusal as refusal:
        return f"{str(refusal).partition('. ')[0].rstrip('.')}."
    return ""


def with_doubtful_last(rows: list[Buttons], filling: Filling, view: Position) -> list[Buttons]:
    """For units or formations, so that a passenger is offered his own vehicles before the enemy's infantry."""
    taps = [button.tap for row in rows for button in row.buttons]
    if len(taps) > MOST_TRIED:
        return rows
    doubtful = {tap for tap in taps if _is_doubtful(tap, filling, view)}
    if len(doubtful) == len(taps):
        return rows
    first, last = [], []
    for row in rows:
        first.append(Buttons(row.heading, [button for button in row.buttons if button.tap not in doubtful]))
        heading = f"{row.heading}, but the rules may not allow it"
        last.append(Buttons(heading, [button for button in row.buttons if button.tap in doubtful], is_folded=True))
    return [row for row in (*first, *last) if row.buttons]


def _is_doubtful(tap: str, filling: Filling, view: Position) -> bool:
    holder = holder_tapped(tap, view)
    if holder is None:
        return False
    try:
        filled = filling.pointed_at(holder, view)
        return not filled.asking and bool(doubt_about(filled.action, view))
    except Refusal:
        return True
