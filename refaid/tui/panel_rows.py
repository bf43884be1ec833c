"""The middle of the board: the sides, the ruleset's panels and the reminders."""

from collections.abc import Sequence
from math import ceil

from refaid.engine.position import Position
from refaid.reports.panels import Box, ruleset_boxes
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, exactly, framed, width, wrap
from refaid.reports.standings import side_box
from refaid.tui.requests import OpenPage

NARROWEST_SIDE = 36
FRAME = 4  # cells that a frame and its margins take from a row


def side_rows(view: Position, cells: int, most_rows: int) -> list[Spans]:
    """The sides stand abreast, in several ranks if need be. `most_rows` is for all the ranks, without their frames."""
    sides = view.sides
    abreast = min(len(sides), max(1, cells // NARROWEST_SIDE))
    ranks = ceil(len(sides) / abreast)
    rows = []
    for first in range(0, len(sides), abreast):
        rows += _rank(view, sides[first : first + abreast], cells // abreast, max(1, most_rows // ranks))
    return rows


def _rank(view: Position, sides: Sequence[str], cells_each: int, most_rows: int) -> list[Spans]:
    inside = cells_each - FRAME
    boxes = {side: side_box(view, side, inside) for side in sides}
    bodies = {side: _wrapped(box.lines, inside) for side, box in boxes.items()}
    height = min(most_rows, max(len(body) for body in bodies.values()))
    frames = []
    for side in sides:
        tone = side_tone(view, side)
        body = _at_height(bodies[side], height, inside)
        frames.append(
            framed(Span(boxes[side].title, tone), body, cells_each, tone if side == view.clock.side else "dim")
        )
    return _side_by_side(frames)


def _wrapped(lines: Sequence[Spans], cells: int, indent: int = 0) -> list[Spans]:
    return [row for line in lines for row in wrap(line, cells, indent)]


def _at_height(body: list[Spans], height: int, cells: int) -> list[Spans]:
    """Padded, or cut short with a way to the roster."""
    rows = body[:height]
    if len(body) > height > 1:
        rows[-1] = _ending_in(rows[-1], Span(" +more", "choice", OpenPage("Roster")), cells)
    while len(rows) < height:
        rows.append([])
    return rows


def _side_by_side(frames: Sequence[list[Spans]]) -> list[Spans]:
    rows = []
    for parts in zip(*frames, strict=True):
        rows.append([span for part in parts for span in part])
    return rows


def panel_rows(view: Position, cells: int, room: int) -> list[Spans]:
    """Each gets a row at least; those that do not fit whole become a way to their page."""
    boxes = ruleset_boxes(view)
    rows: list[Spans] = []
    for place, box in enumerate(boxes):
        whole = _whole_panel(box, cells)
        still_to_come = len(boxes) - place - 1
        if len(rows) + len(whole) + still_to_come <= room:
            rows += whole
        else:
            rows.append(_shrunk_panel(box, cells))
    return rows


def _whole_panel(box: Box, cells: int) -> list[Spans]:
    if len(box.lines) == 1:
        strip = [Span(f" {box.title}  ", "strong"), *box.lines[0]]
        if width(strip) <= cells:
            return [strip]
    lines = box.lines if box.wide else _wrapped(box.lines, cells - FRAME, indent=2)
    return framed(Span(box.title, "strong"), lines, cells)


def _shrunk_panel(box: Box, cells: int) -> Spans:
    page = OpenPage(box.title)
    if box.wide:
        row = [Span(f" {box.title}  ", "strong", page)]
    else:
        row = [Span(f" {box.name}  ", "strong", page)]
        for line in box.lines:
            row += [*line, Span("  ")]
    return _ending_in(row, Span(" F3 ▸", "choice", page), cells)


def _ending_in(row: Spans, way_on: Span, cells: int) -> Spans:
    return [*exactly(row, cells - width([way_on]) - 1), way_on]


def reminder_rows(notes: Sequence[str], cells: int, room: int) -> list[Spans]:
    """Whole reminders while they fit, then the start of the next and a way to the rest."""
    if room <= 0:
        return []
    page = OpenPage("Reminders")
    rows: list[Spans] = []
    for place, note in enumerate(notes):
        line = [Span(f" ※ {note}", "dim", page)]
        whole = wrap(line, cells - 1, indent=3)
        still_to_come = len(notes) - place - 1
        kept_for_the_rest = 1 if still_to_come else 0
        if len(rows) + len(whole) + kept_for_the_rest > room:
            way_on = f" +{still_to_come} F3 ▸" if still_to_come else " F3 ▸"
            return [*rows, _ending_in(line, Span(way_on, "choice", page), cells)]
        rows += whole
    return rows
