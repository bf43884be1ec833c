"""The lock that keeps a game's file to one refaid at a time."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from refaid.files import disk
from refaid.refusal import Refusal
from refaid.words import clean


class GameLock:
    """The system drops it if its holder dies."""

    def __init__(self, path: Path) -> None:
        from filelock import FileLock

        self._path = path
        real = path.resolve()
        # The holder's name is in a file of its own, since on Windows a locked file cannot be read.
        self._card = real.with_name(f".{real.name}.writer")
        self._lock = FileLock(real.with_name(f".{real.name}.lock"), timeout=0, thread_local=False)

    def take(self) -> None:
        with disk.trying("write to", self._path, "Copy the game to a folder that you can write to."):
            if not self._acquire():
                raise Refusal(
                    f"{self._path} is being played by {self._holder()}. "
                    "Close that first; show, log and watch work meanwhile."
                )
        with suppress(OSError):
            self._card.write_text(f"refaid {' '.join(sys.argv[1:2])} (process {os.getpid()})", encoding="utf-8")

    def release(self) -> None:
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

        try:
            self._lock.acquire()
        except Timeout:
            return False
        return True

    def _holder(self) -> str:
        with suppress(OSError, ValueError):
            return " ".join(clean(self._card.read_text(encoding="utf-8")).split())
        return "another refaid"
