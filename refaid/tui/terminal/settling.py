"""Waiting until an app has finished with what it was given.

Each widget works through its own queue of messages. One that answers a message has finished all before it, so the app
is at rest when every widget has answered, no queue holds anything, and nothing changed meanwhile.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from textual.app import App
from textual.dom import DOMNode
from textual.widget import Widget

MOST_ROUNDS = 40  # a screen that never rests must not hold up the keyboard
# Patience is counted in naps and not by the clock, so that one slow line does not use it up.
NAP, MOST_NAPS = 0.05, 60


class Settler:
    def __init__(self, app: App[None]) -> None:
        self._app = app
        self._stuck: set[DOMNode] = set()  # not waited for again until they answer

    async def settle(self, painted: bool) -> None:
        """With `painted`, the screen has been laid out and drawn too, and what that led to is finished."""
        # A widget can take up a message after it has answered, and be waiting on something with its queue empty.
        quiet_rounds = 0
        for _ in range(MOST_ROUNDS):
            before = self._arrangement()
            await self._hear_from(self._to_be_asked(), DOMNode.call_later)
            if painted:
                await self._hear_from(self._app.screen_stack[-1:], DOMNode.call_after_refresh)
            if self._has_messages() or self._arrangement() != before:
                quiet_rounds = 0
            else:
                quiet_rounds += 1
            if quiet_rounds == 2:
                return

    def _widgets(self) -> list[Widget]:
        return [widget for screen in self._app.screen_stack for widget in screen.walk_children(Widget, with_self=True)]

    def _to_be_asked(self) -> list[DOMNode]:
        # Any message to a covered screen has Textual draw the whole of the top one again.
        covered = self._app.screen_stack[:-1]
        return [self._app, *(widget for widget in self._widgets() if widget not in covered)]

    def _arrangement(self) -> list[object]:
        return [(widget, widget.outer_size, widget.has_focus) for widget in self._widgets()]

    def _has_messages(self) -> bool:
        return any(node.message_queue_size for node in (self._app, *self._widgets()) if node not in self._stuck)

    async def _hear_from(self, nodes: Sequence[DOMNode], ask: Callable[..., bool]) -> None:
        silent: set[DOMNode] = set()
        all_answered = asyncio.Event()

        def answer(node: DOMNode) -> None:
            self._stuck.discard(node)
            silent.discard(node)
            if not silent:
                all_answered.set()

        silent.update(node for node in nodes if node not in self._stuck and ask(node, answer, node))
        for _ in range(MOST_NAPS):
            # One that has been removed will never answer.
            if not any(node.is_attached for node in silent):
                return
            with suppress(TimeoutError):
                async with asyncio.timeout(NAP):
                    await all_answered.wait()
        self._stuck |= silent
