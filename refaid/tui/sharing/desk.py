"""The requests from phones, as the referee meets them: a row above the action bar, and what he decides."""

from __future__ import annotations

from time import monotonic
from typing import TYPE_CHECKING

from refaid.engine.entries import DRAW
from refaid.phones.accepting import accept, is_trusted
from refaid.phones.inbox import Fate, Inbox, Request
from refaid.refusal import Breach, Refusal
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, apart, button, exactly, width, wrap
from refaid.tui.dialogs.pages import Pages
from refaid.tui.hand import with_faces
from refaid.tui.matter import Throwing
from refaid.tui.notices import refused
from refaid.tui.offers import Offer
from refaid.tui.requests import Decide, ScreenCommand
from refaid.tui.sharing.dialog import ShareDialog
from refaid.words import clean, listing

if TYPE_CHECKING:
    from refaid.tui.dashboard import Dashboard

MOST_ROWS = 4
SECONDS_TO_READ = 0.3


class Desk:
    def __init__(self, screen: Dashboard, inbox: Inbox) -> None:
        self._screen, self._inbox = screen, inbox
        self._game, self._refereeing = screen.game, screen.refereeing
        self.shown: Request | None = None  # a key decides this one, and never one that the referee has yet to see
        self._unread_until = 0.0

    @property
    def has_just_changed(self) -> bool:
        """One request has this instant taken another's place, so a key that comes now was meant for the other."""
        return monotonic() < self._unread_until

    def rows(self, cells: int) -> list[Spans]:
        """A row is kept while phones can act, so that a request does not move what is under the pointer."""
        waiting = self._inbox.waiting()
        first = waiting[0] if waiting and not self._refereeing.is_public else None
        if self.shown and first and first is not self.shown:
            self._unread_until = monotonic() + SECONDS_TO_READ
        self.shown = first
        if not self._inbox.is_open:
            return []
        if self.shown is None:
            return [self._resting_row(cells)]

        view, sent = self._game.view(), self.shown.sent
        words = [
            Span(f" {clean(view.label(sent.side))} asks ", f"{side_tone(view, sent.side)} strong fresh"),
            Span(f" {clean(self.shown.wish.words(view))}", "strong"),
        ]
        buttons = [
            Span(f"{len(waiting) - 1} more " if len(waiting) > 1 else "", "accent"),
            button("Accept ^A", Decide(sent, accepts=True)),
            Span(" "),
            button("Decline ^D", Decide(sent, accepts=False)),
            Span(" "),
        ]
        *upper, last = wrap(words, cells - width(buttons) - 1, indent=2)
        if len(upper) >= MOST_ROWS:
            upper, last = upper[: MOST_ROWS - 1], [*upper[MOST_ROWS - 1], Span(" …")]
        return [*upper, apart(last, buttons, cells)]

    def _resting_row(self, cells: int) -> Spans:
        if self._refereeing.is_public:
            return exactly([Span(" Requests from phones are not shown in the players' view.", "dim")], cells)
        view = self._game.view()
        words = " No request from a phone is waiting."
        last = self._game.history.entries[-1]
        if last.sent and (request := self._inbox.find(last.sent)):
            # On a small screen the log may be out of sight, and a trusted side's loss must not pass unseen.
            words = f" Played for {view.label(last.sent.side)}. {request.wish.words(view)}"
        elif trusted := [view.label(side) for side in view.sides if side in self._inbox.trusted]:
            words += f" You trust {listing(trusted)}."
        return apart([Span(clean(words), "dim", ScreenCommand("share"))], self._ask_for_dice(), cells)

    def _ask_for_dice(self) -> Spans:
        """An action that is being clicked together is not in the game yet, so no phone knows of its dice."""
        matter = self._screen.matter
        if not isinstance(matter, Throwing) or matter.filling is None or matter.wanted.side is None:
            return []
        if matter.wanted.dice == DRAW and not matter.wanted.symbol_die:
            return []
        line = with_faces(matter.line, matter.faces)._replace(by_players=True)
        return [button("Ask the phones for these dice", line), Span(" ")]

    def decide_shown(self, accepts: bool) -> None:
        self._refereeing.refuse_in_public()
        if self.shown is None:
            raise Refusal("No request from a phone is waiting.")
        self.decide(Decide(self.shown.sent, accepts))

    def decide(self, decision: Decide) -> None:
        request = self._inbox.find(decision.sent)
        if request is None or request.fate is not Fate.WAITING:
            return
        if not decision.accepts:
            self._inbox.settle(request, Fate.DECLINED)
        elif self._game.history.proposal:
            raise Refusal("A correction is waiting, and this would cancel it. Answer that first.")
        else:
            self._accept(request, decision.forces)

    def play_trusted(self) -> bool:
        """Whether any was played. They are held while a correction or a form rests on the position as it is."""
        is_only_reading = self._screen.is_active or isinstance(self._screen.app.screen, Pages | ShareDialog)
        if not self._inbox.trusted or self._game.history.proposal or not is_only_reading:
            return False
        trusted = [request for request in self._inbox.waiting() if is_trusted(request, self._inbox, self._game)]
        for request in trusted:
            self._accept(request, forces=False)
        return bool(trusted)

    def _accept(self, request: Request, forces: bool) -> None:
        refereeing, view = self._refereeing, self._game.view()
        whose = f"The {view.label(request.sent.side)} side's request"
        try:
            accept(request, self._inbox, self._game, self._screen.submit_for_phone, forces)
        except Refusal as refusal:
            if refereeing.is_public:
                return
            if isinstance(refusal, Breach):
                refereeing.notice = refused(f"{whose} breaks a rule. {refusal.cause} Click Allow it, or decline it.")
                refereeing.anyway = Offer("Allow it", Decide(request.sent, accepts=True, forces=True), is_kept=True)
            else:
                refereeing.notice = refused(f"{whose} was not played: {request.wish.words(view)}. {refusal}")
