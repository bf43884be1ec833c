"""Tells a row of totals from a unit, by its label and by its sums."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from refaid.files.rosters import vocabulary
from refaid.files.rosters.cells import amount_in, begins_with_ordinal, is_blank, is_figure, is_plain_number
from refaid.files.rosters.layouts import NAMING, Layout, Meaning
from refaid.files.rosters.tables import lone_cell
from refaid.files.sheets import SheetRow
from refaid.words import words_in

LARGEST_CHANCE_SUM = 20
# With no word for a total in its name, a row must be the sum of so many rows, and so large.
SURE_ROWS = 3
SURE_SUM = 100


@dataclass
class _RunningSum:
    """Of the units' figures in a column. `starts` has the sum where each block began, and the units before it."""

    rows: int = 0
    units: int = 0
    total: int = 0
    starts: dict[int, int] = field(default_factory=dict)


class Totals:
    """Rows are asked about from the top down. `are_units` says of each row above whether it is a unit."""

    def __init__(self, layout: Layout) -> None:
        self.sheet, self.rows = layout.sheet, layout.sheet.body
        self.naming = layout.indexes(*NAMING)
        self.sides = layout.indexes(Meaning.SIDE)
        self.levels = layout.indexes(Meaning.SIDE, Meaning.FORMATION)
        self.numbers = layout.indexes(Meaning.COUNT, Meaning.FACT, Meaning.ARMY_COUNT)
        self.last = max((at for at, row in enumerate(self.rows) if not lone_cell(row)), default=-1)
        self._sums: dict[int, _RunningSum] = {}

    def is_labelled(self, row: SheetRow) -> bool:
        """Whether its words alone make it a total, even if its sums are out of date."""
        named = self._named(row)
        if not self.naming:
            return self.sheet.seems_total(row)
        if not named:
            return any(map(vocabulary.speaks_of_total, row.cells))
        if any(vocabulary.is_only_total(row.cells[index]) for index in (*self.sides, *self.naming)):
            return True
        if all(map(is_figure, named)):
            return any(map(vocabulary.speaks_of_total, row.cells))
        lacks_what_units_have = bool(lone_cell(row)) and self.last >= 0
        return all(map(vocabulary.speaks_of_total, named)) and (
            lacks_what_units_have or all(map(self._says_of_what, named))
        )

    def adds_up(self, at: int, are_units: Sequence[bool]) -> bool:
        """Whether its sums make it a total. The more it sounds like a unit, the more that takes."""
        row = self.rows[at]
        named = self._named(row)
        if not named:
            is_unlabelled = bool(self.naming) and all(is_blank(row.cells[index]) for index in self.levels)
            return is_unlabelled and self._most_rows_summed(at, are_units) > 0
        if all(map(vocabulary.speaks_of_total, named)):
            return self._most_rows_summed(at, are_units) > 0
        if all(map(vocabulary.speaks_of_whole, named)):
            return self._most_rows_summed(at, are_units) > 1
        if len(named) > 1 or begins_with_ordinal(named[0]) or vocabulary.sounds_like_troops(named[0]):
            return False
        return self._is_last_and_sums(at, are_units, SURE_ROWS, SURE_SUM)

    def may_add_up(self, at: int, are_units: Sequence[bool]) -> bool:
        """Whether the referee should hear that a unit could be a total."""
        return len(self._named(self.rows[at])) == 1 and self._is_last_and_sums(at, are_units, 2, LARGEST_CHANCE_SUM)

    def _named(self, row: SheetRow) -> list[str]:
        return [row.cells[index] for index in self.naming if not is_blank(row.cells[index])]

    def _says_of_what(self, name: str) -> bool:
        """Total points, Total 1500 and Total Norland do, where Total Eclipse does not."""
        words = words_in(name)
        if words[-1].endswith(("total", "totals")) or any(map(str.isdecimal, words)):
            return True
        others = [word for word in words if not vocabulary.is_only_total(word)]
        return any(vocabulary.is_rosters_word(word) or word in self._own_words for word in others)

    @cached_property
    def _own_words(self) -> set[str]:
        """Those of the sheet's titles, headings, sides and formations."""
        cells = [self.sheet.title, *self.sheet.headings, *(cell for row in self.sheet.above for cell in row.cells)]
        for row in self.rows:
            cells += [lone_cell(row), *(row.cells[index] for index in self.levels)]
        return {word for cell in cells if not vocabulary.speaks_of_total(cell) for word in words_in(cell)}

    def _is_last_and_sums(self, at: int, are_units: Sequence[bool], rows: int, more_than: int) -> bool:
        if at != self.last:
            return False
        indexes = [index for index in self.numbers if is_plain_number(self.rows[at].cells[index])]
        is_large = any(self._figure(at, index) > more_than for index in indexes)
        return is_large and all(self._rows_summed(at, index, are_units) >= rows for index in indexes)

    def _most_rows_summed(self, at: int, are_units: Sequence[bool]) -> int:
        indexes = [index for index, cell in enumerate(self.rows[at].cells) if is_plain_number(cell)]
        return max((self._rows_summed(at, index, are_units) for index in indexes), default=0)

    def _rows_summed(self, at: int, index: int, are_units: Sequence[bool]) -> int:
        """How many units, back to the start of some block, add up to its figure. 0 if none do."""
        running = self._sums.setdefault(index, _RunningSum())
        for above in range(running.rows, at):
            if self._begins_block(above, are_units):
                running.starts[running.total] = running.units
            if are_units[above]:
                running.total += self._figure(above, index)
                running.units += 1
        running.rows = at
        units_before = running.starts.get(running.total - self._figure(at, index))
        return 0 if units_before is None else running.units - units_before

    def _figure(self, at: int, index: int) -> int:
        return amount_in(self.rows[at].cells[index])

    def _begins_block(self, at: int, are_units: Sequence[bool]) -> bool:
        if at == 0 or not are_units[at - 1]:
            return True
        cells, above = self.rows[at].cells, self.rows[at - 1].cells
        return any(cells[index] not in ("", above[index]) for index in self.levels)
