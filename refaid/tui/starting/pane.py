"""A frame of rows that can be scrolled and clicked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from refaid.reports.spans import Span, Spans, exactly, width, wrap
from refaid.tui.themes import style_of
from refaid.words import clean

_MARGINS = 4  # an edge and a space on each side
_WHEEL_ROWS = 2


class Press(NamedTuple):
    """A click that does something. Two that would do the same are equal."""

    action: Callable[..., object]
    arguments: tuple[Any, ...] = ()


class Select(NamedTuple):
    """A click that moves the cursor to a row."""

    row: object


@dataclass
class LazyRows:
    """For a long list: a row is drawn only when it is in sight."""

    count: int
    draw_row: Callable[[int], Spans]

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, place: int) -> Spans:
        return self.draw_row(place)


class Sheet(NamedTuple):
    """What a pane shows. `cursor` is the rows to bring into sight, and a new `subject` starts at the top."""

    rows: Sequence[Spans] | LazyRows
    title: Sequence[Span] = ()
    note: Sequence[Span] = ()
    tone: str = "edge"
    cursor: range | None = None
    subject: object = None


def press(action: Callable[..., object], *arguments: object) -> Press:
    return Press(action, arguments)


def cursor_row(spans: Sequence[Span], row: object, selected: bool, cells: int, mark: str = "►") -> Spans:
    """A row of a list, all of which takes a click."""
    lead = Span(f"{mark} " if selected else "  ", "strong")
    drawn = []
    for span in exactly([lead, *spans], cells):
        tone = f"{span.tone} selected" if selected else span.tone
        drawn.append(Span(span.text, tone, span.click or Select(row)))
    return drawn


def paragraphs(text: str, cells: int, tone: str = "") -> list[Spans]:
    """Prose, set again to the width, with an empty row between its paragraphs."""
    rows: list[Spans] = []
    for paragraph in text.split("\n\n"):
        if words := clean(paragraph).split():
            rows += [[], *wrap([Span(" ".join(words), tone)], cells)]
    return rows[1:]


class Pane(Widget):
    """`draw` is given the width of a row. A pane that is not `framed` is as tall as its rows."""

    @dataclass
    class Clicked(Message):
        click: object
        again: bool  # the second click of a double

    class Slid(Message):
        """Other rows may have come into sight."""

    def __init__(self, id: str, draw: Callable[[int], Sheet], framed: bool = True) -> None:
        super().__init__(id=id)
        self._draw = draw
        self._framed = framed
        self._sheet = Sheet([])
        self._top = 0
        self._painted: list[Spans] = []
        self.pointed: object = None  # the button that Enter would press

    @property
    def room(self) -> int:
        return max(1, self.size.height - 2 if self._framed else self.size.height)

    @property
    def in_sight(self) -> range:
        return range(self._top, min(len(self._sheet.rows), self._top + self.room))

    @property
    def page_buttons(self) -> Spans:
        """On its bottom edge, if there are more rows than room. Down comes first, as the arrow keys reach it first."""
        rows = len(self._sheet.rows)
        if not self._framed or rows <= self.room:
            return []
        return [
            Span("[▼]", "button" if self.in_sight.stop < rows else "dim", press(self._turn_page, 1)),
            Span("[▲]", "button" if self._top else "dim", press(self._turn_page, -1)),
        ]

    def _cells(self, outer: int) -> int:
        return max(4, outer - _MARGINS if self._framed else outer)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        rows = len(self._draw(self._cells(width)).rows)
        return rows + 2 if self._framed else rows

    def redraw(self, follow: bool = False) -> None:
        before = self._sheet
        self._sheet = sheet = self._draw(self._cells(self.size.width or self.app.size.width))
        if sheet.subject != before.subject:
            self._top = 0
        # A list that the wheel has moved stays there until the cursor moves.
        if sheet.cursor and (follow or (sheet.cursor, sheet.subject) != (before.cursor, before.subject)):
            self._top = min(max(self._top, sheet.cursor.stop - self.room), sheet.cursor.start)
        if len(sheet.rows) != len(before.rows) and self.styles.is_auto_height:
            self.refresh(layout=True)
        self.slide(0)

    def slide(self, rows: int) -> None:
        self._top = max(0, min(self._top + rows, len(self._sheet.rows) - self.room))
        painted = self._paint()
        if painted != self._painted:
            self._painted = painted
            self.refresh()
            self.post_message(self.Slid())

    def _turn_page(self, pages: int) -> None:
        self.slide(pages * max(1, self.room - 1))

    def _paint(self) -> list[Spans]:
        sheet = self._sheet
        rows = [sheet.rows[at] for at in self.in_sight]
        if self._framed:
            cells = self._cells(self.size.width)
            rows += [[]] * (self.room - len(rows))
            rows = [[Span("│ ", sheet.tone), *exactly(row, cells), Span(" │", sheet.tone)] for row in rows]
            rows = [self._edge("╭╮", sheet.title, sheet.note), *rows, self._edge("╰╯", (), self._foot())]
        return [[self._lit_if_pointed(span) for span in row] for row in rows]

    def _lit_if_pointed(self, span: Span) -> Span:
        return span._replace(tone="lit") if isinstance(span.click, Press) and span.click == self.pointed else span

    def _foot(self) -> Spans:
        if not self.page_buttons:
            return []
        down, up = self.page_buttons
        more = "more " if self.in_sight.stop < len(self._sheet.rows) else ""
        return [Span(more, "dim"), down, Span(" "), up]

    def _edge(self, corners: str, left: Sequence[Span], right: Sequence[Span]) -> Spans:
        tone = self._sheet.tone
        cells = self._cells(self.size.width)
        if width(left) > cells:
            left = exactly(left, cells)
        if left and width(left) + width(right) + 2 > cells:
            right = ()
        left = [Span(" "), *left, Span(" ")] if left else []
        right = [Span(" "), *right, Span(" ")] if right else []
        rule = "─" * (cells + 2 - width(left) - width(right))
        return [Span(corners[0], tone), *left, Span(rule, tone), *right, Span(corners[1], tone)]

    def render_line(self, y: int) -> Strip:
        theme = self.app.theme
        segments = [Segment(clean(span.text), style_of(theme, span.tone)) for span in self._row(y)]
        return Strip(segments).adjust_cell_length(self.size.width, style_of(theme, ""))

    def _row(self, y: int) -> Spans:
        return self._painted[y] if 0 <= y < len(self._painted) else []

    def on_resize(self) -> None:
        self.redraw(follow=True)

    def on_mouse_scroll_down(self) -> None:
        self.slide(_WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self.slide(-_WHEEL_ROWS)

    def on_click(self, event: events.Click) -> None:
        x = event.x
        for span in self._row(event.y):
            x -= cell_len(span.text)
            if x < 0:
                if span.click is not None:
                    self.post_message(self.Clicked(span.click, event.chain > 1))
                return
