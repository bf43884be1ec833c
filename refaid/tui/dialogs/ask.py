"""A few values to type."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from rich.cells import cell_len

from refaid.refusal import Refusal
from refaid.reports.spans import Span, button, fit
from refaid.tui.dialogs.contents import Drawing
from refaid.tui.dialogs.dialog import Dialog
from refaid.tui.dialogs.rows import Close, Item, button_row
from refaid.tui.dialogs.typed_text import TypedText
from refaid.tui.panes.text import paragraphs
from refaid.words import clean

T = TypeVar("T")


@dataclass(frozen=True)
class Accept:
    """A click on OK."""


class Ask(Dialog[T], Generic[T]):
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
