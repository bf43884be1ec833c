"""Text to read, on one page or several."""

from collections.abc import Sequence

from refaid.reports.pages import Page
from refaid.reports.pointing import Point
from refaid.reports.spans import Span, wrap
from refaid.tui.dialogs.contents import Drawing
from refaid.tui.dialogs.dialog import Dialog
from refaid.tui.dialogs.rows import TurnTo, close_row, rule, tab_rows
from refaid.tui.requests import Request


class Pages(Dialog[Request | Point]):
    """What a click on the text asks for comes back as the result."""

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
        if key in ("left", "right") and self.contents.shares_its_row():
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
        self.contents.window.top = 0
        self.begin()

    def pressed(self, click: object) -> None:
        if isinstance(click, TurnTo):
            self._turn_to(click.place)
        elif isinstance(click, Request | Point):
            self.finish(click)
