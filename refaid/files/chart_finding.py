"""Finds the tables that could be charts in a spreadsheet or a document, among titles, prose and other tables."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from refaid import limits
from refaid.engine.chart_dice import all_dice_named, dice_implied, dice_named, names_a_roll, only_dice_to_fit
from refaid.engine.chart_dice_words import short_dice, spelt_dice
from refaid.engine.chart_headings import read_roll, sound_rolls
from refaid.files import sheet_limits
from refaid.files.chart_shapes import Grid, upright
from refaid.files.marked_up_tables import barred_rows, is_rule, with_html_tables_barred
from refaid.files.plain_grids import starts_like_a_roll
from refaid.files.sheet_limits import Area, Tally, is_short_enough_to_search
from refaid.files.sheets import (
    SheetRow,
    delimited_rows,
    is_workbook,
    sheets_in,
    text_rows,
    tidy_rows,
    without_empty_columns,
)
from refaid.files.sources import Source
from refaid.files.spaced_tables import lined_up_rows, listed_rows, stacked_rows
from refaid.refusal import Refusal
from refaid.words import shorten

_LONGEST_TITLE = 60
_LINES_OF_CAPTION = 4
_FOOTNOTE = re.compile(r"[*†‡(#]|(notes?|key|legend|source|modifiers?|drms?)\b|.*(=|: )", re.I)
# A sentence or a part of one, a page number, or an instruction to roll.
_NO_TITLE = re.compile(r"^[\Wa-z]|[.,]$|[a-z][.,] [A-Za-z].* .* |^[0-9]+$|^(Roll|Throw) .*:$")


class FoundTable(NamedTuple):
    title: str
    grid: Grid
    other_names: tuple[str, ...] = ()  # the heading of its section, and the name of its sheet

    @property
    def is_rolled(self) -> bool:
        """Whether it says so, unlike a table of prices or levels."""
        return names_a_roll(self.grid[0][0]) or not self.grid[0][0]


class _Block(NamedTuple):
    """The rows of one table, and the lines of prose since the table before."""

    prose: list[str]
    rows: list[SheetRow]


class _Finds:
    """Counts the tables that one reading of a file gives, as turning or parting a table may make it far larger."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.searched = Area(name)
        self._area, self._tally = Area(name), Tally(name)
        self._tables = 0

    def add(self, grid: Grid) -> None:
        self._tables += 1
        if self._tables > sheet_limits.SHEETS:
            raise Refusal(f"{self.name} has more than {sheet_limits.SHEETS:,} tables. {sheet_limits.COPY_THE_TABLE}")
        self._area.add(len(grid), max(map(len, grid)))
        self._tally.add_rows(grid)


# A file is searched once to tell what it is, and again for its chart.
@lru_cache(maxsize=1)
def tables_in(source: Source) -> tuple[FoundTable, ...]:
    """Each has a title of its own. Its rows may be uneven, which reading it as a chart will report."""
    if is_workbook(source):
        finds = _Finds(source.name)
        tables = [table for title, rows in sheets_in(source).items() for table in _tables_on_sheet(title, rows, finds)]
    else:
        tables = _tables_in_text(source.decoded().text, source.name)
    titles: set[str] = set()
    titled = []
    for number, table in enumerate(tables, 1):
        title = shorten(table.title or " ".join(table.grid[0][1:2]) or f"Table {number}", limits.NAME_LENGTH)
        if title in titles:
            title = f"{title} (table {number})"
        titles.add(title)
        titled.append(table._replace(title=title))
    return tuple(titled)


def _tables_on_sheet(sheet: str, rows: Sequence[SheetRow], finds: _Finds) -> list[FoundTable]:
    tables = _tables_among(rows, finds)
    if len(tables) == 1:
        return [FoundTable(sheet, tables[0].grid, (tables[0].title,))]
    return [table._replace(other_names=(sheet,)) for table in tables]


def _tables_in_text(text: str, name: str) -> list[FoundTable]:
    """Commas in prose can pass for a table, and so are believed only if they give an orderly one."""
    if not is_short_enough_to_search(text):
        return _tables_among(text_rows(text, name), _Finds(name))
    first_found: list[FoundTable] = []
    tried: list[list[SheetRow]] = []
    for rows in _readings_by_marks(text, name):
        if rows in tried:
            continue
        tried.append(rows)
        tables = _tables_among(rows, _Finds(name))
        if any(_is_orderly(table.grid) for table in tables):
            return tables
        first_found = first_found or tables
    readers = (lined_up_rows, listed_rows, stacked_rows)
    by_spaces = [_tables_among(tidy_rows(read(text), name), _Finds(name)) for read in readers]
    fullest = max(by_spaces, key=_fullness)
    return fullest if any(_fullness(fullest)[:2]) or not first_found else first_found


def _is_orderly(grid: Grid) -> bool:
    is_even = len(set(map(len, grid))) == 1
    is_sound = sound_rolls([row[0] for row in grid[1:]]) is not None
    return (is_even or is_sound) if names_a_roll(grid[0][0]) else (is_even and is_sound)


def _fullness(tables: Sequence[FoundTable]) -> tuple[int, int, int]:
    """A wrong reading cuts tables short or cuts their results short, and so keeps fewer letters."""
    orderly = [table.grid for table in tables if _is_orderly(table.grid)]
    headed = [grid for grid in orderly if names_a_roll(grid[0][0]) and all(read_roll(row[0]) for row in grid[1:])]
    return _letters_in(headed), _letters_in(orderly), len(tables)


def _letters_in(grids: Sequence[Grid]) -> int:
    return sum(sum(map(str.isalnum, cell)) for grid in grids for row in grid[1:] for cell in row)


def _readings_by_marks(text: str, name: str) -> Iterator[list[SheetRow]]:
    """Ways to part the text into cells, the surest first."""
    text = with_html_tables_barred(text, name)
    lines = text.split("\n")
    has_bars = sum(bool(re.search("[|│┃║]", line)) for line in lines) > 1
    if has_bars and any(is_rule(line) or re.fullmatch(r"[\s>]*\|.*\|\s*", line) for line in lines):
        yield tidy_rows(barred_rows(text), name)
    # Prose may have a stray quote that stops it being read as CSV.
    with suppress(Refusal):
        yield text_rows(text, name)
        for delimiter in "\t;,":
            if delimiter in text:
                yield delimited_rows(text, name, delimiter)
    if has_bars:
        yield tidy_rows(barred_rows(text), name)


def _tables_among(rows: Sequence[SheetRow], finds: _Finds) -> list[FoundTable]:
    tables = []
    section = ""
    for block in _blocks(_without_side_labels(rows)):
        above, table = _headed(block.rows) if len(block.rows) > 1 else ([], [])
        prose = [*block.prose, *above]
        section = next((line.lstrip("# ") for line in reversed(prose) if line.startswith("#")), section)
        section = shorten(section, limits.LINE_LENGTH)
        if len(table) < 2:
            continue
        finds.searched.add(len(table), max(map(len, table)))
        grids = [grid for grid in upright(table, finds.name) if _could_be_a_chart(grid)]
        for grid in grids:
            finds.add(grid)
            title = grid[0][1] if len(grids) > 1 else _title_in(prose) or section
            caption = [section, *prose[-_LINES_OF_CAPTION:]]
            tables.append(FoundTable(title, _with_dice_from(caption, grid), (section,)))
    return tables


def _first_cell(row: SheetRow) -> str:
    return next(filter(None, row.cells))


def _is_roll(row: SheetRow) -> bool:
    return starts_like_a_roll(_first_cell(row))


def _indent(row: SheetRow) -> int:
    """How many empty cells it begins with."""
    return row.cells.index(_first_cell(row))


def _without_side_labels(rows: Sequence[SheetRow]) -> list[SheetRow]:
    """A CRT may have 'Die roll' written beside its rolls. Any dice named there go to the corner."""
    tidied: list[SheetRow] = []
    for place, row in enumerate(rows):
        column = _indent(row)
        label = row.cells[column]
        pairs = (rows[max(0, place - 1) : place + 1], rows[place : place + 2])
        if any(_are_labelled_rolls(pair, column, label) for pair in pairs) and names_a_roll(label):
            if tidied and dice_named(label) and not tidied[-1].cell(column + 1) and tidied[-1].cell(column + 2):
                tidied[-1].cells[column + 1] = label
            tidied.append(SheetRow(row.number, [*row.cells[:column], "", *row.cells[column + 1 :]]))
        else:
            tidied.append(SheetRow(row.number, list(row.cells)))
    return tidied


def _are_labelled_rolls(pair: Sequence[SheetRow], column: int, label: str) -> bool:
    if len(pair) < 2 or any(row.cell(column) not in ("", label) for row in pair):
        return False
    return sound_rolls([row.cell(column + 1) for row in pair]) is not None


def _is_headings(row: SheetRow) -> bool:
    return not _is_roll(row) and len(row.filled) > 1 and names_a_roll(_first_cell(row))


def _blocks(rows: Sequence[SheetRow]) -> list[_Block]:
    """Empty rows and subheadings may come within a table, so it ends only where its rolls do."""
    blocks: list[_Block] = []
    prose: list[str] = []
    for place, row in enumerate(rows):
        above = blocks[-1].rows if blocks else []
        is_adjacent = bool(above) and row.number == above[-1].number + 1
        cells = row.filled
        following = rows[place + 1 : place + 2]
        if len(cells) == 1 and _is_lone_corner(row, following):
            if not above or prose or _last_roll(above):
                blocks.append(_Block(prose, []))
            blocks[-1].rows.append(row)
            prose = []
            continue
        if len(cells) == 1 and not _is_unfinished_row(row, is_adjacent, bool(above) and not prose):
            prose.append(cells[0])
            continue
        if above and _repeats_headings(above, row, following):
            continue
        if above and _carries_on(above, row, is_adjacent, prose, following):
            above.append(row)
        else:
            blocks.append(_Block(prose, [row]))
        prose = []
    return blocks


def _is_lone_corner(row: SheetRow, following: Sequence[SheetRow]) -> bool:
    """Over a column of results that has no heading, or on a row of its own under the headings."""
    is_over_a_roll = bool(following) and _is_roll(following[0]) and len(following[0].filled) > 1
    return is_over_a_roll and names_a_roll(_first_cell(row))


def _is_unfinished_row(row: SheetRow, is_adjacent: bool, follows_table: bool) -> bool:
    """A roll with no result is a fault to report, and not prose to pass over."""
    if is_adjacent:
        return _is_roll(row)
    return follows_table and read_roll(row.filled[0]) is not None


def _last_roll(rows: Sequence[SheetRow]) -> str:
    return rows[-1].filled[0] if _is_roll(rows[-1]) else ""


def _rolls_go_on(above: Sequence[SheetRow], row: SheetRow) -> bool:
    earlier, later = read_roll(_last_roll(above)), read_roll(row.filled[0])
    return bool(earlier and later and earlier.high is not None and later.low is not None and later.low > earlier.high)


def _repeats_headings(above: Sequence[SheetRow], row: SheetRow, following: Sequence[SheetRow]) -> bool:
    """As at the top of a new page, or along the foot of a CRT."""
    if not _is_headings(row) or all(row.cells != earlier.cells for earlier in above[:3]):
        return False
    return not following or _rolls_go_on(above, following[0])


def _carries_on(
    above: Sequence[SheetRow], row: SheetRow, is_adjacent: bool, prose: Sequence[str], following: Sequence[SheetRow]
) -> bool:
    if not _last_roll(above) or (_is_roll(row) and _indent(above[-1]) > _indent(row) and len(above) < 3):
        # A roll under a lone corner is still under the headings above that.
        return is_adjacent or (_is_roll(row) and all(map(names_a_roll, prose)))
    if _is_roll(row):
        is_subheading = len(prose) == 1 and len(row.cells) == len(above[-1].cells) and _rolls_go_on(above, row)
        return is_adjacent or (_indent(row) == _indent(above[-1]) and (not prose or is_subheading))
    if _is_headings(row):
        return False
    # A row whose roll cannot be read is kept, to be reported, unless it is a footnote or heads another table.
    if following and _is_roll(following[0]):
        return not prose and _rolls_go_on(above, following[0])
    return is_adjacent and not _is_footnote(row.filled, len(above[-1].filled))


def _is_footnote(cells: Sequence[str], width: int) -> bool:
    """A sentence under a CSV chart is parted at its commas, and so looks like a row."""
    is_sentence = len(cells[0].split()) > 2 and (len(cells) != width or cells[1][0].islower())
    return is_sentence or bool(_FOOTNOTE.match(cells[0]))


def _headed(rows: Sequence[SheetRow]) -> tuple[list[str], Grid]:
    """Any titles above the headings, and the table from its headings down."""
    start = _place_of_headings(rows)
    titles = [" ".join(dict.fromkeys(row.filled)) for row in rows[:start]]
    table = [row.cells for row in without_empty_columns(rows[start:])]
    if len(table) < 2:
        return titles, table
    width = len(table[1])
    upper = rows[start - 1].filled if start else []
    if not any(table[0][1:]) and names_a_roll(table[0][0]):
        # The corner stands alone, with any headings on the row above.
        table[0] = [table[0][0], *(upper[1 - width :] if width > 2 and upper else [""] * (width - 1))]
    elif _lacks_a_corner(table):
        table[0] = ["", *table[0]]
    elif width == 2 and sound_rolls([row[0] for row in table]):
        table.insert(0, ["", "Result"])
    corner = table[0][0]
    # The corner may be in the upper of two rows of headings.
    if (
        upper
        and names_a_roll(upper[0])
        and not dice_named(corner)
        and (dice_named(upper[0]) or not names_a_roll(corner))
    ):
        table[0][0] = upper[0]
    return titles, table


def _lacks_a_corner(table: Sequence[Sequence[str]]) -> bool:
    """An empty corner is lost when a table is copied."""
    headings = table[0]
    return (
        len(headings) > 1 and not names_a_roll(headings[0]) and all(len(row) == len(headings) + 1 for row in table[1:])
    )


def _place_of_headings(rows: Sequence[SheetRow]) -> int:
    rolls = [place for place in range(1, len(rows)) if _is_roll(rows[place]) and len(rows[place].filled) > 1]
    if len(rolls) > 1:
        # Figures that follow an empty corner are headings.
        first, second = rows[rolls[0]], rows[rolls[1]]
        is_under_a_title = len(rows[rolls[0] - 1].filled) == 1
        if _indent(first) > _indent(second) or (is_under_a_title and _lacks_a_corner([first.cells, second.cells])):
            del rolls[0]
    if rolls and len(rolls) > (len(rows) - rolls[0]) / 2:
        # A first roll that cannot be read must not be taken for the headings, if there are better ones above.
        width = len(rows[rolls[0]].filled)
        whole = [place for place in range(rolls[0]) if _is_headings(rows[place])]
        whole = [place for place in whole if len(set(rows[place].filled)) == width]
        return whole[-1] if whole and not _is_headings(rows[rolls[0] - 1]) else rolls[0] - 1
    named = (place for place, row in enumerate(rows) if any(map(names_a_roll, row.filled)))
    return next(named, 0)


def _could_be_a_chart(grid: Grid) -> bool:
    if len(grid) < 2 or len(grid[0]) < 2:
        return False
    rolls = [row for row in grid[1:] if read_roll(row[0]) and any(row[1:])]
    if names_a_roll(grid[0][0]):
        return len(rolls) >= (len(grid) - 1) / 2
    return len(rolls) > max(1, (len(grid) - 1) / 2) and not read_roll(grid[0][0])


def _title_in(prose: Sequence[str]) -> str:
    for line in reversed(prose[-_LINES_OF_CAPTION:]):
        title = re.sub(r"^#+\s*|^Table[ 0-9.-]*:\s*", "", line)
        if line.startswith("#") or (len(title) <= _LONGEST_TITLE and not _NO_TITLE.search(title)):
            return title.rstrip(":")
    return ""


@lru_cache(maxsize=16)
def _dice_to_throw(line: str) -> list[str]:
    """In a title any dice are the chart's. In a sentence they may be damage, unless it says to roll them."""
    if not line.endswith("."):
        return all_dice_named(line) or _dice_in_words(line)
    named = all_dice_named(" ".join(re.findall(r"\b(?:roll|throw)\w* (?:(?:a|an|one|of) )?(\S+)", line, re.I)))
    return named or [
        dice for order in re.findall(r"\b(?:roll|throw)[^.]*", line, re.I) for dice in _dice_in_words(order)
    ]


def _dice_in_words(words: str) -> list[str]:
    short = short_dice(words)
    return [short] if short else spelt_dice(words)


def _with_dice_from(caption: Sequence[str], grid: Grid) -> Grid:
    """A corner that names no dice takes those in the words above, if they are the only ones that suit the rows."""
    labels = [row[0] for row in grid[1:]]
    rolls = None if dice_named(grid[0][0]) else sound_rolls(labels)
    if not rolls or dice_implied(grid[0][0], labels):
        return grid
    named = {re.sub("^1d", "d", dice) for line in caption for dice in _dice_to_throw(line[-limits.LINE_LENGTH :])}
    return [[only_dice_to_fit(named, rolls) or grid[0][0], *grid[0][1:]], *grid[1:]]
