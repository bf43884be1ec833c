"""Follows a layout down a sheet, and lists its units in the sheet's own words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple

from refaid import limits
from refaid.engine.position import Position
from refaid.files.rosters import vocabulary
from refaid.files.rosters.cells import is_blank, is_unknown
from refaid.files.rosters.layouts import NAMING, Layout, Meaning
from refaid.files.rosters.markings import Markings
from refaid.files.rosters.row_faults import Place
from refaid.files.rosters.row_kinds import HEADINGS, RowKind, heading_text, row_kinds
from refaid.files.rosters.totals import Totals
from refaid.files.sheets import SheetRow
from refaid.words import bare

SMALLEST_INDENT = 2  # one space may be a slip
MOST_HEADINGS_TOGETHER = limits.NESTING
_DITTO = ('"', "''", "〃", "”", "ditto", "do.")
_ORDINAL = re.compile(r"[0-9]+(st|nd|rd|th|e|er|\.)?|[IVXL]+|[A-Z]")


class Cell(NamedTuple):
    heading: str
    text: str


class Officer(NamedTuple):
    """A commander, and how many formations deep the one that they lead is."""

    cell: Cell
    depth: int


@dataclass
class ListedRow:
    """`formations` runs from the largest down. A row that is no unit is kept for its formation's people."""

    place: Place
    army: str = ""
    formations: tuple[str, ...] = ()
    is_unit: bool = True
    name: str = ""
    type: str = ""
    count: Cell | None = None
    facts: dict[str, Cell] = field(default_factory=dict)
    officers: list[Officer] = field(default_factory=list)
    player: Cell | None = None
    notes: list[Cell] = field(default_factory=list)


@dataclass
class Listing:
    rows: list[ListedRow] = field(default_factory=list)
    totals: list[Place] = field(default_factory=list)
    possible_totals: list[ListedRow] = field(default_factory=list)  # taken for units
    hidden: list[Place] = field(default_factory=list)
    misquoted: list[Place] = field(default_factory=list)
    passed_over: list[tuple[Place, str]] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    carried: list[str] = field(default_factory=list)  # the columns whose empty cells were filled from above


def levels_of(layout: Layout) -> list[int]:
    """The columns of formations, the largest first. Failing their headings, the largest has the fewest names."""
    sheet, indexes = layout.sheet, layout.indexes(Meaning.FORMATION)
    levels = {index: vocabulary.level_in(sheet.headings[index]) for index in indexes}
    levels |= {index: -1 for index in indexes if bare(sheet.headings[index]) in ("army", "parent", "superior")}
    if None not in levels.values():
        return sorted(indexes, key=lambda index: levels[index] or 0)
    return sorted(indexes, key=lambda index: (levels[index] != -1, len(set(sheet.column(index)) - {""})))


class Lister:
    """`army` and `formation` are what the whole sheet is for, where its rows do not say."""

    def __init__(self, layout: Layout, listing: Listing, title: str, army: str = "", formation: str = "") -> None:
        self.layout, self.listing, self.title = layout, listing, title
        self.headings = layout.sheet.headings
        self.levels = levels_of(layout)
        self.army = army
        self.headed: list[tuple[float, str]] = [(-1, formation)] if formation else []
        self.first_row = len(listing.rows)
        self.carried: dict[int, str] = {}
        self.margins: dict[str, int] = {}  # the indent of each heading whose rows are indented further

    def list_sheet(self, position: Position, markings: Markings) -> None:
        kinds = row_kinds(self.layout, position)
        totals, are_units = Totals(self.layout), [kind == RowKind.UNIT for kind in kinds]
        indents = [self._indent_of(row, markings) for row in self.layout.sheet.body]
        above: Sequence[str] = ()
        for at, written in enumerate(self.layout.sheet.body):
            place = Place(self.title, written.number)
            row = _without_dittos(written, above)
            if row.number in markings.misquoted:
                self.listing.misquoted.append(place)
            elif kinds[at] == RowKind.TOTAL:
                self.listing.totals.append(place)
            elif kinds[at] == RowKind.REMARK:
                self.listing.passed_over.append((place, " ".join(cell for cell in row.cells if cell)))
            elif kinds[at] in HEADINGS:
                self._leave_headings(indents[at])
                self._take_heading(row, place, kinds[max(0, at - 1) : at], kinds[at], kinds[at + 1 : at + 2])
                self._note_margin(heading_text(row, self.layout), indents[at], indents[at + 1 : at + 2])
            else:
                if are_units[at]:
                    self._leave_headings(indents[at])
                self.take_row(row, place, are_units[at])
                above = row.cells
                if are_units[at] and row.number in markings.hidden:
                    self.listing.hidden.append(place)
                if are_units[at] and totals.may_add_up(at, are_units):
                    self.listing.possible_totals += self.listing.rows[-1:]
        if len(self.levels) == 1 and vocabulary.is_parent(self.headings[self.levels[0]]):
            _follow_parents(self.listing.rows[self.first_row :])

    def _indent_of(self, row: SheetRow, markings: Markings) -> int:
        if not markings.indents:
            return 0
        names = [row.cells[index] for index in self.layout.indexes(*NAMING)]
        return markings.indent(row.number, next(filter(None, [*names, *row.cells]), ""))

    def _note_margin(self, heading: str, indent: int, below: Sequence[int]) -> None:
        self.margins.pop(heading, None)
        if below and below[0] >= indent + SMALLEST_INDENT:
            self.margins[heading] = indent

    def _leave_headings(self, indent: int) -> None:
        """Where a heading's rows are indented, the first row that is not ends it."""
        self.headed = list(takewhile(lambda heading: self.margins.get(heading[1], -1) < indent, self.headed))

    def _take_heading(
        self, row: SheetRow, place: Place, before: Sequence[RowKind], kind: RowKind, after: Sequence[RowKind]
    ) -> None:
        text = heading_text(row, self.layout)
        self.carried.clear()
        self.listing.headings.append(text)
        if self._is_side(kind):
            self.army, self.headed = vocabulary.army_in(text), []
            return
        for index in self.layout.indexes(Meaning.SIDE):
            if row.cells[index] not in ("", text):
                self._enter_army(row.cells[index])
        is_under_heading = any(each in HEADINGS and not self._is_side(each) for each in before)
        level = self._level_of(text, is_under_heading, is_over_heading=any(each in HEADINGS for each in after))
        if self.headed and self.headed[-1][1] in self.margins and level <= self.headed[-1][0]:
            # It is indented under that heading, whatever its name suggests.
            level = self.headed[-1][0] + 0.5
        larger = [formation for formation in self.headed if formation[0] < level]
        # Each of a long run of headings would otherwise go under all those before it.
        self.headed = [*larger[: limits.NESTING - 1], (level, text)]
        listed = ListedRow(place, self.army, tuple(name for _, name in self.headed), is_unit=False)
        self._take_people(SheetRow(row.number, [cell if cell != text else "" for cell in row.cells]), listed)
        self.listing.rows.append(listed)

    def _is_side(self, kind: RowKind) -> bool:
        return kind == RowKind.SIDE_HEADING or (kind == RowKind.HEADING and self.layout.headings_are_sides)

    def _level_of(self, text: str, is_under_heading: bool, is_over_heading: bool) -> float:
        """A heading that names no size, such as Reserve, is placed by the headings next to it."""
        level: float | None = vocabulary.level_in(text)
        levels = [each for each, _ in self.headed if each >= 0]
        if is_under_heading and levels:
            return level if level is not None and level >= levels[-1] else levels[-1] + 0.5
        if level is not None:
            return level
        if is_over_heading:
            return levels[-2] if len(levels) > 1 else 0
        return levels[-1] if levels else vocabulary.BRIGADE_LEVEL

    def _enter_army(self, army: str) -> None:
        if bare(army) != bare(self.army):
            self.carried.clear()
            # A heading just above the first row of an army belongs to that army.
            last = self.listing.rows[-1] if self.listing.rows else None
            if last is None or last.is_unit:
                self.headed = []
            else:
                self.headed = self._headings_just_above(army)
        self.army = army

    def _headings_just_above(self, army: str) -> list[tuple[float, str]]:
        fresh = []
        for listed in reversed(self.listing.rows[-MOST_HEADINGS_TOGETHER:]):
            if listed.is_unit:
                break
            fresh.append(listed)
        names = {listed.formations[-1] for listed in fresh if listed.formations}
        kept = [each for each in self.headed if each[1] in names]
        for listed in fresh:
            listed.army = army
            listed.formations = tuple(name for _, name in kept if name in listed.formations)
        return kept

    def take_row(self, row: SheetRow, place: Place, is_unit: bool = True) -> None:
        listed = ListedRow(place, self._army_of(row), is_unit=is_unit)
        listed.formations = (*(name for _, name in self.headed), *self._formations_of(row))
        if not is_unit:
            self.listing.headings.append(listed.formations[-1] if listed.formations else listed.army)
        self._take_people(row, listed)
        for index, text in enumerate(row.cells):
            if is_unit and not is_blank(text):
                self._take_cell(index, text, listed)
        armies = self.layout.indexes(Meaning.ARMY_COUNT)
        if not armies or not is_unit:
            self.listing.rows.append(listed)
        for index in armies:
            if is_unit and not is_unknown(row.cells[index]):
                count = Cell(self.headings[index], row.cells[index])
                army = self.layout.sheet.column_name(index)
                self.listing.rows.append(replace(listed, army=army, count=count, notes=list(listed.notes)))

    def _army_of(self, row: SheetRow) -> str:
        for index in self.layout.indexes(Meaning.SIDE):
            if not is_blank(row.cells[index]):
                self._enter_army(row.cells[index])
            elif not self.layout.columns[index].carries_down:
                return ""
        return self.army

    def _formations_of(self, row: SheetRow) -> list[str]:
        names = []
        for depth, index in enumerate(self.levels):
            text = row.cells[index]
            if text and text != self.carried.get(index):
                for lower in self.levels[depth + 1 :]:
                    self.carried.pop(lower, None)
            if text or not self.layout.columns[index].carries_down:
                self.carried[index] = text
            elif self.carried.get(index) and self.layout.sheet.column_name(index) not in self.listing.carried:
                self.listing.carried.append(self.layout.sheet.column_name(index))
            name = self.carried.get(index, "")
            if not is_blank(name):
                names.append(self._formation_name(index, name))
        return names

    def _formation_name(self, index: int, text: str) -> str:
        """Where there are several levels, a bare II could be any of them."""
        heading = self.headings[index]
        if len(self.levels) < 2 or not heading or not _ORDINAL.fullmatch(text):
            return text
        level = heading.title() if heading.islower() or heading.isupper() else heading
        return f"{text} {level}"

    def _take_people(self, row: SheetRow, listed: ListedRow) -> None:
        for index in self.layout.indexes(Meaning.COMMANDER):
            if not is_unknown(row.cells[index]):
                depth = self._depth_commanded(self.headings[index], listed)
                listed.officers.append(Officer(Cell(self.headings[index], row.cells[index]), depth))
        for index in self.layout.indexes(Meaning.PLAYER):
            if not is_blank(row.cells[index]):
                listed.player = Cell(self.headings[index], row.cells[index])

    def _depth_commanded(self, heading: str, listed: ListedRow) -> int:
        """A column such as Division commander says which of the row's formations is meant. 0 is none of them."""
        level = vocabulary.level_in(heading)
        if level is None:
            return len(listed.formations)
        named = [index for index in self.levels if not is_blank(self.carried.get(index, ""))]
        levels = [
            *(each for each, _ in self.headed),
            *(vocabulary.level_in(self.headings[index]) for index in named),
        ]
        if level in levels:
            return levels.index(level) + 1
        return len(levels) if levels[-1:] == [None] else 0

    def _take_cell(self, index: int, text: str, listed: ListedRow) -> None:
        column, cell = self.layout.columns[index], Cell(self.headings[index], text)
        if column.meaning in (Meaning.NAME, Meaning.UNIT):
            listed.name = text
        if column.meaning in (Meaning.TYPE, Meaning.UNIT):
            listed.type = text
        if column.meaning == Meaning.COUNT:
            listed.count = cell
        elif column.meaning == Meaning.FACT:
            listed.facts[column.fact] = cell
        elif column.meaning == Meaning.NOTES:
            listed.notes.append(cell)


def _follow_parents(rows: Sequence[ListedRow]) -> None:
    """Where each row names only its parent, the parent's own row says what that is under."""
    parents = {(bare(row.army), bare(row.name)): row.formations[-1] for row in rows if row.name and row.formations}
    leaders = {(bare(row.army), bare(row.formations[-1])) for row in rows if row.formations}
    for row in rows:
        names = list(row.formations[-1:])
        while names and (parent := parents.get((bare(row.army), bare(names[0])))) and len(names) < limits.NESTING:
            if bare(parent) in map(bare, names):
                break
            names.insert(0, parent)
        # A row that others are under is the headquarters of that formation.
        if row.name and (bare(row.army), bare(row.name)) in leaders and bare(row.name) not in map(bare, names):
            names.append(row.name)
        row.formations = (*row.formations[:-1], *names)


def _without_dittos(row: SheetRow, above: Sequence[str]) -> SheetRow:
    if not above:
        return row
    return SheetRow(
        row.number, [over if cell.lower() in _DITTO else cell for cell, over in zip(row.cells, above, strict=True)]
    )
