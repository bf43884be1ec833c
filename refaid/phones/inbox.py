"""Requests wait here, outside the journal. The server's thread puts them in, and the dashboard's takes them out."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from threading import RLock

from refaid import limits
from refaid.engine.entries import Sent
from refaid.phones.wishes import Wish
from refaid.refusal import Refusal

MOST_REMEMBERED = 2_000
SETTLED_SHOWN = 4


class Fate(Enum):
    """Each value is all that the sender is told, whatever the cause."""

    WAITING = "Waiting for the referee"
    PLAYED = "Played"
    BEGUN = "Accepted, with dice to follow"
    PART_PLAYED = "Played in part: another die is wanted before the rest"
    DECLINED = "Declined by the referee"
    WITHDRAWN = "You took it back"
    OVERTAKEN = "Not played: it could no longer be done"
    TAKEN_BACK = "Taken back by the referee"


@dataclass(eq=False)
class Request:
    sent: Sent
    wish: Wish
    words: str  # as the sender read them
    first_tap: str  # what it is about
    fate: Fate = Fate.WAITING
    entry: int | None = None  # the number of the one that it became
    breaks_a_rule: bool = False


class Inbox:
    def __init__(self, on_change: Callable[[], object] = lambda: None) -> None:
        self._on_change = on_change
        self._lock = RLock()
        self._requests: dict[Sent, Request] = {}
        self.is_open = False
        self.trusted: frozenset[str] = frozenset()
        self.version = 0  # rises with every change, for whoever draws it

    def switch(self, is_open: bool) -> None:
        with self._lock:
            self.is_open = is_open
            if not is_open:
                self.trusted = frozenset()
                self.decline_all()
            self.version += 1

    def trust(self, side: str, is_trusted: bool) -> None:
        with self._lock:
            self.trusted = self.trusted | {side} if is_trusted else self.trusted - {side}
            self.version += 1

    def require_open(self) -> None:
        if not self.is_open:
            raise Refusal("The referee is not taking requests from phones.")

    def find(self, sent: Sent) -> Request | None:
        with self._lock:
            return self._requests.get(sent)

    def put(self, request: Request) -> None:
        """One that is here already counts once."""
        with self._lock:
            if self.find(request.sent):
                return
            self.require_open()
            if len(self.waiting(request.sent.side)) >= limits.REQUESTS_WAITING:
                raise Refusal(f"{limits.REQUESTS_WAITING} of your requests are waiting. Let the referee catch up.")
            self._requests[request.sent] = request
            if len(self._requests) > MOST_REMEMBERED:
                del self._requests[next(sent for sent, each in self._requests.items() if each.fate != Fate.WAITING)]
            self.version += 1
        self._on_change()

    def waiting(self, side: str | None = None) -> list[Request]:
        """The oldest first."""
        with self._lock:
            waiting = [request for request in self._requests.values() if request.fate is Fate.WAITING]
        return [request for request in waiting if side in (None, request.sent.side)]

    def recent(self, side: str) -> list[Request]:
        """The side's that wait, the last that was settled, and any of the last few that failed. The newest is first."""
        with self._lock:
            own = [request for request in reversed(self._requests.values()) if request.sent.side == side]
        settled = [request for request in own if request.fate is not Fate.WAITING][:SETTLED_SHOWN]
        shown = [*settled[:1], *(request for request in settled if request.fate in (Fate.DECLINED, Fate.OVERTAKEN))]
        return [request for request in own if request.fate is Fate.WAITING or request in shown]

    def withdraw(self, sent: Sent) -> None:
        """If the referee has been quicker, the receipt says so."""
        with self._lock:
            request = self.find(sent)
            if request is None or request.fate is not Fate.WAITING:
                return
            self.settle(request, Fate.WITHDRAWN)
        self._on_change()

    def settle(self, request: Request, fate: Fate, entry: int | None = None) -> None:
        with self._lock:
            request.fate, request.entry = fate, entry
            # It goes to the end, so that its sender sees what became of it however long it waited.
            self._requests[request.sent] = self._requests.pop(request.sent, request)
            self.version += 1

    def decline_all(self, side: str | None = None) -> None:
        for request in self.waiting(side):
            self.settle(request, Fate.DECLINED)
