"""The log, newest last, with whatever the dashboard has to say beneath it."""

from collections.abc import Iterator, Sequence
from itertools import islice

from refaid.engine.entries import Entry
from refaid.engine.position import Position
from refaid.reports.log_lines import log_lines
from refaid.reports.spans import Span, Spans, apart
from refaid.tui.panes.pane import SELECTION_MARK, Pane, stops_in
from refaid.tui.requests import Scroll


class LogPane(Pane):
    def __init__(self) -> None:
        super().__init__("log")
        self._older: Iterator[Spans] = iter(())
        self._lines: list[Spans] = []  # newest first, as far back as has been looked at
        self._notice: Sequence[Spans] = ()
        self._back = 0
        self._cells = 0
        self._room = 0

    def draw(self, view: Position, entries: Sequence[Entry], notice: Sequence[Spans], cells: int, rows: int) -> None:
        self._older = log_lines(entries, view, max(1, cells - 2))
        self._lines = []
        self._notice = notice[: max(0, rows)]
        self._cells = cells
        self._room = max(0, rows - len(self._notice))
        self._show_window()

    def show_newest(self) -> None:
        self._back = 0

    def _read_back_to(self, count: int) -> None:
        self._lines += islice(self._older, max(0, count - len(self._lines)))

    def _show_window(self) -> None:
        self._read_back_to(self._back + self._room)
        self._back = max(0, min(self._back, len(self._lines) - self._room))
        rows = [[Span(" "), *line] for line in reversed(self._lines[self._back : self._back + self._room])]
        if self._back and rows:
            rows[-1] = apart(rows[-1], [Span(f"▼ {self._back} newer ", "accent", Scroll(self._back))], self._cells)
        blank_rows: list[Spans] = [[]] * (self._room - len(rows))
        self.show([*rows, *blank_rows, *self._notice])

    def scroll_rows(self, rows: int) -> None:
        self._back = max(0, self._back - rows)
        self._show_window()

    def page(self, step: int) -> None:
        self.scroll_rows(step * max(1, self._room - 1))

    def picked_out(self, row: Spans) -> Spans:
        if self.selected is not None and any(span.click == self.selected for span in row):
            row = [Span(SELECTION_MARK, "accent"), *row[1:]]
        return super().picked_out(row)

    def go_to_newest(self) -> bool:
        self.scroll_rows(self._back)
        self.put_cursor(self.stop_near(0, len(self.rows)))
        return self.cursor is not None

    def move_down(self, step: int) -> bool:
        if self.cursor is None or not self._room:
            return False
        shown = min(self._room, len(self._lines))
        place = self._back + shown - 1 - self.cursor.y - step
        while place >= 0:
            self._read_back_to(place + 1)
            if place >= len(self._lines):
                return False
            if stops := stops_in(self._lines[place], 0):
                self._back = max(min(self._back, place), place - self._room + 1)
                self._show_window()
                self.put_cursor(self.stop_for(stops[0].click) or self.cursor)
                return True
            place -= step
        return False
