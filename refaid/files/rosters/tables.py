"""Finds the headings of a sheet, and the rows under them."""

from collections.abc import Sequence
from typing import NamedTuple

from refaid import limits
from refaid.files.rosters.cells import are_figures, is_figure
from refaid.files.rosters.first_headings import first_meaning
from refaid.files.rosters.vocabulary import (
    claim_of,
    is_only_total,
    is_usual_heading,
    level_in,
    speaks_of_total,
)
from refaid.files.sheet_limits import Area
from refaid.files.sheets import SheetRow, without_empty_columns
from refaid.words import bare, shorten

ROWS_SEARCHED = 40
_KEYS_ABOVE = ("title", "name")  # at the start of a row of two cells, these are no headings


class Sheet(NamedTuple):
    """`headings_at` is an index into `rows`. Each of the `body` has a cell for each of the `headings`.

    `above` holds the rows before the headings, where a scenario keeps its title and settings.
    """

    title: str
    rows: list[SheetRow]
    headings_at: int | None
    headings: list[str]
    above: list[SheetRow]
    body: list[SheetRow]

    @property
    def is_roster(self) -> bool:
        """Whether its headings leave no doubt of that."""
        return sure_headings(self.rows) is not None

    @property
    def full_rows(self) -> list[SheetRow]:
        """Without those of a single cell, which may be headings or footnotes."""
        return [row for row in self.body if not lone_cell(row)] or self.body

    def seems_total(self, row: SheetRow) -> bool:
        """For guessing, before the columns are known. A note such as 'total loss' makes no row a total."""
        for heading, cell in zip(self.headings, row.cells, strict=True):
            if speaks_of_total(cell):
                claim = claim_of(heading)
                if is_only_total(cell) or (claim and claim.gives in ("side", "name", "type", "unit", "group")):
                    return True
        return False

    def column(self, index: int) -> list[str]:
        return [row.cells[index] for row in self.full_rows]

    def column_name(self, index: int) -> str:
        return self.headings[index] or f"Column {index + 1}"


def lone_cell(row: SheetRow) -> str:
    """The text of a row that has only one, though merged cells may repeat it right across."""
    filled = row.filled
    is_merged = len(filled) > 2 and len(set(filled)) == 1 and not is_figure(filled[0])
    return filled[0] if len(filled) == 1 or is_merged else ""


def sure_headings(rows: Sequence[SheetRow]) -> int | None:
    """The first row with a side and a type, or else with two usual headings of which one is for the units."""
    for index, row in enumerate(rows):
        if len(row.cells) > 1 and _has_side_and_type(row):
            return min(index, _first_with_two_headings(rows[:index], at_least=3, otherwise=index))
    index = _first_with_two_headings(rows, at_least=2, otherwise=len(rows))
    return index if index < len(rows) else None


def _has_side_and_type(row: SheetRow) -> bool:
    meanings = {first_meaning(cell) for cell in row.filled if first_meaning(cell) and claim_of(cell)}
    return "side" in meanings and bool(meanings & {"type", "unit"}) and not any(map(is_figure, row.cells))


def _first_with_two_headings(rows: Sequence[SheetRow], at_least: int, otherwise: int) -> int:
    for index, row in enumerate(rows[:ROWS_SEARCHED]):
        usual = {bare(cell) for cell in row.cells if is_usual_heading(cell)}
        figures = [cell for cell in row.cells if is_figure(cell)]
        # A row of boxes to tick may be headed 1, 2, 3.
        is_worded = not figures or len(usual) > 2
        is_labelled = any(cell.endswith(":") for cell in row.cells) and len(usual) < len(row.filled)
        if len(usual) >= at_least and is_worded and not is_labelled and _names_units(row):
            return index
    return otherwise


def _names_units(row: SheetRow) -> bool:
    claims = [claim_of(cell) for cell in row.cells]
    return any(claim.gives in ("name", "type", "unit", "group", "count", "strength") for claim in claims if claim)


def likely_headings(rows: Sequence[SheetRow]) -> int | None:
    """Failing sure ones, the first row that is as wide as the table, if it has no number and looks like headings."""
    sure = sure_headings(rows)
    if sure is not None or not rows:
        return sure
    widths = sorted(len(row.filled) for row in rows)
    usual_width = widths[len(widths) // 2]
    for index, row in enumerate(rows[:ROWS_SEARCHED]):
        cells = row.filled
        is_key = len(cells) == 2 and bare(cells[0]) in _KEYS_ABOVE and usual_width > 2
        if is_key or len(cells) < min(usual_width, max(2, usual_width - 1)):
            continue
        if any(map(is_figure, cells)):
            return None
        if any(map(is_usual_heading, cells)) or _is_over_figures(row, rows[index + 1 : index + ROWS_SEARCHED]):
            return index
    return None


def _is_over_figures(row: SheetRow, below: Sequence[SheetRow]) -> bool:
    """A word with nothing but numbers under it is a heading, in any language."""
    full_rows = [each for each in below if not lone_cell(each)]
    columns = [[each.cell(index) for each in full_rows] for index, cell in enumerate(row.cells) if cell]
    return len(full_rows) > 1 and any(map(are_figures, columns))


def sheet_under(title: str, rows: list[SheetRow], headings_at: int | None, area: Area | None = None) -> Sheet:
    """`area` is that of the file's other tables."""
    start = 0 if headings_at is None else headings_at + 1
    headings = [] if headings_at is None else list(rows[headings_at].cells)
    above = rows[: headings_at or 0]
    below = [row for row in rows[start:] if not _is_comment(row)]
    body, titles = _joined_tables(headings, below, area or Area("The sheet"))
    if titles:
        # The later tables each have a title, so the first one's is above its headings.
        own_titles = [row for row in above[-titles:] if lone_cell(row)]
        above = [*above[:-titles], *(row for row in above[-titles:] if not lone_cell(row))]
        body = [*own_titles, *body]
    if headings_at is not None and any(_retitles(headings, row) for row in below):
        body.insert(0, SheetRow(rows[headings_at].number, headings[:1]))
        headings[0] = ""
    width = max([len(headings), *(_last_filled(row) for row in body)])
    # No more of a cell is kept in a game, and a ditto mark or a heading has it read again for every row.
    padded = [SheetRow(row.number, _padded(_shortened(row.cells, limits.LINE_LENGTH), width)) for row in body]
    return Sheet(title, rows, headings_at, _padded(_shortened(headings, limits.NAME_LENGTH), width), above, padded)


def _shortened(cells: list[str], length: int) -> list[str]:
    return [shorten(cell, length) if cell else "" for cell in cells]


def _is_comment(row: SheetRow) -> bool:
    return row.cells[0].startswith("#") and not any(row.cells[1:])


def _last_filled(row: SheetRow) -> int:
    return max((index + 1 for index, cell in enumerate(row.cells) if cell), default=0)


def _padded(cells: list[str], width: int) -> list[str]:
    return [*cells, *[""] * width][:width]


def _joined_tables(headings: list[str], rows: Sequence[SheetRow], area: Area) -> tuple[list[SheetRow], int]:
    """Later tables of the sheet go under the first one's headings. Also gives how many title rows each has."""
    width = max([len(headings), *(len(row.cells) for row in rows)])
    area.add(len(rows), width)
    known = {bare(heading) for heading in headings if heading}
    body: list[SheetRow] = []
    places: list[int] = []
    last_full_row = -1
    titles = 0
    for row in rows:
        if _retitles(headings, row):
            body.append(SheetRow(row.number, row.cells[:1]))
        elif _repeats(known, row):
            places = _places_under(headings, row.cells)
            known = {bare(heading) for heading in headings if heading}
            if len(headings) > width:
                area.widen(len(rows), width, len(headings))
                width = len(headings)
            if last_full_row >= 0:
                titles = max(titles, len(body) - 1 - last_full_row)
        elif lone_cell(row):
            body.append(row)
        else:
            last_full_row = len(body)
            body.append(_moved(row, places) if places else row)
    return body, titles


def _retitles(headings: Sequence[str], row: SheetRow) -> bool:
    """Whether it is the headings again with another army in the corner, as in 'British, Type, Men'."""
    if len(headings) < 2 or row.cells[0] in ("", headings[0]) or row.cell(1) != headings[1] or not any(headings[1:]):
        return False
    has_titles = bool(headings[0]) and not is_usual_heading(headings[0]) and not is_usual_heading(row.cells[0])
    return has_titles and _padded(row.cells, len(headings))[1:] == list(headings[1:])


def _repeats(known: set[str], row: SheetRow) -> bool:
    """Whether it is a row of headings, given the bare words of those above."""
    cells = row.filled
    if not known or not any(bare(cell) in known for cell in cells):
        return False
    if {bare(cell) for cell in cells} == known:
        return True
    if len(cells) > 1 and all(map(is_usual_heading, cells)):
        return True
    again = {bare(cell) for cell in cells if bare(cell) in known and is_usual_heading(cell)}
    return len(again) >= 2 and 2 * len(again) >= len(cells) and not any(map(is_figure, cells))


def _places_under(headings: list[str], later: Sequence[str]) -> list[int]:
    """The column that each of a later table's belongs in. One that the first table lacks is added to `headings`."""
    first = [bare(heading) for heading in headings]
    repeated = {bare(heading) for heading in later}
    # Going from the right leaves the first column with each word or meaning.
    by_word = {first[at]: at for at in reversed(range(len(first)))}
    by_meaning = {_meaning_of(first[at]): at for at in reversed(range(len(first))) if first[at] not in repeated}
    places = []
    for index, heading in enumerate(later):
        if not heading or first[index : index + 1] == [bare(heading)]:
            places.append(index)
        elif bare(heading) in by_word:
            places.append(by_word[bare(heading)])
        elif (meaning := _meaning_of(heading)) and meaning in by_meaning:
            places.append(by_meaning[meaning])
        else:
            places.append(len(headings))
            headings.append(heading)
    return places


def _meaning_of(heading: str) -> tuple[str, int | None] | None:
    """What its column gives, and the size of formation that it speaks of."""
    claim = claim_of(heading)
    return (claim.gives, level_in(heading)) if claim else None


def _moved(row: SheetRow, places: Sequence[int]) -> SheetRow:
    cells = [""] * max(max(places) + 1, len(row.cells))
    for index, cell in enumerate(row.cells):
        if cell:
            cells[places[index] if index < len(places) else index] = cell
    return SheetRow(row.number, cells)


def side_by_side(rows: list[SheetRow], headings_at: int) -> list[list[SheetRow]]:
    """The rows of each table, where the same headings come again further along their row. Otherwise nothing."""
    words = [bare(cell) for cell in rows[headings_at].cells]
    first = next(filter(None, words), "")
    starts = [index for index, word in enumerate(words) if word == first]
    spans = list(zip(starts, [*starts[1:], len(words)], strict=True))
    tables = [[word for word in words[start:end] if word] for start, end in spans]
    if len(tables) < 2 or len(tables[0]) < 2 or any(table != tables[0] for table in tables):
        return []
    parts = []
    for start, end in spans:
        cut = [SheetRow(row.number, row.cells[start:end]) for row in rows]
        parts.append(without_empty_columns([row for row in cut if any(row.cells)]))
    return parts
