"""Shares the dashboard's rows out among the heading, the sides, the panels, what is owed and the log."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from refaid.commands.sequence import reminders
from refaid.engine.entries import Entry
from refaid.engine.position import Position
from refaid.reports.spans import Span, Spans, framed, wrap
from refaid.tui.heading_rows import heading_rows
from refaid.tui.log_rows import entries_as_rows, log_rows
from refaid.tui.owed_rows import owed_rows
from refaid.tui.panel_rows import panel_rows, reminder_rows, side_rows

NARROWEST = 20
LEAST_LOG = 3
TALL = 30


class Board(NamedTuple):
    view: Position
    entries: Sequence[Entry]
    cells: int
    rows: int
    odds: Mapping[str, str] = {}  # in words, by the owed roll's id
    back: int = 0  # log rows scrolled past
    guide: str = ""

    def draw(self) -> list[Spans]:
        """The top and what is owed take the rows they need, the panels fit in between, and the log has the rest."""
        top = heading_rows(self.view, self.cells) + side_rows(self.view, self.cells, most_rows=self.rows // 4)
        owed = owed_rows(self.view, self.odds, self.cells, most=max(2, self.rows // 7), may_wrap=self.rows >= TALL)
        owed += self._guide_rows()
        room = self.rows - len(top) - len(owed)
        panels = self._panels_and_reminders(room - self._rows_kept_for_log(room))
        # However small the screen, the log keeps a row.
        above_log = [*top, *panels, *owed][: max(0, self.rows - 1)]
        return above_log + log_rows(self.view, self.entries, self.cells, self.rows - len(above_log), self.back)

    def _guide_rows(self) -> list[Spans]:
        if not self.guide:
            return []
        return framed(Span("Guide", "accent"), wrap([Span(self.guide)], self.cells - 4), self.cells, "accent")

    def _rows_kept_for_log(self, room: int) -> int:
        """Enough for the latest entry, up to two thirds of the room."""
        latest = next(entries_as_rows(self.view, self.entries, self.cells), [])
        return max(LEAST_LOG, min(len(latest), room * 2 // 3))

    def _panels_and_reminders(self, room: int) -> list[Spans]:
        notes = reminders(self.view)
        kept_for_reminders = 1 if notes else 0
        panels = panel_rows(self.view, self.cells, room - kept_for_reminders)
        return panels + reminder_rows(notes, self.cells, room=min(self.rows // 7, room - len(panels)))
