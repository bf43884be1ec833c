"""The panes of the screens before a game, and what a click in one means."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from textual.geometry import Size
from textual.message import Message

from refaid.reports.spans import Span, Spans, exactly, width
from refaid.tui.panes.frames import FRAME_CELLS, FRAME_ROWS, Window, in_frame
from refaid.tui.panes.pane import MARGIN, Pane, as_selected, toned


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


def cursor_row(spans: Sequence[Span], row: object, selected: bool, cells: int) -> Spans:
    """A row of a list, all of which takes a click."""
    drawn = [span._replace(click=span.click or Select(row)) for span in exactly([MARGIN, *spans], cells)]
    return [as_selected(span) for span in drawn] if selected else drawn


class SheetPane(Pane, can_focus=False):
    """`draw` is given the width of a row. A pane that is not `framed` is as tall as its rows."""

    class Scrolled(Message):
        """Other rows may have come into sight."""

    def __init__(self, id: str, draw: Callable[[int], Sheet], framed: bool = True) -> None:
        super().__init__(id)
        self._draw = draw
        self._framed = framed
        self._sheet = Sheet([])
        self.window = Window()
        self.pointed: object = None  # the button that Enter would press

    def _cells(self, outer: int) -> int:
        return max(4, outer - FRAME_CELLS if self._framed else outer)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        rows = len(self._draw(self._cells(width)).rows)
        return rows + FRAME_ROWS if self._framed else rows

    def redraw(self, follow: bool = False) -> None:
        before = self._sheet
        self._sheet = sheet = self._draw(self._cells(self.size.width or self.app.size.width))
        if sheet.subject != before.subject:
            self.window.top = 0
        self.window.fit(len(sheet.rows), max(1, self.size.height - FRAME_ROWS if self._framed else self.size.height))
        # A list that the wheel has moved stays there until the cursor moves.
        if sheet.cursor and (follow or (sheet.cursor, sheet.subject) != (before.cursor, before.subject)):
            self.window.bring_into_sight(sheet.cursor[-1])
            self.window.bring_into_sight(sheet.cursor[0])
        if len(sheet.rows) != len(before.rows) and self.styles.is_auto_height:
            self.refresh(layout=True)
        self._show_window()

    def scroll_rows(self, rows: int) -> None:
        self.window.scroll(rows)
        self._show_window()

    def _show_window(self) -> None:
        sheet = self._sheet
        rows = self.window.onto(sheet.rows)
        if self._framed:
            cells = self._cells(self.size.width)
            note = sheet.note if width(sheet.title) + width(sheet.note) + 2 <= cells else ()
            rows = in_frame(sheet.title, note, rows, cells + FRAME_CELLS, sheet.tone, self.window)
        if rows != self.rows:
            self.post_message(self.Scrolled())
        self.show(rows)

    def picked_out(self, row: Spans) -> Spans:
        return toned(row, self.pointed, "cursor") if self.pointed else row

    def on_resize(self) -> None:
        self.redraw(follow=True)
