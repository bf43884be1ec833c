"""Rolls on a chart, and on any chart that its cell leads to."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from refaid import limits
from refaid.engine.charts import Chart, final_results, leads_to
from refaid.engine.roll import Adjustment
from refaid.refusal import Refusal

if TYPE_CHECKING:
    from refaid.engine.table import Table


class ChartRoll(NamedTuple):
    cell: str
    working: str
    results: list[str]  # every cell that the first chart can end in
    total: int  # of the first roll
    remark: str = ""  # to follow the cell, as in ". Effect: Half move"


def roll_on_chart(
    table: Table,
    name: str,
    column: str | float | None,
    modifiers: Sequence[Adjustment],
    shift: int,
    side: str | None = None,
) -> ChartRoll:
    results = final_results(table.require_chart(name), table.draft.state.charts)
    steps: list[str] = []
    remarks: list[str] = []
    totals: list[int] = []
    for _ in range(limits.NESTING):
        chart = table.require_chart(name)
        if len(chart.columns) == 1 or (steps and len(chart.choices) == 1):
            column = None
        column_read = _column_working(chart, column, shift)
        roll = table.roll(chart.dice, f"chart {name}", *modifiers, side=side)
        totals.append(roll.total)
        cell = table.read(name, roll.total, column, shift)
        steps.append(f"{column_read}: {roll}" if column_read else str(roll))
        place = chart.column_for(column, shift)
        if place in chart.remarks:
            cell = cell or "-"
            results = list(dict.fromkeys(row[place] or "-" for row in chart.cells))
        else:
            remarks += chart.remarks_on(chart.row_for(roll.total))
        onward = leads_to(cell)
        if onward is None:
            return ChartRoll(cell, ": ".join(steps), results, totals[0], _after(cell, remarks))
        steps[-1] += f", on to {onward}"
        name, modifiers, shift = onward, (), 0
    raise Refusal(
        f"Chart {name} is still sending you to other charts after {limits.NESTING} rolls. Roll again, or change it."
    )


def _after(cell: str, remarks: Sequence[str]) -> str:
    """The ruling adds the last full stop."""
    text = "".join(f". {remark.removesuffix('.')}" for remark in remarks)
    return text.removeprefix(".") if cell.endswith((".", "!", "?")) else text


def _column_working(chart: Chart, column: str | float | None, shift: int) -> str:
    # Looked up first, so that a missing column is refused before any die is wanted.
    label = chart.columns[chart.column_for(column, shift)].label
    if column is None:
        return ""
    if isinstance(column, str):
        asked = column
    else:
        asked = f"{column:.3g}" if column < 100 else f"{column:.0f}"
    if shift:
        return f"column {label} (from {asked}, shifted {shift:+})"
    if label not in (asked, f"{asked}-1", f"{asked}:1"):
        return f"column {label} (from {asked})"
    return f"column {label}"
