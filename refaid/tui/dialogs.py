"""Small screens over another: pages to read, a list to pick from, values to type."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Label, OptionList

from refaid.refusal import Refusal
from refaid.reports.spans import Span, Spans, flow
from refaid.tui.command_line import Field
from refaid.tui.lines import Lines, refused

T = TypeVar("T")
# Apart from the dashboard's style sheet, so that starting a game does not wait for it.
MENUS = "menus.tcss"


class Dialog(ModalScreen[T | None], Generic[T]):
    CSS_PATH = MENUS
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]

    def frame(self, title: str, id: str | None = None) -> Vertical:
        frame = Vertical(classes="dialog", id=id)
        frame.border_title, frame.border_subtitle = Content(title), "Esc closes"
        return frame

    def finish(self, result: T | None) -> None:
        # A doubled Enter or click arrives after the dialog has gone.
        if self.app.screen is self:
            self.dismiss(result)

    def action_close(self) -> None:
        self.finish(None)


class Pages(Dialog[str]):
    """Text to read, on one page or several. A click on a line of the game comes back as the result."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,q,f2", "close"),
        Binding("right,tab,f3", "turn(1)", priority=True),
        Binding("left,shift+tab", "turn(-1)", priority=True),
        *(
            Binding(key, f"slide({rows})")
            for key, rows in {"down": 1, "up": -1, "pagedown,space": 15, "pageup": -15}.items()
        ),
    ]

    def __init__(self, title: str, pages: Mapping[str, Callable[[], list[Spans]]], first: str = "") -> None:
        super().__init__()
        self._heading, self._pages, self._page = title, pages, first or next(iter(pages))

    def compose(self) -> ComposeResult:
        with self.frame(self._heading, "pages"):
            yield Lines("tabs")
            yield Lines("page")

    def on_mount(self) -> None:
        self._show(self._page)

    def _show(self, page: str) -> None:
        self._page = page
        names = {name: name.partition(" · ")[0] for name in self._pages if len(self._pages) > 1}
        tabs = [
            [
                Span(
                    f"[{short}]" if name == page else f" {short} ",
                    "lit" if name == page else "dim",
                    f"page {name}",
                )
            ]
            for name, short in names.items()
        ]
        tabs.append([Span("  ←→ pages  " * bool(names) + "↑↓ scroll  ", "dim"), Span("close", "choice", "page")])
        self.query_one("#tabs", Lines).show_wrapped(flow(tabs, self.app.size.width - 6, ""), most=4)
        body = self.query_one("#page", Lines)
        body.show_wrapped([[Span(page, "strong")]] * (" · " in page) + self._pages[page]())
        body.scroll_to(y=0, animate=False)

    def action_turn(self, step: int) -> None:
        names = list(self._pages)
        self._show(names[(names.index(self._page) + step) % len(names)])

    def action_slide(self, rows: int) -> None:
        self.query_one("#page", Lines).scroll_relative(y=rows, animate=False)

    def on_lines_clicked(self, event: Lines.Clicked) -> None:
        event.stop()
        if event.line.startswith("page "):
            self._show(event.line.removeprefix("page "))
        else:
            self.finish(None if event.line == "page" else event.line)


class PickDialog(Dialog[T], Generic[T]):
    def __init__(self, title: str, options: Sequence[tuple[str, T]], about: str = "", start: int = 0) -> None:
        super().__init__()
        self._heading, self._options, self._about, self._start = title, options, about, start

    def compose(self) -> ComposeResult:
        with self.frame(self._heading):
            if self._about:
                yield Label(Content(self._about), classes="about")
            yield OptionList(*(Content(label) for label, _ in self._options), compact=True)

    def on_mount(self) -> None:
        self.query_one(OptionList).highlighted = self._start % len(self._options)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish(self._options[event.option_index][1])


class Ask(Dialog[Any]):
    """`accept` gets the typed values by label, and may refuse them; its result is the dialog's."""

    def __init__(
        self, title: str, fields: Mapping[str, str], accept: Callable[[dict[str, str]], Any], about: str = ""
    ) -> None:
        super().__init__()
        self._heading, self._fields, self._accept, self._about = title, fields, accept, about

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
            self._submit()
        else:
            self.focus_next()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self._submit() if event.button.id == "go" else self.finish(None)

    def _submit(self) -> None:
        typed = {label: field.value.strip() for label, field in zip(self._fields, self.query(Field), strict=True)}
        try:
            if self.app.screen is self:
                self.finish(self._accept(typed))
        except Refusal as refusal:
            self.query_one("#problem", Lines).show_wrapped(refused(refusal), most=4)


def buttons(go: str) -> Horizontal:
    return Horizontal(Button(go, "primary", id="go", compact=True), Button("Cancel", compact=True), classes="buttons")
