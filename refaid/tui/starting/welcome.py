"""What a newcomer sees first, beside the guided game."""

from refaid.reports.spans import Span, Spans, wrap
from refaid.tui.cards.dice_boxes import BOX_ROWS, DieBox, full_boxes
from refaid.tui.panes.text import prose
from refaid.tui.starting.sheet_pane import Sheet

_NAME = (("R", "blue"), ("E", "blue"), ("F", "blue"), ("A", "red"), ("I", "red"), ("D", "red"))
_INVITATION = "New here? Press Enter, and a small battle will teach you the aid in two minutes."
_PROMISES = (
    "It keeps the rosters and the turn, and says which rolls are owed.",
    "It throws the dice, or the players do.",
    "Every line is saved, and can be undone.",
)


def welcome_sheet(cells: int, roomy: bool) -> Sheet:
    dice = full_boxes([DieBox(letter, tone) for letter, tone in _NAME], cells, BOX_ROWS)
    rows: list[Spans] = [[], *dice, []] if roomy else dice
    rows += [*prose(_INVITATION, cells, "strong"), []]
    for promise in _PROMISES:
        rows += wrap([Span("● ", "accent"), Span(promise)], cells, indent=2)
    return Sheet(rows, [Span("Guided game", "strong")], subject="welcome")
