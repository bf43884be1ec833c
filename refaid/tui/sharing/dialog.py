"""Each page's address and QR code, with the referee's choices about sharing."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import zip_longest

from refaid.engine.position import PUBLIC, Position
from refaid.files.browser import open_in_browser
from refaid.refusal import Refusal
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, button, width, wrap
from refaid.tui.dialogs.contents import Drawing
from refaid.tui.dialogs.dialog import Dialog
from refaid.tui.dialogs.rows import Close, TurnTo, button_row, tab_rows
from refaid.tui.panes.text import paragraphs
from refaid.tui.requests import ScreenCommand
from refaid.web.addresses import qr_lines
from refaid.web.network import LOOPBACK, NO_NETWORK
from refaid.web.server import Share
from refaid.words import clean, counted, shorten

GAP = 2
NARROWEST_BESIDE_CODE = 30
LONGEST_SIDE_NAME = 18


class _Press(Enum):
    ADDRESS = auto()
    BROWSER = auto()
    NEW_ADDRESS = auto()
    ACTING = auto()
    TRUST = auto()
    LOOK_AGAIN = auto()


@dataclass(frozen=True)
class _UseHost:
    address: str


class ShareDialog(Dialog[ScreenCommand]):
    WIDEST = 84

    def __init__(self, share: Share, view: Position, viewer: str) -> None:
        super().__init__("Sharing with phones" if share.lan else "Sharing on this computer")
        self._share, self._inbox, self._view = share, share.site.inbox, view
        self._viewers = [PUBLIC, *view.sides]
        self._viewer = viewer
        self._news, share.warning = share.warning, ""

    def _name_of(self, viewer: str) -> str:
        return "Public" if viewer == PUBLIC else shorten(clean(self._view.label(viewer)), LONGEST_SIDE_NAME)

    def draw(self, cells: int) -> Drawing:
        address = self._share.address(self._viewer)
        tabs = tab_rows(list(map(self._name_of, self._viewers)), self._viewers.index(self._viewer), cells)
        head = [*tabs, *wrap([Span(address, "choice", _Press.ADDRESS)], cells)]
        # No phone could use the code of an address that is only this computer's.
        code = [[Span(row, "code")] for row in qr_lines(address)] if self._share.hosts else []
        beside = cells - width(code[0]) - GAP if code else 0
        if beside >= NARROWEST_BESIDE_CODE:
            pairs = zip_longest(code, self._choices(beside))
            body = [[*(left or [Span(" " * width(code[0]))]), Span(" " * GAP), *(right or [])] for left, right in pairs]
        else:
            body = [*code, *self._choices(cells)]
        return Drawing(head, body, [self._last_row(cells)])

    def _choices(self, cells: int) -> list[Spans]:
        rows = [*self._about_page(cells), [button("Open in the browser", _Press.BROWSER)]]
        rows += [[button("Change this address", _Press.NEW_ADDRESS)], *paragraphs(self._news, cells, "accent"), []]
        if not self._inbox.is_open:
            rows += [[Span("Phones can only watch.")], [button("Let phones send requests", _Press.ACTING)]]
        else:
            rows += [[Span("Phones can send you requests.")], [button("Stop requests", _Press.ACTING)]]
            rows += self._trust_rows(cells)
        return rows + self._network_rows(cells)

    def _about_page(self, cells: int) -> list[Spans]:
        if self._viewer == PUBLIC:
            rows = paragraphs("For everyone, and for a projector.", cells, "strong")
        else:
            tone = f"{side_tone(self._view, self._viewer)} strong"
            rows = paragraphs(f"For the {self._name_of(self._viewer)} side only.", cells, tone)
        visitors = [each for each in self._share.site.open_pages if each.viewer == self._viewer]
        phones = sum(not visitor.is_this_computer for visitor in visitors)
        if phones:
            return [*rows, [Span(f"✓ {counted(phones, 'phone has', 'phones have')} connected.", "accent")]]
        if visitors:
            return [*rows, [Span("It is open on this computer.", "dim")]]
        return [*rows, [Span("No phone has connected yet." if self._share.lan else "It is not open yet.", "dim")]]

    def _trust_rows(self, cells: int) -> list[Spans]:
        if self._viewer == PUBLIC:
            return paragraphs("Each side sends them from its own page. Press → for its code.", cells, "dim")
        name = self._name_of(self._viewer)
        if self._viewer in self._inbox.trusted:
            words, label = "Its losses, dice and answers count at once.", f"Stop trusting {name}"
        else:
            words, label = "Each of its requests waits for you.", f"Trust {name}"
        return [*paragraphs(words, cells), [button(label, _Press.TRUST)]]

    def _network_rows(self, cells: int) -> list[Spans]:
        share = self._share
        if share.lan and not share.hosts:
            return [[], *paragraphs(NO_NETWORK, cells, "alert"), [button("Look again", _Press.LOOK_AGAIN)]]
        others = [host for host in share.hosts if host.address != share.host]
        rows = [
            [button(shorten(f"{host.address} {host.adapter}", cells - 2), _UseHost(host.address))] for host in others
        ]
        return [[], *paragraphs("If phones cannot connect, try:", cells, "dim"), *rows] if rows else []

    def _last_row(self, cells: int) -> Spans:
        if self._share.lan:
            elsewhere = button("This computer only", ScreenCommand("share", "here"))
        else:
            elsewhere = button("Share with phones", ScreenCommand("share", "lan"))
        buttons = [elsewhere, button("Stop sharing", ScreenCommand("share", "off")), button("Close", Close())]
        return button_row("←→ pages   ↑↓ move", buttons, cells)

    def under_cursor(self, span: Span) -> Span:
        return span if span.tone == "lit" else super().under_cursor(span)

    def begin(self) -> None:
        self.point_at(TurnTo(self._viewers.index(self._viewer)))

    def take_key(self, key: str) -> bool:
        if key in ("left", "right") and not isinstance(self.at_cursor, ScreenCommand | Close):
            self._turn_to(self._viewers.index(self._viewer) + (1 if key == "right" else -1))
            return True
        return super().take_key(key)

    def _turn_to(self, place: int) -> None:
        self._viewer, self._news = self._viewers[place % len(self._viewers)], ""
        self.redraw()
        self.begin()

    def pressed(self, click: object) -> None:
        if isinstance(click, ScreenCommand):
            self.finish(click)
        elif isinstance(click, TurnTo):
            self._turn_to(click.place)
        else:
            try:
                self._news = self._carry_out(click)
            except Refusal as refusal:
                self._news = str(refusal)
            self.redraw()

    def _carry_out(self, click: object) -> str:
        """Gives what there is to say of it."""
        share, inbox, viewer = self._share, self._inbox, self._viewer
        if click in (_Press.ADDRESS, _Press.BROWSER):
            if open_in_browser(share.address(viewer, LOOPBACK)):
                return "The browser is opening."
            return "There is no browser to open here. Type the address into one."
        if click is _Press.NEW_ADDRESS:
            share.change_address(viewer)
            return "Changed. The old address has stopped."
        if click is _Press.ACTING:
            inbox.switch(not inbox.is_open)
        elif click is _Press.TRUST:
            inbox.trust(viewer, viewer not in inbox.trusted)
        elif click is _Press.LOOK_AGAIN:
            share.look_for_networks()
        elif isinstance(click, _UseHost):
            share.choose_host(click.address)
        return ""
