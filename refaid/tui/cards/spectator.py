"""The card when nothing is in hand, which is all that players ever see of it."""

from collections.abc import Sequence

from refaid.engine.entries import Entry
from refaid.engine.position import REFEREE, Position
from refaid.reports.ending import ending_of
from refaid.reports.latest_ruling import followers_of, latest_ruling
from refaid.reports.spans import Span, wrap
from refaid.tui.card import Card
from refaid.tui.cards.buttons import owed_on_edge
from refaid.tui.cards.ending import ending_card
from refaid.tui.cards.ruling import ruling_card
from refaid.tui.matter import owed_in_order
from refaid.tui.requests import OpenPage
from refaid.words import clean, quote, shorten

HOW_TO_BEGIN = "Click a unit to act on it, or press Down. Each ruling will show here, with its dice."
HOW_TO_ADD = (
    "Nobody is on the table yet. Type forces for the roster editor, paste a roster or an army list here, "
    "or type a line such as add {side} {kind} x4."
)


def players_card(view: Position, entries: Sequence[Entry], cells: int, rows: int) -> Card:
    if ending := ending_of(view, entries):
        return ending_card(ending, view, cells)
    return resting_card(view, entries, cells, rows)


def resting_card(view: Position, entries: Sequence[Entry], cells: int, rows: int) -> Card:
    """The latest ruling, or until there is one the briefing."""
    if entry := latest_ruling(entries, view):
        card = ruling_card(entry, view, cells, rows, followers=followers_of(entry, entries))
    else:
        card = _before_any_ruling(view, cells, rows)
    return card._replace(foot=owed_on_edge("Owed", owed_in_order(view), view, cells))


def _before_any_ruling(view: Position, cells: int, rows: int) -> Card:
    briefing = clean(" ".join(view.rulebook.setup.briefing.split()))
    if view.viewer != REFEREE:
        return Card([Span("Rulings", "strong")], [[Span("No dice have been thrown yet.", "dim")]])
    if not view.state.units:
        advice = HOW_TO_ADD.format(side=quote(view.sides[0]), kind=next(iter(view.rulebook.types), "infantry"))
        return Card([Span("To begin", "strong")], wrap([Span(clean(advice))], cells))
    if not briefing:
        return Card([Span("No ruling yet", "strong")], wrap([Span(HOW_TO_BEGIN)], cells))
    lines = wrap([Span(briefing[: cells * (rows + 1)])], cells)
    if len(lines) > rows:
        last = "".join(span.text for span in lines[rows - 1])
        lines = [*lines[: rows - 1], [Span(shorten(f"{last.rstrip()} …", cells))]]
    return Card([Span("Briefing", "strong")], lines, [Span("Read it all", "choice", OpenPage("Briefing"))])
