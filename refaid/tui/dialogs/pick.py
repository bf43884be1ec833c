"""A list to pick one thing from."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from refaid.reports.spans import Span, exactly, wrap
from refaid.tui.dialogs.contents import Drawing
from refaid.tui.dialogs.dialog import Dialog
from refaid.tui.dialogs.rows import Close, Item, close_row, list_row
from refaid.tui.panes.pane import MARGIN
from refaid.tui.panes.text import paragraphs
from refaid.words import clean

T = TypeVar("T")


class PickDialog(Dialog[T], Generic[T]):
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
            for row in wrap([Span(clean(label))], cells - 2):
                body.append([span._replace(click=Item(place)) for span in exactly([MARGIN, *row], cells)])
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
