"""A table that is looked up with no dice, such as type against type."""

import re
from collections.abc import Sequence

from refaid.engine.chart_headings import read_range
from refaid.engine.charts import low_end
from refaid.refusal import Refusal
from refaid.toml_rules.spelling import in_words
from refaid.toml_rules.sums.evaluating import Rung
from refaid.words import bare, counted, remedy

_ANY_OTHER = ("other", "others", "any", "else", "*")


class Headings:
    """Words, several words with / between them, or ranges of numbers."""

    def __init__(self, labels: Sequence[str], what: str) -> None:
        self.labels = list(labels)
        self._by_word: dict[str, int] = {}
        self._by_low_end: list[tuple[float, int]] = []
        for place, label in enumerate(labels):
            if not label:
                raise Refusal(f"{what.capitalize()} {place + 1} has no heading. Give it one.")
            if heading := read_range(label):
                self._by_low_end.append((low_end(heading), place))
            for word in [label] if heading else re.split(r"\s*/\s*|\s+or\s+", label):
                # Punctuation is all that tells -1 from +1.
                if self._by_word.setdefault(word if heading else bare(word), place) != place:
                    raise Refusal(f"Two {what}s are headed {word}. Keep one.")
        self._by_low_end.sort()

    @property
    def words(self) -> list[str]:
        numbered = {place for _, place in self._by_low_end}
        return [word for word, place in self._by_word.items() if place not in numbered and word not in _ANY_OTHER]

    def place_of(self, value: object) -> int | None:
        """A number past an edge reads the edge."""
        word = in_words(value)
        is_number = isinstance(value, int | float) and not isinstance(value, Rung | bool)
        for spelling in () if is_number else (word, bare(word)):
            if spelling in self._by_word:
                return self._by_word[spelling]
        if isinstance(value, int | float) and self._by_low_end:
            reached = [place for low, place in self._by_low_end if low <= value]
            return reached[-1] if reached else self._by_low_end[0][1]
        return next((self._by_word[word] for word in _ANY_OTHER if word in self._by_word), None)


class LookUpTable:
    def __init__(self, name: str, grid: Sequence[Sequence[str]]) -> None:
        if len(grid) < 2 or len(grid[0]) < 2:
            raise Refusal("It needs a row of headings, and under that a row for each thing to look up.")
        for row in grid[1:]:
            if len(row) != len(grid[0]) or not all(row[1:]):
                cells, columns = len([cell for cell in row[1:] if cell]), len([cell for cell in grid[0][1:] if cell])
                raise Refusal(
                    f"The row {row[0]} has {counted(cells, 'cell')} under {counted(columns, 'heading')}. "
                    "Put a word in the top left corner, "
                    "a comma between cells, and - in a cell that is empty."
                )
        self.name = name
        self.grid = grid
        self.rows = Headings([row[0] for row in grid[1:]], "row")
        self.columns = Headings(grid[0][1:], "column")

    @property
    def cells(self) -> list[str]:
        return list(dict.fromkeys(cell for row in self.grid[1:] for cell in row[1:]))

    def cell(self, row: object, column: object = None) -> str:
        place = 0 if column is None else self._place(self.columns, column, "column")
        return self.grid[self._place(self.rows, row, "row") + 1][place + 1]

    def _place(self, headings: Headings, value: object, what: str) -> int:
        place = headings.place_of(value)
        if place is None:
            word = in_words(value)
            raise Refusal(f"The table {self.name} has no {what} for {word}. {remedy(word, headings.labels)}")
        return place
