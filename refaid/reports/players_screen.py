"""The part of the players' web page that changes."""

from collections.abc import Sequence
from itertools import islice

from refaid.engine.entries import Entry
from refaid.engine.position import Position
from refaid.engine.setup import as_heading
from refaid.engine.wording import text_of
from refaid.reports.html import rendered
from refaid.reports.panels import (
    clock_words,
    row_spans,
    ruleset_boxes,
    side_title,
    side_tone,
    standing_of,
    tallies,
    verdict,
)

RULINGS_SHOWN = 4


def screen_html(view: Position, entries: Sequence[Entry]) -> str:
    clock, sides = view.clock, []
    for side in view.sides:
        standing = standing_of(view, side)
        total = view.total(side) if view.knows(side) else None
        sides.append(
            {
                "title": side_title(view, side, standing),
                "tone": side_tone(view, side),
                "lost": view.lost(side),
                "total": total,
                "mark": standing.mark if total else None,
                "state": row_spans([standing.state]),
                "lines": list(map(row_spans, standing.rows)),
                "tallies": tallies(view, side),
            }
        )
    rulings = filter(None, (text_of(entry, view) for entry in reversed(entries)))
    return rendered(
        "screen.html",
        title=view.rulebook.setup.title,
        turn=" ".join(filter(None, [clock_words(view), clock.period and as_heading(clock.period)])),
        side=view.label(clock.side) if clock.side else "",
        tone=side_tone(view, clock.side),
        steps=[(as_heading(step), step == clock.step) for step in view.rulebook.setup.steps_at(clock)],
        verdict=verdict(view),
        sides=sides,
        boxes=ruleset_boxes(view),
        owed=[owed.title for owed in view.due],
        rulings=list(islice(rulings, RULINGS_SHOWN)),
    )
