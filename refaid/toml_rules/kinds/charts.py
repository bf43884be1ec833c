"""Rolls whose result is the cell of a chart or of a table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from refaid import api
from refaid.commands.tokens import key_word
from refaid.engine.chart_rolls import roll_on_chart
from refaid.engine.charts import final_results
from refaid.engine.kinds import Kind
from refaid.toml_rules.kinds.base import ADJUSTMENTS, Charts, RollKind, Thrown
from refaid.toml_rules.modifiers import (
    Modifiers,
    Ticks,
    applying,
    capped,
    check_modifiers,
    described,
    ticks_among,
    total_of,
)
from refaid.toml_rules.modifiers import in_words as modifiers_in_words
from refaid.toml_rules.profiles import is_a_sum
from refaid.toml_rules.spelling import as_typed, in_words
from refaid.toml_rules.sums.evaluating import Rung

if TYPE_CHECKING:
    from refaid.toml_rules.checker import Checker
    from refaid.toml_rules.contents import Contents
    from refaid.toml_rules.occasion import Occasion
    from refaid.toml_rules.rolls import DeclaredRoll


@dataclass
class OnChart(RollKind):
    """The result is a cell of the chart, or of one that it leads to."""

    KEY = "chart"

    chart: str = ""
    column: str = ""
    shifts: Modifiers = field(default_factory=dict)
    shift_cap: str = ""

    def __post_init__(self) -> None:
        self.chart = as_typed(self.chart)

    def results(self, contents: Contents, charts: Charts) -> list[str]:
        if self.chart not in charts:
            return []
        return final_results(charts[self.chart], charts)

    def can_list_results(self, contents: Contents) -> bool:
        return self.chart in contents.charts

    def scores(self, contents: Contents) -> list[str]:
        return ["total", "natural"]

    def ticks(self, roll: DeclaredRoll, contents: Contents) -> Ticks:
        return roll.own_ticks | ticks_among(self.shifts)

    def modifiers_in_words(self, roll: DeclaredRoll) -> list[str]:
        return [*super().modifiers_in_words(roll), *(f"{each} to the column" for each in described(self.shifts))]

    def arguments(self, charts: Charts) -> dict[str, Kind]:
        chart = charts.get(self.chart)
        if self.column or chart is None or len(chart.choices) == 1:
            return {}
        headings = [column.label for column in chart.choices]
        return {"column": api.Word(example=headings[0], suggest=headings)}

    def likely_values(self, input_name: str, charts: Charts) -> Sequence[object]:
        chart = charts.get(self.chart)
        if chart is None or chart.scale != "numbers" or not self.shows_input(input_name):
            return super().likely_values(input_name, charts)
        return [column.high if column.low is None else column.low for column in chart.columns]

    def shows_input(self, name: str) -> bool:
        return self.column.strip() == name

    def options(self) -> dict[str, Kind]:
        return {"shift": api.Number(default=0, keyed=True, label="Column shift", suggest=ADJUSTMENTS)}

    def check(self, checker: Checker, after: Checker) -> None:
        checker.at("chart").exists("chart", self.chart, checker.contents.file.charts)
        checker.at("column").sum(self.column)
        checker.at("shift_cap").number(self.shift_cap)
        check_modifiers(self.shifts, checker)
        self._check_types_have_columns(checker)

    def _check_types_have_columns(self, checker: Checker) -> None:
        """Where the column is a unit's value, a type whose value is no column would fail only in play."""
        chart = checker.contents.charts.get(self.chart)
        _, _, value_name = self.column.strip().partition(".")
        for type_name, unit_type in checker.contents.file.types.items():
            value = unit_type.others.get(value_name)
            if chart and isinstance(value, int | float | str) and not is_a_sum(value):
                with checker.faults.at(f"types.{type_name}"):
                    chart.column_for(value)

    def throw(self, occasion: Occasion) -> Thrown:
        modifiers = occasion.modifiers()
        column = self._column(occasion)
        shifts = capped(applying(self.shifts, occasion.names), self.shift_cap, occasion.names)
        shift = total_of(shifts) + occasion.course.particulars.shift
        rolled = roll_on_chart(occasion.table, self.chart, column, modifiers, shift, side=occasion.side)
        occasion.note_scores({"total": rolled.total, "natural": rolled.total - total_of(modifiers)})
        reasons = ", ".join(f"shift {reason}" for reason in modifiers_in_words(shifts))
        return Thrown(f"{reasons}: {rolled.working}" if reasons else rolled.working, result=rolled.cell)

    def _column(self, occasion: Occasion) -> str | float | None:
        if not self.column:
            return occasion.course.particulars.column
        column: str | float = occasion.names.value(self.column)
        if isinstance(column, Rung) and occasion.table.require_chart(self.chart).scale == "words":
            return column.word
        return column


@dataclass
class OnTable(RollKind):
    """The result is looked up, with no dice."""

    KEY = "table"
    IS_LEFT_TO_CHANCE = False
    TAKES_MODIFIERS = False

    table: str = ""
    row: str = ""
    column: str = ""

    def __post_init__(self) -> None:
        self.table = key_word(self.table)

    def results(self, contents: Contents, charts: Charts) -> list[str]:
        return contents.tables[self.table].cells if self.table in contents.tables else []

    def can_list_results(self, contents: Contents) -> bool:
        return self.table in contents.tables

    def check(self, checker: Checker, after: Checker) -> None:
        if not self.row:
            checker.fault('Say which row of the table to read, such as row = "unit.type".')
        checker.at("row").sum(self.row)
        checker.at("column").sum(self.column)
        checker.at("table").look_up(self.table, [text for text in (self.row, self.column) if text])

    def throw(self, occasion: Occasion) -> Thrown:
        headings = [occasion.names.value(text) for text in (self.row, self.column) if text]
        cell = occasion.contents.tables[self.table].cell(*headings)
        return Thrown(" against ".join(map(in_words, headings)), result=cell)
