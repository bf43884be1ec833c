"""The one widget that draws spans. It takes no markup, and paints only the rows that changed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from refaid.commands.lookup import Paragraph
from refaid.reports.spans import Span, Spans, wrap
from refaid.tui.themes import style_of


class Lines(ScrollView, can_focus=False, inherit_bindings=False):
    DEFAULT_CSS = "Lines { overflow: hidden auto; scrollbar-size-vertical: 1; }"

    @dataclass
    class Clicked(Message):
        click: object

    @dataclass
    class ClickedAgain(Message):
        """The second click of a double, or a later one."""

        click: object

    @dataclass
    class Resized(Message):
        lines: "Lines"

    def __init__(self, id: str | None = None, title: str = "") -> None:
        super().__init__(id=id)
        self.rows: Sequence[Spans] = ()
        self._draw_row: Callable[[int], Spans] = lambda at: []
        self._paragraphs: Sequence[Spans] | None = None
        self._on_screen: dict[int, Spans] = {}
        self._most = 0
        if title:
            self.border_title = Content(title)

    def show(self, rows: Sequence[Spans]) -> None:
        old_rows = self.rows
        self.rows = rows
        self._draw_row = lambda at: rows[at]
        self._resize(len(rows))
        for at, (row, old_row) in enumerate(zip_longest(rows, old_rows)):
            if row != old_row:
                self.refresh_line(at)

    def show_lazily(self, count: int, draw_row: Callable[[int], Spans]) -> None:
        """For long lists: a row is worked out only when it is on screen."""
        top = self.scroll_offset.y
        was_on_screen = self._on_screen
        on_screen = {at: draw_row(at) for at in range(top, min(count, top + self.size.height))}
        self._on_screen = on_screen
        self._draw_row = lambda at: on_screen.get(at) or draw_row(at)
        self._resize(count)
        for at in {*on_screen, *was_on_screen}:
            if on_screen.get(at) != was_on_screen.get(at):
                self.refresh_line(at)

    def show_wrapped(self, paragraphs: Sequence[Spans], most: int = 0) -> None:
        """With `most`, the widget is as tall as its text, up to that many rows."""
        self._paragraphs = paragraphs
        self._most = most
        cells = max(10, (self.size.width or self.app.size.width) - 1)
        rows = []
        for paragraph in paragraphs:
            rows += wrap(paragraph, cells, indent=_indent(paragraph) if most else 2)
        if most:
            self._set_height(max(1, min(most, len(rows))))
        self.show(rows)

    def _set_height(self, rows: int) -> None:
        # Setting it lays the whole screen out again, even if it has not changed.
        if self.styles.height is None or self.styles.height.cells != rows:
            self.styles.height = rows

    def _resize(self, count: int) -> None:
        if self.virtual_size.height != count:
            self.virtual_size = Size(0, count)

    def on_resize(self) -> None:
        if self._paragraphs is not None:
            self.show_wrapped(self._paragraphs, self._most)
        self.post_message(self.Resized(self))

    def _spans_at(self, y: int) -> Spans:
        at = y + self.scroll_offset.y
        return self._draw_row(at) if 0 <= at < self.virtual_size.height else []

    def render_line(self, y: int) -> Strip:
        theme = self.app.theme
        segments = [Segment(span.text, style_of(theme, span.tone)) for span in self._spans_at(y)]
        return Strip(segments).adjust_cell_length(self.size.width, style_of(theme, ""))

    def on_click(self, event: events.Click) -> None:
        place = event.get_content_offset(self)
        if place is None:
            return
        # The second click of a double must not lose a second unit.
        message = self.Clicked if event.chain == 1 else self.ClickedAgain
        x = place.x
        for span in self._spans_at(place.y):
            x -= cell_len(span.text)
            if x < 0:
                if span.click is not None:
                    self.post_message(message(span.click))
                return


def _indent(paragraph: Spans) -> int:
    """A notice's later rows line up with its first word."""
    lead = paragraph[0].text if paragraph else ""
    return len(lead) - len(lead.lstrip(" ✗"))


def paragraph_spans(paragraphs: Iterable[Paragraph]) -> list[Spans]:
    lines = []
    for paragraph in paragraphs:
        first, *others = paragraph.text.split("\n")
        lines.append([Span(paragraph.lead, "accent"), Span(first)])
        lines += [[Span(line)] for line in others]
    return lines
