"""The keys of one of the screens before a game."""

from collections.abc import Iterable, Mapping, Sequence

from refaid.reports.spans import Span, Spans, button, fit, wrap
from refaid.tui.starting.menu_screen import MenuScreen
from refaid.tui.starting.sheet_pane import Press, Sheet, SheetPane, press

_KEY_CELLS = 16


class KeyHelp(MenuScreen[None]):
    HINT = "Esc back"

    def __init__(self, keys: Sequence[tuple[str, str]]) -> None:
        super().__init__()
        self._keys = keys
        self._page = self.reading = SheetPane("key-help", self._sheet)

    def panes(self) -> Iterable[SheetPane]:
        return [self._page]

    def heading(self, cells: int) -> list[Spans]:
        return [[Span(" Help", "accent")]]

    def _sheet(self, cells: int) -> Sheet:
        rows = []
        for key, meaning in self._keys:
            rows += wrap([Span(fit(key, _KEY_CELLS), "accent"), Span(meaning)], cells, indent=_KEY_CELLS)
        return Sheet(rows, [Span("Keys and clicks", "strong")])

    def buttons(self) -> tuple[Spans, Spans]:
        return [button("◄ Back", press(self.go_back))], []

    def shortcuts(self) -> Mapping[str, Press]:
        return {"escape": press(self.go_back)}

    def step(self, by: int) -> None:
        self._page.scroll_rows(by)

    def show_help(self) -> None:
        self.go_back()
