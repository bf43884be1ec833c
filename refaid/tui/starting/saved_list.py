"""The saved games, or those in the bin, as the start screen lists them."""

from collections.abc import Iterable
from pathlib import Path

from refaid.game import deleted_games, saved_games
from refaid.game.saved_games import Recent
from refaid.game.summaries import Summary
from refaid.reports.spans import Span, Spans
from refaid.tui.starting.saved_rows import game_row, headings
from refaid.tui.starting.sheet_pane import LazyRows, Sheet, cursor_row

KEYS = "123456789"


class SavedList:
    """Listing reads no game. `summaries` is filled in afterwards, for the rows that come into sight."""

    def __init__(self) -> None:
        self.in_bin = False
        self.summaries: dict[Path, Summary] = {}
        self.games: list[Recent] = []
        self.binned: list[Recent] = []
        self.look_again()

    def look_again(self) -> None:
        self.binned = deleted_games.listed()
        if not self.binned:
            self.in_bin = False
        self.games = self.binned if self.in_bin else saved_games.recent()

    def at(self, path: Path) -> Recent | None:
        return next((game for game in self.games if game.path == path), None)

    def paths_in(self, places: Iterable[int]) -> list[Path]:
        return [self.games[place].path for place in places if place < len(self.games)]

    def _has_a_copy(self, game: Recent) -> bool:
        summary = self.summaries.get(game.path)
        if summary is None or not summary.game_id:
            return False
        others = [self.summaries.get(other.path) for other in self.games if other != game]
        return any(other and (other.game_id, other.title) == (summary.game_id, summary.title) for other in others)

    def sheet(self, selected: object, cells: int) -> Sheet:
        games = self.games

        def draw_row(place: int) -> Spans:
            game = games[place]
            key = KEYS[place] if place < len(KEYS) and not self.in_bin else ""
            row = game_row(key, game, self.summaries.get(game.path), cells, self._has_a_copy(game))
            return cursor_row(row, game, game == selected, cells)

        cursor = None
        if isinstance(selected, Recent) and selected in games:
            place = games.index(selected)
            cursor = range(place, place + 1)
        tone = "accent" if cursor else "edge"
        title = [Span("The bin" if self.in_bin else "Saved games", "strong"), Span(f" {len(games)}", "dim")]
        return Sheet(LazyRows(len(games), draw_row), title, headings(cells, tone), tone, cursor, self.in_bin)
