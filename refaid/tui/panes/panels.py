"""The ruleset's panels and the reminders, in whatever room the armies and the card have left."""

from collections.abc import Sequence

from refaid.engine.position import Position
from refaid.reports.maps import map_rows
from refaid.reports.panels import Box
from refaid.reports.pointing import Point
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, apart, button, width, wrap
from refaid.tui.panes.frames import FRAME_CELLS, FRAME_ROWS, bottom_edge, in_frame
from refaid.tui.requests import OpenPage, ScreenCommand
from refaid.words import clean

SHOW_MAP = ScreenCommand("map")
LEAST_MAP = 8
SMALL_MAP = 14


def panel_rows(view: Position, boxes: Sequence[Box], cells: int, room: int, map_is_up: bool) -> list[Spans]:
    """Each has a row, most urgent first, and is then given its whole frame if there is room."""
    drawn = [[_as_strip(box, cells)] for box in boxes]
    if len(boxes) > room:
        return _too_many(boxes, cells, room)

    def room_for(place: int) -> int:
        return room - sum(len(rows) for rows in drawn) + len(drawn[place])

    map_place = next((place for place, box in enumerate(boxes) if box.map and map_is_up), None)
    if map_place is not None and room_for(map_place) < LEAST_MAP:
        map_place = None
    # The map gives way to more urgent panels, and grows only when the rest have had their room.
    if map_place is not None:
        drawn[map_place] = _map(view, boxes[map_place], cells, LEAST_MAP)
    for place, box in enumerate(boxes):
        if place == map_place:
            drawn[place] = _map(view, box, cells, min(SMALL_MAP, room_for(place)))
        elif box.map is None and len(whole := _whole_panel(box, cells)) <= room_for(place):
            drawn[place] = whole
    if map_place is not None and room_for(map_place) > SMALL_MAP:
        drawn[map_place] = _map(view, boxes[map_place], cells, room_for(map_place))
    return [row for rows in drawn for row in rows]


def _too_many(boxes: Sequence[Box], cells: int, room: int) -> list[Spans]:
    if room <= 0:
        return []
    rows = [_as_strip(box, cells) for box in boxes[: room - 1]]
    names = []
    for box in boxes[room - 1 :]:
        names += [Span(" "), button(box.name, SHOW_MAP if box.map else OpenPage(box.title))]
    return [*rows, names]


def _as_strip(box: Box, cells: int) -> Spans:
    """Whole if it fits in a row. Otherwise its beginning, and a way to the rest."""
    row = [Span(" "), Span(box.name, "strong"), Span("  ")]
    if box.map:
        return apart([*row, *box.note], [button("Show the map", SHOW_MAP), Span(" ")], cells)
    if box.wide:
        row += box.note
    else:
        for line in box.lines:
            row += [*line, Span("   ")]
        if width(row) - 2 <= cells:
            return row
    return apart(row, [button("Show", OpenPage(box.title)), Span(" ")], cells)


def _whole_panel(box: Box, cells: int) -> list[Spans]:
    if len(box.lines) == 1 and len(box.name) + width(box.lines[0]) + 3 <= cells:
        return [_as_strip(box, cells)]
    lines = box.lines
    if not box.wide:
        lines = [row for line in box.lines for row in wrap(line, max(4, cells - FRAME_CELLS), indent=2)]
    return in_frame([Span(box.name, "strong", OpenPage(box.title))], box.note, lines, cells, "edge")


def _map(view: Position, box: Box, cells: int, rows: int) -> list[Spans]:
    lines = map_rows(view, box.map, max(1, cells - FRAME_CELLS), rows - FRAME_ROWS) if box.map else []
    return in_frame([Span(box.name, "strong")], box.note, lines[: rows - FRAME_ROWS], cells, "edge")


def map_in_place_of_armies(view: Position, box: Box, cells: int, rows: int) -> list[Spans]:
    if rows <= FRAME_ROWS:
        return []
    way_back = [button("Show the armies", SHOW_MAP)]
    elsewhere = _off_the_map(view, box)
    if width(elsewhere) + width(way_back) + FRAME_CELLS + 2 > cells:
        elsewhere = []
    return [*_map(view, box, cells, rows)[:-1], bottom_edge(elsewhere, way_back, cells, "edge")]


def _off_the_map(view: Position, box: Box) -> Spans:
    """So that they can still be pointed at while the armies are out of sight."""
    placed = {group for place in box.map.places for group in place.formations} if box.map else set()
    names = []
    for group in view.groups():
        if group not in placed and view.units(group):
            names += [Span(" "), Span(clean(group.name), f"{side_tone(view, group.side)} strong", Point(group=group))]
    return [Span("Elsewhere:", "dim"), *names] if names else []


def reminder_rows(notes: Sequence[str], cells: int, room: int) -> list[Spans]:
    """Whole reminders while they fit, then the start of the next and a way to the rest."""
    page = OpenPage("Reminders")
    rows: list[Spans] = []
    for place, note in enumerate(notes if room > 0 else ()):
        line = [Span(" • ", "accent"), Span(note, "dim")]
        whole = wrap(line, max(6, cells - 1), indent=3)
        still_to_come = len(notes) - place - 1
        kept_for_the_rest = 1 if still_to_come else 0
        if len(rows) + len(whole) + kept_for_the_rest > room:
            label = f"{still_to_come} more" if still_to_come else "Read"
            return [*rows, apart(line, [button(label, page), Span(" ")], cells)]
        rows += whole
    return rows


def guide_rows(advice: str, cells: int) -> list[Spans]:
    if not advice:
        return []
    return wrap([Span(" "), Span(" Guide ", "lit"), Span(f" {advice}", "strong")], max(12, cells - 1), indent=1)
