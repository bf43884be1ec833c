"""Draws sides and a ruleset's panels as spans, for every screen."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rich.cells import cell_len

from refaid.commands.naming import phrase
from refaid.dice.notation import parse
from refaid.dice.spread import spread
from refaid.engine.adjudication import describe
from refaid.engine.facts import WINNER
from refaid.engine.odds import percent
from refaid.engine.panels import Alert, Chance, Grid, Panel, Pips, Row, Standing
from refaid.engine.position import Position
from refaid.engine.setup import as_heading
from refaid.engine.state import ACTIVE, DESTROYED, EXITED, Unit
from refaid.reports.spans import Span, Spans, fit, flow, width
from refaid.words import clean

MOST_PIPS = 10
_PIPS = {ACTIVE: "●", DESTROYED: "○", EXITED: "»"}
_OTHER_STATUS = "◐"


class Box(NamedTuple):
    title: str
    lines: list[Spans]
    wide: bool = False  # holds a grid, which cannot be squeezed


def side_tone(view: Position, side: str | None) -> str:
    return f"side{view.sides.index(side) % 4}" if side in view.sides and side else ""


def clock_words(view: Position) -> str:
    clock, turns = view.clock, view.turns
    return f"{view.rulebook.setup.turn_word} {clock.turn}" + (f" of {turns}" if turns and clock.turn <= turns else "")


def verdict(view: Position) -> str:
    winner = view.get(WINNER)
    return "" if winner is None else "A DRAW" if winner == "draw" else f"{view.label(winner).upper()} VICTORY"


def moment(view: Position) -> str:
    clock = view.clock
    words = [clock_words(view), clock.period and as_heading(clock.period), clock.side and view.label(clock.side)]
    return ", ".join(filter(None, [*words, as_heading(clock.step)]))


def standing_of(view: Position, side: str) -> Standing:
    try:
        standings: list[Standing] = [hook(view, side) for hook in view.rulebook.hooks.standings]
        return standings[0] if standings else Standing()
    except Exception as error:
        return Standing(rows=[[Alert(f"This panel failed: {describe(error)}")]])


def gauge(lost: int, total: int, mark: int | None, cells: int) -> Spans:
    """One cell a unit where there is room. A loss always shows, and so does a survivor."""
    cells = min(total, cells)

    def scaled(count: int) -> int:
        return (
            count
            if count in (0, cells) and cells == total
            else min(cells - (count < total), -(-count * cells // total))
        )

    filled = scaled(lost) if total else 0
    bar = [Span("█", "loss")] * filled + [Span("░", "dim")] * (cells - filled)
    if mark and total:
        bar.insert(scaled(min(mark, total)), Span("┃", "strong"))
    return bar


def side_box(view: Position, side: str, cells: int, odds: bool = True) -> Box:
    standing, lost, total = standing_of(view, side), view.lost(side), view.total(side)
    score = [Span("Lost "), Span(f"{lost}/{total}" if view.knows(side) else str(lost), "strong"), Span(" ")]
    state = row_spans([standing.state], odds)
    if view.knows(side):
        score += gauge(lost, total, standing.mark, max(4, min(40, cells - width(score) - width(state) - 2)))
    lines = [[*score, Span(" " * max(1, cells - width(score) - width(state))), *state]]
    lines += [row_spans(row, odds) for row in standing.rows]
    return Box(side_title(view, side, standing), lines + flow(tallies(view, side), cells))


def side_title(view: Position, side: str, standing: Standing) -> str:
    return " · ".join(filter(None, [view.label(side), clean(standing.subtitle)]))


def tallies(view: Position, side: str) -> list[Spans]:
    kinds: dict[str, list[Unit]] = {}
    for unit in view.units(side, status=None):
        kinds.setdefault(unit.type, []).append(unit)
    order = {ACTIVE: 0, EXITED: 2, DESTROYED: 3}
    found = []
    for kind, units in kinds.items():
        units.sort(key=lambda unit: order.get(unit.status, 1))
        label = Span(
            f"{fit(view.type(kind).label, 16).rstrip()} ",
            "" if units[0].status == ACTIVE else "dim",
            _kill(units[0]),
        )
        if len(units) > MOST_PIPS:
            left = sum(unit.status == ACTIVE for unit in units)
            found.append([label, Span(f"{left} of {len(units)}", side_tone(view, side), label.line)])
        else:
            found.append([label, *(pip(view, unit) for unit in units)])
    return found


def _kill(unit: Unit) -> str:
    return f"kill {phrase(unit)}" if unit.status == ACTIVE else ""


def pip(view: Position, unit: Unit) -> Span:
    tone = side_tone(view, unit.side) if unit.status == ACTIVE else "dim"
    return Span(_PIPS.get(unit.status, _OTHER_STATUS), tone, _kill(unit))


def row_spans(row: Row, odds: bool = True) -> Spans:
    spans: Spans = []
    for piece in [row] if isinstance(row, str) else row:
        if isinstance(piece, Pips):
            spans += [Span(clean(f"{piece.label} ").lstrip()), Span(_pips(piece), "strong")]
        elif isinstance(piece, Alert):
            spans.append(Span(clean(piece.text), "alert"))
        elif isinstance(piece, Chance):
            spans.append(Span(f" ({_chance(piece)})" if odds else "", "dim"))
        else:
            spans.append(Span(clean(str(piece))))
    return spans


def _pips(pips: Pips) -> str:
    if pips.total > MOST_PIPS or not 0 <= pips.on <= pips.total:
        return f"{pips.on}/{pips.total}"
    return "●" * pips.on + "○" * (pips.total - pips.on)


def _chance(chance: Chance) -> str:
    chances = spread(parse(chance.dice)).chances
    return percent(sum((each for total, each in chances.items() if total >= chance.at_least), Fraction()))


def ruleset_boxes(view: Position, odds: bool = True) -> list[Box]:
    boxes = []
    for hook in view.rulebook.hooks.panels:
        try:
            panel: Panel | None = hook(view)
            if panel:
                lines = [line for row in panel.rows for line in _drawn(view, row, odds)]
                boxes.append(Box(clean(panel.title), lines, any(isinstance(row, Grid) for row in panel.rows)))
        except Exception as error:
            boxes.append(Box("Panel", [[Span(f"It failed: {describe(error)}", "alert")]]))
    return boxes


def _drawn(view: Position, row: Row | Grid, odds: bool) -> list[Spans]:
    if not isinstance(row, Grid):
        return [row_spans(row, odds)]
    texts: Sequence[Sequence[str]] = [[clean(cell.text) for cell in cells] for cells in row.cells]
    widths = [
        min(32, max(cell_len(line[at]) for line in texts if at < len(line)))
        for at in range(max(map(len, texts), default=0))
    ]
    return [
        [
            Span(fit(text, widths[at]) + " ", side_tone(view, cell.side))
            for at, (text, cell) in enumerate(zip(line, cells, strict=True))
        ]
        for line, cells in zip(texts, row.cells, strict=True)
    ]
