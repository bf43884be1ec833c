"""A side's losses, gauge and tallies as spans, for the shell and the players' page."""

from fractions import Fraction
from math import ceil

from refaid.engine.guard import describe
from refaid.engine.panels import Alert, Gauge, Standing
from refaid.engine.position import Position
from refaid.engine.state import ACTIVE, DESTROYED, EXITED, Unit
from refaid.reports.panels import MOST_PIPS, Box, row_spans
from refaid.reports.pointing import Point
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, flow, width
from refaid.words import clean

_PIPS = {ACTIVE: "●", DESTROYED: "○", EXITED: "»"}
_OTHER_STATUS = "◐"


def standing_of(view: Position, side: str) -> Standing:
    try:
        standings: list[Standing] = [hook(view, side) for hook in view.rulebook.hooks.standings]
        return standings[0] if standings else Standing()
    except Exception as error:
        return Standing(rows=[[Alert(f"This panel failed: {describe(error)}")]])


def measure_of(view: Position, side: str, standing: Standing) -> Gauge:
    """What the side's gauge shows: its ruleset's measure, or else units lost."""
    return standing.gauge or Gauge("Lost", view.lost(side), view.total(side), standing.mark)


def gauge(lost: int, total: int, mark: int | None, cells: int) -> Spans:
    """One cell a unit where there is room. A loss always shows, and so does a survivor."""
    if total <= 0:
        return []
    cells = min(total, cells)
    filled = cells_for(max(lost, 0), total, cells)
    bar = [Span("█", "loss")] * filled + [Span("░", "dim")] * (cells - filled)
    if mark:
        bar.insert(cells_for(mark, total, cells), Span("┃", "strong"))
    return bar


def cells_for(count: int, total: int, cells: int) -> int:
    """Rounds up, but fills the last cell only for the last unit."""
    if count >= total:
        return cells
    return min(cells - 1, ceil(Fraction(count * cells, total)))


def side_box(view: Position, side: str, cells: int) -> Box:
    standing = standing_of(view, side)
    lines = [_score_line(view, side, standing, cells)]
    lines.extend(row_spans(row) for row in standing.rows)
    lines.extend(flow(tallies(view, side), cells))
    return Box(view.label(side), lines, clean(standing.subtitle))


def _score_line(view: Position, side: str, standing: Standing, cells: int) -> Spans:
    """The losses and their gauge on the left, and the side's state on the right."""
    measure = Gauge("Lost", view.lost(side), view.total(side), standing.mark)
    if standing.gauge and standing.gauge.mark:
        measure = standing.gauge
    label = Span(f"{clean(measure.label)} ")
    state = row_spans([standing.state])
    if view.knows(side):
        score = [label, Span(f"{measure.count}/{measure.total}", "strong"), Span(" ")]
        room = cells - width(score) - width(state) - 2
        score.extend(gauge(measure.count, measure.total, measure.mark, max(4, min(40, room))))
    else:
        score = [label, Span(str(measure.count), "strong"), Span(" ")]
    gap = max(1, cells - width(score) - width(state))
    return [*score, Span(" " * gap), *state]


def units_by_type(view: Position, side: str) -> dict[str, list[Unit]]:
    """All of a side's units, whatever has become of them."""
    by_type: dict[str, list[Unit]] = {}
    for unit in view.units(side, status=None):
        by_type.setdefault(unit.type, []).append(unit)
    return by_type


def tallies(view: Position, side: str) -> list[Spans]:
    """Each type's label and a pip for each of its units, or a count where they are many."""
    return [_tally(view, side, type_name, units) for type_name, units in units_by_type(view, side).items()]


def _tally(view: Position, side: str, type_name: str, units: list[Unit]) -> Spans:
    units = sorted(units, key=_best_first)
    active = [unit for unit in units if unit.status == ACTIVE]
    name = clean(view.type(type_name).label)
    label = Span(f"{name} ", "" if active else "dim", Point.at(units[0]))
    if len(units) > MOST_PIPS:
        return [label, Span(f"{len(active)} of {len(units)}", side_tone(view, side), label.click)]
    return [label, *(pip(view, unit) for unit in units)]


def _best_first(unit: Unit) -> int:
    """A ruleset's own statuses, such as repair, come straight after the active."""
    return {ACTIVE: 0, EXITED: 2, DESTROYED: 3}.get(unit.status, 1)


def pip(view: Position, unit: Unit) -> Span:
    tone = side_tone(view, unit.side) if unit.status == ACTIVE else "dim"
    return Span(_PIPS.get(unit.status, _OTHER_STATUS), tone, Point.at(unit))
