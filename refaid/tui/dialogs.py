"""Small screens over another: pages to read, a list to pick from, values to type."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Label, OptionList

from refaid.refusal import Refusal
from refaid.reports.pages import Page
from refaid.reports.spans import Span, Spans, flow
from refaid.tui.command_line import Field
from refaid.tui.lines import Lines, refused
from refaid.tui.pick_list import PickList
from refaid.tui.requests import Request

T = TypeVar("T")
# Apart from the dashboard's style sheet, so that starting a game does not wait for it.
MENUS = "menus.tcss"


class Dialog(ModalScreen[T | None], Generic[T]):
    CSS_PATH = MENUS
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]

    def frame(self, title: str, id: str | None = None) -> Vertical:
        frame = Vertical(classes="dialog", id=id)
        frame.border_title = Content(title)
        frame.border_subtitle = "Esc closes"
        return frame

    def finish(self, result: T | None) -> None:
        # A doubled Enter or click arrives after the dialog has gone.
        if self.app.screen is self:
            self.dismiss(result)

    def action_close(self) -> None:
        self.finish(None)


class FieldsDialog(Dialog[T], Generic[T]):
    """One with fields to fill in, and the two `buttons`."""

    def submit(self) -> None:
        raise NotImplementedError

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "go":
            self.submit()
        else:
            self.finish(None)


class TurnTo(NamedTuple):
    """A click on a page's tab."""

    place: int


class Close:
    """A click on the word close."""


class Pages(Dialog[Request]):
    """Text to read, on one page or several. What a click on the text asks for comes back as the result."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,q,f2", "close"),
        Binding("right,tab,f3", "turn(1)", priority=True),
        Binding("left,shift+tab", "turn(-1)", priority=True),
        Binding("down", "slide(1)"),
        Binding("up", "slide(-1)"),
        Binding("pagedown,space", "slide(15)"),
        Binding("pageup", "slide(-15)"),
    ]

    def __init__(self, title: str, pages: Sequence[Page], first_title: str = "") -> None:
        super().__init__()
        self._heading = title
        self._pages = pages
        titles = [page.title for page in pages]
        self._place = titles.index(first_title) if first_title in titles else 0

    def compose(self) -> ComposeResult:
        with self.frame(self._heading, "pages"):
            yield Lines("tabs")
            yield Lines("page")

    def on_mount(self) -> None:
        self._turn_to(self._place)

    def _turn_to(self, place: int) -> None:
        self._place = place
        self.query_one("#tabs", Lines).show_wrapped(flow(self._tabs(), self.app.size.width - 6, gap=""), most=4)
        page = self._pages[place]
        lines = page.draw()
        if page.title != page.name:
            lines = [[Span(page.title, "strong")], *lines]
        body = self.query_one("#page", Lines)
        body.show_wrapped(lines)
        body.scroll_to(y=0, animate=False)

    def _tabs(self) -> list[Spans]:
        close = Span("close", "choice", Close())
        if len(self._pages) == 1:
            return [[Span("↑↓ scroll  ", "dim"), close]]
        tabs = []
        for place, page in enumerate(self._pages):
            if place == self._place:
                tabs.append([Span(f"[{page.name}]", "lit", TurnTo(place))])
            else:
                tabs.append([Span(f" {page.name} ", "dim", TurnTo(place))])
        return [*tabs, [Span("  ←→ pages  ↑↓ scroll  ", "dim"), close]]

    def action_turn(self, step: int) -> None:
        self._turn_to((self._place + step) % len(self._pages))

    def action_slide(self, rows: int) -> None:
        self.query_one("#page", Lines).scroll_relative(y=rows, animate=False)

    def on_lines_clicked(self, event: Lines.Clicked) -> None:
        event.stop()
        if isinstance(event.click, TurnTo):
            self._turn_to(event.click.place)
        elif isinstance(event.click, Close):
            self.finish(None)
        elif isinstance(event.click, Request):
            self.finish(event.click)


class PickDialog(Dialog[T], Generic[T]):
    """Each option is a label, and the result that it gives."""

    def __init__(self, title: str, options: Sequence[tuple[str, T]], about: str = "", start: int = 0) -> None:
        super().__init__()
        self._heading = title
        self._options = options
        self._about = about
        self._start = start

    def compose(self) -> ComposeResult:
        with self.frame(self._heading):
            if self._about:
                yield Label(Content(self._about), classes="about")
            yield PickList(*(Content(label) for label, _ in self._options), compact=True)

    def on_mount(self) -> None:
        self.query_one(OptionList).highlighted = self._start % len(self._options)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        _, result = self._options[event.option_index]
        self.finish(result)


class Ask(FieldsDialog[T], Generic[T]):
    """`accept` gets the typed values by label, and may refuse them; its result is the dialog's."""

    def __init__(
        self, title: str, fields: Mapping[str, str], accept: Callable[[dict[str, str]], T], about: str = ""
    ) -> None:
        super().__init__()
        self._heading = title
        self._fields = fields
        self._accept = accept
        self._about = about

    def compose(self) -> ComposeResult:
        with self.frame(self._heading):
            if self._about:
                yield Label(Content(self._about), classes="about")
            for label, value in self._fields.items():
                yield Horizontal(Label(Content(label)), Field(value), classes="field")
            yield Lines("problem")
            yield buttons("OK")

    def entered(self, field: Field) -> None:
        if field is self.query(Field).last():
            self.submit()
        else:
            self.focus_next()

    def submit(self) -> None:
        typed = {label: field.value.strip() for label, field in zip(self._fields, self.query(Field), strict=True)}
        try:
            if self.app.screen is self:
                self.finish(self._accept(typed))
        except Refusal as refusal:
            self.query_one("#problem", Lines).show_wrapped(refused(refusal), most=4)


def buttons(go: str) -> Horizontal:
    return Horizontal(Button(go, "primary", id="go", compact=True), Button("Cancel", compact=True), classes="buttons")
