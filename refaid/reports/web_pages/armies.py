"""A side's order of battle for a web page, with the dashboard's formations, pips and marks."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from refaid.engine.facts import STRENGTH
from refaid.engine.links import likeness
from refaid.engine.panels import Gauge, Remark
from refaid.engine.position import Position
from refaid.engine.state import ACTIVE, DESTROYED, EXITED, Group, Unit
from refaid.reports.armies.head import goes_by_strength, rulesets_rows, state_of
from refaid.reports.armies.muster import Branch, Tally, fallen_of
from refaid.reports.armies.notes import commander_name, details_of, marks_of, remark_on, status_words
from refaid.reports.armies.pen import (
    ASIDE,
    GONE,
    LINKED,
    LOST,
    MARKED,
    MOST_COUNTER_PIPS,
    MOST_STRENGTH_PIPS,
    PLAIN,
    Pen,
)
from refaid.reports.ending import STRENGTH_LOST
from refaid.reports.panels import row_spans
from refaid.reports.spans import Span, Spans
from refaid.reports.standings import measure_of, standing_of, tallies
from refaid.reports.tap_words import tap_word
from refaid.words import clean

PIP_MEANINGS = {
    PLAIN: "in play",
    LINKED: "aboard or carrying",
    MARKED: "marked",
    ASIDE: "out of play for now",
    GONE: "left the map",
    LOST: "lost",
}


class UnitRow(NamedTuple):
    """One unit, or counters that are alike. `tap` is empty unless they are the viewer's own, and in play."""

    name: str
    pips: Spans
    marks: str
    remark: str
    tap: str
    is_counters: bool = False
    is_out: bool = False


class FormationBlock(NamedTuple):
    """With no `name`, the units that are in no formation."""

    rows: list[UnitRow]
    name: str = ""
    indent: int = 0
    marks: str = ""
    remark: str = ""
    figure: str = ""
    tap: str = ""


class Army(NamedTuple):
    """`is_known` is false where fog hides the gauge's total."""

    label: str
    tone: str
    subtitle: str
    figure: Spans
    state: Spans
    gauge: Gauge
    bar: Gauge
    is_known: bool
    lines: list[Spans]
    blocks: list[FormationBlock]
    tallies: list[Spans]  # by type, for a projector that has no room for the blocks
    key: dict[str, str]
    is_own: bool


def army_of(view: Position, side: str) -> Army:
    # A web page wraps its own rows, so the pen's width is of no account.
    pen = Pen(view, side, cells=0)
    standing = standing_of(view, side)
    gauge = measure_of(view, side, standing)
    branches = [*pen.muster.formations, pen.muster.loose]
    blocks = [_block(pen, branch) for branch in branches if branch.group or branch.rows or branch.scenery]
    drawn = "".join(span.text for block in blocks for row in block.rows for span in row.pips)
    return Army(
        label=clean(view.label(side)),
        tone=pen.tone,
        subtitle=clean(standing.subtitle),
        figure=row_spans(standing.figure),
        state=state_of(standing),
        gauge=gauge,
        bar=Gauge(STRENGTH_LOST, *pen.muster.army.losses) if goes_by_strength(pen, standing) else gauge,
        is_known=view.knows(side),
        lines=rulesets_rows(standing),
        blocks=blocks,
        tallies=tallies(view, side),
        key={pip: meaning for pip, meaning in PIP_MEANINGS.items() if pip in drawn},
        is_own=side == view.viewer,
    )


def _block(pen: Pen, branch: Branch) -> FormationBlock:
    view, group = pen.view, branch.group
    rows = []
    if group and (commander := view.commander(group)) and commander.id in pen.muster.in_headings:
        rows.append(_unit_row(pen, commander))
    for row in (*branch.rows, *branch.scenery):
        rows += _counter_rows(pen, row) if isinstance(row, Tally) else [_unit_row(pen, row)]
    if group is None:
        return FormationBlock(rows)

    remark = remark_on(view, group)
    if remark.gauge:
        figure = f"{clean(remark.gauge.label)} {remark.gauge.count}/{remark.gauge.total}"
    else:
        figure = remark.figure or _losses(pen, branch)
    return FormationBlock(
        rows,
        clean(group.name),
        branch.indent,
        marks=", ".join(filter(None, [remark.state, *marks_of(view, group)])),
        remark=" · ".join(filter(None, [remark.text, commander_name(view, group)])),
        figure=figure,
        tap=_tap(view, group) if view.units(group) else "",
    )


def _losses(pen: Pen, branch: Branch) -> str:
    lost, total = branch.losses
    if not pen.view.knows(pen.side):
        return f"lost {lost}" if lost else ""
    return f"lost {lost}/{total}" if total else ""


def _unit_row(pen: Pen, unit: Unit) -> UnitRow:
    pips = [pen.pip(unit)]
    left = pen.view.get(STRENGTH, unit)
    if isinstance(left, int):
        full = left + fallen_of(unit)
        left = 0 if unit.status == DESTROYED else left
        pips = [Span(f"{left}/{full}", "strong")]
        if full <= MOST_STRENGTH_PIPS:
            pips = [Span(PLAIN * left, pen.tone), Span(LOST * (full - left), "dim"), Span(f" {left}" if left else "")]
    return _row(pen, clean(unit.name), [unit], pips)


def _counter_rows(pen: Pen, tally: Tally) -> list[UnitRow]:
    """Counters that look different stand apart, so that a finger can pick one. Those out of play follow the first."""
    view = pen.view
    looks: dict[str, object] = {}  # by likeness, since a remark on each of a thousand counters would be slow
    alike: dict[object, list[Unit]] = {}
    out: dict[bool, list[Unit]] = {False: [], True: []}
    for unit in pen.in_order(tally.units):
        if unit.status != ACTIVE:
            out[unit.hidden].append(unit)
            continue
        like = likeness(unit, view)
        if like not in looks:
            looks[like] = pen.glyph(unit), marks_of(view, unit), tuple(details_of(view, unit))
        alike.setdefault(looks[like], []).append(unit)
    first, *others = [*alike.values()] or [[]]
    runs = [first + out[False], *others, out[True]]
    return [_row(pen, tally.label, run, _pips(pen, run))._replace(is_counters=True) for run in runs if run]


def _pips(pen: Pen, units: Sequence[Unit]) -> Spans:
    spans: Spans = []
    for glyph, like_units in groupby(units, key=pen.glyph):
        first, *others = like_units
        count = 1 + len(others)
        text = glyph * count if len(units) <= MOST_COUNTER_PIPS else f"{glyph}×{count} "
        spans.append(Span(text, pen.pip(first).tone))
    return spans


def _row(pen: Pen, name: str, units: Sequence[Unit], pips: Spans) -> UnitRow:
    """The best of the units comes first, and speaks for those in play."""
    view, first = pen.view, units[0]
    marks = list(marks_of(view, first))
    if first.status in (DESTROYED, EXITED):
        return UnitRow(name, pips, ", ".join(marks), status_words(first.status), tap="", is_out=True)
    aside = Counter(status_words(unit.status) for unit in units if pen.glyph(unit) == ASIDE)
    marks += [f"{count} {status}" if len(units) > 1 else status for status, count in aside.items()]
    active = [unit for unit in units if unit.status == ACTIVE]
    remark = remark_on(view, active) if active else Remark()
    words = " · ".join(filter(None, [remark.text, remark.figure]))
    return UnitRow(name, pips, ", ".join(marks), words, _tap(view, first))


def _tap(view: Position, holder: Unit | Group) -> str:
    return tap_word(holder, view) if holder.side == view.viewer else ""
