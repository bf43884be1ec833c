"""Charts from spreadsheets and pasted grids."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from refaid.engine.charts import Chart
from refaid.engine.ruleset import Ruleset
from refaid.files import folders
from refaid.files.sheets import SUFFIXES, SheetRow, read_sheets, text_rows, without_empty_columns
from refaid.refusal import Refusal
from refaid.words import bare, fold, listing

# A number such as 3, <2 or -1, but not the count of some dice, as in 2d6.
_STARTS_LIKE_A_ROLL = re.compile(r"[-+−<>≤≥= ]*[0-9](?![0-9]*[dD])")


def grid_of(rows: Sequence[SheetRow]) -> list[list[str]]:
    """The chart itself, without titles above it or notes below."""
    chart_rows = rows[_index_of_headings(rows) : _index_of_last_row(rows) + 1]
    return [row.cells for row in without_empty_columns(chart_rows)]


def _index_of_headings(rows: Sequence[SheetRow]) -> int:
    """The headings are the row above the first roll that has a result."""
    for index in range(1, len(rows)):
        if _is_roll(rows[index]) and _has_results(rows[index]):
            return index - 1
    return 0


def _index_of_last_row(rows: Sequence[SheetRow]) -> int:
    for index in reversed(range(len(rows))):
        if _is_roll(rows[index]) or _has_results(rows[index]):
            return index
    return 0


def _is_roll(row: SheetRow) -> bool:
    return bool(_STARTS_LIKE_A_ROLL.match(row.cells[0]))


def _has_results(row: SheetRow) -> bool:
    return any(row.cells[1:])


def chart_from_text(name: str, text: str, rules: Ruleset | None = None) -> Chart:
    rows = text_rows(text.strip("\n"), f"Chart {name}", pasted=True)
    return _read_and_check(name, grid_of(rows), rules)


def chart_from_file(name: str, path: Path, rules: Ruleset | None = None) -> Chart:
    grid = _grid_in_file(name, path)
    try:
        return _read_and_check(name, grid, rules)
    except Refusal as refusal:
        raise Refusal("\n".join(f"{path.name}: {line}" for line in str(refusal).splitlines())) from refusal


def _grid_in_file(name: str, path: Path) -> list[list[str]]:
    """From the sheet with the chart's name, or else from the only sheet that holds a grid."""
    grids = {}
    for title, rows in read_sheets(path).items():
        grid = grid_of(rows)
        if bare(title) == bare(name):
            return grid
        if len(grid) > 1 and len(grid[0]) > 1:
            grids[title] = grid
    if len(grids) > 1:
        raise Refusal(f"{path} has the sheets {listing(grids)}. Give the chart the name of the one you mean.")
    return next(iter(grids.values()), [])


def _read_and_check(name: str, grid: list[list[str]], rules: Ruleset | None) -> Chart:
    """A chart that takes the place of a ruleset's must pass that ruleset's check."""
    # Imported late, as its patterns are slow to compile and most games have no chart.
    from refaid.engine.chart_reading import read_chart

    declared = rules.declared.charts.get(name) if rules else None
    if not declared:
        return read_chart(name, grid, rolled=True)
    chart = read_chart(name, grid, rolled=declared.rolled)
    faults = declared.check(chart) if declared.check else ()
    if faults:
        raise Refusal("\n".join(f"Chart {name}: {fault}" for fault in faults))
    return chart


def bundled_chart(name: str, rules: Ruleset) -> Chart:
    declared = rules.declared.charts[name]
    return replace(chart_from_text(name, declared.grid, rules), provenance=declared.provenance)


def standing_charts(rules: Ruleset) -> dict[str, Chart]:
    """The ruleset's charts, with the user's own for all its games in their place or beside them."""
    charts = {name: bundled_chart(name, rules) for name in rules.declared.charts}
    for path in sorted((folders.charts() / rules.name).glob("[!.~]*")):
        if path.suffix.lower() in SUFFIXES:
            name = fold(path.stem)
            charts[name] = chart_from_file(name, path, rules)
    return charts


def chart_as_text(chart: Chart) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([chart.dice, *(column.label for column in chart.columns)])
    for row, cells in zip(chart.rows, chart.cells, strict=True):
        writer.writerow([row.label, *cells])
    return text.getvalue()
