"""The end of a game: who won, why, and the score."""

from collections.abc import Sequence

from rich.cells import cell_len

from refaid.engine.position import Position
from refaid.reports.ending import Ending
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, exactly, width, wrap
from refaid.reports.toned_words import at_most, joined, with_sides_toned
from refaid.tui.card import Card
from refaid.words import clean

GAP = "  "
LEAST_FOR_LABELS = 10  # cells
LEAST_BESIDE_SCORE = 30


def ending_card(ending: Ending, view: Position, cells: int) -> Card:
    """It has as many rows as it needs, and the verdict is on the first."""
    cells = max(1, cells)
    score = _score(ending, view, cells)
    beside = cells - max(map(width, score), default=0) - 2 * len(GAP)
    if score and beside >= LEAST_BESIDE_SCORE:
        news = _news(ending, view, beside)
        count = max(len(news), len(score))
        news, score = ([*lines, *([[]] * (count - len(lines)))] for lines in (news, score))
        rows = [[*exactly(left, beside), Span(2 * GAP), *right] for left, right in zip(news, score, strict=True)]
    else:
        rows = [*_news(ending, view, cells), *score]
    return Card([Span("The end", "accent")], [at_most(row, cells) for row in rows], tone="accent")


def _news(ending: Ending, view: Position, cells: int) -> list[Spans]:
    verdict, why = [Span(f" {ending.verdict} ", "lit")], with_sides_toned(ending.reason, view)
    if width(verdict) + len(GAP) + width(why) <= cells:
        return [joined([verdict, why], GAP)]
    return [*wrap(verdict, cells), *wrap(why, cells)]


def _score(ending: Ending, view: Position, cells: int) -> list[Spans]:
    if not ending.score:
        return []
    names = [Span(clean(view.label(side)), f"{side_tone(view, side)} strong") for side in ending.sides]
    labels, figures = [Span("")], [names]
    for line in ending.score:
        tone = "strong" if ending.has_total and line is ending.score[-1] else ""
        labels.append(Span(line.label, tone))
        figures.append([Span(figure, tone) for figure in line.figures])
    widths = [max(cell_len(cell.text) for cell in column) for column in zip(*figures, strict=True)]
    room = cells - sum(widths) - len(GAP) * len(widths)
    if room < LEAST_FOR_LABELS:
        return _in_sentences(labels[1:], names, figures[1:], cells)
    label_cells = min(room, max(cell_len(label.text) for label in labels))
    rows = []
    for label, row in zip(labels, figures, strict=True):
        *above, last = wrap([label], label_cells, indent=1)
        columns = [_set_right(cell, cells) for cell, cells in zip(row, widths, strict=True)]
        rows += [*above, [*exactly(last, label_cells), *columns]]
    return rows


def _set_right(cell: Span, cells: int) -> Span:
    return cell._replace(text=GAP + " " * (cells - cell_len(cell.text)) + cell.text)


def _in_sentences(labels: Spans, names: Spans, figures: Sequence[Spans], cells: int) -> list[Spans]:
    """For more sides than there is room to give columns."""
    rows = []
    for label, row in zip(labels, figures, strict=True):
        pairs = joined([[name, Span(" "), figure] for name, figure in zip(names, row, strict=True)], ", ")
        rows += wrap([label, Span(": "), *pairs], cells, indent=1)
    return rows
