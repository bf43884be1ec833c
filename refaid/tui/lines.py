"""The one widget that draws spans. It takes no markup, and paints only the rows that changed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from refaid.reports.spans import Span, Spans, wrap
from refaid.tui.themes import style_of


class Lines(ScrollView, can_focus=False, inherit_bindings=False):
    DEFAULT_CSS = "Lines { overflow: hidden auto; scrollbar-size-vertical: 1; }"

    @dataclass
    class Clicked(Message):
        line: str

    @dataclass
    class Resized(Message):
        lines: "Lines"

    def __init__(self, id: str | None = None, title: str = "") -> None:
        super().__init__(id=id)
        self.rows: Sequence[Spans] = ()
        self._row: Callable[[int], Spans] = lambda at: []
        self._paragraphs: Sequence[Spans] | None = None
        self._on_screen: dict[int, Spans] = {}
        self._most = 0
        if title:
            self.border_title = Content(title)

    def show(self, rows: Sequence[Spans]) -> None:
        old, self.rows, self._row = self.rows, rows, rows.__getitem__
        self._resize(len(rows))
        for at in range(max(len(rows), len(old))):
            if rows[at : at + 1] != old[at : at + 1]:
                self.refresh_line(at)

    def show_lazily(self, count: int, row: Callable[[int], Spans]) -> None:
        """For long lists: a row is worked out only when it is on screen."""
        top = self.scroll_offset.y
        on_screen = {at: row(at) for at in range(top, min(count, top + self.size.height))}
        changed = [at for at in {*on_screen, *self._on_screen} if on_screen.get(at) != self._on_screen.get(at)]
        self._on_screen, self._row = on_screen, lambda at: on_screen.get(at) or row(at)
        self._resize(count)
        for at in changed:
            self.refresh_line(at)

    def show_wrapped(self, paragraphs: Sequence[Spans], most: int = 0) -> None:
        """With `most`, the widget is as tall as its text, up to that many rows."""
        self._paragraphs, self._most = paragraphs, most
        cells = max(10, (self.size.width or self.app.size.width) - 1)
        rows = [
            row for paragraph in paragraphs for row in wrap(paragraph, cells, indent=_indent(paragraph) if most else 2)
        ]
        height = max(1, min(most, len(rows)))
        if most and (self.styles.height is None or self.styles.height.cells != height):
            self.styles.height = height
        self.show(rows)

    def _resize(self, count: int) -> None:
        if self.virtual_size.height != count:
            self.virtual_size = Size(0, count)

    def on_resize(self) -> None:
        if self._paragraphs is not None:
            self.show_wrapped(self._paragraphs, self._most)
        self.post_message(self.Resized(self))

    def _spans_at(self, y: int) -> Spans:
        at = y + self.scroll_offset.y
        return self._row(at) if 0 <= at < self.virtual_size.height else []

    def render_line(self, y: int) -> Strip:
        theme = self.app.theme
        segments = [Segment(span.text, style_of(theme, span.tone)) for span in self._spans_at(y)]
        return Strip(segments).adjust_cell_length(self.size.width, style_of(theme, ""))

    def on_click(self, event: events.Click) -> None:
        place = event.get_content_offset(self)
        # The second click of a double must not lose a second unit.
        if place is None or event.chain > 1:
            return
        x = place.x
        for span in self._spans_at(place.y):
            x -= cell_len(span.text)
            if x < 0:
                if span.line:
                    self.post_message(self.Clicked(span.line))
                return


def _indent(paragraph: Spans) -> int:
    """A notice's later rows line up with its first word."""
    lead = paragraph[0].text if paragraph else ""
    return len(lead) - len(lead.lstrip(" ✗"))


def paragraphs(text: str) -> list[Spans]:
    """Help text, with whatever leads up to a colon picked out."""
    parts = (line.partition(": ") for line in text.split("\n"))
    return [
        [Span(lead + colon, "accent" if colon or lead.endswith(":") else ""), Span(rest)] for lead, colon, rest in parts
    ]


def refused(refusal: object) -> list[Spans]:
    return [[Span(f" ✗ {line}", "alert")] for line in str(refusal).splitlines()]
