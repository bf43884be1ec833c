"""The pages that the view line shows: panels, charts, the roster, the briefing and the losses."""

from collections.abc import Callable, Sequence
from functools import partial

from refaid.commands.owed import words_for
from refaid.commands.sequence import reminders
from refaid.engine.charts import Chart
from refaid.engine.entries import Entry
from refaid.engine.facts import HIDDEN, MARKERS
from refaid.engine.kinds import as_word
from refaid.engine.position import Position
from refaid.engine.state import ACTIVE, Unit
from refaid.engine.views import may_know
from refaid.refusal import Refusal
from refaid.reports.losses import loss_lines
from refaid.reports.panels import Box, pip, ruleset_boxes, side_tone
from refaid.reports.spans import Span, Spans, fit, table
from refaid.words import bare, clean, matching, remedy, shorten


def pages(view: Position, entries: Sequence[Entry]) -> dict[str, Callable[[], list[Spans]]]:
    found: dict[str, Callable[[], list[Spans]]] = {box.title: box.lines.copy for box in ruleset_boxes(view)}
    if notes := reminders(view):
        found["Reminders"] = [[Span(f"※ {note}")] for note in notes].copy
    if view.due:
        found["Owed"] = [
            [Span(owed.title, line=f"roll {words_for(owed, view)}" * (owed.kind != "question"))] for owed in view.due
        ].copy
    found["Roster"] = lambda: [line for side in view.sides for line in _titled_roster(view, side)]
    found["Losses"] = partial(loss_lines, view)
    found["Briefing"] = partial(briefing, view)
    if view.rulebook.rules.pricing:
        found["Catalogue"] = partial(catalogue, view)
    for name, chart in view.state.charts.items():
        found[f"{name} chart"] = partial(chart_lines, chart, entries)
    return found


def page_named(word: str, view: Position, entries: Sequence[Entry]) -> Box:
    found = pages(view, entries)
    names = matching(word, found) or [name for name in found if bare(word) in bare(name)] if word else list(found)
    if not names:
        raise Refusal(f"There is no page '{shorten(word)}' to view. {remedy(word, found)}")
    return Box(names[0], found[names[0]]())


def unit_notes(view: Position, unit: Unit) -> str:
    """What sets a unit apart from a fresh one of its type."""
    notes = [] if unit.status == ACTIVE else [unit.status]
    for name, value in unit.facts.items():
        fact = view.rulebook.facts.get(("unit", name))
        if fact is MARKERS:
            notes += value
        elif fact is HIDDEN or (fact and fact.kind and value is True):
            notes.insert(0, name)
        elif fact is None or (fact.kind and may_know(view, fact, unit)):
            notes.append(f"{name} {shorten(as_word(value), 24)}")
    return clean(", ".join(notes))


def roster_line(view: Position, unit: Unit, cells: int) -> Spans:
    mark = pip(view, unit)
    kind = f"{view.type(unit).label}, " if cells and (unit.named or unit.batch) else ""
    notes = (kind + (f"{unit.group}, " if unit.group else "") + unit_notes(view, unit)).rstrip(", ")
    return [
        mark,
        Span(
            f" {fit(unit.name, cells) if notes and cells else unit.name} ",
            "" if unit.status == ACTIVE else "dim",
            mark.line,
        ),
        Span(notes, "dim"),
    ]


def roster_lines(view: Position, units: Sequence[Unit]) -> list[Spans]:
    """With their notes lined up."""
    cells = max((len(unit.name) * (1 if unit.name.isascii() else 2) for unit in units), default=0)
    return [roster_line(view, unit, cells) for unit in units]


def _titled_roster(view: Position, side: str) -> list[Spans]:
    return [[Span(view.label(side), side_tone(view, side))], *roster_lines(view, view.units(side, status=None)), []]


def settings_of(view: Position) -> list[tuple[str, str]]:
    return [
        (key, as_word(value))
        for key, fact, side in view.rulebook.settings()
        if (value := view.get(fact, side)) is not None
    ]


def briefing(view: Position) -> list[Spans]:
    setup = view.rulebook.setup
    lines = [[Span(setup.title, "strong"), Span(" [house scenario]" * setup.house, "dim")], []]
    for paragraph in filter(None, setup.briefing.split("\n\n")):
        lines += [[Span(" ".join(clean(paragraph).split()))], []]
    lines += [[Span(view.rulebook.rules.credit, "dim")], []] if view.rulebook.rules.credit else []
    return [
        *lines,
        [Span("Settings: " + ", ".join(f"{key}={value}" for key, value in settings_of(view)), "dim")],
    ]


def catalogue(view: Position) -> list[Spans]:
    assert view.rulebook.rules.pricing
    rows = []
    for kind in view.rulebook.types.values():
        price = view.rulebook.rules.pricing.price(view, Unit("", kind.label, view.sides[0], kind.name))
        points = Span("unpriced", "alert") if price.points is None else Span(str(price.points), "strong")
        factors = ", ".join(f"{name} {as_word(value)}" for name, value in kind.values.items())
        rows.append([Span(kind.label, "accent"), Span(f" ({kind.name})  ", "dim"), Span(factors)])
        rows.append([Span("    "), points, Span(f": {price.working}", "dim")])
    return rows


def chart_lines(chart: Chart, entries: Sequence[Entry]) -> list[Spans]:
    lit = next((entry.cell[1:] for entry in reversed(entries) if entry.cell and entry.cell[0] == chart.name), None)
    rows = [[Span(chart.dice, "dim"), *(Span(f" {column.label}", "strong") for column in chart.columns)]]
    for down, (row, cells) in enumerate(zip(chart.rows, chart.cells, strict=False)):
        drawn = [Span(f"[{cell}]", "lit") if lit == (down, at) else Span(f" {cell}") for at, cell in enumerate(cells)]
        rows.append([Span(row.label, "strong"), *drawn])
    source = {"house": "A house chart: ours, not the author's.", "referee": "The referee's own chart."}
    return [*table(rows, most=40), [], [Span(source.get(chart.provenance, ""), "dim")]]
