"""The report as one page that needs no other file."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from refaid.engine.entries import Entry
from refaid.engine.position import Position
from refaid.reports.after_action.contents import report_of
from refaid.reports.losses import Losses
from refaid.reports.side_tones import side_tone
from refaid.reports.web_pages.html import render_template
from refaid.reports.web_pages.panels import panels_of

CHART_WIDTH = 300
CHART_HEIGHT = 110
MOST_BAR_LABELS = 10


class Bar(NamedTuple):
    """One turn of a graph of losses. `x` and `y` are its top left corner."""

    x: float
    y: float
    lost: int
    turn: int
    labelled: bool


class Mark(NamedTuple):
    """The line across those turns in which a side had this hesitation or break point."""

    start: float
    end: float
    y: float
    loss: int


class LossGraph(NamedTuple):
    """`top` is the loss at the top of the scale, and `step` the distance from one bar to the next."""

    side: str
    tone: str
    of: str
    top: int
    bars: list[Bar]
    step: float
    marks: list[Mark]


def as_page(view: Position, entries: Sequence[Entry]) -> str:
    report = report_of(view, entries)
    return render_template(
        "report.html",
        report=report,
        graphs=[_graph(view, losses) for losses in report.losses if any(losses.by_turn)],
        unscathed=[(view.label(losses.side), losses.of) for losses in report.losses if not any(losses.by_turn)],
        width=CHART_WIDTH,
        height=CHART_HEIGHT,
        turn_word=view.rulebook.setup.turn_word.lower(),
        panels=panels_of(view),
    )


def _graph(view: Position, losses: Losses) -> LossGraph:
    top = max(losses.total or 0, *losses.by_turn, *filter(None, losses.marks), 1)
    turns = len(losses.by_turn)
    label_every = ceil(turns / MOST_BAR_LABELS)

    def x_of(turns_before: int) -> float:
        return round(CHART_WIDTH * turns_before / turns, 1)

    def y_of(lost: int) -> float:
        return round(CHART_HEIGHT * (1 - max(lost, 0) / top), 1)

    bars = [
        Bar(x_of(turn - 1), y_of(lost), lost, turn, labelled=(turns - turn) % label_every == 0)
        for turn, lost in enumerate(losses.by_turn, 1)
    ]
    marks = []
    passed = 0
    for mark, its_turns in groupby(losses.marks):
        start, passed = passed, passed + len(list(its_turns))
        if mark:
            marks.append(Mark(x_of(start), x_of(passed), y_of(mark), mark))
    return LossGraph(view.label(losses.side), side_tone(view, losses.side), losses.of, top, bars, x_of(1), marks)
