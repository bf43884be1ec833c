"""A formation's heading. Folded, it says what it holds, and shows a few nameless counters as their pips."""

from typing import NamedTuple

from rich.cells import cell_len

from refaid.engine.panels import Gauge
from refaid.engine.state import ACTIVE, Group, Unit
from refaid.reports.armies.muster import Branch, Tally, units_of
from refaid.reports.armies.notes import commander_name, marks_of, remark_on, status_words, summed_marks
from refaid.reports.armies.pen import SHORTEST_NAME, Pen, finished, words_within
from refaid.reports.armies.shortening import abbreviated, told_apart, without_titles
from refaid.reports.pointing import Fold, Point
from refaid.reports.spans import Span, Spans, width
from refaid.reports.standings import cells_for
from refaid.words import clean, counted

_MOST_FOLDED_PIPS = 10
_GAUGE_CELLS = 4
_MOST_BREAK_GAUGE_CELLS = 6
_LEAST_FOR_A_GAUGE = 30  # cells in the row
_FIGURE_CELLS = 5
_ARROW_CELLS = 2
_SIGN_CELLS = 2


class Heading(NamedTuple):
    branch: Branch
    group: Group
    folded: bool


def heading_row(pen: Pen, heading: Heading) -> Spans:
    """The name and the figure have their room first, then the commander's surname, the marks and the remark."""
    branch, group, folded = heading
    remark = remark_on(pen.view, group)
    commander = pen.view.commander(group)
    marks = [remark.state, *marks_of(pen.view, group)]
    right = _break_gauge(pen, remark.gauge) if remark.gauge else _figure(pen, branch, remark.figure)
    after_name: Spans = []
    hidden_units: list[Unit] = []
    if folded and branch.size and (pips := folded_pips(pen, branch, group)):
        marks += _marks_of_stands(pen, branch).split(", ")
        if remark.figure:
            right = [*pips, Span(f" {remark.figure:>{_FIGURE_CELLS}}", "strong")]
        else:
            after_name = pips
            right = right if remark.gauge else []
    elif folded:
        hidden_units = units_of(branch)
        if branch.touched:
            marks += summed_marks(pen.view, hidden_units).split(", ")
    marks = [mark for mark in marks if mark]

    for_commander = _SIGN_CELLS if commander else 0
    for_marks = _SIGN_CELLS if marks else 0
    room = pen.cells - width(after_name) - width(right)
    start = _arrow_and_name(pen, heading, room - for_commander - for_marks)
    room -= width(start)
    if room < 0:
        room += width(right)
        right = []
    if commander:
        surname = commander.name.rpartition(" ")[2]
        fate_cells = 0 if commander.status == ACTIVE else _SIGN_CELLS
        for_commander = min(1 + cell_len(surname) + fate_cells, room - for_marks)
    marked = abbreviated(marks, room - for_commander - 1)
    if commander:
        led_by = _commander(pen, commander, room - cell_len(marked) - 1 if marked else room)
        start += led_by
        room -= width(led_by)

    words = [remark.text, commander_name(pen.view, group)]
    spare = room - cell_len(marked) - 3 if marked else room - 1
    if not branch.size:
        words.append("no units")
    elif hidden_units and not commander:
        words.append(_contents(hidden_units, spare))
    middle = words_within(room, marked, _as_many_as_fit(words, spare), remark_at_right=bool(after_name))
    row = [*start, *after_name, *middle, *right]
    return finished(row, pen.cells, Point(group=group), pen.any_fresh(hidden_units))


def _commander(pen: Pen, commander: Unit, room: int) -> Spans:
    """By name, with any fate in words or else as a pip. With no room for a name, the pip is there to be clicked."""
    name, pip = clean(commander.name), pen.glyph(commander)
    fate = ""
    if commander.status != ACTIVE:
        fate = f" {status_words(commander.status)}"
        if room - 1 - cell_len(fate) < min(cell_len(name), SHORTEST_NAME):
            fate = f" {pip}"
    name = without_titles(name, room - 1 - cell_len(fate))
    tone = "accent" if fate else "dim"
    if commander.id in pen.fresh:
        tone += " fresh"
    return [Span(" "), Span(name + fate if name else pip, tone, Point(unit=commander.id))]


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
    name_cells = max(SHORTEST_NAME, room - branch.indent - _ARROW_CELLS)
    if cell_len(name) > name_cells:
        name = told_apart(name, pen.muster.formation_names, name_cells)
    wiped_out = branch.total and branch.lost == branch.total
    tone = "dim strong" if wiped_out else f"{pen.tone} strong"
    # The indent goes with the arrow, so that the rest of the row is one stop for the arrow keys.
    return [arrow._replace(text=" " * branch.indent + arrow.text), Span(name, tone)]


def _figure(pen: Pen, branch: Branch, rulesets_figure: str) -> Spans:
    """The ruleset's figure, or else the formation's losses: of strength, if its units have strengths."""
    if rulesets_figure:
        return [Span(f" {rulesets_figure}", "strong")]
    lost, total = branch.losses
    if not pen.view.knows(pen.side):
        return [Span(f" lost {lost}")] if lost else []
    if not total:
        return []
    figure = [Span(f" {lost}/{total}", "" if lost else "dim")]
    has_gauge = pen.cells >= _LEAST_FOR_A_GAUGE
    if branch.mostly_has_strengths and pen.has_figures:
        # The like figures of the units beneath it are what they have left.
        figure.append(Span(" lost", "dim"))
        has_gauge = pen.cells >= _LEAST_FOR_A_GAUGE + 2 * len(" lost")
    if has_gauge:
        # Whole blocks, as in the side's gauge, would run together with those of the next row.
        filled = cells_for(lost, total, _GAUGE_CELLS)
        figure += [Span(" " + "▰" * filled, "loss"), Span("▱" * (_GAUGE_CELLS - filled), "dim")]
    return figure


def _break_gauge(pen: Pen, gauge: Gauge) -> Spans:
    """Such as 1/3 ▰▱┃▱, where the line is the mark."""
    figure = [Span(f" {gauge.count}/{gauge.total}", "" if gauge.count else "dim")]
    cells = min(gauge.total, _MOST_BREAK_GAUGE_CELLS)
    if pen.cells < _LEAST_FOR_A_GAUGE or cells <= 0:
        return figure
    filled = cells_for(max(gauge.count, 0), gauge.total, cells)
    at_mark = cells_for(gauge.mark, gauge.total, cells) if gauge.mark else None
    if gauge.mark and at_mark and gauge.count < gauge.mark:
        # Rounding up must not fill it to the line before the mark is reached.
        filled = min(filled, at_mark - 1)
    bar = [Span("▰", "loss")] * filled + [Span("▱", "dim")] * (cells - filled)
    if at_mark is not None:
        bar.insert(at_mark, Span("│", "strong"))
    return [*figure, Span(" "), *bar]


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
    if pen.view.commander(group):
        room -= _SIGN_CELLS
    if remark.gauge:
        room -= width(_break_gauge(pen, remark.gauge)) + cell_len(remark.state) + 1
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
