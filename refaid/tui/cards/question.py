"""The card for a question that is owed, and for an owed roll that takes no dice."""

from refaid.commands.actions import actions_settling, line_settling
from refaid.commands.answers import caption_of_answer
from refaid.engine.position import Position
from refaid.engine.state import Owed
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, button, width, wrap
from refaid.tui.card import Card
from refaid.tui.cards.buttons import button_rows, side_by_side
from refaid.tui.matter import Undecided
from refaid.words import clean, shorten

LONGEST_ANSWER = 30
MOST_NUMBERED = 9


def question_rows(owed: Owed, view: Position, cells: int) -> list[Spans]:
    *answers, skip = actions_settling(owed, view)
    buttons = []
    for number, answer in enumerate(answers, 1):
        label = shorten(clean(caption_of_answer(answer.label, view)), LONGEST_ANSWER)
        if number <= MOST_NUMBERED and not label.isdecimal():
            label = f"{number}: {label}"
        buttons.append(button(label, answer))
    asked = [Span(clean(owed.title), "strong")]
    if owed.side and view.label(owed.side) not in owed.title:
        asked = [Span(clean(view.label(owed.side)), f"{side_tone(view, owed.side)} strong"), Span(": "), *asked]
    buttons.append(button(skip.label, skip))
    in_one_row = side_by_side(buttons)
    if width(asked) + 1 + width(in_one_row) <= cells:
        return [[*asked, Span(" "), *in_one_row]]
    return [*wrap(asked, cells), *button_rows(buttons, cells)]


def undecided_card(undecided: Undecided, view: Position, cells: int) -> Card:
    roll, skip = actions_settling(undecided.owed, view)
    buttons = [button(skip.label, skip)]
    line = line_settling(undecided.owed, view)
    if line and line.wanted:
        rows = wrap([Span(clean(line.command.help))], cells)
        buttons.insert(0, button(f"{clean(line.label)}…", line))
    elif undecided.problem:
        rows = wrap([Span(clean(undecided.problem), "alert")], cells)
    else:
        rows = [[Span("It needs no dice.")]]
        buttons.insert(0, button("Do it", roll))
    return Card([Span(clean(undecided.owed.title), "accent")], [*rows, *button_rows(buttons, cells)], tone="accent")
