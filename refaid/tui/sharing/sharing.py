"""Starts, changes and stops the sharing of the dashboard's game, by the share line or from its dialog."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from refaid.commands.tokens import unquoted
from refaid.engine.kinds import Flag, SideName, choose
from refaid.engine.position import PUBLIC
from refaid.phones.inbox import Inbox
from refaid.refusal import Refusal
from refaid.tui.dialogs.pick import PickDialog
from refaid.tui.notices import told
from refaid.tui.requests import PhoneNews, ScreenCommand
from refaid.tui.sharing.desk import Desk
from refaid.tui.sharing.dialog import ShareDialog
from refaid.web.server import Share, page_named
from refaid.web.site import Visitor

if TYPE_CHECKING:
    from refaid.tui.dashboard import Dashboard

# A stray Enter must not open the game to the network, so that is not the first.
_WHERE = (
    ("This computer only, as for a projector", ScreenCommand("share", "here")),
    ("Phones, and anything else on this network", ScreenCommand("share", "lan")),
)


class Sharing:
    def __init__(self, screen: Dashboard, path: Path) -> None:
        self._screen, self._path = screen, path
        self.game = screen.game
        self.inbox = Inbox(self._post_news)
        self.desk = Desk(screen, self.inbox)
        self.server: Share | None = None
        self._announced: set[Visitor] = set()

    def _post_news(self) -> None:
        """The server's thread may do this, and nothing else, to the screen."""
        self._screen.post_message(PhoneNews())

    def carry_out(self, words: str) -> None:
        """Takes what was typed after share."""
        word, _, rest = words.partition(" ")
        word = choose(word, ("here", "lan", "off", "act", "trust", "new"), "share") if word else ""
        if word == "off":
            self.stop()
            self._screen.say("The game is not being shared.")
        elif word in ("here", "lan"):
            self.start(lan=word == "lan")
            self._open_dialog()
        elif word:
            self._change(word, rest.strip())
        elif self.server:
            self._open_dialog()
        else:
            question = PickDialog("This computer or phones?", _WHERE, "Where are the players to see the game?")
            self._screen.app.push_screen(question, self._screen.carry_out)

    def _change(self, word: str, rest: str) -> None:
        view = self.game.view()
        if self.server is None:
            raise Refusal("The game is not being shared yet. Press F6, or type share lan.")
        if word == "act":
            self.inbox.switch(Flag().read(rest or "on", view, "share act"))
            self._screen.say("Phones can now send requests." if self.inbox.is_open else "Phones can now only watch.")
        elif not rest:
            raise Refusal(f"Say which side, as in share {word} {view.sides[0]}.")
        elif word == "new":
            viewer = page_named(rest, view)
            self.server.change_address(viewer)
            self._open_dialog(viewer)
        else:
            self._trust(rest)

    def _trust(self, words: str) -> None:
        view = self.game.view()
        name, _, switch = words.rpartition(" ")
        if not name or switch.lower() not in ("on", "off"):
            name, switch = words, "on"
        side = SideName().read(unquoted(name), view, "side")
        if not self.inbox.is_open:
            raise Refusal("Phones can only watch at present. Type share act first.")
        self.inbox.trust(side, switch.lower() == "on")
        if side in self.inbox.trusted:
            self._screen.say(f"The {view.label(side)} side's own losses, dice and answers now count at once.")
        else:
            self._screen.say(f"Every request from the {view.label(side)} side now waits for you.")

    def start(self, lan: bool) -> None:
        if self.server and self.server.lan == lan:
            return
        if self.server:
            self.server.stop()
            self.server = None
        server = Share(self._path, lan=lan, inbox=self.inbox)
        server.site.on_visitors_changed = self._post_news
        self.server = server.start()

    def follow_game_file(self) -> None:
        """The pages follow a file, and the game may have moved to another. Their addresses stay the same."""
        if self.game.path is None or self.game.path == self._path:
            return
        self._path = self.game.path
        if self.server:
            lan = self.server.lan
            self.server.stop()
            self.server = None
            # If it cannot start again, F6 says why.
            with suppress(Refusal):
                self.start(lan)

    def stop(self) -> None:
        self.inbox.switch(is_open=False)
        if self.server:
            self.server.stop()
        self.server = None
        self._announced.clear()

    def _open_dialog(self, viewer: str = PUBLIC) -> None:
        if self.server:
            self.server.look_for_networks()
            self._screen.app.push_screen(ShareDialog(self.server, self.game.view(), viewer), self._dialog_closed)

    def _dialog_closed(self, command: ScreenCommand | None) -> None:
        self._screen.carry_out(command)
        self._screen.redraw()

    def take_news(self) -> None:
        """A request has come or been taken back, or a page has been opened or closed."""
        if self.desk.play_trusted() | self._announce_phones():
            self._screen.redraw()
        else:
            self._screen.draw_requests()
        if isinstance(dialog := self._screen.app.screen, ShareDialog):
            dialog.redraw()

    def _announce_phones(self) -> bool:
        """Each once, however often it drops and comes back. It never takes the place of a refusal."""
        refereeing = self._screen.refereeing
        visitors = list(self.server.site.open_pages) if self.server else []
        new = [each for each in visitors if not each.is_this_computer and each not in self._announced]
        if not new or refereeing.is_public or refereeing.anyway or self._screen.line.is_refused:
            return False
        self._announced.update(new)
        viewer = new[-1].viewer
        page = "the public page" if viewer == PUBLIC else f"the {self.game.view().label(viewer)} side's page"
        refereeing.notice = told(f"A phone has connected to {page}.")
        return True
