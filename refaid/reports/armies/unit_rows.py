"""The row of a unit that has a name or a strength."""

from rich.cells import cell_len

from refaid.engine.facts import STRENGTH
from refaid.engine.panels import Remark
from refaid.engine.state import ACTIVE, DESTROYED, EXITED, Unit
from refaid.reports.armies.muster import fallen_of
from refaid.reports.armies.notes import marks_of, remark_on, status_words
from refaid.reports.armies.pen import LOST, MOST_STRENGTH_PIPS, PLAIN, SHORTEST_NAME, Pen, finished, words_within
from refaid.reports.pointing import Point
from refaid.reports.spans import Span, Spans, exactly, fit, width
from refaid.words import clean


def unit_row(pen: Pen, unit: Unit) -> Spans:
    marks = list(marks_of(pen.view, unit))
    remark = Remark()
    if unit.status == ACTIVE:
        remark = remark_on(pen.view, [unit])
    elif unit.status in (DESTROYED, EXITED):
        remark = Remark(status_words(unit.status))
    else:
        marks.insert(0, status_words(unit.status))
    marked = ", ".join(marks)

    must_show = marked or ("" if unit.status == ACTIVE else remark.text)
    room = pen.cells - cell_len(must_show) - 1 if must_show else pen.cells
    start = _name_and_strength(pen, unit, room)
    if remark.figure and width(start) + cell_len(remark.figure) + 1 > room:
        without_bar = _name_and_strength(pen, unit, room - cell_len(remark.figure) - 1)
        if without_bar[0] == start[0]:
            start = without_bar
    end = words_within(pen.cells - width(start), marked, remark.text, remark.figure)
    return finished([*start, *end], pen.cells, Point(unit=unit.id), unit.id in pen.fresh)


def _name_and_strength(pen: Pen, unit: Unit, room: int) -> Spans:
    """In their columns, or else the strength is put briefly, the name is cut, and at last the strength goes."""
    indent = pen.muster.branch_of(unit).units_indent
    name = " " * indent + clean(unit.name)
    in_full, briefly = _strength(pen, unit)
    column = pen.name_column
    if column + 1 + pen.strength_column <= room:
        strength = exactly(in_full, pen.strength_column)
    elif column + 1 + width(in_full) <= room:
        strength = in_full
    else:
        shortest = min(cell_len(name), indent + SHORTEST_NAME)
        strength = briefly if shortest + 1 + width(briefly) <= room else []
        column = min(column, max(room - width(strength) - 1, shortest))
    gap = " " if strength else ""
    return [Span(fit(name, column) + gap, "" if unit.status == ACTIVE else "dim"), *strength]


def _strength(pen: Pen, unit: Unit) -> tuple[Spans, Spans]:
    """In full, and briefly. A unit with no strength has the pip that a counter would have."""
    left = pen.view.get(STRENGTH, unit)
    if not isinstance(left, int):
        glyph, tone, _ = pen.pip(unit)
        pip = [Span(glyph, tone.removesuffix(" fresh"))]
        return pip, pip
    full = left + fallen_of(unit)
    if unit.status == DESTROYED:
        left = 0
    tone = "" if unit.status == ACTIVE else "dim"
    briefly = [Span(f"{left}/{full}", tone)]
    if full > MOST_STRENGTH_PIPS:
        digits = pen.strength_digits
        figures = Span(f"{left:>{digits}}/{full:<{digits}} ", tone)
        return [figures, *pen.bar(left, full, pen.strength_bar)], briefly
    pips = [Span(PLAIN * left, tone or pen.tone), Span(LOST * (full - left), "dim")]
    if left:
        pips.append(Span(" " * (pen.strength_pips - full) + f" {left}", tone))
    return pips, briefly
