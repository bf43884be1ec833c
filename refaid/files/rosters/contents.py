"""What a source holds, before anything is made of it."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from refaid.files.army_lists import SUFFIXES as ARMY_LIST_SUFFIXES
from refaid.files.army_lists import ArmyList, army_list_in
from refaid.files.rosters.markings import Markings, markings_of_text
from refaid.files.rosters.tables import Sheet, likely_headings, lone_cell, sheet_under, side_by_side
from refaid.files.rosters.vocabulary import claim_of, is_usual_heading
from refaid.files.sheets import SheetRow, sheets_in, tidy_numbered_rows, tidy_rows
from refaid.files.sources import Source
from refaid.refusal import Refusal

LIST_HEADINGS = ["Name", "Count", "Models", "Formation", "Points", "Notes"]


class Contents(NamedTuple):
    """An army list has one sheet, made from its units. `guessed_encoding` is empty unless it was a guess."""

    name: str
    sheets: list[Sheet]
    guessed_encoding: str = ""
    army_list: ArmyList | None = None
    markings: Mapping[str, Markings] = MappingProxyType({})  # by each sheet's title


def contents_of(source: Source) -> Contents:
    guessed_encoding = _guessed_encoding(source)
    army_list = army_list_in(source) if _is_no_table(source) else None
    sheets, markings = ([], {}) if army_list else _sheets_of(source)
    if not army_list and not any(sheet.is_roster for sheet in sheets):
        army_list = army_list_in(source)
    if army_list:
        sheets = [_as_sheet(army_list)]
    return Contents(source.name, sheets, guessed_encoding, army_list, markings)


def _guessed_encoding(source: Source) -> str:
    try:
        return source.guessed_encoding() or ""
    except Refusal:
        # Whichever reader it is given to will say better what is wrong.
        return ""


def _is_no_table(source: Source) -> bool:
    suffix = source.path.suffix.lower() if source.path else ""
    is_marked_up = re.match(rb"(\xef\xbb\xbf)?\s*(<\?xml|<roster|\{)", source.data) is not None
    return source.is_zip or is_marked_up or suffix in ARMY_LIST_SUFFIXES


def _sheets_of(source: Source) -> tuple[list[Sheet], dict[str, Markings]]:
    sheets = []
    rows_by_sheet, markings = _workbook_rows(source) if source.is_zip else (_text_rows(source), {})
    for title, written in rows_by_sheet.items():
        rows = [SheetRow(row.number, list(map(_without_emphasis, row.cells))) for row in written]
        headings_at = likely_headings(rows)
        if headings_at is not None and not source.is_zip:
            markings[title] = markings_of_text(source.decoded().text, rows[headings_at].number)
        parts = [] if headings_at is None else side_by_side(rows, headings_at)
        for number, part in enumerate(parts, 1):
            sheet = sheet_under("", part, likely_headings(part))
            own_title = lone_cell(sheet.above[-1]) if sheet.above else ""
            sheets.append(sheet._replace(title=own_title or f"Table {number}", above=sheet.above[:-1]))
            markings[sheets[-1].title] = markings[title]
        if not parts:
            sheets.append(sheet_under(title, rows, headings_at))
    return sheets, markings


def _workbook_rows(source: Source) -> tuple[dict[str, list[SheetRow]], dict[str, Markings]]:
    from refaid.files.workbooks import worksheets

    rows_by_sheet, markings = {}, {}
    for sheet in worksheets(source.name, source.data):
        if rows := tidy_numbered_rows(sheet.rows.items(), source.name):
            rows_by_sheet[sheet.title] = rows
            markings[sheet.title] = Markings(hidden=sheet.hidden_rows)
            for number, cells in sheet.rows.items():
                markings[sheet.title].note_indents(number, cells)
    return rows_by_sheet or {"": []}, markings


def _text_rows(source: Source) -> dict[str, list[SheetRow]]:
    """In pasted text a single space parts columns only under a row of headings. Tarn Guard is one name."""
    if source.path is None and not re.search(rb"[\t|,;]|\S {2,}\S", source.data):
        lines = source.decoded().text.split("\n")
        first_words = next((line.split() for line in lines if line.strip()), [])
        if len(first_words) < 2 or claim_of(" ".join(first_words)) or not all(map(is_usual_heading, first_words)):
            return {"": tidy_rows([[line] for line in lines], source.name)}
    return sheets_in(source)


def _without_emphasis(cell: str) -> str:
    """As a Markdown table has it, in **Total**."""
    emphasised = re.fullmatch(r"(\*\*|__)(.+)\1", cell)
    return emphasised[2] if emphasised else cell


def _as_sheet(army_list: ArmyList) -> Sheet:
    body = []
    for unit in army_list.units:
        values = (unit.name, unit.count, unit.models, unit.group, unit.points, unit.notes)
        body.append(SheetRow(0, ["" if value is None else str(value) for value in values]))
    return Sheet("", body, None, LIST_HEADINGS, [], body)
