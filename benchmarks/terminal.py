"""A program in a pty, and how long it takes for something to appear on its screen."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import perf_counter

import pexpect
import pyte

QUIET = 0.25  # seconds without output, after which the program is taken to have finished painting
PATIENCE = 10.0

Sight = Callable[[list[str]], bool]


class NotSeenError(Exception):
    pass


def showing(pattern: str) -> Sight:
    return lambda rows: any(re.search(pattern, row) for row in rows)


class Terminal:
    """Output is only stamped with its time as it arrives. It is made into a screen afterwards, off the clock."""

    def __init__(self, arguments: list[str], columns: int, rows: int) -> None:
        self._screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self._screen)
        self._began = perf_counter()
        self._child = pexpect.spawn(sys.executable, arguments, dimensions=(rows, columns))
        self._child.delaybeforesend = None

    @property
    def rows(self) -> list[str]:
        return list(self._screen.display)

    def send(self, keys: str) -> None:
        self._began = perf_counter()
        self._child.send(keys)

    def type(self, keys: str) -> None:
        self.send(keys)
        self.time_until(lambda rows: True)

    def time_until(self, sight: Sight) -> float:
        """In milliseconds, from the last keys sent or else from the start."""
        seen_at = None
        while seen_at is None:
            if perf_counter() - self._began > PATIENCE:
                raise NotSeenError("\n".join(self.rows))
            for arrived, output in self._read_until_quiet():
                self._stream.feed(output)
                if seen_at is None and sight(self.rows):
                    seen_at = arrived
        return (seen_at - self._began) * 1000

    def _read_until_quiet(self) -> list[tuple[float, bytes]]:
        chunks = []
        with suppress(pexpect.TIMEOUT):
            while perf_counter() - self._began < PATIENCE:
                output = self._child.read_nonblocking(65_536, timeout=QUIET)
                chunks.append((perf_counter(), output))
        return chunks

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self._child.pid}/status").read_text(encoding="ascii")
        return int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) / 1024

    def quit(self) -> None:
        self._child.sendcontrol("q")
        self._child.expect(pexpect.EOF)
        self._child.close()
