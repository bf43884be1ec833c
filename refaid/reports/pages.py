"""The pages that the view line shows: panels, charts, the roster, the briefing and the losses."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len

from refaid.commands.actions import actions_settling
from refaid.commands.labels import caption_of, setting_label
from refaid.commands.sequence import reminders
from refaid.engine.charts import Chart
from refaid.engine.declarations import Pricing
from refaid.engine.entries import Entry
from refaid.engine.facts import HIDDEN, MARKERS, NOTES
from refaid.engine.kinds import as_word
from refaid.engine.links import traits_of
from refaid.engine.position import Position
from refaid.engine.state import ACTIVE, Unit
from refaid.engine.views import may_know
from refaid.engine.waiting import listed_due
from refaid.refusal import Refusal
from refaid.reports.losses import loss_lines
from refaid.reports.panels import all_boxes
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, fit, table
from refaid.reports.standings import pip
from refaid.words import bare, clean, matching, remedy, shorten

_WIDEST_CHART_CELL = 40
_CHART_SOURCES = {"house": "A house chart: ours, not the author's.", "referee": "The referee's own chart."}


class Page(NamedTuple):
    """It is drawn only when it is opened, since most pages are listed and no more."""

    name: str
    draw: Callable[[], list[Spans]]
    longer_title: str = ""

    @property
    def title(self) -> str:
        return self.longer_title or self.name


def pages(view: Position, entries: Sequence[Entry]) -> list[Page]:
    map_first = sorted(all_boxes(view), key=lambda box: box.map is None)
    found = [Page(box.name, box.lines.copy, box.title) for box in map_first]
    if reminders(view):
        found.append(Page("Reminders", partial(_reminder_lines, view)))
    if listed_due(view):
        found.append(Page("Owed", partial(_owed_lines, view)))
    found.append(Page("Roster", partial(_whole_roster, view)))
    found.append(Page("Losses", partial(loss_lines, view, entries)))
    found.append(Page("Briefing", partial(briefing, view)))
    if view.rulebook.rules.pricing:
        found.append(Page("Catalogue", partial(catalogue, view, view.rulebook.rules.pricing)))
    for name, chart in view.state.charts.items():
        found.append(Page(f"{name} chart", partial(chart_lines, chart, entries)))
    return found


def page_named(word: str, among: Sequence[Page]) -> Page:
    """With no word, the first page."""
    if not word:
        return among[0]
    by_title = {page.title: page for page in among}
    titles = matching(word, by_title) or [title for title in by_title if bare(word) in bare(title)]
    if not titles:
        raise Refusal(f"There is no page '{shorten(word)}' to view. {remedy(word, by_title)}")
    return by_title[titles[0]]


def _reminder_lines(view: Position) -> list[Spans]:
    return [[Span(f"• {reminder}")] for reminder in reminders(view)]


def _owed_lines(view: Position) -> list[Spans]:
    lines = []
    for owed in listed_due(view):
        if owed.kind == "question":
            lines.append([Span(owed.title)])
        else:
            roll = actions_settling(owed, view)[0]
            lines.append([Span(owed.title, click=roll)])
    return lines


def unit_notes(view: Position, unit: Unit) -> str:
    """What sets a unit apart from a fresh one of its type."""
    notes = [] if unit.status == ACTIVE else [unit.status]
    for name, value in traits_of(unit, view).items():
        fact = view.rulebook.facts.get(("unit", name))
        if fact is MARKERS:
            notes.extend(value)
        elif fact is HIDDEN or (fact and fact.kind and value is True):
            notes.insert(0, name)
        elif fact is None or ((fact.kind or fact.link) and may_know(view, fact, unit)):
            notes.append(f"{name} {shorten(as_word(value), 24)}")
    if view.rulebook.has(NOTES) and (written := view.get(NOTES, unit)):
        notes.append(written)
    return clean(", ".join(notes))


def roster_line(view: Position, unit: Unit, name_width: int) -> Spans:
    """A `name_width` of 0 gives the short form, with the name unpadded and no type."""
    details = []
    if name_width and (unit.named or unit.batch):
        details.append(view.type(unit).label)
    if unit.group:
        details.append(unit.group)
    details.append(unit_notes(view, unit))
    notes = ", ".join(details).rstrip(", ")
    name = fit(unit.name, name_width) if notes and name_width else unit.name
    tone = "" if unit.status == ACTIVE else "dim"
    mark = pip(view, unit)
    return [mark, Span(f" {name} ", tone, mark.click), Span(notes, "dim")]


def roster_lines(view: Position, units: Sequence[Unit]) -> list[Spans]:
    """With their notes lined up."""
    name_width = max((_room_for(unit.name) for unit in units), default=0)
    return [roster_line(view, unit, name_width) for unit in units]


def _room_for(name: str) -> int:
    """Outside ASCII a letter may be two cells wide."""
    return len(name) if name.isascii() else 2 * len(name)


def _whole_roster(view: Position) -> list[Spans]:
    lines: list[Spans] = []
    for side in view.sides:
        lines.append([Span(view.label(side), side_tone(view, side))])
        lines.extend(roster_lines(view, view.units(side, status=None)))
        lines.append([])
    return lines


def briefing(view: Position) -> list[Spans]:
    setup = view.rulebook.setup
    title = [Span(setup.title, "strong")]
    if setup.house:
        title.append(Span(" [house scenario]", "dim"))
    lines = [title, []]
    for paragraph in setup.briefing.split("\n\n"):
        if paragraph:
            lines.append([Span(" ".join(clean(paragraph).split()))])
            lines.append([])
    if view.rulebook.rules.credit:
        lines.append([Span(view.rulebook.rules.credit, "dim")])
        lines.append([])
    return [*lines, [Span("Settings", "strong")], *table(_setting_rows(view), most=40)]


def _setting_rows(view: Position) -> list[Spans]:
    """Each with what would be typed to set it."""
    rows = []
    for key, fact, side in view.rulebook.settings():
        value = view.get(fact, side)
        if value is not None:
            label = setting_label(fact, view.label(side) if side else "")
            word = as_word(value)
            caption = caption_of(word, fact.kind) if fact.kind else ""
            typed = f"{key}={word}" if caption else key
            rows.append([Span(clean(label)), Span(clean(caption or word), "strong"), Span(clean(typed), "dim")])
    return rows


def catalogue(view: Position, pricing: Pricing) -> list[Spans]:
    lines = []
    for unit_type in view.rulebook.types.values():
        price = pricing.price(view, Unit("", unit_type.label, view.sides[0], unit_type.name))
        if price.points is None:
            points = Span("unpriced", "alert")
        else:
            points = Span(str(price.points), "strong")
        factors = ", ".join(f"{name} {as_word(value)}" for name, value in unit_type.values.items())
        lines.append([Span(unit_type.label, "accent"), Span(f" ({unit_type.name})  ", "dim"), Span(factors)])
        lines.append([Span("    "), points, Span(f": {price.working}", "dim")])
    return lines


def chart_lines(chart: Chart, entries: Sequence[Entry]) -> list[Spans]:
    """The chart, with the cell that was last read lit up."""
    lit = _cell_last_read(chart, entries)
    headings = [Span(f" {column.label}", "strong") for column in chart.columns]
    rows = [[Span(chart.dice, "dim"), *headings]]
    for row_index, (row, cells) in enumerate(zip(chart.rows, chart.cells, strict=False)):
        spans = [Span(row.label, "strong")]
        for column_index, cell in enumerate(cells):
            if (row_index, column_index) == lit:
                spans.append(Span(f"[{cell}]", "lit"))
            else:
                spans.append(Span(f" {cell}"))
        rows.append(spans)
    heading_line, *row_lines = table(rows, most=_WIDEST_CHART_CELL)
    lines = [heading_line]
    for line, cells in zip(row_lines, chart.cells, strict=False):
        lines.append(line)
        # The last cell of a row is never cut. Any other that is, is given whole below.
        for column, cell in zip(chart.columns, cells[:-1], strict=False):
            if cell_len(f"[{cell}]") > _WIDEST_CHART_CELL:
                lines.append([Span(f"    {column.label}: ", "dim"), Span(cell)])
    return [*lines, [], [Span(_CHART_SOURCES.get(chart.provenance, ""), "dim")]]


def _cell_last_read(chart: Chart, entries: Sequence[Entry]) -> tuple[int, int] | None:
    for entry in reversed(entries):
        if entry.cell:
            chart_name, row, column = entry.cell
            if chart_name == chart.name:
                return row, column
    return None
