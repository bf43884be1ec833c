"""Keeps a saved game to what can be opened in a few seconds, and in a few hundred megabytes."""

import os
from pathlib import Path

from refaid import limits
from refaid.refusal import Refusal

# Release 1.0.0 set no limit but one of bytes, and whatever it saved must still be able to open.
ANY_SIZE = "REFAID_HUGE_GAMES"


class GameSize:
    """Is shown a game's bytes before they are decoded, since a short line of brackets makes a great many objects."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._is_limited = not os.environ.get(ANY_SIZE)
        self._bytes = 0
        self._values = 0

    def check_bytes(self, count: int) -> None:
        limit = limits.GAME_BYTES if self._is_limited else limits.HUGE_GAME_BYTES
        if count > limit:
            raise self._too_large(f"{limit:,} bytes")

    def check_room_for(self, data: bytes | bytearray) -> int:
        """Gives the number of values in the data."""
        self.check_bytes(self._bytes + len(data))
        values = data.count(b",") + data.count(b"[") + data.count(b"{")
        if self._is_limited and self._values + values > limits.GAME_VALUES:
            raise self._too_large(f"{limits.GAME_VALUES:,} values, which is some 60,000 entries")
        return values

    def add(self, data: bytes | bytearray) -> None:
        self._values += self.check_room_for(data)
        self._bytes += len(data)

    def check_work(self, steps: int) -> None:
        if self._is_limited and steps > limits.GAME_STEPS:
            raise self._too_large("corrections and changes that can be gone through quickly")

    def _too_large(self, limit: str) -> Refusal:
        advice = " If it is your own game, see Limits in the manual's page on saving." if self._is_limited else ""
        return Refusal(f"{self._path} is too large a game: it has reached the limit of {limit}.{advice}")
