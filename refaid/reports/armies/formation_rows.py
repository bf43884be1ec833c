"""A formation's heading. Folded, it says what it holds, and shows a few nameless counters as their pips."""

from typing import NamedTuple

from rich.cells import cell_len

from refaid.engine.state import ACTIVE, Group, Unit
from refaid.reports.armies.muster import Branch, Tally, units_of
from refaid.reports.armies.notes import marks_of, remark_on, status_words, summed_marks
from refaid.reports.armies.pen import SHORTEST_NAME, Pen, finished, words_within
from refaid.reports.pointing import Fold, Point
from refaid.reports.spans import Span, Spans, fit, width
from refaid.reports.standings import gauge
from refaid.words import clean, counted

_MOST_FOLDED_PIPS = 10
_GAUGE_CELLS = 4
_FIGURE_CELLS = 5
_ARROW_CELLS = 2


class Heading(NamedTuple):
    branch: Branch
    group: Group
    folded: bool


def heading_row(pen: Pen, heading: Heading) -> Spans:
    branch, group, folded = heading
    remark = remark_on(pen.view, group)
    marks = list(marks_of(pen.view, group))
    words = [remark.text]
    if commander := pen.view.commander(group):
        if commander.status == ACTIVE:
            words.append(clean(commander.name))
        else:
            marks.append(f"{clean(commander.name)} {status_words(commander.status)}")

    right = _figure(pen, branch, remark.figure)
    after_name: Spans = []
    fresh = False
    if not branch.size:
        words.append("no units")
    elif folded and (pips := folded_pips(pen, branch, group)):
        marks.append(_marks_of_stands(pen, branch))
        if remark.figure:
            right = [*pips, Span(f" {remark.figure:>{_FIGURE_CELLS}}", "strong")]
        else:
            after_name, right = pips, []
    elif folded:
        units = units_of(branch)
        fresh = pen.any_fresh(units)
        if branch.touched:
            marks.append(summed_marks(pen.view, units))
        room = pen.cells - branch.indent - _ARROW_CELLS - cell_len(group.name) - width(right) - 1
        words.append(_contents(units, room))
    marked = ", ".join(filter(None, marks))

    room = pen.cells - width(after_name) - width(right)
    start = _arrow_and_name(pen, heading, room - cell_len(marked) - 1 if marked else room)
    room -= width(start)
    if room < 0:
        right = []
    middle = words_within(room, marked, _as_many_as_fit(words, room - 1), remark_at_right=bool(after_name))
    return finished([*start, *after_name, *middle, *right], pen.cells, Point(group=group), fresh)


def _as_many_as_fit(words: list[str], cells: int) -> str:
    phrases = [phrase for phrase in words if phrase]
    while len(phrases) > 1 and cell_len(" · ".join(phrases)) > cells:
        phrases.pop()
    return " · ".join(phrases)


def _arrow_and_name(pen: Pen, heading: Heading, room: int) -> Spans:
    branch, group, folded = heading
    if branch.size or branch.children:
        arrow = Span("► " if folded else "▼ ", pen.tone, Fold(group, not folded))
    else:
        arrow = Span("· ", "dim")
    name = clean(group.name)
    name_cells = min(cell_len(name), max(SHORTEST_NAME, room - branch.indent - _ARROW_CELLS))
    wiped_out = branch.total and branch.lost == branch.total
    tone = "dim strong" if wiped_out else f"{pen.tone} strong"
    # The indent goes with the arrow, so that the rest of the row is one stop for the arrow keys.
    return [arrow._replace(text=" " * branch.indent + arrow.text), Span(fit(name, name_cells), tone)]


def _figure(pen: Pen, branch: Branch, rulesets_figure: str) -> Spans:
    """The ruleset's figure, or else the formation's losses."""
    if rulesets_figure:
        return [Span(f" {rulesets_figure}", "strong")]
    if not pen.view.knows(pen.side):
        return [Span(f" lost {branch.lost}")] if branch.lost else []
    if not branch.total:
        return []
    figure = [Span(f" {branch.lost}/{branch.total}", "" if branch.lost else "dim")]
    if pen.cells >= 30:
        bar = gauge(branch.lost, branch.total, None, _GAUGE_CELLS)
        figure += [Span(" "), *bar, Span(" " * (_GAUGE_CELLS - len(bar)))]
    return figure


def _contents(units: list[Unit], room: int) -> str:
    first = clean(units[0].name)
    by_name = first if len(units) == 1 else f"{first} and {len(units) - 1} more"
    return by_name if units[0].named and cell_len(by_name) <= room else counted(len(units), "unit")


def _marks_of_stands(pen: Pen, branch: Branch) -> str:
    """Markers only: a stand's pip already tells its status."""
    return summed_marks(pen.view, [unit for unit in units_of(branch) if unit.status == ACTIVE])


def folded_pips(pen: Pen, branch: Branch, group: Group) -> Spans:
    """Every counter's pip, each type after its label or its initial. Nothing, unless all of it fits."""
    tallies = [row for row in branch.rows if isinstance(row, Tally)]
    if branch.children or branch.scenery or len(tallies) < len(branch.rows) or branch.size > _MOST_FOLDED_PIPS:
        return []
    remark = remark_on(pen.view, group)
    room = pen.cells - branch.indent - _ARROW_CELLS - min(cell_len(group.name), 2 * SHORTEST_NAME) - branch.size
    if remark.figure:
        room -= max(_FIGURE_CELLS, cell_len(remark.figure)) + 1
    if branch.touched and (marks := _marks_of_stands(pen, branch)):
        room -= cell_len(marks) + 1

    labels = [f" {tally.label} " for tally in tallies]
    # Beside a ruleset's figure, initials leave room for its remark.
    if remark.figure or cell_len("".join(labels)) > room:
        labels = [f" {tally.label[:1]}" for tally in tallies]
    if cell_len("".join(labels)) > room:
        return []
    spans = []
    for label, tally in zip(labels, tallies, strict=True):
        pips = [pen.pip(unit) for unit in pen.in_order(tally.units)]
        spans += [Span(label, "dim", pips[0].click), *pips]
    return spans
