"""Draws a ruleset's panels as spans, for every screen."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from refaid.dice.notation import parse
from refaid.dice.spread import spread
from refaid.engine.guard import describe
from refaid.engine.odds.tally import percent
from refaid.engine.panels import Alert, Cell, Chance, Grid, Label, Map, Panel, Pips, Place, Row
from refaid.engine.position import Position
from refaid.engine.state import Group, Unit, side_holding
from refaid.reports.decks import SeenDeck, deck_lines, seen_decks
from refaid.reports.maps import initial_of, lanes
from refaid.reports.pointing import Point
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, column_widths, fit
from refaid.words import clean

MOST_PIPS = 10


class Box(NamedTuple):
    name: str
    lines: list[Spans]
    subtitle: str = ""
    wide: bool = False  # holds a grid, which cannot be squeezed
    map: Map | None = None  # for a screen that can draw it better than `lines` does
    note: Spans = []  # noqa: RUF012 (for the top right of its frame, and never changed)
    rows: Sequence[Row | Grid | Map] = ()  # as its ruleset gave them, for a web page
    is_extra: bool = False  # the dashboard shows it only when asked

    @property
    def title(self) -> str:
        return titled(self.name, self.subtitle)


def titled(name: str, subtitle: str) -> str:
    return " · ".join(part for part in (name, subtitle) if part)


def row_spans(row: Row, view: Position | None = None) -> Spans:
    """Without a view, labels have no colour."""
    spans: Spans = []
    pieces = [row] if isinstance(row, str) else row
    for piece in pieces:
        if isinstance(piece, Pips):
            spans.append(Span(clean(f"{piece.label} ").lstrip()))
            spans.append(Span(_pips(piece), "strong"))
        elif isinstance(piece, Alert):
            spans.append(Span(clean(piece.text), "alert"))
        elif isinstance(piece, Chance):
            spans.append(Span(_chance(piece.dice, piece.at_least), "dim"))
        elif isinstance(piece, Label):
            spans.append(_label(piece, view))
        else:
            spans.append(Span(clean(str(piece))))
    return spans


def _label(label: Label, view: Position | None) -> Span:
    tone = side_tone(view, side_holding(label.of)) if view else ""
    click = Point.at(label.of) if isinstance(label.of, Unit | Group) else None
    return Span(clean(label.text), tone, click)


def _pips(pips: Pips) -> str:
    if pips.total > MOST_PIPS or not 0 <= pips.on <= pips.total:
        return f"{pips.on}/{pips.total}"
    return "●" * pips.on + "○" * (pips.total - pips.on)


@lru_cache(maxsize=256)
def _chance(dice: str, at_least: int) -> str:
    try:
        found = spread(parse(dice))
        high_enough = [probability for total, probability in found.chances.items() if total >= at_least]
    except Exception as error:
        return f" (no odds: {describe(error)})"
    words = percent(sum(high_enough, Fraction()))
    return f" ({words})" if found.exact else f" (about {words})"


def ruleset_boxes(view: Position) -> list[Box]:
    """The dashboard's panels, the most urgent first."""
    return _boxes_from(view.rulebook.hooks.panels, view)


def all_boxes(view: Position, for_readers: bool = False) -> list[Box]:
    """The panels, the ruleset's pages and the decks, for the shell, the players' page and the report.

    What a deck says of itself tells the referee how to run it, so that is left out `for_readers`.
    """
    pages = _boxes_from(view.rulebook.hooks.pages, view)
    on_dashboard = ruleset_boxes(view)
    replaced = {page.name for page in pages}
    panels = [box for box in on_dashboard if box.name not in replaced]
    pages = [page._replace(is_extra=page.name not in [box.name for box in on_dashboard]) for page in pages]
    return pages + panels + [deck_box(seen, view, for_readers) for seen in seen_decks(view)]


def deck_box(seen: SeenDeck, view: Position, for_readers: bool) -> Box:
    return Box(seen.title, deck_lines(seen, view, with_about=not for_readers), seen.how_full)


def _boxes_from(hooks: Sequence[Callable[[Position], Panel | None]], view: Position) -> list[Box]:
    boxes = []
    for hook in hooks:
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
        elif isinstance(row, Map):
            lines.extend(_grid_lines(view, _as_grid(view, row)))
        else:
            lines.append(row_spans(row, view))
    wide = any(isinstance(row, Grid | Map) for row in panel.rows)
    maps = [row for row in panel.rows if isinstance(row, Map)]
    return Box(
        clean(panel.title),
        lines,
        clean(panel.subtitle),
        wide,
        maps[0] if maps else None,
        _note(view, panel),
        panel.rows,
    )


def _note(view: Position, panel: Panel) -> Spans:
    if panel.note:
        return row_spans(panel.note, view)
    return [Span(clean(panel.subtitle), "dim")] if panel.subtitle else []


def _as_grid(view: Position, map: Map) -> Grid:
    cells = {(place.row, place.column): _as_cell(view, place) for place in map.places}
    columns = lanes(place.column for place in map.places)
    west = [Cell(map.west)] if map.west else []
    rows = []
    for row in lanes(place.row for place in map.places):
        rows.append([*west, *(cells.get((row, column), Cell("")) for column in columns), Cell(map.east)])
    return Grid(rows)


def _as_cell(view: Position, place: Place) -> Cell:
    """Such as: [S] Kurgan s5."""
    holder = initial_of(view, place.holder) if place.holder else " "
    return Cell(" ".join([f"[{holder}]", place.name, *(group.name for group in place.formations)]), place.holder)


def _grid_lines(view: Position, grid: Grid) -> list[Spans]:
    rows = []
    for cells in grid.cells:
        rows.append([Span(clean(cell.text), side_tone(view, cell.side)) for cell in cells])
    widths = column_widths(rows, most=32)
    lines = []
    for row in rows:
        lines.append([Span(fit(cell.text, widths[column]) + " ", cell.tone) for column, cell in enumerate(row)])
    return lines
