"""What a source holds, before anything is made of it."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from refaid import limits
from refaid.engine.chart_dice import names_a_roll
from refaid.files.army_lists import SUFFIXES as ARMY_LIST_SUFFIXES
from refaid.files.army_lists import ArmyList, army_list_in
from refaid.files.rosters.markings import Markings, markings_of_text
from refaid.files.rosters.tables import Sheet, likely_headings, lone_cell, sheet_under, side_by_side
from refaid.files.rosters.vocabulary import claim_of, is_usual_heading
from refaid.files.sheet_limits import Area
from refaid.files.sheets import SheetRow, refuse_too_many_lines, sheets_in, tidy_numbered_rows, tidy_rows
from refaid.files.sources import Source
from refaid.refusal import Refusal
from refaid.words import shorten

# Each unit may have a heading above it, or a total below.
MOST_ROWS = 2 * limits.UNITS + 1_000
LIST_HEADINGS = ["Name", "Count", "Models", "Formation", "Points", "Notes"]


class Contents(NamedTuple):
    """An army list has one sheet, made from its units. `guessed_encoding` is empty unless it was a guess."""

    name: str
    sheets: list[Sheet]
    guessed_encoding: str = ""
    army_list: ArmyList | None = None
    markings: Mapping[str, Markings] = MappingProxyType({})  # by each sheet's title


# A file is read once to tell what it is, and again for each ruleset that it is checked against.
@lru_cache(maxsize=1)
def contents_of(source: Source) -> Contents:
    if _is_no_table(source) and (army_list := army_list_in(source)):
        return _of_army_list(source, army_list)
    try:
        sheets, markings = _sheets_of(source)
    except Refusal:
        # A list's commas can make it look like a table that is too large.
        if army_list := _text_list_in(source):
            return _of_army_list(source, army_list)
        raise
    rosters = [sheet for sheet in sheets if sheet.is_roster]
    if not rosters and (army_list := _text_list_in(source)):
        return _of_army_list(source, army_list)
    _refuse_too_many_rows([sheet.rows for sheet in rosters or sheets], source.name)
    return Contents(source.name, sheets, _guessed_encoding(source), None, markings)


def _text_list_in(source: Source) -> ArmyList | None:
    """For a source that has not been tried as an army list already."""
    return None if _is_no_table(source) else army_list_in(source)


def _of_army_list(source: Source, army_list: ArmyList) -> Contents:
    return Contents(source.name, [_as_sheet(army_list)], _guessed_encoding(source), army_list)


def _refuse_too_many_rows(sheets: Iterable[list[SheetRow]], name: str) -> None:
    """A sheet that opens with dice is a chart, which may be longer."""
    rows = sum(len(sheet) for sheet in sheets if sheet and not names_a_roll(sheet[0].cell(0)))
    if rows > MOST_ROWS:
        raise Refusal(
            f"{name} has {rows:,} rows, and the limit for a roster is {MOST_ROWS:,}. "
            "Copy the units that you want into a file of their own."
        )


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
    area = Area(source.name)
    rows_by_sheet, markings = _workbook_rows(source) if source.is_zip else (_text_rows(source), {})
    if len(rows_by_sheet) == 1:
        # Of several sheets only the rosters count, and it takes time to tell which those are.
        _refuse_too_many_rows(rows_by_sheet.values(), source.name)
    for title, written in rows_by_sheet.items():
        Area(source.name).add(len(written), max((len(row.cells) for row in written), default=0))
        rows = [SheetRow(row.number, list(map(_without_emphasis, row.cells))) for row in written]
        headings_at = likely_headings(rows)
        if headings_at is not None and not source.is_zip:
            markings[title] = markings_of_text(source.decoded().text, rows[headings_at].number)
        parts = [] if headings_at is None else side_by_side(rows, headings_at)
        for number, part in enumerate(parts, 1):
            sheet = sheet_under("", part, likely_headings(part), area)
            own_title = shorten(lone_cell(sheet.above[-1]), limits.NAME_LENGTH) if sheet.above else ""
            sheets.append(sheet._replace(title=own_title or f"Table {number}", above=sheet.above[:-1]))
            markings[sheets[-1].title] = markings[title]
        if not parts:
            sheets.append(sheet_under(title, rows, headings_at, area))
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
        text = source.decoded().text
        refuse_too_many_lines(text, source.name)
        lines = text.split("\n")
        first_words = next((line.split() for line in lines if line.strip()), [])
        if len(first_words) < 2 or claim_of(" ".join(first_words)) or not all(map(is_usual_heading, first_words)):
            return {"": tidy_rows(([line] for line in lines), source.name)}
    return sheets_in(source)


def _without_emphasis(cell: str) -> str:
    """As a Markdown table has it, in **Total**."""
    is_emphasised = len(cell) > 4 and cell.startswith(("**", "__")) and cell.endswith(cell[:2])
    return cell[2:-2] if is_emphasised else cell


def _as_sheet(army_list: ArmyList) -> Sheet:
    body = []
    for unit in army_list.units:
        values = (unit.name, unit.count, unit.models, unit.group, unit.points, unit.notes)
        body.append(SheetRow(0, ["" if value is None else str(value) for value in values]))
    return Sheet("", body, None, LIST_HEADINGS, [], body)
