"""Draws sides and a ruleset's panels as spans, for every screen."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

import msgspec

from refaid.commands.actions import subject_argument
from refaid.commands.picks import Pick
from refaid.dice.notation import parse
from refaid.dice.spread import spread
from refaid.engine.entries import Call
from refaid.engine.facts import WINNER
from refaid.engine.guard import describe
from refaid.engine.odds.tally import percent
from refaid.engine.panels import Alert, Chance, Grid, Panel, Pips, Row, Standing
from refaid.engine.position import Position
from refaid.engine.setup import as_heading
from refaid.engine.state import ACTIVE, DESTROYED, EXITED, Unit
from refaid.reports.spans import Span, Spans, column_widths, fit, flow, width
from refaid.words import clean

MOST_PIPS = 10
_PIPS = {ACTIVE: "●", DESTROYED: "○", EXITED: "»"}
_OTHER_STATUS = "◐"
_SIDE_TONES = 4


class Box(NamedTuple):
    name: str
    lines: list[Spans]
    subtitle: str = ""
    wide: bool = False  # holds a grid, which cannot be squeezed

    @property
    def title(self) -> str:
        return _titled(self.name, self.subtitle)


def _titled(name: str, subtitle: str) -> str:
    return " · ".join(part for part in (name, subtitle) if part)


def side_tone(view: Position, side: str | None) -> str:
    if not side or side not in view.sides:
        return ""
    return f"side{view.sides.index(side) % _SIDE_TONES}"


def clock_words(view: Position) -> str:
    words = f"{view.rulebook.setup.turn_word} {view.clock.turn}"
    if view.turns and view.clock.turn <= view.turns:
        words += f" of {view.turns}"
    return words


def verdict(view: Position) -> str:
    winner = view.get(WINNER)
    if winner is None:
        return ""
    if winner == "draw":
        return "A DRAW"
    return f"{view.label(winner).upper()} VICTORY"


def moment(view: Position) -> str:
    clock = view.clock
    parts = [clock_words(view)]
    if clock.period:
        parts.append(as_heading(clock.period))
    if clock.side:
        parts.append(view.label(clock.side))
    parts.append(as_heading(clock.step))
    return ", ".join(part for part in parts if part)


def standing_of(view: Position, side: str) -> Standing:
    try:
        standings: list[Standing] = [hook(view, side) for hook in view.rulebook.hooks.standings]
        return standings[0] if standings else Standing()
    except Exception as error:
        return Standing(rows=[[Alert(f"This panel failed: {describe(error)}")]])


def gauge(lost: int, total: int, mark: int | None, cells: int) -> Spans:
    """One cell a unit where there is room. A loss always shows, and so does a survivor."""
    if not total:
        return []
    cells = min(total, cells)
    filled = _cells_for(lost, total, cells)
    bar = [Span("█", "loss")] * filled + [Span("░", "dim")] * (cells - filled)
    if mark:
        bar.insert(_cells_for(mark, total, cells), Span("┃", "strong"))
    return bar


def _cells_for(count: int, total: int, cells: int) -> int:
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
    lost = view.lost(side)
    state = row_spans([standing.state])
    if view.knows(side):
        total = view.total(side)
        score = [Span("Lost "), Span(f"{lost}/{total}", "strong"), Span(" ")]
        room = cells - width(score) - width(state) - 2
        score.extend(gauge(lost, total, standing.mark, max(4, min(40, room))))
    else:
        score = [Span("Lost "), Span(str(lost), "strong"), Span(" ")]
    gap = max(1, cells - width(score) - width(state))
    return [*score, Span(" " * gap), *state]


def side_title(view: Position, side: str, standing: Standing) -> str:
    return _titled(view.label(side), clean(standing.subtitle))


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
    name = fit(view.type(type_name).label, 16).rstrip()
    label = Span(f"{name} ", "" if active else "dim", _kill_call(view, units[0]))
    if len(units) > MOST_PIPS:
        return [label, Span(f"{len(active)} of {len(units)}", side_tone(view, side), label.click)]
    return [label, *(pip(view, unit) for unit in units)]


def _best_first(unit: Unit) -> int:
    """A ruleset's own statuses, such as repair, come straight after the active."""
    return {ACTIVE: 0, EXITED: 2, DESTROYED: 3}.get(unit.status, 1)


def _kill_call(view: Position, unit: Unit) -> Call | None:
    # A ruleset may have a kill of its own, with another name for the argument.
    argument = subject_argument(view.rulebook.commands["kill"])
    if argument is None or unit.status != ACTIVE:
        return None
    return Call("kill", {argument: [msgspec.to_builtins(Pick.of(unit))]})


def pip(view: Position, unit: Unit) -> Span:
    tone = side_tone(view, unit.side) if unit.status == ACTIVE else "dim"
    return Span(_PIPS.get(unit.status, _OTHER_STATUS), tone, _kill_call(view, unit))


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
