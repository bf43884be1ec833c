"""The report as Markdown, for a forum."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from refaid.engine.entries import Entry
from refaid.engine.position import Position
from refaid.reports.after_action.contents import Report, report_of
from refaid.reports.after_action.tables import ReportTable
from refaid.reports.after_action.turning_points import TurningPoint
from refaid.reports.panels import Box, all_boxes
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans
from refaid.reports.toned_words import text_in
from refaid.words import clean, listing

_MARKDOWN_SIGNS = re.compile(
    r"""
    [\\`*_\[\]|~#!$@]       # markup wherever it stands
    | :(?=//) | (?<=www)\.  # the makings of a link
    | ^[-+=]                # a bullet, or a heading's underline
    | (?<=\d)[.)](?=\s)     # a numbered list
    """,
    re.VERBOSE,
)


def as_markdown(view: Position, entries: Sequence[Entry]) -> str:
    report = report_of(view, entries)
    namesakes = _namesakes(view)
    blocks = [f"# {_escaped(report.title)}"]
    if report.whose_copy:
        blocks.append(f"> **{_escaped(report.whose_copy)}**")
    blocks.append(_escaped(report.summary))
    if report.ending:
        blocks += [f"**{_escaped(report.ending.verdict)}**", _escaped(report.ending.reason)]
    blocks.append(_escaped(report.scene))
    blocks += _table(report.score)
    if report.turning_points:
        blocks += ["## Turning points", _bullets(_turning_point(point, namesakes) for point in report.turning_points)]
    for table in (_losses_table(report, view), *report.tables):
        blocks += _table(table)

    boxes = all_boxes(view, for_readers=True)
    if boxes:
        blocks.append("## At the close")
    for box in boxes:
        blocks += [f"### {_escaped(box.title)}", _bullets(map(_escaped, _panel_lines(box, view)))]

    blocks += ["## Settings agreed", _bullets(_escaped(f"{label}: {value}") for label, value in report.settings)]
    blocks.append("## The full log")
    for heading, lines in report.log:
        blocks += [f"### {_escaped(heading)}", _bullets(_escaped(_plain(line, namesakes)) for line in lines)]
    blocks.append(_escaped(report.credit))
    return "\n\n".join(block for block in blocks if block) + "\n"


def _escaped(text: object) -> str:
    """Text that no Markdown or forum reads as markup, a link or HTML."""
    one_line = " ".join(str(text).split())
    escaped = _MARKDOWN_SIGNS.sub(r"\\\g<0>", one_line)
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines if line)


def _namesakes(view: Position) -> dict[Span, str]:
    """The names that two sides' units share, as they stand in a sentence, each with its side's."""
    units = view.units(status=None)
    sides: dict[str, set[str]] = defaultdict(set)
    for unit in units:
        sides[unit.name].add(unit.side)
    shared = [unit for unit in units if len(sides[unit.name]) > 1]
    return {Span(clean(unit.name), side_tone(view, unit.side)): view.label(unit.side) for unit in shared}


def _plain(words: Spans, namesakes: Mapping[Span, str]) -> str:
    """There is no colour here to say whose Line 1 it was."""
    text = ""
    for span in words:
        if span in namesakes and not text.endswith(f"{namesakes[span]} "):
            text += f"{namesakes[span]} "
        text += span.text
    return text


def _turning_point(point: TurningPoint, namesakes: Mapping[Span, str]) -> str:
    lead = ": ".join(filter(None, [point.when, point.label.lower()]))
    return f"**{_escaped(lead)}.** {_escaped(_plain(point.words, namesakes))}"


def _losses_table(report: Report, view: Position) -> ReportTable:
    setup = view.rulebook.setup
    rows = []
    for index in range(len(report.losses[0].by_turn)):
        row = [setup.turn_name(index + 1)]
        for losses in report.losses:
            mark = losses.marks[index]
            row.append(f"{losses.by_turn[index]} ({mark})" if mark else str(losses.by_turn[index]))
        rows.append(row)
    headings = ["", *(f"{view.label(losses.side)}: {losses.of}" for losses in report.losses)]
    note = f"Each figure is all that had been lost by the end of that {setup.turn_word.lower()}."
    if any(any(losses.marks) for losses in report.losses):
        note += " The side's hesitation or break point is in brackets."
    return ReportTable("Losses", headings, rows, note)


def _panel_lines(box: Box, view: Position) -> list[str]:
    """A forum would not keep a map's columns in line, so its places are listed by who holds them."""
    if box.map is None:
        return [text_in(line) for line in box.lines]
    held: dict[str | None, list[str]] = {}
    for place in box.map.places:
        there = ", ".join(f"{view.label(group.side)} {group.name}" for group in place.formations)
        holder = place.holder if place.holder in view.sides else None
        held.setdefault(holder, []).append(f"{place.name} ({there})" if there else place.name)
    return [f"Held by {view.label(side) if side else 'nobody'}: {listing(places)}" for side, places in held.items()]


def _table(table: ReportTable) -> list[str]:
    rule = "|" + " --- |" * len(table.headings)
    rows = "\n".join([_row(table.headings), rule, *map(_row, table.rows)])
    return [f"## {_escaped(table.title)}", rows, _escaped(table.note)]


def _row(cells: Iterable[object]) -> str:
    return f"| {' | '.join(map(_escaped, cells))} |"
