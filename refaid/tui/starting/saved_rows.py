"""Saved games as a table: title, turn, losses, result and when last played."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from refaid.engine.facts import WINNER
from refaid.engine.position import Position
from refaid.game.saved_games import Recent
from refaid.game.summaries import Summary
from refaid.reports.clock import has_just_run_out
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, exactly, width
from refaid.tui.starting.previews import losses_of_side
from refaid.words import clean

_LEAD = 4  # the cursor's mark and the game's key
_LEAST_TITLE = 16
_GAP = 2


class Column(NamedTuple):
    name: str
    cells: int


def columns_for(cells: int) -> list[Column]:
    """Those after the title. In a narrow window the less useful go."""
    if cells >= 104:
        return [Column("Turn", 8), Column("Lost", 28), Column("Result", 18), Column("Played", 15)]
    columns = [Column("Turn", 7), Column("Lost", 14), Column("Result", 14), Column("Played", 6)]
    for name in ("Lost", "Turn", "Played", "Result"):
        if _title_cells(columns, cells) < _LEAST_TITLE:
            columns = [column for column in columns if column.name != name]
    return columns


def _title_cells(columns: list[Column], cells: int) -> int:
    return cells - _LEAD - sum(column.cells + _GAP for column in columns)


def headings(cells: int, edge_tone: str) -> Spans:
    """For the frame's top edge, so that they cost no row."""
    spans = []
    for column in columns_for(cells):
        spare = column.cells - len(column.name)
        spans += [Span(column.name, "dim"), Span(f" {'─' * spare} ", edge_tone)]
    if not spans:
        return []
    last_rule = spans.pop().text.strip()
    return [*spans, Span(f" {last_rule[1:]}" if last_rule else "", edge_tone)]


def game_row(key: str, game: Recent, summary: Summary | None, cells: int, has_a_copy: bool) -> Spans:
    columns = columns_for(cells)
    title_cells = max(1, _title_cells(columns, cells))
    if summary is None:
        title = Span(clean(game.path.stem), "dim")
    elif has_a_copy:
        title = Span(_end_of(clean(game.path.name), title_cells))
    else:
        title = Span(clean(summary.title))
    row = [Span(f"{key:1} ", "accent"), *exactly([title], title_cells)]
    for column in columns:
        row += [Span(" " * _GAP), *exactly(_cell(column, game, summary), column.cells)]
    return row


def _end_of(file_name: str, cells: int) -> str:
    """Copies of a game differ only in how their files' names end."""
    name = file_name if len(file_name) <= cells else file_name.removesuffix(".refaid")
    return name if len(name) <= cells else "…" + name[len(name) - cells + 1 :]


def _cell(column: Column, game: Recent, summary: Summary | None) -> Spans:
    if column.name == "Played":
        return [Span(when_played(game.changed, date.today(), in_full=column.cells > 10), "dim")]
    if summary and summary.trouble and column.name == "Result":
        return [Span(summary.trouble.word, "loss")]
    if summary is None or summary.view is None:
        return []
    if column.name == "Turn":
        return [Span(_turn(summary.view, column.cells))]
    if column.name == "Lost":
        return _losses(summary.view, column.cells)
    return [_result(summary.view)]


def when_played(changed: float, today: date, in_full: bool) -> str:
    moment = datetime.fromtimestamp(changed)
    day = f"{moment.day} {moment:%b}"
    if moment.date() == today:
        return f"Today {moment:%H:%M}" if in_full else f"{moment:%H:%M}"
    if today - moment.date() > timedelta(days=300):
        return f"{day} {moment.year}" if in_full else str(moment.year)
    return f"{day} {moment:%H:%M}" if in_full else day


def _turn(view: Position, cells: int) -> str:
    turn, last = view.clock.turn, view.turns
    if not last:
        return str(turn)
    if has_just_run_out(view):
        turn = last
    if turn > last:
        return f"{last}+{turn - last}"
    words = f"{turn} of {last}"
    return words if len(words) <= cells else f"{turn}/{last}"


def _losses(view: Position, cells: int) -> Spans:
    """As fully as there is room for: by the sides' names, then their initials, then without totals."""
    by_side = {side: losses_of_side(view, side) for side in view.sides}
    for name_length, with_totals in ((None, True), (1, True), (1, False)):
        spans = []
        for side, losses in by_side.items():
            lost = str(losses.count)
            if with_totals and view.knows(side):
                lost += f"/{losses.total}"
            name = clean(view.label(side))[:name_length]
            spans += [Span("  " if with_totals else " "), Span(f"{name} {lost}", side_tone(view, side))]
        if width(spans[1:]) <= cells:
            break
    return spans[1:]


def _result(view: Position) -> Span:
    winner = view.get(WINNER)
    if winner is None:
        return Span("Finished") if has_just_run_out(view) else Span("In play", "dim")
    if winner == "draw":
        return Span("A draw", "strong")
    return Span(f"{clean(view.label(winner))} won", f"{side_tone(view, winner)} strong")
