"""A dialog's rows, which of them are in sight, and where its cursor is. The cursor reaches whatever can be clicked."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from refaid.reports.spans import Span, Spans
from refaid.tui.panes.frames import Window
from refaid.tui.panes.pane import Stop, stops_in

REACH = 8  # how many rows out of sight a stop may be for the cursor to jump to it


class Drawing(NamedTuple):
    """The body scrolls between the other two."""

    head: Sequence[Spans]
    body: Sequence[Spans]
    foot: Sequence[Spans]


class Contents:
    """A stop's `y` counts through the head, the whole body and the foot."""

    def __init__(self) -> None:
        self.window = Window()
        self.cursor: Stop | None = None
        self._rows: list[Spans] = []
        self._body = range(0)
        self._stops: list[Stop] = []

    def replace(self, drawing: Drawing, body_height: int) -> None:
        head, body, foot = drawing
        self._rows = [*head, *body, *foot]
        self._body = range(len(head), len(head) + len(body))
        self.window.fit(len(body), body_height)
        self._stops = []
        for y, row in enumerate(self._rows):
            # What runs on over several rows is one stop.
            self._stops += [stop for stop in stops_in(row, y) if not self._has(y - 1, stop.click)]
        if old := self.cursor:
            same = [stop for stop in self._stops if stop.click == old.click]
            self.cursor = _nearest(same or self._stops, old.x, old.y)

    def _has(self, y: int, click: object) -> bool:
        return 0 <= y < len(self._rows) and any(span.click == click for span in self._rows[y])

    def _rows_of(self, stop: Stop) -> range:
        end = stop.y + 1
        while self._has(end, stop.click):
            end += 1
        return range(stop.y, end)

    def in_sight(self, under_cursor: Callable[[Span], Span]) -> list[Spans]:
        rows = list(self._rows)
        if cursor := self.cursor:
            for y in self._rows_of(cursor):
                rows[y] = [under_cursor(span) if span.click == cursor.click else span for span in rows[y]]
        start, end = self._body.start, self._body.stop
        return [*rows[:start], *self.window.onto(rows[start:end]), *rows[end:]]

    def stop_for(self, click: object) -> Stop | None:
        return next((stop for stop in self._stops if stop.click == click), None)

    def first_click(self, of: type) -> object:
        return next((stop.click for stop in self._stops if isinstance(stop.click, of)), None)

    def shares_its_row(self) -> bool:
        """Whether the cursor is among stops of the body that only Left and Right can reach."""
        cursor = self.cursor
        if cursor is None or cursor.y not in self._body:
            return False
        return any(stop.y == cursor.y and stop is not cursor for stop in self._stops)

    def move_to(self, stop: Stop | None) -> None:
        self.cursor = stop
        if stop and stop.y in self._body:
            # A little of what is round it comes too, such as its heading or its choices.
            margin = min(3, (self.window.height - 1) // 2)
            rows = self._rows_of(stop)
            self.window.bring_into_sight(rows[-1] - self._body.start + margin)
            self.window.bring_into_sight(rows[0] - self._body.start - margin)

    def move_down(self, step: int) -> None:
        """Text between stops is scrolled through a row at a time. Past the last stop comes the first."""
        x, y = (self.cursor.x, self.cursor.y) if self.cursor else (0, -1)
        ahead = [stop for stop in self._stops if (stop.y - y) * step > 0 and self._is_within(stop, REACH)]
        target = _nearest(ahead, x, y)
        is_close_by = target is not None and target.y in self._body
        is_leaving_foot = y >= self._body.stop and step > 0
        if is_close_by or is_leaving_foot or not self.window.scroll(step):
            self.move_to(target or _nearest(self._stops, x, -1 if step > 0 else len(self._rows)))

    def move_across(self, step: int) -> None:
        if self._stops:
            place = self._stops.index(self.cursor) + step if self.cursor else 0
            self.move_to(self._stops[place % len(self._stops)])

    def move_a_page(self, step: int) -> None:
        self.window.scroll(step * self.window.page)
        if self.cursor and self.cursor.y in self._body:
            in_sight = [stop for stop in self._stops if stop.y in self._body and self._is_within(stop, 0)]
            if in_sight:
                self.cursor = in_sight[-1 if step > 0 else 0]

    def _is_within(self, stop: Stop, rows: int) -> bool:
        """Whether it is in sight, or no more than that many rows out of it."""
        first = self._body.start + self.window.top
        return stop.y not in self._body or first - rows <= stop.y < first + self.window.height + rows


def _nearest(stops: Sequence[Stop], x: int, y: int) -> Stop | None:
    return min(stops, key=lambda stop: (abs(stop.y - y), abs(stop.x - x)), default=None)
