"""Turns a table as it was printed into a chart's own shape: headings first, and rolls down the side."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from refaid.engine.chart_dice import cover, dice_fit, dice_named, likely_dice, names_a_roll
from refaid.engine.chart_headings import read_roll, sound_rolls
from refaid.engine.charts import Heading, low_end, read_odds
from refaid.files.sheet_limits import Area
from refaid.files.spaced_tables import are_figures
from refaid.words import bare, plain_dashes

Grid = list[list[str]]

_NO_ROLL = ("", "-", "--", "n/a")
_BETWEEN_ROLLS = re.compile(r",? or | ?[,&] ?")


def upright(table: Grid, name: str) -> list[Grid]:
    """More than one if separate charts were printed side by side. `name` is what a refusal calls the file."""
    table = _with_headings_parted(table)
    if _has_rolls_across_the_top(table):
        table = _turned(_unwrapped(table))
        Area(name).add(len(table), len(table[0]))
    parts = _joined(_side_by_side(table))
    return [_with_a_row_for_each_range(_with_rolls_first(part, name), name) for part in parts]


def _with_headings_parted(table: Grid) -> Grid:
    """Figures may be one space apart over results that are further. Words may not, as in 'Random event'."""
    headings = [cell for cell in table[0] if cell]
    widths = {len(row) for row in table[1:]}
    corner, *others = headings or [""]
    words = " ".join(others).split()
    if names_a_roll(corner.partition(" ")[0]):
        corner, *words = " ".join(headings).split()
    is_crowded = len(words) > len(others) and widths == {len(words) + 1}
    if is_crowded and table[0][0] and are_figures(words):
        return [[corner, *words], *table[1:]]
    return table


def _cell(row: Sequence[str], place: int) -> str:
    return row[place] if place < len(row) else ""


def _column(table: Grid, place: int) -> list[str]:
    """Below its heading."""
    return [_cell(row, place) for row in table[1:]]


def _rolls_in(cells: Sequence[str]) -> list[Heading] | None:
    return sound_rolls([cell for cell in cells if plain_dashes(cell).lower() not in _NO_ROLL])


def _has_rolls_across_the_top(table: Grid) -> bool:
    corner, side = table[0][0], _column(table, 0)
    top = sound_rolls(table[0][1:])
    if not top or len(top) < 2:
        return False
    if _corner_gives_the_dice_to_the_top(corner, top, sound_rolls(side)):
        return True
    if sound_rolls(side):
        return False
    if not any(map(read_roll, side)):
        return names_a_roll(corner) or bool(likely_dice(top))
    odds = [read_odds(plain_dashes(label)) for label in side]
    return None not in odds and any(ratio and ratio >= 1 for ratio in odds)


def _corner_gives_the_dice_to_the_top(corner: str, top: Sequence[Heading], side: Sequence[Heading] | None) -> bool:
    """A corner such as Strength/d6 may be written either way round, so the side must also be no use for the dice."""
    side_words, *top_words = re.split(r"[\\/]", corner)
    if not top_words or names_a_roll(side_words) or not names_a_roll(top_words[0]):
        return False
    dice = dice_named(top_words[0]) or "d6"
    return dice_fit(dice, top) and not (side and cover(side, dice))


def _unwrapped(table: Grid) -> Grid:
    """Two rows too long for the page may be printed as four."""
    if len(table) > 2 and len(table) % 2 == 0 and all(row[0] == table[0][0] for row in table[::2]):
        return [[rows[0][0], *(cell for row in rows for cell in row[1:])] for rows in (table[::2], table[1::2])]
    return table


def _turned(table: Grid) -> Grid:
    return [[_cell(row, place) for row in table] for place in range(max(map(len, table)))]


def _side_by_side(table: Grid) -> list[Grid]:
    """Parted wherever the column of rolls comes again. One at the right edge only repeats the first."""
    headings = table[0]
    starts = [0]
    for place in range(2, len(headings)):
        is_same_heading = bare(headings[place]) == bare(headings[0])
        both_name_dice = bool(dice_named(headings[0]) and dice_named(headings[place]))
        has_results = place + 1 < len(headings) or _column(table, place) == _column(table, 0)
        if (is_same_heading or both_name_dice) and has_results and place > starts[-1] + 1:
            cells = list(filter(None, _column(table, place)))
            if _rolls_in(cells) or (is_same_heading and cells and all(map(read_roll, cells))):
                starts.append(place)
    if len(starts) == 1:
        return [table]
    parts = []
    for start, end in pairwise([*starts, max(map(len, table))]):
        part = [row[start:end] for row in table if any(row[start:end])]
        if part and len(part[0]) > 1:
            parts.append(part)
    return parts


def _joined(parts: list[Grid]) -> list[Grid]:
    """Halves with the same headings are one chart."""
    if len(parts) < 2:
        return parts
    whole = [parts[0][0], *(row for part in parts for row in part[1:])]
    labels = _column(whole, 0)
    if any(part[0] != whole[0] for part in parts) or len(set(labels)) < len(labels):
        return parts
    if rolls := sound_rolls(labels):
        order = sorted(range(len(rolls)), key=lambda place: low_end(rolls[place]))
        whole = [whole[0], *(whole[place + 1] for place in order)]
    return [whole]


def _with_rolls_first(table: Grid, name: str) -> Grid:
    headings = table[0]
    places = range(len(headings))
    is_corner = names_a_roll(headings[0]) or not headings[0]
    has_rolls_first = is_corner and any(map(read_roll, _column(table, 0)))
    if has_rolls_first and not any(map(dice_named, headings[1:])):
        return table
    of_rolls = [place for place in places if _rolls_in(_column(table, place))]
    if has_rolls_first and not _each_names_dice(table, of_rolls):
        return table
    others = [place for place in places if place not in of_rolls]
    if len(of_rolls) > 1 and len(others) == 1 and _share_out_the_same_rolls(table, of_rolls):
        return _inside_out(table, of_rolls, others[0], name)
    named = [place for place in places if names_a_roll(headings[place]) and any(map(read_roll, _column(table, place)))]
    if not named and not any(map(read_roll, _column(table, 0))):
        named = of_rolls
    if len(named) != 1:
        return table
    first = named[0]
    return [[_cell(row, first), *row[:first], *row[first + 1 :]] for row in table]


def _each_names_dice(table: Grid, places: Sequence[int]) -> bool:
    return len(places) > 1 and all(dice_named(table[0][place]) for place in places)


def _share_out_the_same_rolls(table: Grid, places: Sequence[int]) -> bool:
    columns = [_rolls_in(_column(table, place)) or [] for place in places]
    spans = {(min(map(low_end, rolls)), max(roll.high or 0 for roll in rolls)) for rolls in columns}
    are_closed = all(roll.low is not None and roll.high is not None for rolls in columns for roll in rolls)
    return are_closed and len(spans) == 1 and any(roll.low != roll.high for rolls in columns for roll in rolls)


def _inside_out(table: Grid, places: Sequence[int], results_place: int, name: str) -> Grid:
    """From a table with the results down the side, and in each column the rolls that give them."""
    columns = []
    for place in places:
        rolls = [(read_roll(_cell(row, place)), _cell(row, results_place)) for row in table[1:]]
        columns.append({int(low_end(roll)): (int(roll.high or 0), result) for roll, result in rolls if roll})
    dice = {dice_named(heading) for heading in table[0]} - {None}
    corner = (dice.pop() or "") if len(dice) == 1 else table[0][results_place]
    grid = [[corner, *(table[0][place] for place in places)]]
    lows = sorted({low for column in columns for low in column})
    Area(name).add(len(lows), len(grid[0]))
    starts = [sorted(column) for column in columns]
    for low in lows:
        cells = [column[own[bisect_right(own, low) - 1]] for column, own in zip(columns, starts, strict=True)]
        high = min(high for high, _ in cells)
        grid.append([str(low) if low == high else f"{low}-{high}", *(result for _, result in cells)])
    return grid


def _with_a_row_for_each_range(table: Grid, name: str) -> Grid:
    """A row for '2, 12' becomes two, if that makes the rolls sound."""
    labels = _column(table, 0)
    if not any(map(_BETWEEN_ROLLS.search, labels)) or sound_rolls(labels):
        return table
    Area(name).add(sum(len(_BETWEEN_ROLLS.findall(label)) + 1 for label in labels), max(map(len, table)))
    parted = [(label, row) for row in table[1:] for label in _BETWEEN_ROLLS.split(row[0])]
    rolls = sound_rolls([label for label, _ in parted])
    if not rolls:
        return table
    rows = [[label, *row[1:]] for label, row in parted]
    return [table[0], *(rows[place] for place in sorted(range(len(rows)), key=lambda place: low_end(rolls[place])))]
