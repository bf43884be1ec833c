"""A panel's map, drawn to fit the room there is."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.cells import cell_len

from refaid.engine.panels import Map, Place
from refaid.engine.position import Position
from refaid.reports.pointing import Point
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, apart, exactly, width
from refaid.words import clean

KEY = "★"
# Room is kept for a fight in every block, so that the map holds still as formations move.
FIGHT_CELLS = len("g1 × s1")
WIDEST_BLOCK = 32
SHORTEST_NAME = 4


class _Layout(NamedTuple):
    widths: dict[int, int]  # of each column
    block_rows: int
    holder_beside_name: bool  # else it goes on the second row
    margin: int


def map_rows(view: Position, map: Map, cells: int, rows: int) -> list[Spans]:
    """Each row is `cells` wide. There are more than `rows` only if one row a block is already too many."""
    if not map.places or cells < 1:
        return []
    row_numbers = lanes(place.row for place in map.places)
    block_rows = 2 if 2 * len(row_numbers) <= rows else 1
    has_streets = (block_rows + 1) * len(row_numbers) - 1 <= rows
    west, east = _edge(map.west), _edge(map.east)
    layout = _layout(map, cells - width(west) - width(east), block_rows)

    lines: list[Spans] = []
    above: dict[int, Place] = {}
    for number in row_numbers:
        places = {place.column: place for place in map.places if place.row == number}
        if has_streets and lines:
            lines.append(_street(set(above), set(places), layout))
        lines += _row_of_blocks(view, places, layout)
        above = places
    return [exactly([*west, *line, *east], cells) for line in lines]


def lanes(numbers: Iterable[int]) -> list[int]:
    """The rows or columns in use, with one empty one for each gap between them."""
    used = set(numbers)
    after_each = {number + 1 for number in used}
    return sorted(used | after_each)[:-1]


def initial_of(view: Position, side: str) -> str:
    """As many letters as tell it from the other sides."""
    label = clean(view.label(side))
    others = [clean(view.label(other)) for other in view.sides if other != side]
    for length in (1, 2, 3):
        if not any(other.startswith(label[:length]) for other in others):
            return label[:length]
    return str(view.sides.index(side) + 1)


def _edge(text: str) -> Spans:
    return [Span(clean(text), "teal")] if text else []


def _layout(map: Map, cells: int, block_rows: int) -> _Layout:
    names = dict.fromkeys(lanes(place.column for place in map.places), 0)
    for place in map.places:
        names[place.column] = max(names[place.column], cell_len(clean(place.name)))
    room = cells - len(names)  # a line runs down the side of each column
    holder = len(f" {KEY}S")
    beside_name = holder if block_rows == 2 else 1 + FIGHT_CELLS + holder
    spare = (room - sum(names.values())) // len(names) - beside_name
    wanted = {column: name + beside_name for column, name in names.items()}
    if block_rows == 2 and spare < 0:
        wanted = {column: max(name, FIGHT_CELLS + holder) for column, name in names.items()}
    return _Layout(_shared_out(wanted, room), block_rows, spare >= 0, margin=1 if spare >= 2 else 0)


def _shared_out(wanted: dict[int, int], room: int) -> dict[int, int]:
    """Spare cells go to each column in turn, and missing ones come from the widest."""
    widths = {column: min(cells, WIDEST_BLOCK) for column, cells in wanted.items()}
    columns = list(widths)
    for turn in range(room - sum(widths.values())):
        column = columns[turn % len(columns)]
        widths[column] = min(widths[column] + 1, WIDEST_BLOCK)
    while sum(widths.values()) > max(room, len(widths)):
        widths[max(columns, key=widths.__getitem__)] -= 1
    return widths


def _street(above: set[int], below: set[int], layout: _Layout) -> Spans:
    """The line between two rows, given the columns in which each has a block."""
    built_up = above | below
    line = ""
    for column, cells in layout.widths.items():
        either_side = {column, column + 1}
        line += ("─" if column in built_up else " ") * cells
        if not either_side & built_up:
            line += " "
            continue
        junctions = ("├", "┼", "┤")
        if not either_side & above:
            junctions = ("╭", "┬", "╮")
        elif not either_side & below:
            junctions = ("╰", "┴", "╯")
        opening, crossing, closing = junctions
        if either_side <= built_up:
            line += crossing
        else:
            line += closing if column in built_up else opening
    return [Span(line, "edge")]


def _row_of_blocks(view: Position, places: dict[int, Place], layout: _Layout) -> list[Spans]:
    lines: list[Spans] = [[] for _ in range(layout.block_rows)]
    for column, cells in layout.widths.items():
        block = [[Span(" " * cells)]] * layout.block_rows
        if column in places:
            block = _block(view, places[column], cells, layout)
        wall = "│" if column in places or column + 1 in places else " "
        for line, part in zip(lines, block, strict=True):
            line += [*part, Span(wall, "edge")]
    return lines


def _block(view: Position, place: Place, cells: int, layout: _Layout) -> list[Spans]:
    inner = cells - 2 * layout.margin
    tone = side_tone(view, place.holder)
    name = [Span(clean(place.name), f"{tone} strong" if place.key else tone)]
    holder = [Span(KEY, "accent")] if place.key else []
    if place.holder:
        holder.append(Span(initial_of(view, place.holder), tone))

    if layout.block_rows == 1:
        room = inner - width(holder) - 1
        occupants = _occupants(view, place, room - SHORTEST_NAME - 1)
        lines = [apart(apart(name, occupants, max(room, 0)), holder, inner)]
    elif layout.holder_beside_name:
        lines = [apart(name, holder, inner), exactly(_occupants(view, place, inner), inner)]
    else:
        lines = [exactly(name, inner), apart(_occupants(view, place, inner - width(holder) - 1), holder, inner)]
    margin = Span(" " * layout.margin)
    return [_as_part_of(place, tone, [margin, *line, margin]) for line in lines]


def _as_part_of(place: Place, tone: str, spans: Spans) -> Spans:
    tint = f"on-{tone}" if tone else ""
    point = Point(place=place.name)
    return [Span(span.text, f"{span.tone} {tint}".strip(), span.click or point) for span in spans if span.text]


def _occupants(view: Position, place: Place, cells: int) -> Spans:
    """Such as g2 × s1, closed up if it is too wide."""
    spaced = _formations(view, place, fight=" × ")
    return spaced if width(spaced) <= cells else _formations(view, place, fight="×")


def _formations(view: Position, place: Place, fight: str) -> Spans:
    spans: Spans = []
    for side in view.sides:
        gap = Span(fight, "accent")
        for group in place.formations:
            if group.side != side:
                continue
            if spans:
                spans.append(gap)
            spans.append(Span(clean(group.name), f"{side_tone(view, side)} strong", Point(group=group)))
            gap = Span(" ")
    return spans
