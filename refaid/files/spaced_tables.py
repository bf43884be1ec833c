"""The rows of a document whose tables have only spaces and line ends to part their cells, as a PDF's copied text has.

Each line of prose becomes a row of one cell, set apart by empty rows, so that it can serve as a table's title.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from refaid.dice.notation import parse
from refaid.engine.chart_dice import all_dice_named, dice_fit, dice_named, names_a_roll
from refaid.engine.chart_headings import LESS, MORE, read_range, read_roll, sound_rolls
from refaid.engine.charts import low_end, read_odds
from refaid.files.marked_up_tables import Rows, is_rule, prose, without_markup
from refaid.words import plain_dashes

_CELL = re.compile(r"\S+(?: \S+)*")
_FIGURE = re.compile(rf"\S+ (?:{MORE}|{LESS}|to [0-9]\S*)(?!\S)|\S+", re.I)
_LINE_OF_A_LIST = re.compile(
    rf"(?:[-*•] )?(?P<roll>[<>≤≥]?=? ?-?[0-9]+(?:(?:[-~]| - | to | or |, ?)[0-9]+)*(?:[+-]| {MORE}| {LESS})?)"
    r"(?:[.:)]| [-=:](?= ))? (?P<result>[^,;|].*)",
    re.I,
)
_UNFINISHED = re.compile(r"(,|\w-| (a|all|an|and|at|by|for|from|in|its|of|on|or|the|to|with))$")
_LONGEST_CODE = 4
_WIDEST_STEP = 5  # from 16 to 21 on a d66
# A list that is no chart is tried again from its next line, which in a long one would take minutes.
_MOST_ENTRIES_TRIED_AGAIN = 20
_MOST_COLUMNS = 30
_MOST_HALVES = 10
_MOST_WRAPPED_LINES = 14


class _Entry(NamedTuple):
    roll: str
    line: str  # with its roll

    def continued(self, lines: Sequence[str]) -> "_Entry":
        return _Entry(self.roll, " ".join([self.line, *lines]))

    def cells(self, columns: int) -> list[str]:
        """A word to a cell. In '2 - 1 1' under three headings, the dash is a result and no part of the roll."""
        words = self.line.split()
        if len(words) == columns + 1:
            return words
        return [self.roll, *words[len(self.roll.split()) :]]


def lined_up_rows(text: str) -> Rows:
    """Cells parted by two spaces or more. A line that starts under a later column carries on the row above."""
    rows: list[list[list[str]]] = []  # each cell is in pieces, one from each of its lines
    later_columns: dict[int, int] = {}  # of the row above, by where each starts
    for line in text.replace("\N{NO-BREAK SPACE}", " ").split("\n"):
        if line.strip() and is_rule(line):
            continue
        cells = list(_CELL.finditer(line))
        if cells and all(cell.start() in later_columns for cell in cells) and read_roll(rows[-1][0][0]):
            for cell in cells:
                rows[-1][later_columns[cell.start()]].append(cell[0])
            continue
        later_columns = {cell.start(): place for place, cell in enumerate(cells) if place}
        if len(cells) > 1:
            rows.append([[without_markup(cell[0])] for cell in cells])
        else:
            rows.append([[prose(line)]] if line.strip() else [])
    return [[" ".join(pieces) for pieces in row] for row in rows]


def listed_rows(text: str) -> Rows:
    """Lines that each begin with a roll, as in '1-2 Falls back' or '3 AR EX DR', under a line of headings."""
    lines = [" ".join(prose(line).split()) for line in text.split("\n") if not is_rule(line)]
    # A line may have been nothing but markup.
    lines = [line for line in lines if line]
    rows: Rows = []
    place = 0
    while place < len(lines):
        entries, end = _list_at(lines, place)
        above = lines[max(0, place - 2) : place]
        grid = _grid_of_list(above, entries, is_alone=place <= 1 and end == len(lines)) if len(entries) > 1 else None
        if grid:
            if rows[-2:] == [[" ".join(grid[0]).strip()], []]:
                # The headings were taken for prose until the list was met.
                del rows[-2:]
            rows += [[], *grid, []]
            place = end
        elif len(entries) > _MOST_ENTRIES_TRIED_AGAIN:
            place = end
        elif grid := _grid_across(lines, place):
            rows += [[], *grid, []]
            place += len(grid)
        else:
            rows += [[lines[place]], []]
            place += 1
    return rows


def _grid_across(lines: Sequence[str], start: int) -> Rows:
    """A line of rolls, and under it lines with a label and one word for each roll."""
    corner, rolls = _corner_and_headings(lines[start])
    if not names_a_roll(corner) or len(rolls) < 2 or not sound_rolls(rolls):
        return []
    grid = [[corner, *rolls]]
    for line in lines[start + 1 : start + _MOST_COLUMNS]:
        if len(line.split()) != len(rolls) + 1 or _roll_of(line):
            break
        grid.append(line.split())
    return grid if len(grid) > 1 else []


# Each line is looked at from several of those above it.
@lru_cache(maxsize=256)
def _roll_of(line: str) -> str | None:
    found = _LINE_OF_A_LIST.fullmatch(plain_dashes(line))
    return found["roll"] if found and read_roll(found["roll"]) else None


def _list_at(lines: Sequence[str], start: int) -> tuple[list[_Entry], int]:
    """The entries, with their wrapped lines joined, and the place after the last."""
    roll = _roll_of(lines[start])
    if not roll or (read_odds(roll) and are_figures(_FIGURE.findall(lines[start]))):
        return [], start
    entries = [_Entry(roll, lines[start])]
    end = start + 1
    while (place := _next_entry(lines, end, entries[-1])) is not None:
        entries[-1] = entries[-1].continued(lines[end:place])
        entries.append(_Entry(_roll_of(lines[place]) or "", lines[place]))
        end = place + 1
    furthest = min(len(lines), end + _MOST_WRAPPED_LINES)
    while end < furthest and not _heads_a_table(lines, end) and _carries_on(entries, lines[end]):
        entries[-1] = entries[-1].continued([lines[end]])
        end += 1
    return entries, end


def _next_entry(lines: Sequence[str], start: int, last: _Entry) -> int | None:
    """A number out of turn may be the wrapped end of a sentence, as in '6 inches back', or else a fault to report."""
    out_of_turn = None
    for place in range(start, min(start + _MOST_WRAPPED_LINES, len(lines))):
        line = lines[place]
        if line.startswith("#") or _heads_a_table(lines, place):
            break
        roll = _roll_of(line)
        if roll and _follows(last.roll, roll):
            return place
        is_a_fresh_start = lines[place - 1].endswith(".") or not re.match(r"[(a-z]", _result_of(line))
        if roll and is_a_fresh_start and out_of_turn is None and (place == start or _is_just_higher(roll, last.roll)):
            out_of_turn = place
    return out_of_turn


def _is_just_higher(roll: str, earlier: str) -> bool:
    first, second = read_roll(earlier), read_roll(roll)
    return bool(first and second and first.high is not None and 0 < low_end(second) - first.high <= _WIDEST_STEP)


@lru_cache(maxsize=256)
def _follows(earlier: str, later: str) -> bool:
    if later == "0" and earlier.endswith("9"):
        return True
    return _is_just_higher(later, earlier) and sound_rolls([earlier, later]) is not None


def _heads_a_table(lines: Sequence[str], place: int) -> bool:
    """A wrapped line may begin with dice too, as '2d6 Grenadiers arrive' does, but no first roll comes under it."""
    if place + 1 == len(lines) or not _roll_of(lines[place + 1]):
        return False
    return names_a_roll(_corner_and_headings(lines[place])[0]) and "." not in lines[place]


def _carries_on(entries: Sequence[_Entry], line: str) -> bool:
    """Whether a line after the last roll is the rest of its result."""
    if entries[-1].line.endswith((".", "!")) or line.startswith("#"):
        return False
    others_are_sentences = len(entries) > 1 and all(entry.line.endswith((".", "!")) for entry in entries[:-1])
    return line[0].islower() or others_are_sentences or bool(_UNFINISHED.search(entries[-1].line))


def are_figures(words: Sequence[str]) -> bool:
    return all(read_odds(plain_dashes(word)) is not None or read_range(word) for word in words)


def _grid_of_list(above: Sequence[str], entries: Sequence[_Entry], is_alone: bool) -> Rows | None:
    """None for a list with no sign of dice, such as the steps of a turn."""
    heads = [_corner_and_headings(line) for line in reversed(above)]
    for corner, headings in heads:
        figures = [heading for heading in headings if are_figures([heading])]
        if len(figures) > max(1, len(headings) / 2):
            rows = [entry.cells(len(headings)) for entry in entries]
            if names_a_roll(corner) or any(len(row) == len(headings) + 1 for row in rows):
                return [[corner, *headings], *rows]
    results = [[entry.roll, _result_of(entry.line)] for entry in entries]
    corner, headings = next((head for head in heads if names_a_roll(head[0])), ("", []))
    if not corner:
        return [["", "Result"], *results] if is_alone or _is_rolled_for(above, entries) else None
    if corner in headings:
        return _grid_of_halves(corner, headings, results)
    if _are_columns(headings, [result for _, result in results]):
        return [[corner, *headings], *(entry.cells(len(headings)) for entry in entries)]
    return [[corner, " ".join(headings) or "Result"], *results]


def _is_rolled_for(above: Sequence[str], entries: Sequence[_Entry]) -> bool:
    rolls = sound_rolls([entry.roll for entry in entries])
    words = " ".join(above)
    if not rolls:
        return False
    has_ranges = any(roll.low != roll.high for roll in rolls)
    return any(dice_fit(dice, rolls) for dice in all_dice_named(words)) or (has_ranges and "roll" in words.lower())


def _grid_of_halves(corner: str, headings: Sequence[str], first_half: Rows) -> Rows:
    """Each line runs on into the halves beside it, so it is cut at the roll that comes next down that half."""
    names = [name.strip() or "Result" for name in " ".join(headings).split(corner)]
    rows = [list(row) for row in first_half]
    last_roll = rows[-1][0]
    for half in range(1, min(len(names), _MOST_HALVES)):
        for row in rows:
            words = row[-1].split() if len(row) == 2 * half else []
            cuts = [place for place in range(1, len(words) - 1) if _follows(last_roll, words[place])]
            # Separate charts side by side have the same rolls.
            cuts = cuts or [place for place in range(1, len(words) - 1) if plain_dashes(words[place]) == row[0]]
            if cuts:
                last_roll = words[cuts[0]]
                row[-1:] = [" ".join(words[: cuts[0]]), last_roll, " ".join(words[cuts[0] + 1 :])]
    if len(rows[0]) < 2 * len(names):
        # The halves could not be told apart, and a row with too few results says so.
        return [[corner, *names], *first_half]
    return [[cell for name in names for cell in (corner, name)], *rows]


@lru_cache(maxsize=256)
def _corner_and_headings(line: str) -> tuple[str, list[str]]:
    """The corner is empty unless the line begins with words for a roll, or has figures after a word or two."""
    words = _FIGURE.findall(line)
    if line.startswith("#") or line.endswith((".", ":")):
        return "", []
    for length in (0, 1, 2, 3):
        if len(words) > length + 1 and are_figures(words[length : length + 2]):
            return " ".join(words[:length]), words[length:]
    if len(words) > 1 and names_a_roll(words[1]) and names_a_roll(" ".join(words[:2])):
        return " ".join(words[:2]), words[2:]
    if words and names_a_roll(words[0]):
        return words[0], words[1:]
    return "", words


def _are_columns(headings: Sequence[str], results: Sequence[str]) -> bool:
    """Whether each word is a cell, as under 'Open Woods', rather than part of one, as under 'Random event'."""
    rows = [result.split() for result in results]
    if len(headings) < 2 or any(len(row) != len(headings) for row in rows):
        return False
    are_codes = all(len(word) <= _LONGEST_CODE and not word.islower() for row in rows for word in row)
    return are_codes or bool({row[0] for row in rows} & {row[1] for row in rows})


@lru_cache(maxsize=256)
def _result_of(line: str) -> str:
    found = _LINE_OF_A_LIST.fullmatch(plain_dashes(line))
    return line[found.start("result") :] if found else line


def stacked_rows(text: str) -> Rows:
    """A table that was copied with each cell on a line of its own."""
    cells = [line.strip() for line in text.split("\n") if line.strip()]
    rows: Rows = []
    place = 0
    while place < len(cells):
        grid = _stack_at(cells, place) if names_a_roll(cells[place]) else []
        if _is_whole(grid):
            rows += [[], *grid, []]
            place += len(grid) * len(grid[0])
            continue
        passed = len(grid) * len(grid[0]) if len(grid) > _MOST_ENTRIES_TRIED_AGAIN else 1
        for cell in cells[place : place + passed]:
            rows += [[], [cell], []]
        place += passed
    return rows


def _is_whole(grid: Rows) -> bool:
    """Prose with a word to a line can fall into a few rows by chance, but not into all that the dice need."""
    rolls = sound_rolls([row[0] for row in grid[1:]])
    if not rolls or len(rolls) < 2 or any(heading[0].islower() for heading in grid[0][1:]):
        return False
    low, high = parse(dice_named(grid[0][0]) or "d6").bounds()
    return low_end(rolls[0]) <= max(low, 2) and (rolls[-1].high is None or rolls[-1].high >= high - 1)


def _stack_at(cells: Sequence[str], corner: int) -> Rows:
    """The longest table from that corner in which every row begins with the next roll."""
    longest: Rows = []
    for width in range(2, _MOST_COLUMNS):
        if corner + width >= len(cells) or not read_roll(cells[corner + width]):
            continue
        grid = [list(cells[corner : corner + width])]
        for start in range(corner + width, len(cells) - width + 1, width):
            if not read_roll(cells[start]) or (len(grid) > 1 and not _follows(grid[-1][0], cells[start])):
                break
            grid.append(list(cells[start : start + width]))
        if len(grid) >= len(longest):
            longest = grid
    return longest
