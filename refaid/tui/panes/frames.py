"""Frames with words set into their edges, and rows that scroll within one."""

from collections.abc import Sequence
from typing import Protocol

from refaid.reports.spans import Span, Spans, exactly, width
from refaid.tui.requests import Scroll

FRAME_CELLS = 4  # the two edges, and a margin inside each
FRAME_ROWS = 2
LEAST_TITLE = 12


def top_edge(left: Sequence[Span], right: Sequence[Span], cells: int, tone: str) -> Spans:
    return _edge("╭╮", left, right, cells, tone)


def bottom_edge(left: Sequence[Span], right: Sequence[Span], cells: int, tone: str) -> Spans:
    return _edge("╰╯", left, right, cells, tone)


def closed_edge(left: Sequence[Span], right: Sequence[Span], cells: int, tone: str) -> Spans:
    """A frame that has been squeezed to one row."""
    return _edge("──", left, right, cells, tone)


def _edge(corners: str, left: Sequence[Span], right: Sequence[Span], cells: int, tone: str) -> Spans:
    room = max(0, cells - 2)
    right_words = _set_in(right, room - min(width(left) + 2, LEAST_TITLE))
    left_words = _set_in(left, room - width(right_words))
    rule = "─" * (room - width(left_words) - width(right_words))
    return [Span(corners[0], tone), *left_words, Span(rule, tone), *right_words, Span(corners[1], tone)]


def _set_in(words: Sequence[Span], most: int) -> Spans:
    if not width(words) or most < 4:
        return []
    return [Span(" "), *exactly(words, min(width(words), most - 2)), Span(" ")]


def between_edges(row: Sequence[Span], cells: int, tone: str) -> Spans:
    return [Span("│", tone), Span(" "), *exactly(row, max(0, cells - FRAME_CELLS)), Span(" "), Span("│", tone)]


class Rows(Protocol):
    def __getitem__(self, place: int, /) -> Spans: ...


class Window:
    """Which of `count` rows are in sight, when there is room for `height`."""

    def __init__(self) -> None:
        self.top = 0
        self.count = 0
        self.height = 0

    def fit(self, count: int, height: int) -> None:
        self.count = count
        self.height = max(0, height)
        self.scroll(0)

    def scroll(self, rows: int) -> bool:
        """False if it can go no further."""
        before = self.top
        self.top = max(0, min(self.top + rows, self.count - self.height))
        return self.top != before

    def bring_into_sight(self, place: int) -> None:
        if place < self.top:
            self.scroll(place - self.top)
        elif place >= self.top + self.height:
            self.scroll(place - self.top - self.height + 1)

    @property
    def in_sight(self) -> range:
        return range(self.top, min(self.count, self.top + self.height))

    @property
    def page(self) -> int:
        """A row less than is in sight, so that the reader keeps his place."""
        return max(1, self.height - 1)

    def onto(self, rows: Rows) -> list[Spans]:
        """Those in sight, and empty ones for any room that is left."""
        shown = [rows[at] for at in self.in_sight]
        return shown + [[]] * (self.height - len(shown))

    def ways_to_the_rest(self) -> Spans:
        """Such as: ▲ 3 above  ▼ 12 below."""
        below = self.count - self.top - self.height
        ways = []
        if self.top and self.height:
            ways += [Span("  "), Span(f"▲ {self.top} above", "accent", Scroll(-self.page))]
        if below > 0 and self.height:
            ways += [Span("  "), Span(f"▼ {below} below", "accent", Scroll(self.page))]
        return ways[1:]


def in_frame(
    title: Sequence[Span],
    note: Sequence[Span],
    rows: Sequence[Spans],
    cells: int,
    tone: str,
    window: Window | None = None,
) -> list[Spans]:
    """If the rows are those in a `window`, the bottom edge has the ways to the rest."""
    inside = [between_edges(row, cells, tone) for row in rows]
    ways = window.ways_to_the_rest() if window else []
    return [top_edge(title, note, cells, tone), *inside, bottom_edge([], ways, cells, tone)]
