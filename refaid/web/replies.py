"""Everything that a phone or projector is sent about a game, apart from how it gets there."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from refaid.engine.entries import Sent
from refaid.engine.position import PUBLIC
from refaid.game.reading import GameReader
from refaid.phones.inbox import Fate, Inbox, Request
from refaid.phones.seat import Seat
from refaid.phones.sheets import NotOffered
from refaid.phones.taps import sheet_after, wanted_from
from refaid.reports.tap_words import tap_word
from refaid.reports.web_pages.html import render_template
from refaid.reports.web_pages.log import LogWriter
from refaid.reports.web_pages.screen import screen_html, whole_log_html


class Receipt(NamedTuple):
    id: str
    words: str
    fate: Fate


class Replies:
    """However many phones ask, each viewer's screen is drawn once for each position."""

    def __init__(self, game: GameReader, inbox: Inbox) -> None:
        self._game, self._inbox = game, inbox
        self._log_writers: dict[str, LogWriter] = defaultdict(LogWriter)
        self._seats: dict[str, Seat] = {}
        self._serials: dict[str, dict[Hashable, int]] = defaultdict(dict)
        self._boards: dict[str, str] = {}
        self._screens: dict[str, tuple[int, str]] = {}  # with the inbox's version

    def forget_position(self) -> None:
        self._seats.clear()
        self._boards.clear()
        self._screens.clear()

    def screen(self, viewer: str) -> str:
        version = self._inbox.version
        if viewer not in self._screens or self._screens[viewer][0] != version:
            dock = "" if viewer == PUBLIC else self._dock(self._seat(viewer))
            self._screens[viewer] = version, self._board(viewer) + dock
        return self._screens[viewer][1]

    def whole_log(self, viewer: str) -> str:
        return whole_log_html(self._seat(viewer).view, self._game.history.entries, self._log_writers[viewer])

    def sheet(self, side: str, taps: Sequence[str]) -> dict[str, str | None]:
        """`words` are what would be sent, once it is ready to be."""
        self._inbox.require_open()
        seat = self._seat(side)
        sheet = sheet_after(taps, seat)
        words = sheet.wish.words(seat.view) if sheet.wish else None
        return {"sheet": render_template("sheet.html", sheet=sheet), "words": words}

    def take(self, sent: Sent, taps: Sequence[str], words: str) -> None:
        """The journal is looked at too, for a request that is sent again after refaid has been restarted."""
        if self._inbox.find(sent) or any(entry.sent == sent for entry in self._game.history.entries):
            return
        self._inbox.require_open()
        seat = self._seat(sent.side)
        wish = sheet_after(taps, seat).wish
        # The same taps may have come to mean something else since the player read them.
        if wish is None or wish.words(seat.view) != words:
            raise NotOffered
        self._inbox.put(Request(sent, wish, words, taps[0]))

    def _seat(self, viewer: str) -> Seat:
        if viewer not in self._seats:
            self._seats[viewer] = Seat(self._game, viewer, self._serials[viewer])
        return self._seats[viewer]

    def _board(self, viewer: str) -> str:
        if viewer not in self._boards:
            view = self._seat(viewer).view
            self._boards[viewer] = screen_html(view, self._game.history.entries, self._log_writers[viewer])
        return self._boards[viewer]

    def _dock(self, seat: Seat) -> str:
        is_open = self._inbox.is_open
        answered = {request.first_tap for request in self._inbox.waiting(seat.side)}
        return render_template(
            "dock.html",
            is_open=is_open,
            is_trusted=seat.side in self._inbox.trusted,
            wanted=[button for button in wanted_from(seat) if button.tap not in answered] if is_open else [],
            side_tap=tap_word(seat.side, seat.view) if is_open and seat.has_actions else "",
            receipts=[Receipt(each.sent.id, each.words, self._fate_of(each)) for each in self._inbox.recent(seat.side)],
        )

    def _fate_of(self, request: Request) -> Fate:
        history = self._game.history
        if request.entry is None:
            return request.fate
        if request.entry >= history.next_number:
            # It has been played, but this copy of the game has yet to read of it.
            return Fate.WAITING
        place = history.place_of(request.entry)
        return Fate.TAKEN_BACK if place is None or history.entries[place].struck else request.fate
