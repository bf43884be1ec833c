"""What every dialog has: a frame, a way out, and its keys and clicks."""

from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.screen import ModalScreen

from refaid.reports.spans import Span
from refaid.tui.dialogs.contents import Contents, Drawing
from refaid.tui.dialogs.rows import Close
from refaid.tui.dialogs.typed_text import TypedText
from refaid.tui.panes.frames import FRAME_CELLS, FRAME_ROWS, in_frame
from refaid.tui.panes.pane import WHEEL_ROWS, Pane
from refaid.tui.requests import Scroll
from refaid.words import clean

T = TypeVar("T")
NARROWEST = 12  # in a smaller window the rows are cut off


class _Frame(Pane, can_focus=False):
    def clicked(self, click: object, is_double: bool) -> None:
        # It is the dialog that scrolls, so a click on the way to the rest goes there too.
        self.post_message(self.Clicked(click, is_double))


class Dialog(ModalScreen[T | None], Generic[T]):
    """No widget has the focus, so each key is dealt with here, in its turn."""

    # Apart from the dashboard's style sheet, so that starting a game does not wait for it.
    CSS_PATH = Path(__file__).with_name("dialog.tcss")
    SCOPED_CSS = False
    WIDEST: ClassVar[int] = 76
    TALLEST: ClassVar[int] = 44
    IS_ALWAYS_TALL: ClassVar[bool] = False

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading
        self.contents = Contents()
        self._frame = _Frame()
        self._cells = 0
        self._body_height = 0
        self._first_top: int | None = None
        self._last_click: object = None

    # What each dialog says for itself

    def draw(self, cells: int) -> Drawing:
        raise NotImplementedError

    def pressed(self, click: object) -> None:
        """Takes a click, or Enter on a stop."""
        raise NotImplementedError

    def bears_repeating(self, click: object) -> bool:
        """Whether the second click of a double counts too, as it does on + and −."""
        return False

    def begin(self) -> None:
        """Places the cursor, once the dialog has been drawn."""

    def text_in_hand(self) -> TypedText | None:
        """Where typing goes."""
        return None

    def text_changed(self) -> None:
        self.redraw()

    def holds_typing(self) -> bool:
        """Whether closing it would lose something, so that a stray click must not."""
        return False

    def under_cursor(self, span: Span) -> Span:
        return span._replace(tone="cursor")

    # Drawing

    def compose(self) -> ComposeResult:
        yield self._frame

    def on_mount(self) -> None:
        self.redraw()
        self.begin()

    def on_resize(self) -> None:
        self._body_height = 0
        self._first_top = None
        self.redraw()
        self.contents.move_to(self.contents.cursor)
        self._paint()

    def redraw(self) -> None:
        self._cells = min(self.WIDEST, self.app.size.width)
        drawing = self.draw(max(NARROWEST, self._cells - FRAME_CELLS))
        self._make_room_for(drawing)
        self.contents.replace(drawing, self._body_height)
        self._paint()

    def _make_room_for(self, drawing: Drawing) -> None:
        """It grows downwards and never shrinks, so that buttons do not move from under the pointer."""
        head, body, foot = drawing
        window = self.app.size.height
        fixed = FRAME_ROWS + len(head) + len(foot)
        room = max(1, min(self.TALLEST, window) - fixed)
        self._body_height = room if self.IS_ALWAYS_TALL else min(room, max(len(body), self._body_height))
        spare = max(0, window - fixed - self._body_height)
        if self._first_top is None:
            self._first_top = spare // 2
        self._frame.styles.offset = (0, min(spare, self._first_top))
        self._frame.styles.width = self._cells
        self._frame.set_height(min(window, fixed + self._body_height))

    def _paint(self) -> None:
        title = [Span(clean(self.heading), "accent")]
        rows = self.contents.in_sight(self.under_cursor)
        way_out = [Span("Esc closes", "dim")]
        self._frame.show(in_frame(title, way_out, rows, self._cells, "accent", self.contents.window))

    @property
    def at_cursor(self) -> object:
        return self.contents.cursor.click if self.contents.cursor else None

    def point_at(self, click: object) -> None:
        self.contents.move_to(self.contents.stop_for(click))
        self._paint()

    def _scroll(self, rows: int) -> None:
        self.contents.window.scroll(rows)
        self._paint()

    def finish(self, result: T | None) -> None:
        # A doubled Enter or click arrives after the dialog has gone.
        if self.app.screen is self:
            self.dismiss(result)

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
        self._paint()
        event.stop()
        event.prevent_default()

    def take_key(self, key: str) -> bool:
        """False if the key means nothing here."""
        text = self.text_in_hand()
        if key == "escape":
            self.finish(None)
        elif key == "enter":
            self._press(self.at_cursor)
        elif key in ("up", "down"):
            self.contents.move_down(1 if key == "down" else -1)
        elif key in ("left", "right", "tab", "shift+tab"):
            self.contents.move_across(1 if key in ("right", "tab") else -1)
        elif key in ("pageup", "pagedown"):
            self.contents.move_a_page(1 if key == "pagedown" else -1)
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

    def on_click(self, event: events.Click) -> None:
        is_inside = self._frame.region.contains_point(event.screen_offset)
        # The second half of the double click that opened it may fall outside.
        if not is_inside and event.chain == 1 and not self.holds_typing():
            self.finish(None)

    def on_pane_clicked(self, event: Pane.Clicked) -> None:
        event.stop()
        click = event.click
        if isinstance(click, Scroll):
            self._scroll(click.rows)
            return
        if event.is_double and not (click == self._last_click and self.bears_repeating(click)):
            return
        self._last_click = click
        # It may have been drawn afresh since the click.
        if (stop := self.contents.stop_for(click)) and self.app.screen is self:
            self.contents.cursor = stop
            self._paint()
            self._press(click)

    def on_mouse_scroll_down(self) -> None:
        self._scroll(WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-WHEEL_ROWS)

    def _press(self, click: object) -> None:
        if isinstance(click, Close):
            self.finish(None)
        elif click is not None:
            self.pressed(click)
