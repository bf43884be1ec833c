"""While a chart is being rolled on: its columns with the one in use lit, the shift, and that column's results."""

from dataclasses import replace

from refaid.commands.filling import Filling
from refaid.commands.plain import column_and_modifier
from refaid.engine.charts import Chart
from refaid.engine.position import Position
from refaid.refusal import Refusal
from refaid.reports.spans import Span, Spans, button, exactly, flow
from refaid.words import clean, shorten

MOST_COLUMNS_EITHER_SIDE = 3
LONGEST_CELL = 14


def chart_in_hand(filling: Filling, view: Position) -> Chart | None:
    action = filling.action
    if action.command.name != "chart" or "chart" in view.rulebook.own_commands:
        return None
    return view.chart(action.args.get("name", ""))


def column_rows(filling: Filling, view: Position, cells: int) -> list[Spans]:
    """Nothing, unless it is a roll on a chart with columns to choose among."""
    chart, args = chart_in_hand(filling, view), filling.action.args
    if chart is None or len(chart.choices) < 2:
        return []
    column, _ = column_and_modifier(chart, args.get("column"), args.get("modifier", 0))
    shift = args.get("shift", 0)
    try:
        place = chart.column_for(column, shift)
    except Refusal:
        return []

    def shifted(by: int) -> Filling:
        return replace(filling, action=filling.action.given("shift", shift + by))

    strip = [button("◄ Shift", shifted(-1)), Span(" ")]
    for at, heading in enumerate(chart.columns):
        if heading in chart.choices and abs(at - place) <= MOST_COLUMNS_EITHER_SIDE:
            strip.append(Span(f" {shorten(clean(heading.label), LONGEST_CELL)} ", "lit" if at == place else "dim"))
    strip += [Span(" "), button("Shift ►", shifted(1))]
    if shift or column != chart.columns[place].label:
        strip.append(Span(clean(f" from {column}" + (f", shifted {shift:+}" if shift else "")), "dim"))
    return [exactly(strip, cells), _results_row(chart, place, cells)]


def _results_row(chart: Chart, place: int, cells: int) -> Spans:
    results = []
    for row, own in zip(chart.rows, chart.cells, strict=True):
        results.append([Span(f"{clean(row.label)} ", "dim"), Span(shorten(clean(own[place]), LONGEST_CELL))])
    first, *others = flow(results, cells - 2)
    return [*first, Span(" …", "dim")] if others else first
