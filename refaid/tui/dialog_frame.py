"""What every dialog has: a frame, a way out, and a cursor that reaches whatever can be clicked."""

from collections.abc import Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen

from refaid.reports.spans import Span, Spans
from refaid.tui.dialog_rows import Close
from refaid.tui.dialog_stops import Stop, in_next_row, is_same_click, same_or_nearest, stops_in
from refaid.tui.lines import Lines
from refaid.tui.typed_text import TypedText
from refaid.words import clean

T = TypeVar("T")
# Apart from the dashboard's style sheet, so that starting a game does not wait for it.
MENUS = "menus.tcss"
FRAME_CELLS = 4  # two edges, a margin, and the scroll bar's column
FRAME_ROWS = 2
WHEEL_ROWS = 2
NARROWEST = 12  # in a smaller window the rows are cut off


class Dialog(ModalScreen[T | None], Generic[T]):
    CSS_PATH = MENUS
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]

    def frame(self, title: str, id: str | None = None) -> Vertical:
        frame = Vertical(classes="dialog", id=id)
        frame.border_title = Content(clean(title))
        frame.border_subtitle = "Esc closes"
        return frame

    def finish(self, result: T | None) -> None:
        # A doubled Enter or click arrives after the dialog has gone.
        if self.app.screen is self:
            self.dismiss(result)

    def action_close(self) -> None:
        self.finish(None)

    def holds_typing(self) -> bool:
        """Whether closing it would lose something, so that a stray click must not."""
        return False

    def on_click(self, event: events.Click) -> None:
        is_inside = any(frame.region.contains_point(event.screen_offset) for frame in self.children)
        # The second half of the double click that opened it may fall outside.
        if not is_inside and event.chain == 1 and not self.holds_typing():
            self.action_close()


class Drawing(NamedTuple):
    """The body scrolls between the other two."""

    head: Sequence[Spans]
    body: Sequence[Spans]
    foot: Sequence[Spans]


class DrawnDialog(Dialog[T], Generic[T]):
    """One drawn as rows of spans. No widget has the focus, so each key is dealt with here, in its turn."""

    WIDEST: ClassVar[int] = 76
    TALLEST: ClassVar[int] = 44
    IS_ALWAYS_TALL: ClassVar[bool] = False

    def __init__(self, title: str) -> None:
        super().__init__()
        self._frame = self.frame(title)
        self._head, self._body, self._foot = Lines("dialog-head"), Lines("dialog-body"), Lines("dialog-foot")
        self._drawing = Drawing([], [], [])
        self._stops: list[Stop] = []
        self._cursor: Stop | None = None
        self._body_height = 0
        self._first_top: int | None = None

    # What each dialog says for itself

    def draw(self, cells: int) -> Drawing:
        raise NotImplementedError

    def pressed(self, click: object) -> None:
        """Takes a click, or Enter on a stop."""
        raise NotImplementedError

    def begin(self) -> None:
        """Places the cursor, once the dialog has been drawn."""

    def text_in_hand(self) -> TypedText | None:
        """Where typing goes."""
        return None

    def text_changed(self) -> None:
        self.redraw()

    def under_cursor(self, span: Span) -> Span:
        return span._replace(tone="cursor")

    # Drawing

    def compose(self) -> ComposeResult:
        with self._frame:
            yield from (self._head, self._body, self._foot)

    def on_mount(self) -> None:
        self.redraw()
        self.begin()

    def on_resize(self) -> None:
        self._body_height = 0
        self._first_top = None
        self.redraw()

    def on_lines_resized(self, event: Lines.Resized) -> None:
        event.stop()
        self._scroll_to_cursor()

    def retitle(self, title: str) -> None:
        self._frame.border_title = Content(clean(title))

    def redraw(self) -> None:
        outer = min(self.WIDEST, self.app.size.width)
        self._drawing = head, body, foot = self.draw(max(NARROWEST, outer - FRAME_CELLS - 1))
        self._stops = stops_in([*head, *body, *foot])
        if self._cursor:
            self._cursor = same_or_nearest(self._stops, self._cursor)
        self._frame.styles.width = outer
        self._set_heights()
        self._paint()

    def _set_heights(self) -> None:
        """It grows downwards and never shrinks, so that buttons do not move from under the pointer."""
        head, body, foot = self._drawing
        window = self.app.size.height
        fixed = FRAME_ROWS + len(head) + len(foot)
        room = max(1, min(self.TALLEST, window) - fixed)
        self._body_height = room if self.IS_ALWAYS_TALL else min(room, max(len(body), self._body_height))
        spare = max(0, window - fixed - self._body_height)
        if self._first_top is None:
            self._first_top = spare // 2
        self._frame.styles.offset = (0, min(spare, self._first_top))
        self._head.styles.height = len(head)
        self._body.styles.height = self._body_height
        self._foot.styles.height = len(foot)

    def _paint(self) -> None:
        head, body, foot = self._drawing
        rows = [*head, *body, *foot]
        if cursor := self._cursor:
            for y in range(cursor.top, cursor.bottom + 1):
                rows[y] = [self.under_cursor(s) if is_same_click(s.click, cursor.click) else s for s in rows[y]]
        foot_at = len(head) + len(body)
        self._head.show(rows[: len(head)])
        self._body.show(rows[len(head) : foot_at])
        self._foot.show(rows[foot_at:])

    # The cursor

    @property
    def at_cursor(self) -> object:
        return self._cursor.click if self._cursor else None

    def first_click(self, of: type) -> object:
        return next((stop.click for stop in self._stops if isinstance(stop.click, of)), None)

    def point_at(self, click: object) -> None:
        self._move_to(next((stop for stop in self._stops if is_same_click(stop.click, click)), None))

    def _move_to(self, stop: Stop | None) -> None:
        self._cursor = stop
        self._paint()
        self._scroll_to_cursor()

    def _is_in_body(self, stop: Stop) -> bool:
        return 0 <= stop.top - len(self._drawing.head) < len(self._drawing.body)

    def _is_in_sight(self, stop: Stop, margin: int = 0) -> bool:
        first = len(self._drawing.head) + self._body.scroll_offset.y
        return not self._is_in_body(stop) or first - margin <= stop.top < first + self._body_height + margin

    def _scroll_to_cursor(self) -> None:
        if self._cursor and self._is_in_body(self._cursor):
            # A little of what is round it comes too, such as its heading or its choices.
            margin = min(3, (self._body_height - 1) // 2)
            top, bottom = (y - len(self._drawing.head) for y in (self._cursor.top, self._cursor.bottom))
            lowest = bottom + margin + 1 - self._body_height
            self.scroll_body_to(min(top - margin, max(lowest, self._body.scroll_offset.y)))

    def scroll_body_to(self, y: int) -> bool:
        """False if it can go no further."""
        y = max(0, min(y, len(self._drawing.body) - self._body_height))
        has_moved = y != self._body.scroll_offset.y
        self._body.scroll_to(y=y, animate=False, force=True, immediate=True)
        return has_moved

    def move_down(self, step: int) -> None:
        """Text between stops is scrolled through a row at a time. Past the last stop comes the first."""
        row, left = (self._cursor.top, self._cursor.left) if self._cursor else (-1, 0)
        within_reach = [stop for stop in self._stops if self._is_in_sight(stop, margin=8)]
        target = in_next_row(within_reach, row, left, step)
        is_close_by = target is not None and self._is_in_body(target)
        is_in_foot = row >= len(self._drawing.head) + len(self._drawing.body)
        if is_close_by or (is_in_foot and step > 0) or not self.scroll_body_to(self._body.scroll_offset.y + step):
            beyond_the_end = -1 if step > 0 else sum(map(len, self._drawing))
            self._move_to(target or in_next_row(self._stops, beyond_the_end, left, step))

    def move_across(self, step: int) -> None:
        if self._stops:
            place = self._stops.index(self._cursor) + step if self._cursor else 0
            self._move_to(self._stops[place % len(self._stops)])

    def shares_its_row(self) -> bool:
        """Whether the cursor is among stops of the body that only Left and Right can reach."""
        cursor = self._cursor
        if cursor is None or not self._is_in_body(cursor):
            return False
        return any(stop.top == cursor.top and stop is not cursor for stop in self._stops)

    def move_a_page(self, step: int) -> None:
        self.scroll_body_to(self._body.scroll_offset.y + step * max(1, self._body_height - 1))
        if self._cursor and self._is_in_body(self._cursor):
            in_sight = [stop for stop in self._stops if self._is_in_body(stop) and self._is_in_sight(stop)]
            if in_sight:
                self._cursor = in_sight[-1 if step > 0 else 0]
                self._paint()

    # Keys and clicks

    def on_key(self, event: events.Key) -> None:
        if self.app.screen is not self:
            return
        text = self.text_in_hand()
        if text and event.is_printable and event.character:
            text.insert(event.character)
            self.text_changed()
        elif not self.take_key(event.key):
            return
        event.stop()
        event.prevent_default()

    def take_key(self, key: str) -> bool:
        """False if the key means nothing here."""
        text = self.text_in_hand()
        if key == "escape":
            self.action_close()
        elif key == "enter":
            self._press(self.at_cursor)
        elif key in ("up", "down"):
            self.move_down(1 if key == "down" else -1)
        elif key in ("left", "right", "tab", "shift+tab"):
            self.move_across(1 if key in ("right", "tab") else -1)
        elif key in ("pageup", "pagedown"):
            self.move_a_page(1 if key == "pagedown" else -1)
        elif text and text.edit(key):
            self.text_changed()
        else:
            return False
        return True

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        if text := self.text_in_hand():
            text.insert(" ".join(event.text.splitlines()))
            self.text_changed()

    def on_lines_clicked(self, event: Lines.Clicked) -> None:
        event.stop()
        clicked = [stop for stop in self._stops if is_same_click(stop.click, event.click)]
        # It may have been drawn afresh since the click.
        if clicked and self.app.screen is self:
            self._cursor = clicked[0]
            self._paint()
            self._press(event.click)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        # The body takes the wheel itself while the pointer is over it.
        self.scroll_body_to(self._body.scroll_offset.y + WHEEL_ROWS)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.scroll_body_to(self._body.scroll_offset.y - WHEEL_ROWS)

    def _press(self, click: object) -> None:
        if isinstance(click, Close):
            self.finish(None)
        elif click is not None:
            self.pressed(click)
