"""An app that takes one key, click or paste at a time.

Textual hands each key to the focused widget at once, while the last may still be moving the focus or opening a dialog.
Here each waits until the one before has been dealt with.
"""

import asyncio
import signal
import sys

from textual import events
from textual.app import App
from textual.message import Message
from textual.widgets import Input

from refaid.tui.terminal.arrivals import Arrivals
from refaid.tui.terminal.settling import Settler

QUIT_KEY = "ctrl+q"
QUIT_PATIENCE = 5.0  # seconds that it waits behind earlier keys
PAINTING_TIME = 0.04  # seconds left to a lone key's repaint, before asking whether it is finished
_INPUT = (events.InputEvent, events.Paste, events.AppFocus, events.AppBlur)
_WHEEL = (events.MouseScrollUp, events.MouseScrollDown)


class OrderedApp(App[None]):
    def __init__(self) -> None:
        self._arrivals = Arrivals(lambda: isinstance(self.focused, Input))
        self._settler = Settler(self)
        self._delivery: asyncio.Task[None] | None = None
        self._has_started = False
        super().__init__()

    def post_message(self, message: Message) -> bool:
        # Input is caught here and not in on_event, so that Ctrl+Q is seen even when the app's own queue is stuck.
        if not isinstance(message, _INPUT) or message.is_forwarded:
            return super().post_message(message)
        if self.return_code is not None:
            return False
        if isinstance(message, events.Key) and message.key == QUIT_KEY:
            asyncio.get_running_loop().call_later(QUIT_PATIENCE, self._quit_once)
        self._arrivals.put(message)
        if self._delivery is None or self._delivery.done():
            self._delivery = asyncio.create_task(self._deliver_all())
            self._delivery.add_done_callback(self._report_failure)
        return True

    async def input_settled(self) -> None:
        """Returns when all the input so far has been dealt with."""
        while self._delivery and not self._delivery.done():
            await asyncio.wait([self._delivery])

    def on_ready(self, event: events.Ready) -> None:
        self._arrivals.timed_from = event.time
        if sys.platform != "win32" and not self.is_headless:
            # Ctrl+Z is Undo. One that came just after the terminal was restored would suspend us on the way out.
            signal.signal(signal.SIGTSTP, signal.SIG_IGN)

    def on_unmount(self) -> None:
        if self._delivery:
            self._delivery.cancel()

    async def _deliver_all(self) -> None:
        if not self._has_started:
            await self._settler.settle(painted=True)
            self._has_started = True
        while self._arrivals.peek() and self.return_code is None:
            event = await self._arrivals.take()
            self.call_later(self._deliver, event)
            if not isinstance(event, events.MouseMove):
                await self._arrivals.wait(PAINTING_TIME)
                await self._settler.settle(painted=not _needs_no_paint_between(event, self._arrivals.peek()))

    async def _deliver(self, event: events.Event) -> None:
        if isinstance(event, events.Paste):
            # Text dropped on a window that is not in front would find nothing focused.
            self.app_focus = True
        await self.on_event(event)

    def _quit_once(self) -> None:
        if self.return_code is None:
            self.exit()

    def _report_failure(self, delivery: asyncio.Task[None]) -> None:
        if not delivery.cancelled() and delivery.exception():
            self.call_later(delivery.result)


def _needs_no_paint_between(event: events.Event, following: events.Event | None) -> bool:
    """Letters and turns of the wheel can come faster than the screen is drawn."""
    if isinstance(event, events.Key) and isinstance(following, events.Key):
        return event.is_printable and following.is_printable
    return isinstance(event, _WHEEL) and isinstance(following, _WHEEL)
