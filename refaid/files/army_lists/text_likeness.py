"""Telling an army list from other text with numbers in it: a spreadsheet, a chart, rules or a letter."""

import re
from itertools import pairwise

from refaid.files.army_lists.listed import ArmyList
from refaid.files.army_lists.text_lines import Line, gives_troop_type
from refaid.files.army_lists.text_outline import Kind, Outline

_COLUMN_HEADING = re.compile(
    r"(?:unit )?(?:name|type)|units?|side|faction|strength|models|size|count|qty|quantity|points|pts|cost|notes"
    r"|roll|die|dice|result|effect|\d?d\d{1,3}",
    re.IGNORECASE,
)
_CELL_BREAK = re.compile(r"[,;\t|]|  ")
_MARKUP = re.compile(r'\s{0,99}(?:\{|<[?!a-zA-Z]{2}|\[\s{0,99}[\[{"\d])')
_ASSIGNMENT = re.compile(r'[\w.-]{1,40} = ["\[{]')
_RANGE = re.compile(r"\d{1,3}(?:[-~]\d{1,3}\b|\+)|\d{1,2} [-~] \d{1,2} ?[-:.|]")
_PACKED_CELLS = re.compile(r"[,;][^\s\d]|[^\s\d][,;]\d")
_OPENING_LINES = 8
_SENTENCE_WORDS = 10


def is_other_kind_of_text(text: str) -> bool:
    """What can be seen from the opening alone: JSON, XML, TOML, or a table with headings."""
    opening = text[:4_000]
    if "\0" in opening or _MARKUP.match(opening):
        return True
    lines = [line for line in opening.splitlines() if line.strip(" \t,;")]
    return any(map(_ASSIGNMENT.match, lines)) or any(map(_is_row_of_headings, lines[:_OPENING_LINES]))


def _is_row_of_headings(line: str) -> bool:
    cells = [cell.strip(' "*') for cell in _CELL_BREAK.split(line)]
    headings = sum(_COLUMN_HEADING.fullmatch(cell) is not None for cell in cells)
    filled = sum(map(bool, cells))
    if filled == 1:
        return line.strip(' "').lower() in ("name", "type", "unit")
    return headings > 0 and not any(cell[:1].isdigit() and not _COLUMN_HEADING.fullmatch(cell) for cell in cells)


def is_army_list(army: ArmyList, outline: Outline, units: list[Line]) -> bool:
    if _are_rows_of_a_table(units):
        return False
    if army.points and 0.9 * army.points <= army.points_taken <= army.points:
        return True
    entries = [line for kind, line in outline.lines if kind is Kind.ENTRY]
    sentences = [line for line in entries if _is_sentence(line)]
    if len(sentences) > len(units):
        return False
    if any(line.is_cost_marked for line in units):
        is_bracketed = any("(" in line.text or "[" in line.text for line in units)
        return len(units) > 1 or (is_bracketed and not sentences and not army.passed_over)
    if army.points and 3 * army.points_taken > army.points and len(army.units) > 1:
        return True
    # With no word for points anywhere, only a text that is mostly units will do.
    outer = [line for line in entries if line.depth <= units[0].depth]
    numbered = [line for line in units if _has_a_number(line)]
    least = 2 if all(line.copies for line in numbered) else 3
    # A troop type counts only after a bullet, since the rows of a spreadsheet have types too.
    if numbered:
        numbered += [line for line in units if line.is_bulleted and gives_troop_type(line) and not _has_a_number(line)]
    is_dates = all(1_000 < (line.cost or 0) < 2_100 for line in units)
    is_mostly_units = 2 * len(numbered) > len(outer) or any(unit.group for unit in army.units)
    return len(numbered) >= least and is_mostly_units and not is_dates


def _has_a_number(line: Line) -> bool:
    return bool(line.cost or line.copies or line.size)


def _is_sentence(line: Line) -> bool:
    return not line.is_bulleted and len(line.text.split()) >= _SENTENCE_WORDS and line.text.endswith((".", "!", "?"))


def _are_rows_of_a_table(units: list[Line]) -> bool:
    """A chart's rows begin with ranges or with numbers that count up. A spreadsheet's cells have no spaces between."""
    for pattern in (_RANGE.match, _PACKED_CELLS.search):
        if 2 * sum(pattern(line.text) is not None for line in units) > len(units):
            return True
    rolls = [int(found[1]) for line in units if (found := re.match(r"(\d{1,3})\b(?! ?[x×])", line.text))]
    if len(rolls) < max(3, len(units) - 1):
        return False
    steps = [later - earlier for earlier, later in pairwise(rolls)]
    return min(steps) > 0 and (2 * steps.count(1) > len(steps) or len(set(steps)) == 1)
