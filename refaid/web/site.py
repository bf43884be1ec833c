"""The game that is being shared, as the server's thread follows it, and who has a page of it open."""

import hmac
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from refaid.engine.position import PUBLIC
from refaid.game.reading import FollowedGame
from refaid.phones.inbox import Inbox
from refaid.web.addresses import AddressBook
from refaid.web.replies import Replies

SECONDS_BETWEEN_READS = 0.1


class Visitor(NamedTuple):
    viewer: str
    host: str

    @property
    def is_this_computer(self) -> bool:
        return self.host.startswith("127.")


class Site:
    def __init__(self, path: Path, inbox: Inbox) -> None:
        self.game = FollowedGame(path)
        self.inbox = inbox
        self.addresses = AddressBook(self.game.header.id)
        self.replies = Replies(self.game, inbox)
        self.open_pages: Counter[Visitor] = Counter()
        self.is_closing = False
        # Both are called from the server's thread.
        self.on_visitors_changed: Callable[[], object] = lambda: None
        self.on_other_game: Callable[[], object] = lambda: None
        self._read_at = 0.0

    def catch_up(self, at_once: bool = False) -> None:
        if not at_once and time.monotonic() - self._read_at < SECONDS_BETWEEN_READS:
            return
        self._read_at = time.monotonic()
        self.addresses.read_again()
        if self.game.refresh():
            self.replies.forget_position()
        if self.game.header.id != self.addresses.game_id:
            # Another game has taken this one's file, and its secrets are not for the old players.
            self.addresses = AddressBook(self.game.header.id)
            self.inbox.switch(is_open=False)
            self.on_other_game()

    def viewer_at(self, token: str) -> str | None:
        given = token.encode(errors="replace")
        for viewer in (PUBLIC, *self.game.rulebook.sides):
            if hmac.compare_digest(given, self.addresses.token(viewer).encode()):
                return viewer
        return None

    def pages_open_for(self, viewer: str) -> int:
        return sum(count for visitor, count in self.open_pages.items() if visitor.viewer == viewer)

    @contextmanager
    def visit(self, visitor: Visitor) -> Iterator[None]:
        # The count is replaced and never changed, since the dashboard's thread reads it.
        self.open_pages = self.open_pages + Counter([visitor])
        self.on_visitors_changed()
        try:
            yield
        finally:
            self.open_pages = self.open_pages - Counter([visitor])
            self.on_visitors_changed()
