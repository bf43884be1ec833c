"""Rosters: rows of side, type and count, from a spreadsheet or a scenario."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from refaid import limits
from refaid.commands.arguments import TypeName
from refaid.commands.roster import read_detail, unit_facts
from refaid.commands.tokens import key_word
from refaid.engine.kinds import Number, SideName, as_word
from refaid.engine.position import Position
from refaid.files.sheets import SheetRow, read_sheets
from refaid.files.toml_validation import Faults
from refaid.refusal import Refusal
from refaid.words import bare, clean, listing, nearest, shorten

_SYNONYMS = {
    "side": "army nation nationality faction force player country owner team seite partei camp",
    "type": "unittype kind class trooptype troops counter countertype typ",
    "count": "qty quantity number no num n # amount howmany counters anzahl menge nombre",
    "name": "unitname title designation id label callsign nom",
    "group": "formation brigade stack grp company battalion platoon gruppe",
    "unit": "units einheit",
}
COLUMNS = {word: column for column, words in _SYNONYMS.items() for word in (column, *words.split())}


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
    sheets = {title: (rows, at) for title, rows in read_sheets(path).items() if (at := _headings(rows)) is not None}
    if not sheets:
        raise Refusal(f"{path} has no row of headings with a side and a type. Add one: side, type, count, name, group.")
    if len(sheets) > 1:
        raise Refusal(f"{path} has rosters on the sheets {listing(sheets)}. Save the one you mean on its own.")
    rows, at = next(iter(sheets.values()))
    columns = _columns(rows[at], rows[at + 1 :], faults)
    units = []
    for row in rows[at + 1 :]:
        place = f"row {row.number}"
        if row.cells == rows[at].cells or (row.cells[0].startswith("#") and not any(row.cells[1:])):
            continue
        cells = {column: cell for column, cell in zip(columns, row.cells, strict=False) if cell not in ("", "-")}
        if loose := [cell for at, cell in enumerate(row.cells) if cell and not "".join(columns[at : at + 1])]:
            faults.add(place, f"'{shorten(loose[0])}' is under no heading. Add one, or quote a cell with a comma.")
        elif missing := [column for column in ("side", "type") if column not in cells]:
            faults.add(place, f"'{shorten(next(filter(None, row.cells)))}' has no {listing(missing)}. Fill it in.")
        elif {bare(cells["side"]), bare(cells["type"])} & {"total", "totals", "subtotal"}:
            faults.add(place, "This looks like a row of totals. Remove it.")
        else:
            units.append((place, UnitRow(cells.pop("side"), cells.pop("type"), cells.pop("count", "1"), "", cells)))
    if not units and not faults:
        faults.add("", "There are no units under the headings. Add a row for each.")
    return Roster(units, rows[:at])


def looks_like_roster(path: Path) -> bool:
    """Two of a roster's headings in one row are enough, so that a roster that lacks one is still known."""
    rows = (row for sheet in read_sheets(path).values() for row in sheet[:20])
    return any(
        len({COLUMNS.get(bare(cell)) for cell in row.cells} & {"side", "type", "unit", "count"}) > 1 for row in rows
    )


def column_of(heading: str) -> str:
    counting = re.fullmatch(r"(no|number|qty|quantity|count|total)(of)?(units|counters|stands|bases)?", bare(heading))
    return "count" if counting else COLUMNS.get(bare(heading)) or key_word(heading)


def with_usual_keys(units: object) -> object:
    """TOML rows may use a spreadsheet's synonyms for their keys."""
    if not isinstance(units, list) or not all(isinstance(row, dict) for row in units):
        return units
    rows = []
    for row in units:
        keys = [column_of(key) for key in row]
        keys = [("name" if "type" in keys else "type") if key == "unit" else key for key in keys]
        rows.append(dict(zip(keys, row.values(), strict=True)) if len(set(keys)) == len(keys) else row)
    return rows


def _headings(rows: Sequence[SheetRow]) -> int | None:
    for at, row in enumerate(rows):
        columns = set(map(column_of, row.cells))
        if "side" in columns and columns & {"type", "unit"}:
            return at
    return None


def _columns(headings: SheetRow, rows: Sequence[SheetRow], faults: Faults) -> list[str]:
    columns = list(map(column_of, headings.cells))
    exact = set(map(bare, headings.cells))
    for at, heading in enumerate(headings.cells):
        values = ["".join(row.cells[at : at + 1]) for row in rows]
        rivalled = columns.count(columns[at]) > 1
        numbering = bare(heading) in ("#", "no", "n", "num") and values == [str(n) for n in range(1, len(rows) + 1)]
        if rivalled and (
            numbering or (columns[at] in exact and columns[at] != bare(heading) and columns[at] != "count")
        ):
            columns[at] = "notes"
        elif numbering and len(rows) > 2:
            faults.add(
                f"row {headings.number}", f"'{heading}' may be counts or row numbers. Call it count, or remove it."
            )
    # "Unit" is the type, unless another column is.
    columns = [("name" if "type" in columns else "type") if column == "unit" else column for column in columns]
    for column in dict.fromkeys(each for each in columns if each not in ("", "notes")):
        rivals = [cell for cell, each in zip(headings.cells, columns, strict=True) if each == column]
        if len(rivals) > 1:
            faults.add(f"row {headings.number}", f"The columns {listing(rivals)} both give the {column}. Keep one.")
    return columns


def without_notes(roster: Roster, position: Position) -> list[str]:
    """Drops columns that the ruleset has no use for and returns their names. A near miss stays, as a fault."""
    known = ["side", "type", "count", "name", "group", *unit_facts(position)]
    strange = {key for _, row in roster.rows for key in row.others} - set(known)
    notes = sorted(key for key in strange if key in ("note", "notes", "comment", "comments") or not nearest(key, known))
    for _, row in roster.rows:
        row.others = {key: value for key, value in row.others.items() if key not in notes}
    return notes


def enlistments(rows: Iterable[tuple[str, UnitRow]], position: Position, faults: Faults) -> list[dict[str, Any]]:
    """Each row as the arguments of an add line."""
    read = []
    for place, row in rows:
        found: dict[str, Any] = {"details": {}}
        for key, value in {"side": row.side, "type": row.type, "count": row.count, **row.others}.items():
            with faults.at(place):
                word = clean(as_word(value)).strip()
                if key in ("side", "type", "count"):
                    found[key] = _read(key, word, position)
                else:
                    found["details"][key] = read_detail(key, word, position)
        if len(found) == 4 and found["count"]:
            read.append(found)
    with faults.at(""):
        limits.within(sum(each["count"] for each in read), limits.UNITS, "units")
    return read


def _read(key: str, word: str, position: Position) -> Any:
    if key == "count":
        return Number(0, limits.UNITS).read(re.sub(r"^[x×]\s*|\s*[x×]$", "", word.lower()), position, "The count")
    return (SideName() if key == "side" else TypeName()).read(word, position, key)
