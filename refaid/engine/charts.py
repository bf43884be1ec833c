"""Charts: a die down the side, strengths, odds or words across the top."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from refaid.refusal import Refusal
from refaid.words import fold, listing, matching, plain_dashes, remedy

Scale = Literal["numbers", "odds", "words"]
NUMBER = r"[+-]?[0-9]{1,9}(?:[.,][0-9]{1,9})?"


class Heading(Struct, frozen=True, array_like=True):
    """An open end is None. Odds keep their ratio in `low`."""

    label: str
    low: float | None = None
    high: float | None = None


class Chart(Struct, frozen=True):
    name: str
    dice: str
    rows: tuple[Heading, ...]
    columns: tuple[Heading, ...]
    cells: tuple[tuple[str, ...], ...]
    scale: Scale
    provenance: Literal["printed", "reading", "house", "referee"]

    @property
    def results(self) -> list[str]:
        return list(dict.fromkeys(cell for row in self.cells for cell in row))

    def row_for(self, total: float) -> int:
        return _at_or_below(self.rows, total)

    def column_for(self, wanted: str | float | None, shift: int = 0) -> int:
        """A label, a strength or odds, rounded down. Past an edge reads the edge."""
        return max(0, min(len(self.columns) - 1, self._column(wanted) + shift))

    def _column(self, wanted: str | float | None) -> int:
        labels = [column.label for column in self.columns]
        if wanted is None:
            if len(labels) == 1:
                return 0
            raise Refusal(f"Chart {self.name} needs a column: {listing(labels, 'or')}.")
        if not isinstance(wanted, str) and self.scale != "words":
            return _at_or_below(self.columns, wanted)
        text = plain_dashes(str(wanted)).strip()
        if text in labels:
            return labels.index(text)
        number = read_odds(text) if self.scale == "odds" else None
        if number is None and re.fullmatch(NUMBER, text):
            number = read_number(text)
        if number is not None and self.scale != "words":
            return _at_or_below(self.columns, number)
        found = matching(text, labels) if self.scale == "words" else []
        if len(found) != 1:
            raise Refusal(f"Chart {self.name} has no one column '{text}'. {remedy(text, found or labels)}")
        return labels.index(found[0])


def leads_to(cell: str) -> str | None:
    """The chart that a cell such as '-> damage' sends the roll on to."""
    found = re.fullmatch(r"(?:->|→)\s*(.+)", cell)
    return fold(found[1]) if found else None


def final_results(chart: Chart, charts: Mapping[str, Chart]) -> list[str]:
    reached, results = [chart], []
    for each in reached:
        for cell in each.results:
            onward = leads_to(cell)
            if onward is None:
                results.append(cell)
            elif onward in charts and charts[onward] not in reached:
                reached.append(charts[onward])
    return list(dict.fromkeys(results))


def low_end(heading: Heading) -> float:
    return float("-inf") if heading.low is None else heading.low


def _at_or_below(headings: Sequence[Heading], number: float) -> int:
    rising = sorted(range(len(headings)), key=lambda place: low_end(headings[place]))
    return [rising[0], *(place for place in rising if low_end(headings[place]) <= number)][-1]


def read_number(text: str) -> float:
    return float(text.replace(",", "."))


def read_odds(text: str) -> float | None:
    found = re.fullmatch(rf"[<>≤≥]?=?\s*({NUMBER})\s*(?:[-:/]|to)\s*({NUMBER})\s*(?:[+-]|or \w+)?", text, re.I)
    if not found or read_number(found[2]) <= 0:
        return None
    return float(Fraction(found[1].replace(",", ".")) / Fraction(found[2].replace(",", ".")))
