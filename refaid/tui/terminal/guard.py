"""Ends an app when the system asks it to, or when its terminal has gone."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

from textual.app import App

SECONDS_BETWEEN_LOOKS = 0.25
SECONDS_TO_LEAVE = 5.0
SECONDS_TO_LEAVE_UNSEEN = 1.0  # with no terminal to restore
HUNG_UP = 129  # the exit status that a shell gives for SIGHUP
_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
# Turns off the mouse, marked pastes, focus reports and extended keys; brings back wrapping, the cursor and the screen.
_RESET = b"\x1b[?1000;1003;1006;1015;2004;1004l\x1b[<u\x1b[?7;25h\x1b[?1049l"
_STDIN, _STDOUT, _STDERR = 0, 1, 2


@contextmanager
def guarding(app: App[None]) -> Iterator[None]:
    guard = _Guard(app)
    # One that was ignored, as by nohup, stays ignored.
    heeded = [number for number in _SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
    handlers_before = {number: signal.signal(number, guard.on_signal) for number in heeded}
    guard.start()
    try:
        yield
    finally:
        guard.finished.set()
        for number, handler in handlers_before.items():
            signal.signal(number, handler)
        _discard_output_if_hung_up()


class _Guard(Thread):
    """A thread, because writing to a closed terminal can block the app's own for good."""

    def __init__(self, app: App[None]) -> None:
        super().__init__(name="terminal guard", daemon=True)
        self.finished = Event()
        self._app = app
        self._status = 0
        self._restore_modes = _saved_modes()

    def on_signal(self, number: int, _frame: object) -> None:
        self._status = 128 + number

    def run(self) -> None:
        while not self._status and self._app.return_code != 0:
            if self.finished.wait(SECONDS_BETWEEN_LOOKS):
                return
            if _discard_output_if_hung_up():
                self._status = HUNG_UP
        if self._status:
            self._app.call_later(self._app.exit, return_code=self._status)
        if not self.finished.wait(SECONDS_TO_LEAVE if os.isatty(_STDIN) else SECONDS_TO_LEAVE_UNSEEN):
            self._leave_by_force()

    def _leave_by_force(self) -> None:
        """Every entry is on the disk already, and the system releases the game's lock."""
        with suppress(OSError):
            os.write(_STDERR, _RESET)
        self._restore_modes()
        os._exit(self._status)


def _discard_output_if_hung_up() -> bool:
    if os.isatty(_STDIN):
        return False
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), _STDOUT)
        os.dup2(nowhere.fileno(), _STDERR)
    return True


def _saved_modes() -> Callable[[], None]:
    """Gives a way to put the terminal's echo and line editing back as they are now."""
    if sys.platform == "win32":
        return lambda: None
    import termios

    modes = termios.tcgetattr(_STDIN)

    def restore() -> None:
        with suppress(termios.error):
            termios.tcsetattr(_STDIN, termios.TCSANOW, modes)

    return restore
