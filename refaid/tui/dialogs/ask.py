"""A few values to type."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from rich.cells import cell_len

from refaid import limits
from refaid.commands.examples import nearest_allowed
from refaid.engine.kinds import Number
from refaid.refusal import Refusal
from refaid.reports.spans import Span, Spans, button, fit, flow
from refaid.tui.dialogs.contents import Drawing
from refaid.tui.dialogs.dialog import Dialog
from refaid.tui.dialogs.rows import Close, Item, button_row, step_buttons
from refaid.tui.dialogs.typed_text import TypedText
from refaid.tui.panes.text import paragraphs
from refaid.words import clean

T = TypeVar("T")
NUMBER_CELLS = 20


@dataclass(frozen=True)
class Accept:
    """A click on OK."""


@dataclass(frozen=True)
class Step:
    """A click on + or −."""

    place: int
    by: int


class Stepped(NamedTuple):
    """A whole number that + and − change. They count from `usual` while its field holds no number."""

    kind: Number
    usual: int


class Ask(Dialog[T], Generic[T]):
    """`accept` gets the typed values by label, and may refuse them; its result is the dialog's."""

    def __init__(
        self,
        title: str,
        fields: Mapping[str, str],
        accept: Callable[[dict[str, str]], T],
        about: str = "",
        hints: Mapping[str, str] | None = None,
        stepped: Mapping[str, Stepped] | None = None,
    ) -> None:
        super().__init__(title)
        self._given = dict(fields)
        self._hints = hints or {}  # by label, what an empty field shows
        self._stepped = stepped or {}
        self._texts = [TypedText(value) for value in fields.values()]
        self._accept = accept
        self._about = about
        self._place = 0
        self._problem = ""

    def draw(self, cells: int) -> Drawing:
        body = [*paragraphs(self._about, cells, "dim"), []] if self._about else []
        label_cells = min(cells // 2, max((cell_len(label) + 2 for label in self._given), default=0))
        for place, label in enumerate(self._given):
            tone = "accent" if self.at_cursor == Item(place) else "strong"
            first, *others = self._value_rows(place, label, cells - label_cells)
            body.append([Span(fit(clean(label), label_cells), tone, Item(place)), *first])
            body += [*([Span(" " * label_cells), *row] for row in others), []]
        problem = paragraphs(f"✗ {self._problem}", cells, "alert")[:4] if self._problem else []
        buttons = button_row("Enter goes on", [button("OK", Accept()), button("Cancel", Close())], cells)
        return Drawing([], body, [*problem, buttons])

    def _value_rows(self, place: int, label: str, cells: int) -> list[Spans]:
        buttons = step_buttons((1, 10), partial(Step, place)) if label in self._stepped else []
        box_cells = min(cells, NUMBER_CELLS) if buttons else cells
        has_caret = self.at_cursor == Item(place)
        box = self._texts[place].box(box_cells, has_caret, self._hints.get(label, ""), Item(place))
        return flow([box, *buttons], cells, gap=" ")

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
        # Tab goes from field to field, as in a form.
        while key in ("tab", "shift+tab") and isinstance(self.at_cursor, Step):
            super().take_key(key)
        if isinstance(self.at_cursor, Item | Step):
            self._place = self.at_cursor.place
        self.redraw()
        return is_taken

    def pressed(self, click: object) -> None:
        if isinstance(click, Item):
            self._go_to(click.place)
        elif isinstance(click, Step):
            self._step(click)
        else:
            self.submit()

    def bears_repeating(self, click: object) -> bool:
        return isinstance(click, Step)

    def _step(self, click: Step) -> None:
        kind, usual = self._stepped[list(self._given)[click.place]]
        text = self._texts[click.place]
        words = text.text.strip()
        number = int(words) if words.isdecimal() and len(words) <= limits.DIGITS else usual
        text.put(str(nearest_allowed(number + click.by, kind)))
        self._place = click.place
        self.redraw()

    def submit(self) -> None:
        typed = {label: text.text.strip() for label, text in zip(self._given, self._texts, strict=True)}
        try:
            self.finish(self._accept(typed))
        except Refusal as refusal:
            self._problem = str(refusal)
            self.redraw()
