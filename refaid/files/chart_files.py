"""Charts from spreadsheets and pasted grids."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from refaid.engine.chart_reading import read_chart
from refaid.engine.charts import Chart
from refaid.engine.ruleset import Ruleset
from refaid.files import folders
from refaid.files.sheets import SUFFIXES, SheetRow, read_sheets, text_rows
from refaid.refusal import Refusal
from refaid.words import bare, fold, listing


def grid_of(rows: Sequence[SheetRow]) -> list[list[str]]:
    """The chart itself, without titles above it or notes below."""
    grid = [row.cells for row in rows]

    rolls = [at for at, row in enumerate(grid) if re.match(r"[-+−<>≤≥= ]*[0-9](?![0-9]*[dD])", row[0])]
    # The headings are the row above the first roll that has a result.
    first = next((at for at in rolls if at and any(grid[at][1:])), 1)
    last = max((at for at, row in enumerate(grid) if at in rolls[-1:] or any(row[1:])), default=0)
    grid = grid[first - 1 : last + 1]
    used = [
        at for at in range(max(map(len, grid), default=0)) if any(row[at : at + 1] not in ([], [""]) for row in grid)
    ]
    return [[row[at] for at in used if at < len(row)] for row in grid]


def chart_from_text(name: str, text: str, rules: Ruleset | None = None) -> Chart:
    return _checked(name, grid_of(text_rows(text.strip("\n"), f"Chart {name}", pasted=True)), rules)


def chart_from_file(name: str, path: Path, rules: Ruleset | None = None) -> Chart:
    sheets = read_sheets(path)
    named = [rows for title, rows in sheets.items() if bare(title) == bare(name)]
    grids = {title: grid for title, rows in sheets.items() if len(grid := grid_of(rows)) > 1 and len(grid[0]) > 1}
    if len(grids) > 1 and not named:
        raise Refusal(f"{path} has the sheets {listing(grids)}. Give the chart the name of the one you mean.")
    try:
        return _checked(name, grid_of(named[0]) if named else next(iter(grids.values()), []), rules)
    except Refusal as refusal:
        raise Refusal("\n".join(f"{path.name}: {line}" for line in str(refusal).splitlines())) from refusal


def _checked(name: str, grid: list[list[str]], rules: Ruleset | None) -> Chart:
    bundled = rules.declared.charts.get(name) if rules else None
    chart = read_chart(name, grid, rolled=not bundled or bundled.rolled)
    if bundled and bundled.check and (faults := bundled.check(chart)):
        raise Refusal("\n".join(f"Chart {name}: {fault}" for fault in faults))
    return chart


def bundled_chart(name: str, rules: Ruleset) -> Chart:
    return replace(
        chart_from_text(name, rules.declared.charts[name].grid, rules),
        provenance=rules.declared.charts[name].provenance,
    )


def standing_charts(rules: Ruleset) -> dict[str, Chart]:
    """The ruleset's charts, with the user's own for all its games in their place or beside them."""
    charts = {name: bundled_chart(name, rules) for name in rules.declared.charts}
    for path in sorted((folders.charts() / rules.name).glob("[!.~]*")):
        if path.suffix.lower() in SUFFIXES:
            charts[fold(path.stem)] = chart_from_file(fold(path.stem), path, rules)
    return charts


def chart_as_text(chart: Chart) -> str:
    text = io.StringIO()
    rows = [[row.label, *cells] for row, cells in zip(chart.rows, chart.cells, strict=True)]
    csv.writer(text, lineterminator="\n").writerows([[chart.dice, *(each.label for each in chart.columns)], *rows])
    return text.getvalue()
