"""Phones that have joined the dashboard's game, and all tap at the same moment."""

import json
import re
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from itertools import count

from terminal import Terminal, showing

SHARED_ADDRESS = r"http://127\.0\.0\.1:([0-9]+)(/[\w-]{24})"
ESCAPE, RIGHT = "\x1b", "\x1b[C"
UNITS = {"german": "Decoy", "soviet": "Scout"}


class Phone:
    def __init__(self, side: str, port: int, path: str, stack: ExitStack) -> None:
        self._unit, self._path = UNITS[side], path
        self._taps = [f"unit:{side}/{self._unit}", "do:kill"]
        stack.enter_context(closing(HTTPConnection("127.0.0.1", port))).request("GET", f"{path}/events")
        self._connection = stack.enter_context(closing(HTTPConnection("127.0.0.1", port)))

    def tap(self) -> None:
        self._post("sheet", {"taps": self._taps[:1]})

    def send(self, id: int) -> None:
        self._post("requests", {"id": str(id), "taps": self._taps, "words": f"Destroy: {self._unit}"})

    def _post(self, page: str, body: dict[str, object]) -> None:
        self._connection.request("POST", f"{self._path}/{page}", json.dumps(body), {"Content-Type": "application/json"})

    def check_reply(self) -> None:
        """A refusal is cheap, and would flatter the figures."""
        reply = json.load(self._connection.getresponse())
        if "refused" in reply:
            raise RuntimeError(reply["refused"])


class Phones:
    """Half are on each side. Their replies are read off the clock."""

    def __init__(self, terminal: Terminal, how_many: int, stack: ExitStack) -> None:
        self._phones: list[Phone] = []
        self._ids = count()
        terminal.send("share here\r")
        terminal.time_until(showing(SHARED_ADDRESS))
        for side in UNITS:
            terminal.type(RIGHT)
            port, path = re.findall(SHARED_ADDRESS, "\n".join(terminal.rows))[0]
            self._phones += [Phone(side, int(port), path, stack) for _ in range(how_many // len(UNITS))]
        terminal.type(ESCAPE)
        terminal.type("share act\r")

    def tap_at_once(self) -> None:
        """Half of them tap a unit, and half send a request, which the dashboard must then show."""
        for phone in self._phones[::2]:
            phone.tap()
        for phone in self._phones[1::2]:
            phone.send(next(self._ids))

    def check_replies(self) -> None:
        for phone in self._phones:
            phone.check_reply()
