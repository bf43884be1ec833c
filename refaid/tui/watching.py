"""The players' screen in a terminal."""

from textual.app import ComposeResult

from refaid.game.reading import FollowedGame
from refaid.tui.app import Themed
from refaid.tui.board import NARROWEST, Board
from refaid.tui.lines import Lines

SECONDS_BETWEEN_LOOKS = 0.2


class WatchApp(Themed):
    def __init__(self, game: FollowedGame, viewer: str) -> None:
        super().__init__()
        self._game = game
        self._viewer = viewer
        self._board = Lines("board")
        self.bind("q,escape", "quit")

    def action_interrupt(self) -> None:
        self.exit()

    def compose(self) -> ComposeResult:
        yield self._board

    def on_mount(self) -> None:
        self.set_interval(SECONDS_BETWEEN_LOOKS, self._look)

    def _look(self) -> None:
        if self._game.refresh():
            self._redraw()

    def on_lines_resized(self) -> None:
        self._redraw()

    def _redraw(self) -> None:
        cells, rows = self._board.size
        if cells >= NARROWEST:
            self._board.show(Board(self._game.view(self._viewer), self._game.history.entries, cells, rows).draw())
