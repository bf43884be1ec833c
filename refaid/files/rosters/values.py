"""Reads a row's type, count and facts as the game would have them typed."""

from collections.abc import Sequence
from typing import Any

from refaid import limits
from refaid.commands.arguments import TypeName
from refaid.commands.naming import type_words
from refaid.commands.roster import unit_facts
from refaid.engine.facts import NOTES, STRENGTH
from refaid.engine.kinds import Flag, Number, Word
from refaid.engine.position import Position
from refaid.files.rosters.cells import is_figure, is_tick, is_unknown, number_in
from refaid.files.rosters.listing import Cell, ListedRow
from refaid.files.rosters.namesakes import Recruit
from refaid.files.rosters.row_faults import RowFaults
from refaid.files.rosters.unit_rows import read_count
from refaid.files.rosters.vocabulary import Claim, claim_of
from refaid.refusal import Refusal
from refaid.words import bare, shorten

ANY_TYPE = "unit"


class RowReader:
    """What cannot be read is added to `faults`. `unread` has the strengths that went into the notes instead."""

    def __init__(self, position: Position, faults: RowFaults, has_names: bool) -> None:
        self.position, self.faults, self.has_names = position, faults, has_names
        self.unread: list[tuple[ListedRow, Cell]] = []
        self._facts = unit_facts(position)
        self._type_words = {bare(word) for word in type_words(position)}
        self._types: dict[str, str] = {}
        self._unknown_types: dict[str, str] = {}  # with the fault of each
        self._spellings: dict[str, str] = {}

    def recruit(self, row: ListedRow, side: str) -> Recruit:
        recruit = Recruit(row, side, ANY_TYPE, 1, row.name)
        for read in (self._read_type, self._read_name, self._read_count):
            try:
                read(row, recruit)
            except Refusal as refusal:
                self.faults.add(refusal, row.place)
        for key, cell in row.facts.items():
            try:
                self._read_fact(key, cell, recruit)
            except Refusal as refusal:
                self.faults.add(_as_headed(str(refusal), key, cell.heading), row.place)
        return recruit

    def _read_type(self, row: ListedRow, recruit: Recruit) -> None:
        has_own_types = bool(self.position.rulebook.types)
        if not row.type and not row.name and (self.has_names or has_own_types):
            raise Refusal("There is no type or name for the unit. Fill one in, or remove the row.")
        word = row.type or (row.name if has_own_types else ANY_TYPE)
        if word not in self._types and word not in self._unknown_types:
            self._look_up_type(word)
        if word in self._unknown_types and row.type:
            raise Refusal(self._unknown_types[word])
        if word in self._unknown_types:
            types = ", ".join(list(self.position.rulebook.types)[:3])
            raise Refusal(f"These rules need each unit's type, such as {types}. Give it in a column.")
        recruit.type = self._types[word]
        if has_own_types and row.type in ("", row.name) and bare(row.name) in self._type_words:
            recruit.name = ""

    def _look_up_type(self, word: str) -> None:
        try:
            kind = TypeName().read(word, self.position, "The type")
        except Refusal as refusal:
            # It takes time to find what a word is a slip for, and a roster repeats its types.
            self._unknown_types[word] = str(refusal)
        else:
            # T-34 and T34 are one type, as they would be if they were added one after the other.
            self._types[word] = self._spellings.setdefault(bare(kind), kind)

    def _read_name(self, row: ListedRow, recruit: Recruit) -> None:
        for name in (recruit.name, *row.formations):
            if name:
                Word().read(name, self.position, "a name")

    def _read_count(self, row: ListedRow, recruit: Recruit) -> None:
        if row.count:
            recruit.count = read_count(row.count.text, self.position, row.count.heading or "The count")

    def _read_fact(self, key: str, cell: Cell, recruit: Recruit) -> None:
        fact, word = self._facts[key], cell.text
        if isinstance(fact.kind, Flag) and is_tick(word):
            word = "yes"
        if isinstance(fact.kind, Number) and not fact.kind.decimals and is_figure(word):
            word = number_in(word) or word
        if fact is STRENGTH:
            if is_unknown(word):
                return
            number = number_in(word)
            if number != word:
                # The words say something, as in 6 guns.
                recruit.listed.notes.append(cell)
            if number is None and bare(cell.heading) != STRENGTH.name:
                self.unread.append((recruit.listed, cell))
                return
            word = number or word
        recruit.facts[key] = fact.read(word, self.position)


def _as_headed(fault: str, key: str, heading: str) -> str:
    return heading + fault.removeprefix(key) if heading and fault.startswith(f"{key} ") else fault


def as_notes(cells: Sequence[Cell]) -> str:
    """Such as 'Cost: 120; Morale: B'."""
    parts = []
    for heading, text in cells:
        needs_no_heading = not heading or claim_of(heading) == Claim("notes")
        parts.append(text if needs_no_heading else f"{heading.rstrip(':')}: {text}")
    return shorten("; ".join(parts), limits.LINE_LENGTH)


def stored_row(recruit: Recruit, keeps_notes: bool) -> dict[str, Any]:
    """The arguments of an add line."""
    details = {"name": recruit.name, "group": recruit.group}
    if keeps_notes:
        details[NOTES.name] = as_notes(recruit.listed.notes)
    filled = {key: value for key, value in details.items() if value}
    return {"side": recruit.side, "type": recruit.type, "count": recruit.count, "details": filled | recruit.facts}
