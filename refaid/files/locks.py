"""The lock that keeps a game's file to one refaid at a time."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from refaid.files import disk
from refaid.refusal import Refusal
from refaid.words import clean

MOST_CARD_BYTES = 500


class GameLock:
    """The system drops it if its holder dies."""

    def __init__(self, path: Path) -> None:
        from filelock import FileLock

        self._path = path
        real = path.resolve()
        # The holder's name is in a file of its own, since on Windows a locked file cannot be read.
        self._card = real.with_name(f".{real.name}.writer")
        self._lock_file = real.with_name(f".{real.name}.lock")
        self._lock = FileLock(self._lock_file, timeout=0, thread_local=False)

    def take(self) -> None:
        with disk.trying("write to", self._path.parent, "Copy the game to a folder that you can write to."):
            if not self._acquire():
                raise Refusal(
                    f"{self._path} is being played by {self._holder()}. "
                    "Close that first; show, log and watch work meanwhile."
                )
        with suppress(OSError):
            holder = f"refaid {' '.join(sys.argv[1:2])} (process {os.getpid()})"
            disk.write_afresh(self._card, holder.encode(errors="replace"))

    @property
    def is_taken(self) -> bool:
        return self._lock.is_locked

    def release(self) -> None:
        if not self.is_taken:
            return
        with suppress(OSError):
            self._card.unlink(missing_ok=True)
        self._lock.release()

    def held_by(self) -> str | None:
        """Who has the game open, if anyone. The lock is tried only if there is a card, which a dead holder leaves."""
        with suppress(OSError):
            if self._card.exists():
                if not self._acquire():
                    return self._holder()
                self.release()
        return None

    def _acquire(self) -> bool:
        from filelock import Timeout

        # Taking the lock empties its file, which must not be a link to one of the referee's own.
        if self._lock_file.is_symlink():
            self._lock_file.unlink()
        try:
            self._lock.acquire()
        except Timeout:
            return False
        return True

    def _holder(self) -> str:
        with suppress(OSError, Refusal):
            if not self._card.is_symlink():
                card = disk.read_bytes(self._card, MOST_CARD_BYTES).decode(errors="replace")
                return " ".join(clean(card).split())
        return "another refaid"
