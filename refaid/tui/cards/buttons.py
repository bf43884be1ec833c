"""Rows of buttons, and what is owed as a card's edge lists it."""

from collections.abc import Sequence

from refaid.engine.position import REFEREE, Position
from refaid.engine.state import Owed
from refaid.reports.spans import Span, Spans, flow, width
from refaid.tui.requests import OpenPage, TakeUp
from refaid.words import clean, shorten

LONGEST_OWED = 40


def button_rows(buttons: Sequence[Span], cells: int) -> list[Spans]:
    return flow([[each] for each in buttons], cells, gap=" ")


def side_by_side(buttons: Sequence[Span]) -> Spans:
    spans = []
    for each in buttons:
        spans += [Span(" "), each]
    return spans[1:]


def owed_on_edge(lead: str, due: Sequence[Owed], view: Position, cells: int) -> Spans:
    """As many as fit, each of which can be taken up, and a way to the rest."""
    if not due:
        return []
    is_referee = view.viewer == REFEREE
    spans = [Span(f"{lead}: ", "accent")]
    for place, owed in enumerate(due):
        rest = len(due) - place - 1
        room = cells - width(spans) - (len(" · 99 more") if rest else 0)
        title = shorten(clean(owed.title).rstrip("."), LONGEST_OWED if place else max(8, room))
        if place and len(title) + 3 > room:
            more = Span(f"{rest + 1} more", "choice", OpenPage("Owed")) if is_referee else Span(f"{rest + 1} more")
            return [*spans, Span(" · ", "dim"), more]
        if place:
            spans.append(Span(" · ", "dim"))
        spans.append(Span(title, "choice", TakeUp(owed.id)) if is_referee else Span(title))
    return spans
