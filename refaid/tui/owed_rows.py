"""The board's list of what is owed."""

from collections.abc import Mapping

from refaid.commands.actions import actions_settling
from refaid.engine.position import REFEREE, Position
from refaid.engine.state import Owed
from refaid.engine.waiting import listed_due
from refaid.engine.wording import when
from refaid.reports.spans import Span, Spans, exactly, framed, width, wrap
from refaid.tui.panel_rows import FRAME
from refaid.tui.requests import OpenPage

# A bare r takes a waiting line first, and a bare number the oldest question, so those head the list.
_ORDER = ("dice", "question", "roll")
_HINT = "r rolls"
_LONG_HINT = "r rolls · r FACES own dice"
_HINT_FOR_DICE = "r FACES"


def owed_rows(view: Position, odds: Mapping[str, str], cells: int, most: int, may_wrap: bool) -> list[Spans]:
    """`most` counts items. With `may_wrap`, a long roll takes a second row rather than being cut."""
    due = sorted(listed_due(view), key=lambda owed: _ORDER.index(owed.kind))
    if not due:
        return []
    next_roll = next((owed for owed in due if owed.kind != "question"), None)
    next_question = next((owed for owed in due if owed.kind == "question"), None)
    rows = []
    for owed in due[:most]:
        is_next = owed is next_roll or owed is next_question
        if view.viewer != REFEREE:
            rows.append([_mark(owed, is_next), Span(owed.title)])
        elif owed.kind == "question":
            rows += wrap(_question(owed, view, is_next), cells - FRAME, indent=2)
        else:
            rows += _roll_rows(owed, view, odds.get(owed.id, ""), is_next, cells - FRAME, may_wrap)
    title = f"Owed · {len(due) - most} more" if len(due) > most else "Owed"
    return framed(Span(title, "accent", OpenPage("Owed")), rows, cells, "accent")


def _mark(owed: Owed, is_next: bool) -> Span:
    if owed.kind == "question":
        return Span("? ", "accent")
    return Span("▸ " if is_next else "  ", "accent")


def _question(owed: Owed, view: Position, is_next: bool) -> Spans:
    """Only the next question's answers are numbered, since a bare number goes to that one."""
    row = [_mark(owed, is_next), Span(owed.title, "strong")]
    answers = [action for action in actions_settling(owed, view) if action.command.name == "answer"]
    for number, answer in enumerate(answers, 1):
        label = f"{number}\N{NO-BREAK SPACE}{answer.label}" if is_next else answer.label
        row += [Span("  "), Span(label, "choice", answer)]
    return row


def _roll_rows(owed: Owed, view: Position, odds: str, is_next: bool, cells: int, may_wrap: bool) -> list[Spans]:
    roll = actions_settling(owed, view)[0]
    row = [_mark(owed, is_next), Span(owed.title, "strong" if is_next else "", roll)]
    if owed.clock.tick != view.clock.tick:
        row.append(Span(f" from {when(owed.clock, view)}", "alert", roll))
    if odds:
        row.append(Span(f"  {odds}", "dim", roll))

    spare = cells - width(row)
    hint = _hint(owed, spare) if is_next else ""
    if may_wrap and spare <= len(_HINT):
        if hint:
            row.append(Span(f"  {hint}", "accent", roll))
        return wrap(row, cells, indent=4)
    return [[*exactly(row, cells - len(hint) - 1), Span(f" {hint}", "accent", roll)]]


def _hint(owed: Owed, spare_cells: int) -> str:
    if owed.kind == "dice":
        return _HINT_FOR_DICE
    if len(_LONG_HINT) + 2 <= spare_cells:
        return _LONG_HINT
    return _HINT
