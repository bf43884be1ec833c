"""Charts from spreadsheets, documents and pasted grids.

The modules that find tables are imported late, as their patterns are slow to compile and few games need them.
"""

import csv
import io
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from refaid.engine.charts import Chart, DiceNotNamed
from refaid.engine.ruleset import Ruleset
from refaid.files import folders, sheet_limits
from refaid.files.plain_grids import grid_of
from refaid.files.sheets import SUFFIXES, is_workbook, sheets_in, text_rows, tidy_rows
from refaid.files.sources import Source
from refaid.refusal import Refusal
from refaid.words import bare, fold, listing, quote, words_in

if TYPE_CHECKING:
    from refaid.files.chart_finding import FoundTable

__all__ = [
    "DiceNotNamed",
    "bundled_chart",
    "chart_and_assumptions",
    "chart_as_grid",
    "chart_as_text",
    "chart_from_file",
    "chart_from_grid",
    "chart_from_source",
    "chart_from_text",
    "grids_in",
    "standing_charts",
]

_MOST_TITLES_LISTED = 12


def grids_in(source: Source) -> dict[str, list[list[str]]]:
    """Each table that could be a chart, by its title: a rectangle with headings first, and rolls down the side."""
    from refaid.files.chart_finding import tables_in

    grids = {}
    for table in tables_in(source):
        width = max(map(len, table.grid))
        grids[table.title] = [row + [""] * (width - len(row)) for row in table.grid]
    return grids


def chart_from_grid(name: str, grid: Sequence[Sequence[str]], rules: Ruleset | None = None, dice: str = "") -> Chart:
    """Empty rows and columns are left out. `dice` are for a corner that names none."""
    rows = tidy_rows([list(row) for row in grid], f"chart {name}")
    return _read_and_check(name, [row.cells for row in rows], rules, dice)


def chart_from_text(name: str, text: str, rules: Ruleset | None = None, as_stored: bool = False) -> Chart:
    """A grid written in a ruleset or a scenario. One `as_stored` in a game is a d6 chart if it names no dice."""
    grid = grid_of(text_rows(text.strip("\n"), f"Chart {name}", pasted=True))
    try:
        return _read_and_check(name, grid, rules)
    except DiceNotNamed:
        if not as_stored:
            raise
        return _read_and_check(name, grid, rules, "d6")
    except Refusal:
        # It may have been pasted in as a rulebook prints it.
        grids = list(grids_in(Source.from_paste(text)).values())
        if len(grids) != 1:
            raise
    return chart_from_source(name, Source.from_paste(text), rules)


def chart_from_file(name: str, path: Path, rules: Ruleset | None = None) -> Chart:
    return chart_from_source(name, Source.from_file(path), rules)


def chart_from_source(
    name: str, source: Source, rules: Ruleset | None = None, dice: str = "", title: str = ""
) -> Chart:
    """Of several tables, the one with that `title`, or else the one whose title has the chart's name."""
    return chart_and_assumptions(name, source, rules, dice, title)[0]


def chart_and_assumptions(
    name: str, source: Source, rules: Ruleset | None = None, dice: str = "", title: str = ""
) -> tuple[Chart, list[str]]:
    """The chart, and sentences that tell the referee what the source left unsaid."""
    from refaid.engine.chart_dice import d6_assumed

    grid = _grid_meant(name, source, title)
    try:
        chart = _read_and_check(name, grid, rules, dice)
    except Refusal as refusal:
        if source.path:
            refusal.args = ("\n".join(f"{source.path.name}: {line}" for line in str(refusal).splitlines()),)
        raise
    return chart, [] if dice else d6_assumed(grid[0][0], chart)


def _grid_meant(name: str, source: Source, title: str) -> list[list[str]]:
    from refaid.files.chart_finding import tables_in

    tables = tables_in(source)
    if not tables:
        return _nearest_to_a_chart(name, source)
    meant = _tables_called(title or name, tables)
    if not meant and not title:
        meant = [table for table in tables if table.is_rolled] or list(tables)
    if len(meant) == 1:
        return meant[0].grid
    titles = [table.title for table in meant or tables]
    cause = f"{source.name} has {len(titles)} tables that could be the chart:"
    if not meant:
        cause = f"{source.name} has no table called '{title}'. It has"
    choices = listing((f"'{each}'" for each in titles), most=_MOST_TITLES_LISTED)
    raise Refusal(f"{cause} {choices}. Give the chart the name of one, or add title={quote(titles[0])} to chart add.")


def _tables_called(name: str, tables: Sequence["FoundTable"]) -> list["FoundTable"]:
    """By the closest kind of match that any of them has."""
    words = set(words_in(name))
    matches = (
        [table for table in tables if bare(table.title) == bare(name)],
        [table for table in tables if bare(name) in map(bare, [*table.other_names, table.grid[0][1]])],
        [table for table in tables if words <= set(words_in(table.title))],
        [table for table in tables if len(name) > 2 and bare(name) in _initials(table.title)],
        [table for table in tables if words <= set(words_in(" ".join([table.title, *table.other_names])))],
    )
    found = next(filter(None, matches), [])
    return [table for table in found if table.is_rolled] or found


def _initials(title: str) -> str:
    """So that crt finds the Combat Results Table."""
    return "".join(word[0] for word in words_in(title))


def _nearest_to_a_chart(name: str, source: Source) -> list[list[str]]:
    """For a source in which no table was found, so that the refusal can say what is wrong with what is there."""
    from refaid.engine.chart_dice import names_a_roll

    if not is_workbook(source) and not sheet_limits.is_short_enough_to_search(source.decoded().text):
        raise Refusal(
            f"{source.name} is too long to search for a chart. The limit is {sheet_limits.DOCUMENT_LINES:,} lines "
            f"or {sheet_limits.DOCUMENT_CHARACTERS:,} characters. {sheet_limits.COPY_THE_TABLE}"
        )
    grids = {title: grid_of(rows) for title, rows in sheets_in(source).items()}
    for title, grid in grids.items():
        is_a_table = len(grid) > 1 and len(grid[0]) > 1
        if is_a_table and (bare(title) == bare(name) or names_a_roll(grid[0][0]) or len(set(map(len, grid))) == 1):
            return grid
    raise Refusal(
        f"{source.name} has no table of rolls in it. A chart needs a row of headings, such as d6 and Result, "
        "and rows below with a roll and its results."
    )


def _read_and_check(name: str, grid: list[list[str]], rules: Ruleset | None, dice: str = "") -> Chart:
    """A chart that takes the place of a ruleset's must pass that ruleset's check."""
    from refaid.engine.chart_reading import read_chart

    sheet_limits.Area(f"Chart {name}").add(len(grid), max(map(len, grid), default=0))
    declared = rules.declared.charts.get(name) if rules else None
    if not declared:
        return read_chart(name, grid, rolled=True, dice=dice)
    chart = read_chart(name, grid, rolled=declared.rolled, dice=dice)
    faults = declared.check(chart) if declared.check else ()
    if faults:
        raise Refusal("\n".join(f"Chart {name}: {fault}" for fault in faults))
    return chart


def bundled_chart(name: str, rules: Ruleset) -> Chart:
    declared = rules.declared.charts[name]
    return replace(chart_from_text(name, declared.grid, rules, as_stored=True), provenance=declared.provenance)


def standing_charts(rules: Ruleset) -> dict[str, Chart]:
    """The ruleset's charts, with the user's own for all its games in their place or beside them."""
    charts = {name: bundled_chart(name, rules) for name in rules.declared.charts}
    for path in sorted((folders.charts() / folders.name_for_ruleset(rules.name)).glob("[!.~]*")):
        is_only_prose = path.suffix.lower() == ".md" and not grids_in(Source.from_file(path))
        if path.suffix.lower() in SUFFIXES and not is_only_prose:
            name = fold(path.stem)
            charts[name] = chart_from_file(name, path, rules)
    return charts


def chart_as_grid(chart: Chart) -> list[list[str]]:
    headings = [chart.dice, *(column.label for column in chart.columns)]
    return [headings, *([row.label, *cells] for row, cells in zip(chart.rows, chart.cells, strict=True))]


def chart_as_text(chart: Chart) -> str:
    grid = chart_as_grid(chart)
    text = io.StringIO()
    if any(mark in heading for heading in grid[0] for mark in ";|"):
        # Otherwise that mark could be taken for what parts the cells.
        text.write("sep=,\n")
    csv.writer(text, lineterminator="\n").writerows(grid)
    return text.getvalue()
