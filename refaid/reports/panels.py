"""Draws a ruleset's panels as spans, for every screen."""

from fractions import Fraction
from typing import NamedTuple

from refaid.dice.notation import parse
from refaid.dice.spread import spread
from refaid.engine.guard import describe
from refaid.engine.odds.tally import percent
from refaid.engine.panels import Alert, Chance, Grid, Panel, Pips, Row
from refaid.engine.position import Position
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, column_widths, fit
from refaid.words import clean

MOST_PIPS = 10


class Box(NamedTuple):
    name: str
    lines: list[Spans]
    subtitle: str = ""
    wide: bool = False  # holds a grid, which cannot be squeezed

    @property
    def title(self) -> str:
        return titled(self.name, self.subtitle)


def titled(name: str, subtitle: str) -> str:
    return " · ".join(part for part in (name, subtitle) if part)


def row_spans(row: Row) -> Spans:
    spans: Spans = []
    pieces = [row] if isinstance(row, str) else row
    for piece in pieces:
        if isinstance(piece, Pips):
            spans.append(Span(clean(f"{piece.label} ").lstrip()))
            spans.append(Span(_pips(piece), "strong"))
        elif isinstance(piece, Alert):
            spans.append(Span(clean(piece.text), "alert"))
        elif isinstance(piece, Chance):
            spans.append(Span(_chance(piece), "dim"))
        else:
            spans.append(Span(clean(str(piece))))
    return spans


def _pips(pips: Pips) -> str:
    if pips.total > MOST_PIPS or not 0 <= pips.on <= pips.total:
        return f"{pips.on}/{pips.total}"
    return "●" * pips.on + "○" * (pips.total - pips.on)


def _chance(chance: Chance) -> str:
    try:
        found = spread(parse(chance.dice))
        high_enough = [probability for total, probability in found.chances.items() if total >= chance.at_least]
    except Exception as error:
        return f" (no odds: {describe(error)})"
    words = percent(sum(high_enough, Fraction()))
    return f" ({words})" if found.exact else f" (about {words})"


def ruleset_boxes(view: Position) -> list[Box]:
    boxes = []
    for hook in view.rulebook.hooks.panels:
        try:
            panel: Panel | None = hook(view)
            if panel:
                boxes.append(_panel_box(view, panel))
        except Exception as error:
            boxes.append(Box("Panel", [[Span(f"It failed: {describe(error)}", "alert")]]))
    return boxes


def _panel_box(view: Position, panel: Panel) -> Box:
    lines = []
    for row in panel.rows:
        if isinstance(row, Grid):
            lines.extend(_grid_lines(view, row))
        else:
            lines.append(row_spans(row))
    has_grid = any(isinstance(row, Grid) for row in panel.rows)
    return Box(clean(panel.title), lines, clean(panel.subtitle), wide=has_grid)


def _grid_lines(view: Position, grid: Grid) -> list[Spans]:
    rows = []
    for cells in grid.cells:
        rows.append([Span(clean(cell.text), side_tone(view, cell.side)) for cell in cells])
    widths = column_widths(rows, most=32)
    lines = []
    for row in rows:
        lines.append([Span(fit(cell.text, widths[column]) + " ", cell.tone) for column, cell in enumerate(row)])
    return lines
