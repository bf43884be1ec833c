"""Rosters: rows of side, type and count, from a spreadsheet or a scenario."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from refaid import limits
from refaid.commands.arguments import TypeName
from refaid.commands.roster import read_detail, unit_facts
from refaid.commands.tokens import key_word
from refaid.engine.kinds import Number, SideName, as_word
from refaid.engine.position import Position
from refaid.files.sheets import SheetRow, read_sheets
from refaid.refusal import Refusal
from refaid.toml_validation import Faults
from refaid.words import bare, clean, listing, nearest, shorten

_SYNONYMS = {
    "side": "army nation nationality faction force player country owner team seite partei camp",
    "type": "unittype kind class trooptype troops counter countertype typ",
    "count": "qty quantity number no num n # amount howmany counters anzahl menge nombre",
    "name": "unitname title designation id label callsign nom",
    "group": "formation brigade stack grp company battalion platoon gruppe",
    "unit": "units einheit",
}
_HEADINGS_THAT_MAY_NUMBER_ROWS = ("#", "no", "n", "num")
_NOTE_COLUMNS = ("note", "notes", "comment", "comments")


def _columns_by_synonym() -> dict[str, str]:
    columns = {}
    for column, synonyms in _SYNONYMS.items():
        for word in (column, *synonyms.split()):
            columns[word] = column
    return columns


COLUMNS = _columns_by_synonym()


@dataclass
class UnitRow:
    side: str
    type: str
    count: str = "1"
    when: str = ""
    others: dict[str, Any] = field(default_factory=dict)


class Roster(NamedTuple):
    """`above` holds the rows before the headings, where a scenario keeps its title and settings."""

    rows: list[tuple[str, UnitRow]]
    above: list[SheetRow]


def read_roster(path: Path, faults: Faults) -> Roster:
    rows, headings_index = _sheet_with_roster(path)
    headings = rows[headings_index]
    body = rows[headings_index + 1 :]
    columns = _columns(headings, body, faults)
    units = []
    for row in body:
        is_comment = row.cells[0].startswith("#") and not any(row.cells[1:])
        if is_comment or row.cells == headings.cells:
            continue
        place = f"row {row.number}"
        with faults.at(place):
            units.append((place, _unit_row(row, columns)))
    if not units and not faults:
        faults.add("", "There are no units under the headings. Add a row for each.")
    return Roster(units, rows[:headings_index])


def _sheet_with_roster(path: Path) -> tuple[list[SheetRow], int]:
    """The rows of the one sheet that holds a roster, and the index of its headings among them."""
    rosters = {}
    for title, rows in read_sheets(path).items():
        index = _index_of_headings(rows)
        if index is not None:
            rosters[title] = (rows, index)
    if not rosters:
        raise Refusal(f"{path} has no row of headings with a side and a type. Add one: side, type, count, name, group.")
    if len(rosters) > 1:
        raise Refusal(f"{path} has rosters on the sheets {listing(rosters)}. Save the one you mean on its own.")
    return next(iter(rosters.values()))


def _index_of_headings(rows: Sequence[SheetRow]) -> int | None:
    for index, row in enumerate(rows):
        columns = set(map(column_of, row.cells))
        if "side" in columns and columns & {"type", "unit"}:
            return index
    return None


def _unit_row(row: SheetRow, columns: Sequence[str]) -> UnitRow:
    cells = {}
    for column, cell in zip_longest(columns, row.cells, fillvalue=""):
        if cell and not column:
            raise Refusal(f"'{shorten(cell)}' is under no heading. Add one, or quote a cell with a comma.")
        if cell not in ("", "-"):
            cells[column] = cell
    missing = [column for column in ("side", "type") if column not in cells]
    if missing:
        first_cell = next(cell for cell in row.cells if cell)
        raise Refusal(f"'{shorten(first_cell)}' has no {listing(missing)}. Fill it in.")
    side = cells.pop("side")
    unit_type = cells.pop("type")
    if {bare(side), bare(unit_type)} & {"total", "totals", "subtotal"}:
        raise Refusal("This looks like a row of totals. Remove it.")
    count = cells.pop("count", "1")
    return UnitRow(side, unit_type, count, others=cells)


def looks_like_roster(path: Path) -> bool:
    """Two of a roster's headings in one row are enough, so that a roster that lacks one is still known."""
    for rows in read_sheets(path).values():
        for row in rows[:20]:
            columns = {COLUMNS.get(bare(cell)) for cell in row.cells}
            if len(columns & {"side", "type", "unit", "count"}) >= 2:
                return True
    return False


@lru_cache(maxsize=1_024)
def column_of(heading: str) -> str:
    word = bare(heading)
    if re.fullmatch(r"(no|number|qty|quantity|count|total)(of)?(units|counters|stands|bases)?", word):
        return "count"
    return COLUMNS.get(word) or key_word(heading)


def with_usual_keys(units: object) -> object:
    """TOML rows may use a spreadsheet's synonyms for their keys."""
    if not isinstance(units, list) or not all(isinstance(row, dict) for row in units):
        return units
    rows = []
    for row in units:
        keys = _resolve_unit_column([column_of(key) for key in row])
        if len(set(keys)) == len(keys):
            rows.append(dict(zip(keys, row.values(), strict=True)))
        else:
            # Two keys mean the same, and renaming them would silently lose one.
            rows.append(row)
    return rows


def _resolve_unit_column(columns: Sequence[str]) -> list[str]:
    """A column called "unit" is the type, unless another column is; then it is the name."""
    meaning = "name" if "type" in columns else "type"
    return [meaning if column == "unit" else column for column in columns]


def _columns(headings: SheetRow, body: Sequence[SheetRow], faults: Faults) -> list[str]:
    """What each column holds. Of two that claim the same, one that is plainly something else becomes notes."""
    place = f"row {headings.number}"
    columns = [column_of(heading) for heading in headings.cells]
    for index, heading in enumerate(headings.cells):
        has_rival = columns.count(columns[index]) > 1
        numbers_the_rows = _may_number_the_rows(heading, index, body)
        if has_rival and (numbers_the_rows or _yields_to_exact_heading(heading, headings)):
            columns[index] = "notes"
        elif numbers_the_rows and len(body) > 2:
            faults.add(place, f"'{heading}' may be counts or row numbers. Call it count, or remove it.")
    columns = _resolve_unit_column(columns)

    headings_by_column: dict[str, list[str]] = {}
    for heading, column in zip(headings.cells, columns, strict=True):
        headings_by_column.setdefault(column, []).append(heading)
    for column, rivals in headings_by_column.items():
        if len(rivals) > 1 and column not in ("", "notes"):
            faults.add(place, f"The columns {listing(rivals)} both give the {column}. Keep one.")
    return columns


def _may_number_the_rows(heading: str, index: int, body: Sequence[SheetRow]) -> bool:
    if bare(heading) not in _HEADINGS_THAT_MAY_NUMBER_ROWS:
        return False
    return all(row.cell(index) == str(number) for number, row in enumerate(body, 1))


def _yields_to_exact_heading(heading: str, headings: SheetRow) -> bool:
    """Beside a column called Side, Player is only a note. Two counts are too doubtful to choose between."""
    column = column_of(heading)
    if column == "count" or column == bare(heading):
        return False
    return column in map(bare, headings.cells)


def without_notes(roster: Roster, position: Position) -> list[str]:
    """Drops columns that the ruleset has no use for and returns their names. A near miss stays, as a fault."""
    known = ["side", "type", "count", "name", "group", *unit_facts(position)]
    unknown: set[str] = set()
    for _, row in roster.rows:
        unknown.update(key for key in row.others if key not in known)
    notes = sorted(key for key in unknown if key in _NOTE_COLUMNS or not nearest(key, known))
    for _, row in roster.rows:
        row.others = {key: value for key, value in row.others.items() if key not in notes}
    return notes


def enlistments(rows: Iterable[tuple[str, UnitRow]], position: Position, faults: Faults) -> list[dict[str, Any]]:
    """Each row as the arguments of an add line."""
    # A long roster repeats its sides, types and groups.
    read_cell = cache(partial(_read_cell, position))
    lines = []
    for place, row in rows:
        arguments = _add_arguments(row, place, read_cell, faults)
        if "side" in arguments and "type" in arguments and arguments.get("count"):
            lines.append(arguments)
    with faults.at(""):
        limits.within(sum(arguments["count"] for arguments in lines), limits.UNITS, "units")
    return lines


def _add_arguments(row: UnitRow, place: str, read_cell: Callable[[str, str], Any], faults: Faults) -> dict[str, Any]:
    """A cell that cannot be read is left out, and noted as a fault."""
    arguments: dict[str, Any] = {"details": {}}
    cells = {"side": row.side, "type": row.type, "count": row.count, **row.others}
    for key, value in cells.items():
        holder = arguments if key in ("side", "type", "count") else arguments["details"]
        try:
            holder[key] = read_cell(key, as_word(value))
        except Refusal as refusal:
            faults.add(place, refusal)
    return arguments


def _read_cell(position: Position, key: str, text: str) -> Any:
    word = clean(text).strip()
    if key == "side":
        return SideName().read(word, position, key)
    if key == "type":
        return TypeName().read(word, position, key)
    if key == "count":
        return _read_count(word, position)
    return read_detail(key, word, position)


def _read_count(word: str, position: Position) -> Any:
    """A count may be written x3 or 3x."""
    digits = re.sub(r"^[x×]\s*|\s*[x×]$", "", word.lower())
    return Number(0, limits.UNITS).read(digits, position, "The count")
