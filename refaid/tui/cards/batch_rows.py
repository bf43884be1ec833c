"""The rows of a batch of rulings: the count of each verdict, and each one's dice if there is room."""

from collections.abc import Sequence
from math import ceil

from refaid.engine.position import Position
from refaid.reports.gist import NO_EFFECT, tally
from refaid.reports.spans import Span, Spans, apart, exactly, flow, width
from refaid.reports.telling import Told
from refaid.reports.toned_words import CITATION, joined, without
from refaid.tui.cards.thrown_dice import bracketed
from refaid.tui.cards.verdict_rows import consequence_rows
from refaid.words import counted

COLUMN_GAP = 3


def batch_rows(
    batch: Sequence[Told], consequences: Sequence[Told], buttons: Spans, view: Position, cells: int, rows: int
) -> list[Spans]:
    lines = _summary(batch, buttons, cells)[:rows]
    room = rows - len(lines)
    if any(not told.is_running_total for told in consequences):
        room -= 1
    with_effect = [told for told in batch if told.verdict != NO_EFFECT]
    lines += _in_columns(batch, view, cells, room) or _in_columns(with_effect, view, cells, room)
    return lines + consequence_rows(consequences, cells, rows - len(lines))


def _summary(batch: Sequence[Told], buttons: Spans, cells: int) -> list[Spans]:
    verdicts = [[span._replace(text=f" {span.text} ") if span.tone else span] for span in tally(batch, "lit")]
    rolled = all(told.throws for told in batch)
    count = [Span(counted(len(batch), "roll" if rolled else "ruling"))]
    for left in (joined([count, buttons], "  "), buttons):
        if width(left) + 1 + width(joined(verdicts)) <= cells:
            return [apart(left, joined(verdicts), cells)]
    return flow([*verdicts, buttons] if buttons else verdicts, cells, " ")


def _in_columns(batch: Sequence[Told], view: Position, cells: int, rows: int) -> list[Spans]:
    """Nothing unless all of them fit."""
    if not batch or len(batch) > rows * cells:
        return []
    alike = all(told.words == batch[0].words for told in batch)
    items = _lined_up([_cells_of(told, view, named=not alike) for told in batch])
    item_cells = max(map(width, items))
    across = (cells + COLUMN_GAP) // (item_cells + COLUMN_GAP)
    if across < 1 or ceil(len(items) / across) > rows:
        return []
    return flow([exactly(item, item_cells) for item in items], cells, " " * COLUMN_GAP)


def _cells_of(told: Told, view: Position, named: bool) -> list[Spans]:
    faces = joined([bracketed(throw, view) for throw in told.throws], "")
    verdict = Span(told.verdict.lower(), "dim") if told.verdict == NO_EFFECT else Span(told.verdict, "strong")
    return [without(CITATION, told.words) if named else [], faces, [verdict]]


def _lined_up(items: Sequence[list[Spans]]) -> list[Spans]:
    widths = [max(map(width, column)) for column in zip(*items, strict=True)]
    return [joined([exactly(cell, cells) for cell, cells in zip(item, widths, strict=True) if cells]) for item in items]
