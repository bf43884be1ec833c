"""Small screens over another: pages to read, a list to pick from, values to type."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rich.cells import cell_len

from refaid.refusal import Refusal
from refaid.reports.pages import Page
from refaid.reports.pointing import Point
from refaid.reports.spans import Span, button, exactly, fit, wrap
from refaid.tui.columns import paragraphs
from refaid.tui.dialog_frame import Dialog, Drawing, DrawnDialog
from refaid.tui.dialog_rows import Close, Item, TurnTo, button_row, close_row, list_row, rule, tab_rows
from refaid.tui.requests import Request
from refaid.tui.typed_text import TypedText
from refaid.words import clean

__all__ = ["Ask", "Dialog", "Pages", "PickDialog"]

T = TypeVar("T")


@dataclass(frozen=True)
class Accept:
    """A click on OK."""


class Pages(DrawnDialog[Request | Point]):
    """Text to read, on one page or several. What a click on the text asks for comes back as the result."""

    WIDEST = 130
    TALLEST = 60
    IS_ALWAYS_TALL = True

    def __init__(self, title: str, pages: Sequence[Page], first_title: str = "") -> None:
        super().__init__(title)
        self._pages = pages
        titles = [page.title for page in pages]
        self._place = titles.index(first_title) if first_title in titles else 0

    def draw(self, cells: int) -> Drawing:
        page = self._pages[self._place]
        lines = page.draw()
        if page.title != page.name:
            lines = [[Span(page.title, "strong")], *lines]
        body = [row for line in lines for row in wrap(line, cells, indent=2 if len(line) > 1 else 0)]
        if len(self._pages) == 1:
            return Drawing([], body, [close_row("↑↓ scroll", cells)])
        tabs = tab_rows([page.name[:1].upper() + page.name[1:] for page in self._pages], self._place, cells)
        return Drawing([*tabs, rule(cells)], body, [rule(cells), close_row("←→ pages   ↑↓ scroll", cells)])

    def under_cursor(self, span: Span) -> Span:
        return span if span.tone == "lit" and isinstance(span.click, TurnTo) else super().under_cursor(span)

    def take_key(self, key: str) -> bool:
        if key in ("left", "right") and self.shares_its_row():
            return super().take_key(key)
        if key in ("right", "tab", "f3"):
            self._turn_to(self._place + 1)
        elif key in ("left", "shift+tab"):
            self._turn_to(self._place - 1)
        elif key in ("q", "f2") or (key == "enter" and self.at_cursor in (None, TurnTo(self._place))):
            self.finish(None)
        else:
            return super().take_key("pagedown" if key == "space" else key)
        return True

    def begin(self) -> None:
        self.point_at(TurnTo(self._place))

    def _turn_to(self, place: int) -> None:
        self._place = place % len(self._pages)
        self.redraw()
        self.scroll_body_to(0)
        self.begin()

    def pressed(self, click: object) -> None:
        if isinstance(click, TurnTo):
            self._turn_to(click.place)
        elif isinstance(click, Request | Point):
            self.finish(click)


class PickDialog(DrawnDialog[T], Generic[T]):
    """Each option is a label, and the result that it gives."""

    TALLEST = 30

    def __init__(self, title: str, options: Sequence[tuple[str, T]], about: str = "", start: int = 0) -> None:
        super().__init__(title)
        self._options = options
        self._about = about
        self._start = start

    def draw(self, cells: int) -> Drawing:
        body = [*paragraphs(self._about, cells), []] if self._about else []
        for place, (label, _) in enumerate(self._options):
            for y, row in enumerate(wrap([Span(clean(label))], cells - 2)):
                margin = Span("  ", "" if y else "margin")
                body.append([span._replace(click=Item(place)) for span in exactly([margin, *row], cells)])
        return Drawing([], body, [[], close_row("↑↓ move   Enter picks", cells, "Cancel")])

    def under_cursor(self, span: Span) -> Span:
        return list_row(span)

    def begin(self) -> None:
        self.point_at(Item(self._start % len(self._options)) if self._options else Close())

    def take_key(self, key: str) -> bool:
        if key in ("home", "end"):
            self.point_at(Item(0 if key == "home" else len(self._options) - 1))
            return True
        return super().take_key(key)

    def pressed(self, click: object) -> None:
        if isinstance(click, Item):
            _, result = self._options[click.place]
            self.finish(result)


class Ask(DrawnDialog[T], Generic[T]):
    """`accept` gets the typed values by label, and may refuse them; its result is the dialog's."""

    def __init__(
        self,
        title: str,
        fields: Mapping[str, str],
        accept: Callable[[dict[str, str]], T],
        about: str = "",
        hints: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(title)
        self._given = dict(fields)
        self._hints = hints or {}  # by label, what an empty field shows
        self._texts = [TypedText(value) for value in fields.values()]
        self._accept = accept
        self._about = about
        self._place = 0
        self._problem = ""

    def draw(self, cells: int) -> Drawing:
        body = [*paragraphs(self._about, cells, "dim"), []] if self._about else []
        label_cells = min(cells // 2, max((cell_len(label) + 2 for label in self._given), default=0))
        for place, (label, text) in enumerate(zip(self._given, self._texts, strict=True)):
            has_caret = self.at_cursor == Item(place)
            heading = Span(fit(clean(label), label_cells), "accent" if has_caret else "strong", Item(place))
            box = text.box(cells - label_cells, has_caret, hint=self._hints.get(label, ""), click=Item(place))
            body += [[heading, *box], []]
        problem = paragraphs(f"✗ {self._problem}", cells, "alert")[:4] if self._problem else []
        buttons = button_row("Enter goes on", [button("OK", Accept()), button("Cancel", Close())], cells)
        return Drawing([], body, [*problem, buttons])

    def under_cursor(self, span: Span) -> Span:
        return span if isinstance(span.click, Item) else super().under_cursor(span)

    def begin(self) -> None:
        self._go_to(0)

    def _go_to(self, place: int) -> None:
        self._place = place
        self.point_at(Item(place) if self._texts else Accept())
        self.redraw()

    def holds_typing(self) -> bool:
        return [text.text for text in self._texts] != list(self._given.values())

    def text_in_hand(self) -> TypedText | None:
        return self._texts[self._place] if self._texts else None

    def text_changed(self) -> None:
        self._go_to(self._place)

    def take_key(self, key: str) -> bool:
        is_in_field = isinstance(self.at_cursor, Item)
        if is_in_field and key == "enter":
            if self._place == len(self._texts) - 1:
                self.submit()
            else:
                self._go_to(self._place + 1)
            return True
        is_taken = (is_in_field and self._texts[self._place].edit(key)) or super().take_key(key)
        if isinstance(self.at_cursor, Item):
            self._place = self.at_cursor.place
        self.redraw()
        return is_taken

    def pressed(self, click: object) -> None:
        if isinstance(click, Item):
            self._go_to(click.place)
        else:
            self.submit()

    def submit(self) -> None:
        typed = {label: text.text.strip() for label, text in zip(self._given, self._texts, strict=True)}
        try:
            self.finish(self._accept(typed))
        except Refusal as refusal:
            self._problem = str(refusal)
            self.redraw()
