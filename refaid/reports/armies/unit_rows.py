"""The row of a unit that has a name or a strength. Both keep to their columns, whatever befalls it."""

from typing import NamedTuple

from rich.cells import cell_len

from refaid.engine.facts import STRENGTH
from refaid.engine.panels import Remark
from refaid.engine.state import ACTIVE, DESTROYED, EXITED, Unit
from refaid.reports.armies.muster import fallen_of
from refaid.reports.armies.notes import marks_of, remark_on, status_words
from refaid.reports.armies.pen import LOST, MOST_STRENGTH_PIPS, PLAIN, Pen, finished, words_within
from refaid.reports.armies.shortening import abbreviated, told_apart
from refaid.reports.pointing import Point
from refaid.reports.spans import Span, Spans, exactly, fit, width
from refaid.words import clean

_OF_THE_ABOVE = "└ "


class MarksBeneath(NamedTuple):
    """A second row, for marks that do not fit beside their unit."""

    unit: Unit


def unit_row(pen: Pen, unit: Unit, with_marks: bool = True) -> Spans:
    start = [_name(pen, unit), *_strength(pen, unit)]
    if unit.status != DESTROYED:
        start = exactly(start, pen.marks_column)
    room = pen.cells - width(start)
    remark = _remark(pen, unit, room - 1)
    marked = abbreviated(_marks(pen, unit), room - 1) if with_marks else ""
    end = words_within(room, marked, remark.text, remark.figure)
    return finished([*start, *end], pen.cells, Point(unit=unit.id), unit.id in pen.fresh)


def _remark(pen: Pen, unit: Unit, room: int) -> Remark:
    if unit.status == ACTIVE:
        return remark_on(pen.view, [unit])
    if unit.status not in (DESTROYED, EXITED):
        return Remark()
    words = status_words(unit.status)
    return Remark("off map" if unit.status == EXITED and len(words) > room else words)


def wants_second_row(pen: Pen, unit: Unit) -> bool:
    marked = ", ".join(_marks(pen, unit))
    return bool(marked) and pen.marks_column + 1 + cell_len(marked) > pen.cells


def marks_row(pen: Pen, unit: Unit) -> Spans:
    start = Span(" " * pen.muster.branch_of(unit).units_indent + _OF_THE_ABOVE, "dim")
    marked = Span(abbreviated(_marks(pen, unit), pen.cells - width([start])), "accent")
    return finished([start, marked], pen.cells, Point(unit=unit.id), unit.id in pen.fresh)


def _marks(pen: Pen, unit: Unit) -> list[str]:
    marks = list(marks_of(pen.view, unit))
    if unit.status not in (ACTIVE, DESTROYED, EXITED):
        marks.insert(0, status_words(unit.status))
    return marks


def _name(pen: Pen, unit: Unit) -> Span:
    indent = min(pen.muster.branch_of(unit).units_indent, pen.name_column // 2)
    name = clean(unit.name)
    if indent + cell_len(name) > pen.name_column:
        name = told_apart(name, pen.muster.unit_names, pen.name_column - indent)
    return Span(fit(" " * indent + name, pen.name_column) + " ", "" if unit.status == ACTIVE else "dim")


def _strength(pen: Pen, unit: Unit) -> Spans:
    """A unit with no strength has the pip that a counter would have."""
    left = pen.view.get(STRENGTH, unit)
    if not isinstance(left, int):
        glyph, tone, _ = pen.pip(unit)
        return [Span(glyph, tone.removesuffix(" fresh"))]
    full = left + fallen_of(unit)
    if unit.status == DESTROYED:
        left = 0
    tone = "" if unit.status == ACTIVE else "dim"
    figures = f"{left:>{pen.strength_digits}}/{full:<{pen.strength_digits}}"
    if pen.has_only_figures:
        return [Span(figures, tone or pen.tone)]
    if full > MOST_STRENGTH_PIPS:
        return [Span(f"{figures} ", tone), *pen.bar(left, full, pen.strength_bar)]
    pips = [Span(PLAIN * left, tone or pen.tone), Span(LOST * (full - left) + " " * (pen.strength_pips - full), "dim")]
    if left:
        pips.append(Span(f" {left}", tone))
    return pips
