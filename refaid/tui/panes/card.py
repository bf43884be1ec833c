"""The card in its frame. One with more rows than there is room for scrolls."""

from refaid.tui.card import Card
from refaid.tui.panes.frames import FRAME_ROWS, Window, between_edges, bottom_edge, top_edge
from refaid.tui.panes.pane import Pane, Stop, stops_in


class CardPane(Pane):
    def __init__(self) -> None:
        super().__init__("card")
        self.card = Card([], [])
        self._window = Window()
        self._cells = 0

    def draw(self, card: Card, cells: int, rows: int) -> None:
        self.set_height(rows)
        if (card.title, card.note) != (self.card.title, self.card.note):
            self._window.top = 0
        self.card = card
        self._cells = cells
        self._window.fit(len(card.rows), rows - FRAME_ROWS)
        self._show_window()

    def _show_window(self) -> None:
        card, cells, window = self.card, self._cells, self._window
        inside = window.onto(card.rows)
        self.show(
            [
                top_edge(card.title, card.note, cells, card.tone),
                *(between_edges(row, cells, card.tone) for row in inside),
                bottom_edge(card.foot, window.ways_to_the_rest(), cells, card.tone),
            ]
        )

    def scroll_rows(self, rows: int) -> None:
        self._window.scroll(rows)
        self._show_window()

    def move_down(self, step: int) -> bool:
        """Buttons that are out of sight are scrolled to."""
        if self.cursor and 0 < self.cursor.y <= self._window.height:
            here = self._window.top + self.cursor.y - 1
            for place in range(here + step, len(self.card.rows) if step > 0 else -1, step):
                if stops_in(self.card.rows[place], 0):
                    self._window.bring_into_sight(place)
                    self._show_window()
                    break
        return super().move_down(step)

    def first_button(self) -> Stop | None:
        return next((self.stop_for(span.click) for span in self.buttons()), None)
