"""The after-action report, as a page, as Markdown and as CSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from refaid.engine.entries import Entry
from refaid.engine.facts import CASUALTIES
from refaid.engine.kinds import as_word
from refaid.engine.position import REFEREE, Position
from refaid.engine.setup import as_heading
from refaid.engine.state import ACTIVE, DESTROYED, EXITED, Unit
from refaid.engine.views import Logged, facts_of, log_of
from refaid.engine.wording import when
from refaid.refusal import Refusal
from refaid.reports.clock import moment, verdict
from refaid.reports.html import render_template
from refaid.reports.losses import Losses, loss_lines, losses_of, played_out, turn_lost
from refaid.reports.luck import luck_of
from refaid.reports.pages import settings_of
from refaid.reports.panels import all_boxes
from refaid.reports.spans import plain
from refaid.reports.standings import units_by_type
from refaid.words import listing

CHART_WIDTH = 300
CHART_HEIGHT = 130
MOST_BAR_LABELS = 12

_MARKDOWN_SIGNS = re.compile(
    r"""
    [\\`*_\[\]|~#!$@]       # markup wherever it stands
    | :(?=//) | (?<=www)\.  # the makings of a link
    | ^[-+=]                # a bullet, or a heading's underline
    | (?<=\d)[.)](?=\s)     # a numbered list
    """,
    re.VERBOSE,
)


class ReportTable(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]
    note: str = ""


class Bar(NamedTuple):
    """One turn of a graph of losses. `x` and `y` are its top left corner."""

    x: float
    y: float
    lost: int
    turn: int
    labelled: bool


class Mark(NamedTuple):
    """The line across a graph at a side's hesitation or break point."""

    y: float
    loss: int


class LossGraph(NamedTuple):
    """`top` is the loss at the top of the scale, and `step` the distance from one bar to the next."""

    side: str
    top: int
    bars: list[Bar]
    step: float
    mark: Mark | None


def render_report(suffix: str, view: Position, entries: Sequence[Entry]) -> bytes:
    writers = {".html": _html, ".htm": _html, ".md": _markdown, ".csv": _csv}
    if suffix not in writers:
        raise Refusal(f"A report cannot be a '{suffix}' file. End its name with .html, .md or .csv.")
    write = writers[suffix]
    return write(view, list(log_of(entries, view))).encode()


def _summary(view: Position) -> str:
    rules = view.rulebook.rules.title
    if view.rulebook.setup.house:
        rules += " (a house scenario)"
    end = "the end" if played_out(view) else moment(view)
    summary = f"{rules}. Played to {end}."
    if view.viewer != REFEREE:
        summary += f" As seen by {view.label(view.viewer)}."
    return summary


def _score_table(view: Position) -> ReportTable:
    rows: list[Sequence[object]] = [["Units lost", *map(view.lost, view.sides)]]
    facts_of_each_side = [facts_of(view, side) for side in view.sides]
    for (scope, name), fact in view.rulebook.facts.items():
        if scope != "side" or fact.setting:
            continue
        if any(facts.get(name) for facts in facts_of_each_side):
            values = [as_word(facts[name]) if name in facts else "secret" for facts in facts_of_each_side]
            rows.append([fact.about or name, *values])
    return ReportTable("The score", ["", *map(view.label, view.sides)], rows)


def _forces_table(view: Position) -> ReportTable:
    rows = []
    for side in view.sides:
        for type_name, units in units_by_type(view, side).items():
            label = view.type(type_name).label
            names = listing((unit.name for unit in units if unit.named), most=20)
            if names:
                label += f" ({names})"
            statuses = Counter(unit.status for unit in units)
            rows.append([view.label(side), label, len(units), statuses[ACTIVE], statuses[DESTROYED], statuses[EXITED]])
    return ReportTable("The forces", ["Side", "Type", "Fielded", "In the field", "Destroyed", "Left the map"], rows)


def _butchers_bill(view: Position) -> ReportTable:
    rows = []
    for side in view.sides:
        fallen = sorted(view.counted(side, DESTROYED), key=lambda unit: unit.since)
        for turn, units in groupby(fallen, key=lambda unit: turn_lost(view, unit)):
            rows.append([view.label(side), str(turn), _roll_call(view, units)])
        casualties = []
        for unit in view.units(side, status=None):
            if men := view.get(CASUALTIES, unit):
                casualties.append(f"{unit} {men}")
        if casualties:
            rows.append([view.label(side), "casualties", listing(casualties)])
    return ReportTable("The butcher's bill", ["Side", view.rulebook.setup.turn_word, "Lost"], rows)


def _roll_call(view: Position, units: Iterable[Unit]) -> str:
    """Named units by their names, and the rest counted by type: Guards and Infantry x3."""
    counts = Counter(unit.name if unit.named else view.type(unit).label for unit in units)
    return listing(f"{name} x{count}" if count > 1 else name for name, count in counts.items())


def _luck_table(view: Position, log: Sequence[Logged]) -> ReportTable:
    headings = ["Side", "Rolls where", "Rolls", "Thrown", "Expected", "Luck"]
    note = (
        "Totals are of the dice before a rule's modifiers, and sd is standard deviations from the exact mean. "
        "Dice that no rule gives to a side count with the side whose turn it was."
    )
    return ReportTable("The luck of the dice", headings, luck_of(log, view), note)


def _tables(view: Position, log: Sequence[Logged]) -> list[ReportTable]:
    tables = [_score_table(view), _butchers_bill(view), _forces_table(view), _luck_table(view, log)]
    return [table for table in tables if table.rows]


def _story(view: Position, log: Iterable[Logged]) -> list[tuple[str, list[Logged]]]:
    turns = groupby(log, key=lambda logged: logged.entry.clock.turn)
    return [(view.rulebook.setup.turn_name(turn), list(entries)) for turn, entries in turns]


def _loss_graph(view: Position, losses: Losses) -> LossGraph:
    top = max(losses.total or 0, losses.mark or 0, losses.by_turn[-1], 1)
    turns = len(losses.by_turn)
    label_every = ceil(turns / MOST_BAR_LABELS)

    def y_of(lost: int) -> float:
        return round(CHART_HEIGHT * (1 - lost / top), 1)

    bars = []
    for index, lost in enumerate(losses.by_turn):
        x = round(CHART_WIDTH * index / turns, 1)
        bars.append(Bar(x, y_of(lost), lost, turn=index + 1, labelled=index % label_every == 0))
    mark = Mark(y_of(losses.mark), losses.mark) if losses.mark else None
    return LossGraph(view.label(losses.side), top, bars, round(CHART_WIDTH / turns, 1), mark)


def _html(view: Position, log: Sequence[Logged]) -> str:
    return render_template(
        "report.html",
        title=view.rulebook.setup.title,
        summary=_summary(view),
        verdict=verdict(view),
        briefing=[paragraph for paragraph in view.rulebook.setup.briefing.split("\n\n") if paragraph],
        charts=[_loss_graph(view, losses) for losses in losses_of(view)],
        height=CHART_HEIGHT,
        turn_word=view.rulebook.setup.turn_word,
        sheets=_tables(view, log),
        panels=[(box.title, plain(box.lines)) for box in all_boxes(view)],
        settings=settings_of(view),
        story=_story(view, log),
        credit=view.rulebook.rules.credit,
    )


def _escaped(text: object) -> str:
    """Text that no Markdown or forum reads as markup, a link or HTML."""
    one_line = " ".join(str(text).split())
    escaped = _MARKDOWN_SIGNS.sub(r"\\\g<0>", one_line)
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _markdown(view: Position, log: Sequence[Logged]) -> str:
    blocks = [f"# {_escaped(view.rulebook.setup.title)}", _escaped(_summary(view))]
    if result := verdict(view):
        blocks.append(f"**{_escaped(result)}**")

    for table in _tables(view, log):
        blocks.append(f"## {table.title}")
        blocks.append(_markdown_table(table))
        blocks.append(_escaped(table.note))

    blocks.append("## Losses, turn by turn")
    # Each line is escaped text, since a code block would leave a side's name raw.
    losses = plain(loss_lines(view)).strip().split("\n")
    blocks.append("  \n".join(map(_escaped, losses)))

    blocks.append("## Settings agreed")
    blocks.append(_escaped(", ".join(f"{key}={value}" for key, value in settings_of(view))))

    blocks.append("## The story")
    for turn, entries in _story(view, log):
        blocks.append(f"### {_escaped(turn)}")
        blocks.append("\n".join(f"- {_escaped(logged.text)}" for logged in entries))

    blocks.append(_escaped(view.rulebook.rules.credit))
    return "\n\n".join(block for block in blocks if block) + "\n"


def _markdown_table(table: ReportTable) -> str:
    rule = "|" + " --- |" * len(table.headings)
    return "\n".join([_markdown_row(table.headings), rule, *map(_markdown_row, table.rows)])


def _markdown_row(cells: Iterable[object]) -> str:
    return f"| {' | '.join(map(_escaped, cells))} |"


def _csv(view: Position, log: Sequence[Logged]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["entry", "turn", "when", "step", "text"])
    for logged in log:
        clock = logged.entry.clock
        words = [when(clock, view), as_heading(clock.step), logged.text]
        writer.writerow([logged.n, clock.turn, *map(_csv_cell, words)])
    # The mark tells Excel that the file is UTF-8.
    return "\ufeff" + text.getvalue()


def _csv_cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    if text.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{text}"
    return text
