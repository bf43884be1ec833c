"""A ruleset's panels for a web page, where a grid is a table and a map is drawn as blocks."""

from typing import NamedTuple

from refaid.engine.panels import Grid, Map, Place
from refaid.engine.position import Position
from refaid.reports.maps import initial_of, lanes
from refaid.reports.panels import Box, all_boxes, row_spans
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans
from refaid.words import clean


class Block(NamedTuple):
    name: str
    tone: str
    holder: str  # his initial
    is_key: bool
    formations: Spans


class DrawnMap(NamedTuple):
    """`holders` explains each initial."""

    rows: list[list[Block | None]]
    has_west_edge: bool
    has_east_edge: bool
    holders: Spans


class Piece(NamedTuple):
    """It has one of the three."""

    line: Spans | None = None
    grid: list[Spans] | None = None
    map: DrawnMap | None = None


class PagePanel(NamedTuple):
    name: str
    subtitle: str
    pieces: list[Piece]
    has_map: bool
    is_extra: bool


def panels_of(view: Position) -> list[PagePanel]:
    """A map comes first."""
    boxes = sorted(all_boxes(view, for_readers=True), key=lambda box: box.map is None)
    return [PagePanel(box.name, box.subtitle, _pieces(box, view), box.map is not None, box.is_extra) for box in boxes]


def _pieces(box: Box, view: Position) -> list[Piece]:
    if not box.wide:
        return [Piece(line) for line in box.lines]
    pieces = []
    for row in box.rows:
        if isinstance(row, Map):
            pieces.append(Piece(map=_drawn(row, view)))
        elif isinstance(row, Grid):
            grid = [[Span(clean(cell.text), side_tone(view, cell.side)) for cell in cells] for cells in row.cells]
            pieces.append(Piece(grid=grid))
        else:
            pieces.append(Piece(row_spans(row, view)))
    return pieces


def _drawn(map: Map, view: Position) -> DrawnMap:
    blocks = {(place.row, place.column): _block(place, view) for place in map.places}
    columns = lanes(place.column for place in map.places)
    rows = [[blocks.get((row, column)) for column in columns] for row in lanes(place.row for place in map.places)]
    holders = [
        Span(f"{initial_of(view, side)} held by {clean(view.label(side))}", side_tone(view, side))
        for side in view.sides
        if any(place.holder == side for place in map.places)
    ]
    return DrawnMap(rows, bool(map.west), bool(map.east), holders)


def _block(place: Place, view: Position) -> Block:
    """A formation has its own side's colour, whoever holds the block."""
    formations = [Span(clean(group.name), side_tone(view, group.side)) for group in place.formations]
    holder = initial_of(view, place.holder) if place.holder else ""
    return Block(clean(place.name), side_tone(view, place.holder), holder, place.key, formations)
