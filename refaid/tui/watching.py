"""The players' screen in a terminal."""

from textual.app import ComposeResult

from refaid.game.reading import FollowedGame
from refaid.tui.app import Themed
from refaid.tui.board import Board
from refaid.tui.lines import Lines

SECONDS_BETWEEN_LOOKS = 0.2


class WatchApp(Themed):
    def __init__(self, game: FollowedGame, viewer: str) -> None:
        super().__init__()
        self._game, self._viewer, self._board = game, viewer, Lines("board")
        self.bind("q,escape,ctrl+c", "quit")

    def compose(self) -> ComposeResult:
        yield self._board

    def on_mount(self) -> None:
        self.set_interval(SECONDS_BETWEEN_LOOKS, self._look)

    def _look(self) -> None:
        if self._game.refresh():
            self.on_lines_resized()

    def on_lines_resized(self) -> None:
        game, size = self._game, self._board.size
        if size.width >= 20:
            self._board.show(Board(game.view(self._viewer), game.history.entries, size.width, size.height, {}).draw())
