"""The last row: the keys, or in their place what a line or a button would do."""

from refaid.reports.spans import Spans, exactly
from refaid.tui.panes.pane import Pane


class Footer(Pane):
    def __init__(self) -> None:
        super().__init__("footer")
        self._keys: Spans = []
        self._hint: Spans = []

    def show_keys(self, keys: Spans) -> None:
        self._keys = keys
        self.show_hint(self._hint)

    def show_hint(self, hint: Spans) -> None:
        self._hint = hint
        if hint and self.cursor is None:
            self.show([exactly(hint, self.app.size.width)])
        else:
            self.show([self._keys])

    def can_be_entered(self) -> bool:
        return True

    def enter_near(self, x: int, y: int) -> None:
        self.show_hint([])
        super().enter_near(x, y)
