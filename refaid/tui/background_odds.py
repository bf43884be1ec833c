"""The dashboard's odds: for the dice tray, for the hint, and for an odds line. None holds up a key."""

from collections.abc import Callable
from functools import partial

from textual.message import Message

from refaid.commands.parsing import Line
from refaid.engine.position import Position
from refaid.refusal import Refusal
from refaid.tui.matter import Matter, Throwing
from refaid.tui.odds import TrayOdds, brief_odds, full_odds, tray_odds
from refaid.tui.odds_worker import Job, OddsWorker

# Seconds. Working out odds takes turns with drawing, and would slow a quick typist's letters.
PAUSE_IN_TYPING = 0.12


class BackgroundOdds:
    def __init__(self, post: Callable[[Message], object]) -> None:
        self.for_tray = TrayOdds()
        self._tray_is_for: object = None
        self._tray_worker = OddsWorker[TrayOdds](post)
        self._hint_worker = OddsWorker[str](post, PAUSE_IN_TYPING)
        self._line_worker = OddsWorker[str](post)

    def forget_tray(self) -> None:
        self._tray_worker.cancel()
        self._tray_is_for = None
        self.for_tray = TrayOdds()

    def is_stale_for(self, matter: Matter) -> bool:
        return _dice_in(matter) != self._tray_is_for

    def work_out_tray(self, matter: Matter, view: Position, redraw: Callable[[], None]) -> None:
        if not isinstance(matter, Throwing) or not self.is_stale_for(matter):
            return

        def show(odds: TrayOdds) -> None:
            self.for_tray = odds
            redraw()

        self._tray_is_for = _dice_in(matter)
        self._tray_worker.start(Job(partial(tray_odds, matter.line, view, matter.faces), show))

    def work_out_hint(self, line: Line, view: Position, show: Callable[[str], None]) -> None:
        self._hint_worker.start(Job(partial(brief_odds, line, view), show))

    def drop_hint(self) -> None:
        self._hint_worker.cancel()

    def work_out_line(
        self, asked: Line, view: Position, show: Callable[[str], None], show_failure: Callable[[Refusal], None]
    ) -> None:
        self._line_worker.start(Job(partial(full_odds, asked, view), show, show_failure))

    def drop_those_of_lines(self) -> None:
        """Whatever comes next may change the game, or who is looking at it."""
        self._hint_worker.cancel()
        self._line_worker.cancel()


def _dice_in(matter: Matter) -> object:
    return (matter.line, matter.faces) if isinstance(matter, Throwing) else None
