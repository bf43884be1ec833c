"""The row of buttons above the command line."""

from collections.abc import Sequence

from refaid.engine.position import Position
from refaid.engine.state import Group, Unit, side_holding
from refaid.reports.pointing import Point
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, apart, button, width
from refaid.tui.offers import Offer, next_offer, offers
from refaid.tui.requests import Open, Press
from refaid.words import clean, shorten

LONGEST_NAME = 18
LONGEST_LABEL = 24
MOST_NEEDED = 4  # the first buttons, which matter more than the words on Next step


def name_of(selected: Point, view: Position) -> str:
    subject = selected.holder(view)
    if isinstance(subject, Unit | Group):
        return clean(subject.name)
    return clean(selected.place or view.label(selected.side or ""))


def action_bar(
    view: Position, selected: Point | None, cells: int, first: Offer | None = None, is_over: bool = False
) -> Spans:
    """`first` is put before the rest. Next step shrinks for want of room. A game that `is_over` has no step's work."""
    lead = [Span(" ")]
    if selected:
        tone = side_tone(view, side_holding(selected.holder(view)))
        name = shorten(name_of(selected, view), LONGEST_NAME)
        lead += [Span(name, f"{tone} strong"), Span(" × ", "dim", Press.DESELECT)]
    usual = [] if is_over and selected is None else offers(view, selected)
    offered = [*([first] if first else []), *usual, Offer("More…", Open.MORE, is_kept=True)]
    going_on = [] if is_over else _buttons([next_offer(view)])
    room = cells - width(lead) - width(going_on)
    shown = _those_that_fit(offered, room - 1)
    if selected and going_on and any(offer not in shown for offer in offered[:MOST_NEEDED]):
        going_on = [button("Next ►", next_offer(view).click), Span(" ")]
        shown = _those_that_fit(offered, cells - width(lead) - width(going_on) - 1)
    return apart([*lead, *_buttons(shown)[:-1]], going_on, cells)


def _buttons(offered: Sequence[Offer]) -> Spans:
    spans = []
    for offer in offered:
        spans += [button(shorten(clean(offer.label), LONGEST_LABEL), offer.click), Span(" ")]
    return spans


def _those_that_fit(offered: Sequence[Offer], room: int) -> list[Offer]:
    shown = list(offered)
    for offer in reversed(offered):
        if width(_buttons(shown)) - 1 <= room:
            break
        if not offer.is_kept:
            shown.remove(offer)
    return shown
