"""Uses a phone as a prying player would, and collects all that it is sent."""

import re
from collections.abc import Iterator, Sequence
from html import unescape

from refaid.engine.entries import Sent
from refaid.engine.position import PUBLIC
from refaid.game.reading import GameReader
from refaid.phones.inbox import Inbox
from refaid.refusal import Refusal
from refaid.web.replies import Replies

UNITS_TAPPED = 3
MOST_TAPS = 12  # towards one request


def everything_sent(game: GameReader, viewer: str, guesses: Sequence[str]) -> list[object]:
    """Its pages; the sheets and refusals that taps and guesses lead to; and its page again, with the receipts."""
    inbox = Inbox()
    inbox.switch(is_open=True)
    replies = Replies(game, inbox)
    screen = replies.screen(viewer)
    sent: list[object] = [screen, replies.whole_log(viewer)]
    if viewer == PUBLIC:
        return sent

    board, _, dock = screen.partition('id="dock"')
    on_board = _taps_in(board, "data-tap")
    spread_out = on_board[:: max(1, len(on_board) // UNITS_TAPPED)][:UNITS_TAPPED]
    for first in (*spread_out, *_taps_in(dock, "data-tap"), *guesses):
        sheet = _sheet(replies, viewer, [first])
        sent.append(sheet)
        for second in _taps_in(sheet.get("sheet") or "", "data-next"):
            sent += _to_the_end(replies, viewer, [first, second], guesses, id=str(len(sent)))
    return [*sent, replies.screen(viewer)]


def _to_the_end(replies: Replies, side: str, taps: list[str], guesses: Sequence[str], id: str) -> Iterator[object]:
    """Takes the first button each time, and sends what that comes to."""
    while len(taps) < MOST_TAPS:
        sheet = _sheet(replies, side, taps)
        yield sheet
        yield [_sheet(replies, side, [*taps, guess]) for guess in guesses]
        if words := sheet.get("words"):
            try:
                replies.take(Sent(side, id), taps, words)
            except Refusal as refusal:
                yield str(refusal)
            return
        buttons = _taps_in(sheet.get("sheet") or "", "data-next")
        if not buttons:
            return
        taps = [*taps, buttons[0]]


def _sheet(replies: Replies, side: str, taps: Sequence[str]) -> dict[str, str | None]:
    try:
        return replies.sheet(side, taps)
    except Refusal as refusal:
        return {"refused": str(refusal)}


def _taps_in(html: str, attribute: str) -> list[str]:
    return [unescape(word) for word in re.findall(f'{attribute}="([^"]*)"', html)]
