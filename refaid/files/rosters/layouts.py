"""What each column of a sheet means."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from refaid.files.rosters.tables import Sheet


class Meaning(Enum):
    """Each value is what the referee sees it called."""

    SIDE = "Side"
    NAME = "Name"
    TYPE = "Type"
    UNIT = "Name and type"
    COUNT = "How many units"
    FACT = "Fact"
    FORMATION = "Formation"
    COMMANDER = "Commander"
    PLAYER = "Player"
    ARMY_COUNT = "How many this army has"
    NOTES = "Notes"
    NOTHING = "Leave out"


# A sheet has at most one column with each of these, and one for each fact.
SINGLE = (Meaning.SIDE, Meaning.NAME, Meaning.TYPE, Meaning.UNIT, Meaning.COUNT, Meaning.PLAYER, Meaning.FACT)
NAMING = (Meaning.NAME, Meaning.TYPE, Meaning.UNIT)


@dataclass(frozen=True)
class Column:
    """With `carries_down`, a side or formation is written only on the first row of its block."""

    meaning: Meaning
    fact: str = ""
    carries_down: bool = False

    def rivals(self, other: "Column") -> bool:
        return self.meaning in SINGLE and (self.meaning, self.fact) == (other.meaning, other.fact)


@dataclass(frozen=True)
class Layout:
    """A row of one cell heads the rows below it. `headings_are_sides` settles those that could be either kind."""

    sheet: Sheet
    columns: tuple[Column, ...]
    headings_are_sides: bool = False

    def indexes(self, *meanings: Meaning) -> list[int]:
        if meanings not in self._indexes:
            self._indexes[meanings] = [index for index, each in enumerate(self.columns) if each.meaning in meanings]
        return list(self._indexes[meanings])

    @cached_property
    def _indexes(self) -> dict[tuple[Meaning, ...], list[int]]:
        """They are asked for at every row."""
        return {}

    def with_column(self, index: int, chosen: Column) -> "Layout":
        """A column that meant the same until now becomes notes."""
        columns = [Column(Meaning.NOTES) if column.rivals(chosen) else column for column in self.columns]
        columns[index] = chosen
        return Layout(self.sheet, tuple(columns), self.headings_are_sides)
