"""Tells a sheet's units from its headings, totals and footnotes."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise

from refaid.engine.position import Position
from refaid.files.rosters import vocabulary
from refaid.files.rosters.cells import amount_in, is_blank, is_figure
from refaid.files.rosters.layouts import NAMING, Layout, Meaning
from refaid.files.rosters.side_guess import names_a_side
from refaid.files.rosters.tables import lone_cell
from refaid.files.rosters.totals import LARGEST_CHANCE_SUM, Totals
from refaid.files.sheets import SheetRow
from refaid.words import bare

LONGEST_HEADING = 10  # words


class RowKind(Enum):
    UNIT = auto()
    BLOCK = auto()  # gives a side or a formation in its own column, and no unit
    SIDE_HEADING = auto()
    FORMATION_HEADING = auto()
    HEADING = auto()  # of a side or of a formation, as the layout says
    TOTAL = auto()
    REMARK = auto()


HEADINGS = (RowKind.SIDE_HEADING, RowKind.FORMATION_HEADING, RowKind.HEADING)


def heading_text(row: SheetRow, layout: Layout) -> str:
    named = [row.cells[index] for index in layout.indexes(*NAMING) if row.cells[index]]
    return (lone_cell(row) or named[0]).rstrip(": ")


def row_kinds(layout: Layout, position: Position) -> list[RowKind]:
    """One for each row of the sheet's body."""
    return _Sorter(layout, position).kinds()


def _sums_those_under(at: int, levels: Sequence[int | None], figures: Sequence[int]) -> bool:
    """Rows of the next size down may add up to it, or the rows that name no size, or both together."""
    by_level: Counter[int | None] = Counter()
    for later in range(at + 1, len(levels)):
        level = levels[later]
        if level is not None and level <= (levels[at] or 0):
            break
        by_level[level] += figures[later]
    return figures[at] > 0 and figures[at] in (*by_level.values(), by_level.total())


class _Sorter:
    def __init__(self, layout: Layout, position: Position) -> None:
        self.layout, self.position = layout, position
        self.rows = layout.sheet.body
        self.naming = layout.indexes(*NAMING)
        self.sides = layout.indexes(Meaning.SIDE)
        self.formations = layout.indexes(Meaning.FORMATION)
        self.types = layout.indexes(Meaning.TYPE) if len(self.naming) > 1 else []
        self.numbers = layout.indexes(Meaning.COUNT, Meaning.FACT, Meaning.ARMY_COUNT)
        self.totals = Totals(layout)
        self.are_labelled = [self.totals.is_labelled(row) for row in self.rows]
        self.full_places = [at for at, row in enumerate(self.rows) if not lone_cell(row) and not self.are_labelled[at]]
        self.full_rows = [self.rows[at] for at in self.full_places]
        gaps = [below.number - above.number for above, below in pairwise(self.rows)]
        self.usual_gap = min(gaps, default=1)
        self.has_small_letters = any(not self._name(row).isupper() for row in self.full_rows)

    def kinds(self) -> list[RowKind]:
        kinds: list[RowKind] = []
        are_units: list[bool] = []
        for at, row in enumerate(self.rows):
            if self.are_labelled[at] or self.totals.adds_up(at, are_units):
                kinds.append(RowKind.TOTAL)
            elif lone_cell(row):
                kinds.append(self._lone_kind(at))
            else:
                kinds.append(self._full_kind(at))
            are_units.append(kinds[-1] == RowKind.UNIT)
        return kinds

    def _has(self, row: SheetRow, indexes: Sequence[int]) -> bool:
        return any(not is_blank(row.cells[index]) for index in indexes)

    def _name(self, row: SheetRow) -> str:
        return next((row.cells[index] for index in self.naming if row.cells[index]), "")

    def _next_full_row(self, at: int) -> SheetRow | None:
        later = bisect_right(self.full_places, at)
        return self.full_rows[later] if later < len(self.full_rows) else None

    def _full_kind(self, at: int) -> RowKind:
        row = self.rows[at]
        below = self.rows[at + 1] if at + 1 < len(self.rows) else None
        if not self.naming:
            return RowKind.UNIT
        if self._has(row, self.naming):
            if below and self._heads_an_army(row, below):
                return RowKind.SIDE_HEADING
            return RowKind.FORMATION_HEADING if below and self._heads_with_more(row, below) else RowKind.UNIT
        has_numbers = self._has(row, self.numbers)
        levels = [index for index in (*self.sides, *self.formations) if not is_blank(row.cells[index])]
        if levels and below:
            is_carried_on = not below.cells[levels[-1]]
            is_repeated = below.cells[levels[-1]] == row.cells[levels[-1]]
            if is_carried_on or (is_repeated and not has_numbers):
                return RowKind.BLOCK
        # A number of units that are not named is a fault, which is found when the row is read.
        return RowKind.UNIT if has_numbers else RowKind.REMARK

    def _heads_an_army(self, row: SheetRow, below: SheetRow) -> bool:
        """Such as 'Army of the North' with its commander, above its first corps."""
        if self.sides or self._has(row, [*self.types, *self.numbers, *self.formations]):
            return False
        return self._names_an_army(self._name(row)) and vocabulary.sounds_like_formation(self._name(below))

    def _heads_with_more(self, row: SheetRow, below: SheetRow) -> bool:
        """Such as '1st Brigade' with its commander or its total, but without what the units under it have."""
        level = vocabulary.level_in(self._name(row))
        if level is None or level > vocabulary.BRIGADE_LEVEL or self._has(row, self.formations):
            return False
        is_typed = self._has(row, self.sides) and self._has(row, self.layout.indexes(Meaning.TYPE))
        if level in self.levels_of_totals and not is_typed:
            return True
        if level in self.levels_of_units or (vocabulary.level_in(self._name(below)) or level + 1) <= level:
            return False
        lacks_type = bool(self.types) and bool(self.levels_of_units) and not self._has(row, self.types)
        # A row that has its own side and type is whole without any number.
        is_whole = self._has(row, self.sides) and not self._has(row, self.layout.indexes(Meaning.COMMANDER))
        return lacks_type or (self.are_numbers_usual and not self._has(row, self.numbers) and not is_whole)

    @cached_property
    def levels_of_totals(self) -> set[int]:
        """Where each brigade's row has the sum of the rows under it, taking it for a unit would count them twice."""
        if not self.numbers:
            return set()
        levels = [vocabulary.level_in(self._name(row)) for row in self.full_rows]
        figures = [amount_in(row.cells[self.numbers[0]]) for row in self.full_rows]
        found = set()
        for level in set(levels) - {None}:
            places = [at for at, each in enumerate(levels) if each == level]
            is_beyond_chance = len(places) > 1 or figures[places[0]] > LARGEST_CHANCE_SUM
            if is_beyond_chance and all(_sums_those_under(at, levels, figures) for at in places):
                found.add(level or 0)
        return found

    @cached_property
    def levels_of_units(self) -> set[int | None]:
        """In a game of whole brigades, a brigade is a unit even where its row is not all filled in."""
        wanted = [indexes for indexes in (self.types, self.numbers) if indexes]
        whole = [row for row in self.full_rows if all(self._has(row, indexes) for indexes in wanted)]
        return {vocabulary.level_in(self._name(row)) for row in whole}

    @cached_property
    def are_types_usual(self) -> bool:
        return 2 * len([row for row in self.full_rows if self._has(row, self.types)]) > len(self.full_rows)

    @cached_property
    def are_numbers_usual(self) -> bool:
        return 2 * len([row for row in self.full_rows if self._has(row, self.numbers)]) > len(self.full_rows)

    def _lone_kind(self, at: int) -> RowKind:
        row = self.rows[at]
        text = lone_cell(row)
        index = row.cells.index(text)
        below = self._next_full_row(at)
        is_merged = row.cells.count(text) > 1
        if not any(map(str.isalnum, text)) or text.startswith("```") or len(text.split()) > LONGEST_HEADING:
            return RowKind.REMARK
        if index in self.naming and not is_merged and self._may_be_unit(at, is_last=below is None):
            return RowKind.UNIT
        if below is None and self.full_rows:
            return RowKind.REMARK
        if index in self.formations and not is_merged and not self._names_an_army(text):
            return RowKind.BLOCK
        is_where_headings_go = index == 0 or index in self.naming or index in self.sides
        if is_figure(text) or not is_where_headings_go:
            return RowKind.REMARK
        return self._heading_kind(text, index, below)

    def _may_be_unit(self, at: int, is_last: bool) -> bool:
        """A unit may have nothing but a name. A heading stands out in some way."""
        row = self.rows[at]
        text = lone_cell(row)
        is_set_apart = at > 0 and row.number - self.rows[at - 1].number > self.usual_gap
        if bare(text) in self.parents:
            return True
        if not self.full_rows:
            return not (text.endswith(":") or self._names_an_army(text))
        if is_last:
            return not (is_set_apart or ":" in text or text.startswith("*") or text.endswith("."))
        level = vocabulary.level_in(text)
        stands_out = (
            text.endswith(":")
            or (text.isupper() and len(text) > 3 and self.has_small_letters)
            or self._names_an_army(text)
            or (vocabulary.sounds_like_formation(text) and (level or 0) <= vocabulary.BRIGADE_LEVEL)
        )
        lacks_type = bool(self.types) and self.are_types_usual and not self._has(row, self.types)
        return not (stands_out or is_set_apart or lacks_type or self.has_regular_headings)

    @cached_property
    def parents(self) -> set[str]:
        """Where rows name their parents, the topmost has nothing but its name."""
        indexes = [index for index in self.formations if vocabulary.is_parent(self.layout.sheet.headings[index])]
        return {bare(row.cells[index]) for row in self.rows for index in indexes}

    @cached_property
    def has_regular_headings(self) -> bool:
        """Whether the body opens with a lone cell, and others part it into blocks of full rows."""
        lone = [at for at, row in enumerate(self.rows[: self.full_places[-1]]) if lone_cell(row)]
        are_apart = all(after - before > 1 for before, after in pairwise(lone))
        return lone[:1] == [0] and 1 < len(lone) < len(self.full_rows) and are_apart

    def _names_an_army(self, text: str) -> bool:
        return names_a_side(text, self.position) or vocabulary.sounds_like_army(text)

    def _heading_kind(self, text: str, index: int, below: SheetRow | None) -> RowKind:
        is_formation = vocabulary.sounds_like_formation(text) and not self._names_an_army(text)
        if below and self._has(below, self.sides):
            # The rows say their own side, so this can add only a formation.
            is_their_side = bare(below.cells[self.sides[0]]) in bare(text)
            if is_formation and not self._has(below, self.formations):
                return RowKind.FORMATION_HEADING
            return RowKind.SIDE_HEADING if is_their_side else RowKind.REMARK
        if is_formation:
            return RowKind.FORMATION_HEADING
        if index in self.sides or self._names_an_army(text):
            return RowKind.SIDE_HEADING
        if self.sides or vocabulary.sounds_like_troops(text):
            return RowKind.FORMATION_HEADING
        return RowKind.HEADING
