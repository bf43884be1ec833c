"""The part of the players' web page that changes."""

from collections.abc import Sequence
from typing import NamedTuple

from refaid.engine.entries import Entry
from refaid.engine.position import Position
from refaid.engine.setup import as_heading
from refaid.engine.waiting import listed_due
from refaid.engine.wording import text_of
from refaid.reports.clock import clock_words, verdict
from refaid.reports.html import render_template
from refaid.reports.panels import all_boxes, row_spans
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Spans
from refaid.reports.standings import measure_of, side_title, standing_of, tallies

RULINGS_SHOWN = 4


class SidePanel(NamedTuple):
    """`total` and `mark` are None where fog hides them."""

    title: str
    tone: str
    label: str
    lost: int
    total: int | None
    mark: int | None
    state: Spans
    lines: list[Spans]
    tallies: list[Spans]


def screen_html(view: Position, entries: Sequence[Entry]) -> str:
    clock = view.clock
    turn = clock_words(view)
    if clock.period:
        turn += f" {as_heading(clock.period)}"
    return render_template(
        "screen.html",
        title=view.rulebook.setup.title,
        turn=turn,
        side=view.label(clock.side) if clock.side else "",
        tone=side_tone(view, clock.side),
        steps=[(as_heading(step), step == clock.step) for step in view.rulebook.setup.steps_at(clock)],
        verdict=verdict(view),
        sides=[_side_panel(view, side) for side in view.sides],
        boxes=all_boxes(view),
        owed=[owed.title for owed in listed_due(view)],
        rulings=_latest_rulings(view, entries),
    )


def _side_panel(view: Position, side: str) -> SidePanel:
    standing = standing_of(view, side)
    measure = measure_of(view, side, standing)
    total = measure.total if view.knows(side) else None
    return SidePanel(
        title=side_title(view, side, standing),
        tone=side_tone(view, side),
        label=measure.label,
        lost=measure.count,
        total=total,
        mark=measure.mark if total else None,
        state=row_spans([standing.state]),
        lines=[row_spans(row) for row in standing.rows],
        tallies=tallies(view, side),
    )


def _latest_rulings(view: Position, entries: Sequence[Entry]) -> list[str]:
    """The newest first, leaving out entries of which this viewer may read nothing."""
    rulings = []
    for entry in reversed(entries):
        if text := text_of(entry, view):
            rulings.append(text)
        if len(rulings) == RULINGS_SHOWN:
            break
    return rulings
