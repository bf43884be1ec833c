"""The one widget that draws spans, on every screen: painting rows, clicks, and a cursor for the arrow keys."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from refaid.reports.spans import Span, Spans
from refaid.tui.requests import Scroll
from refaid.tui.themes import style_of
from refaid.words import clean

WHEEL_ROWS = 2
SELECTION_MARK = "▌"
MARGIN = Span("  ", "margin")  # begins a row of a list, and holds the mark when the row is selected


class Stop(NamedTuple):
    """Something that can be clicked, and so somewhere that the cursor can rest."""

    x: int
    y: int
    cells: int
    click: object

    def distance_from(self, x: int) -> int:
        return max(self.x - x, x - (self.x + self.cells - 1), 0)


def stops_in(row: Sequence[Span], y: int) -> list[Stop]:
    """One for each thing that the row's spans ask for, where it first appears."""
    stops: list[Stop] = []
    x = 0
    for span in row:
        cells = cell_len(span.text)
        if span.click is not None and cells:
            if stops and stops[-1].click == span.click and stops[-1].x + stops[-1].cells == x:
                stops[-1] = stops[-1]._replace(cells=stops[-1].cells + cells)
            elif all(stop.click != span.click for stop in stops):
                stops.append(Stop(x, y, cells, span.click))
        x += cells
    return stops


class Pane(Widget, can_focus=True, inherit_bindings=False):
    """It holds only the rows that are in sight. A click never takes the focus from the command line."""

    FOCUS_ON_CLICK = False

    @dataclass
    class Clicked(Message):
        click: object
        is_double: bool

    @dataclass
    class Hovered(Message):
        click: object

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self.rows: list[Spans] = []
        self.cursor: Stop | None = None
        self.selected: object = None
        self._painted: list[Spans] = []
        self._hovered: object = None
        self._height: int | None = None

    def set_height(self, rows: int) -> None:
        # Setting a style lays the whole screen out again, even if it has not changed.
        if rows != self._height:
            self._height = rows
            self.styles.height = rows

    def show(self, rows: list[Spans]) -> None:
        self.rows = rows
        if self.cursor:
            self.cursor = self.stop_for(self.cursor.click) or self.stop_near(self.cursor.x, self.cursor.y)
        self._paint()

    def select(self, selected: object) -> None:
        if selected != self.selected:
            self.selected = selected
            self._paint()

    def put_cursor(self, stop: Stop | None) -> None:
        self.cursor = stop
        self._paint()

    def _paint(self) -> None:
        before = self._painted
        self._painted = [self.picked_out(row) for row in self.rows]
        for y, (row, old_row) in enumerate(zip_longest(self._painted, before)):
            if row != old_row and self.is_mounted:
                self.refresh(Region(0, y, self.size.width, 1))

    def picked_out(self, row: Spans) -> Spans:
        """The row with the selection and the cursor shown."""
        if self.selected is not None:
            row = toned(row, self.selected, "selected")
        if self.cursor:
            row = toned(row, self.cursor.click, "cursor")
        return row

    def render_line(self, y: int) -> Strip:
        theme = self.app.theme
        row = self._painted[y] if y < len(self._painted) else []
        segments = [Segment(clean(span.text), style_of(theme, span.tone)) for span in row]
        return Strip(segments).adjust_cell_length(self.size.width, style_of(theme, ""))

    # The cursor

    def buttons(self) -> Spans:
        return [span for row in self.rows for span in row if "button" in span.tone]

    def stops(self) -> list[Stop]:
        return [stop for y, row in enumerate(self.rows) for stop in stops_in(row, y)]

    def stop_for(self, click: object) -> Stop | None:
        for y, row in enumerate(self.rows):
            if any(span.click == click for span in row):
                return next((stop for stop in stops_in(row, y) if stop.click == click), None)
        return None

    def stop_near(self, x: int, y: int) -> Stop | None:
        return min(self.stops(), key=lambda stop: (abs(stop.y - y), stop.distance_from(x)), default=None)

    def can_be_entered(self) -> bool:
        return bool(self.stops())

    def enter_near(self, x: int, y: int) -> None:
        self.put_cursor(self.stop_near(x, y))

    def move_across(self, step: int) -> bool:
        """False at the end of the row."""
        if self.cursor is None:
            return False
        stops = stops_in(self.rows[self.cursor.y], self.cursor.y)
        ahead = [stop for stop in stops[::step] if (stop.x - self.cursor.x) * step > 0]
        if ahead:
            self.put_cursor(ahead[0])
        return bool(ahead)

    def move_down(self, step: int) -> bool:
        """Up if `step` is negative. False when no row that way has a stop."""
        here = self.cursor
        if here is None:
            return False
        for y in range(here.y + step, len(self.rows) if step > 0 else -1, step):
            stops = stops_in(self.rows[y], y)
            if any(stop.click == here.click for stop in stops):
                # It is more than a row tall, like a block of the map, so only what is inside it is in the way.
                stops = [stop for stop in stops if stop.click != here.click and not here.distance_from(stop.x)]
            if stops:
                self.put_cursor(min(stops, key=lambda stop: stop.distance_from(here.x)))
                return True
        return False

    def scroll_rows(self, rows: int) -> None:
        """For a pane that holds more than it shows."""

    # The mouse

    def _click_under(self, event: events.MouseEvent) -> object:
        if not 0 <= event.y < len(self.rows):
            return None
        x = event.x
        for span in self.rows[event.y]:
            x -= cell_len(span.text)
            if x < 0:
                return span.click
        return None

    def on_click(self, event: events.Click) -> None:
        click = self._click_under(event)
        if click is not None:
            self.clicked(click, is_double=event.chain > 1)

    def clicked(self, click: object, is_double: bool) -> None:
        if isinstance(click, Scroll):
            self.scroll_rows(click.rows)
        else:
            self.post_message(self.Clicked(click, is_double))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(self._click_under(event))

    def on_leave(self) -> None:
        self._hover(None)

    def _hover(self, click: object) -> None:
        if click != self._hovered:
            self._hovered = click
            self.post_message(self.Hovered(click))

    def on_mouse_scroll_up(self) -> None:
        self.scroll_rows(-WHEEL_ROWS)

    def on_mouse_scroll_down(self) -> None:
        self.scroll_rows(WHEEL_ROWS)


def toned(row: Spans, click: object, tone: str) -> Spans:
    """The row with one more tone on the spans that have that click."""
    return [Span(span.text, f"{span.tone} {tone}", click) if span.click == click else span for span in row]


def as_selected(span: Span) -> Span:
    """How a span looks in a list's selected row: part of a bar, with a mark in its margin."""
    if span.tone == MARGIN.tone:
        return span._replace(text=f"{SELECTION_MARK} ", tone="accent selected")
    return span._replace(tone=f"{span.tone.replace('dim', '')} selected")
