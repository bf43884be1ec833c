"""Looks charts up: a die down the side, and strengths, odds or words across the top."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from math import inf
from typing import Literal

from msgspec import Struct

from refaid.refusal import Refusal
from refaid.words import fold, listing, matching, plain_dashes, remedy, shorten

Scale = Literal["numbers", "odds", "words"]
NUMBER = r"[+-]?[0-9]{1,9}(?:[.,][0-9]{1,9})?"
_BEYOND = "[<>≤≥]?=?|(?:less|worse|more|better) than|under|below|over|above"
_ODDS = re.compile(rf"(?:{_BEYOND})\s*({NUMBER})\s*(?:[-:/]|to)\s*({NUMBER})\s*(?:[+-]|(?:or|and) \w+)?", re.I)
FOOTNOTE_MARK = re.compile(r" ?(?:(?<![*†‡¹²³])[*†‡¹²³]+|\([a-z]\))$")
_ARROW = re.compile(r"(?:->|→)\s*(.+)")


class DiceNotNamed(Refusal):
    """A chart that is sound but for its dice. `likely` is what its rows suggest, or empty."""

    def __init__(self, message: str, likely: str = "") -> None:
        super().__init__(message)
        self.likely = likely


class Heading(Struct, frozen=True, array_like=True):
    """An open end is None. Odds keep their ratio in `low`, and a word has neither end."""

    label: str
    low: float | None = None
    high: float | None = None

    @property
    def is_word(self) -> bool:
        return self.low is None and self.high is None


# dict=True makes room for the cached index, which is neither saved nor compared.
class Chart(Struct, frozen=True, dict=True, omit_defaults=True):
    name: str
    dice: str
    rows: tuple[Heading, ...]
    columns: tuple[Heading, ...]
    cells: tuple[tuple[str, ...], ...]
    scale: Scale
    provenance: Literal["printed", "reading", "house", "referee"]
    remarks: tuple[int, ...] = ()  # the places of columns, such as Effect, that tell more about a row's result

    @cached_property
    def index(self) -> "ChartIndex":
        """For the engine's look-ups. A ruleset has no need of it."""
        return ChartIndex(self)

    @property
    def results(self) -> list[str]:
        """Each different cell, in reading order."""
        return list(self.index.results)

    @property
    def choices(self) -> list[Heading]:
        """The columns that a roll chooses between, which are all but the remarks."""
        return [column for place, column in enumerate(self.columns) if place not in self.remarks]

    def remarks_on(self, row: int) -> list[str]:
        """Such as 'Effect: Half move'."""
        filled = [place for place in self.remarks if self.cells[row][place] not in ("", "-", "–", "—")]
        return [f"{self.columns[place].label}: {self.cells[row][place]}" for place in filled]

    def row_for(self, total: float) -> int:
        """A total past an edge reads the edge."""
        return self.index.rows.place_of(total)

    def column_for(self, wanted: str | float | None, shift: int = 0) -> int:
        """A label, a strength or odds, rounded down. Past an edge reads the edge."""
        place = self._unshifted_column(wanted)
        if not shift:
            return place
        track = self.index.shift_track
        if place not in track:
            label = self.columns[place].label
            raise Refusal(f"The column {label} of chart {self.name} cannot be shifted from. Leave out the shift.")
        return track[max(0, min(len(track) - 1, track.index(place) + shift))]

    def _unshifted_column(self, wanted: str | float | None) -> int:
        if wanted is None:
            if len(self.choices) == 1:
                return 0
            labels = [column.label for column in self.choices]
            raise Refusal(f"Chart {self.name} needs a column: {listing(labels, 'or')}.")
        if self.scale != "words" and not isinstance(wanted, str):
            return self.index.columns.place_of(wanted)
        text = plain_dashes(str(wanted)).strip()
        known = self.index.column_by_text
        if text not in known:
            known[text] = self._column_meant_by(text)
        return known[text]

    def _column_meant_by(self, text: str) -> int:
        has_percentages = self.scale == "numbers" and any("%" in label for label in self._labels())
        number = text.removesuffix("%").rstrip() if has_percentages else text
        if self.scale != "words" and re.fullmatch(NUMBER, number):
            return self.index.columns.place_of(read_number(number))
        if self.scale == "odds" and (ratio := read_odds(text)) is not None:
            return self.index.columns.place_of(ratio)
        found = matching(text, [column.label for column in self.columns if column.is_word])
        # A remark's heading never makes the beginning of another doubtful.
        found = [column.label for column in self.choices if column.label in found] or found
        if len(found) > 1:
            columns = listing(found, "or", most=10)
            raise Refusal(f"On chart {self.name}, '{text}' could be the column {columns}. Type more of it.")
        if not found:
            raise self._no_column(text, self._labels())
        return self.index.column_by_text[found[0]]

    def _labels(self) -> list[str]:
        return [column.label for column in self.columns]

    def _no_column(self, text: str, choices: Sequence[str]) -> Refusal:
        return Refusal(f"Chart {self.name} has no column '{text}'. {remedy(text, choices)}")


class ChartIndex:
    """What can be worked out once for a chart, since odds look it up again for every roll."""

    def __init__(self, chart: Chart) -> None:
        self.rows = SortedHeadings(chart.rows, range(len(chart.rows)))
        choices = [place for place in range(len(chart.columns)) if place not in chart.remarks]
        # Odds and shifts keep to the columns of figures, if there are any.
        self.shift_track = [place for place in choices if not chart.columns[place].is_word] or choices
        self.columns = SortedHeadings(chart.columns, self.shift_track)
        # The labels at first. Other ways of writing a column are added as they are met.
        self.column_by_text: dict[str, int] = {}
        for place, column in enumerate(chart.columns):
            self.column_by_text.setdefault(column.label, place)
        self.results = tuple(dict.fromkeys(row[place] for row in chart.cells for place in choices))
        self.final_results: list[str] = []
        self.onward_charts: list[str] = []
        for result in self.results:
            onward = leads_to(result)
            if onward is None:
                self.final_results.append(result)
            else:
                self.onward_charts.append(onward)


class SortedHeadings:
    def __init__(self, headings: Sequence[Heading], places: Sequence[int]) -> None:
        self._places = sorted(places, key=lambda place: low_end(headings[place]))
        self._low_ends = [low_end(headings[place]) for place in self._places]

    def place_of(self, number: float) -> int:
        """Where on the chart the highest heading at or below the number is, or else the lowest heading."""
        if number >= self._low_ends[0]:
            return self._places[bisect_right(self._low_ends, number) - 1]
        return self._places[0]


def labels_by_scale(chart: Chart) -> dict[Scale, list[str]]:
    """The columns to choose between, with any words apart from the odds or numbers that they stand beside."""
    labels: dict[Scale, list[str]] = {chart.scale: []}
    for column in chart.choices:
        labels.setdefault("words" if column.is_word else chart.scale, []).append(column.label)
    return labels


def no_such_chart(name: str, known: Sequence[str]) -> Refusal:
    hint = f"{remedy(name, known)} " if known else ""
    return Refusal(f"No chart is called '{shorten(name)}'. {hint}To add one, type chart add NAME FILE.")


def leads_to(cell: str) -> str | None:
    """The chart that a cell such as '-> damage' sends the roll on to."""
    found = _ARROW.fullmatch(cell)
    return fold(found[1]) if found else None


def final_results(chart: Chart, charts: Mapping[str, Chart]) -> list[str]:
    """Every cell that a roll can end in, on this chart or on those that it leads to. Never change the list."""
    reached = [chart.index]
    for index in reached:  # the list grows as it is walked
        for name in index.onward_charts:
            if name in charts and charts[name].index not in reached:
                reached.append(charts[name].index)
    return _merged_results(tuple(reached))


@lru_cache(maxsize=64)
def _merged_results(indexes: tuple[ChartIndex, ...]) -> list[str]:
    return list(dict.fromkeys(result for index in indexes for result in index.final_results))


def low_end(heading: Heading) -> float:
    return -inf if heading.low is None else heading.low


def read_number(text: str) -> float:
    """Text that matches NUMBER, which allows a decimal comma."""
    return float(text.replace(",", "."))


def read_odds(text: str) -> float | None:
    """The ratio that odds such as 3:2, 1-4 or '6 to 1 or more' stand for."""
    found = _ODDS.fullmatch(FOOTNOTE_MARK.sub("", text).replace("½", ".5"))
    if not found:
        return None
    # Dividing exactly makes 0.3:0.1 the same odds as 3:1.
    attack, defence = (Fraction(number.replace(",", ".")) for number in found.groups())
    return float(attack / defence) if defence > 0 else None
