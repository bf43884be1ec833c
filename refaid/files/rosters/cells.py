"""Numbers and blanks, as people write them in a roster's cells."""

import re
from collections.abc import Sequence
from functools import lru_cache

from refaid.words import fold, plain_dashes

_THOUSANDS = r"[1-9][0-9]{0,2}(?:[,.'’ ][0-9]{3})+"
_NUMBER = re.compile(rf"(?:[~x×]|ca?\.|about|approx\.?)?\s*({_THOUSANDS}|[0-9]+(?:[.,]0+)?)\s*(?:[^\W\d_]+\.?|×)?")
_ORDINAL_FIRST = re.compile(r"[0-9]+(st|nd|rd|th|e|er|\.|/[0-9]\w*)?( |$)")
_MOST_DIGITS = 18
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    rf"[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}( [0-9:]+)?|[0-9]{{1,2}}[/.][0-9]{{1,2}}[/.](19|20)[0-9]{{2}}"
    rf"|[0-9]{{1,2}}-{_MONTH}(-[0-9]+)?|{_MONTH}-[0-9]{{2}}"
)


def is_blank(cell: str) -> bool:
    return not cell or (not cell[0].isalnum() and not plain_dashes(cell).strip("-"))


def is_unknown(cell: str) -> bool:
    """What stands in place of a number that there is none of."""
    return is_blank(cell) or fold(cell) in ("?", "n/a", "na", "none", "unknown", "tbc", "tbd")


@lru_cache(maxsize=4_096)
def is_figure(cell: str) -> bool:
    """Digits and their signs, and no words."""
    return re.fullmatch(r"[-+]?[0-9][0-9.,'’ ]*", plain_dashes(cell)) is not None


@lru_cache(maxsize=4_096)
def number_in(cell: str) -> str | None:
    """The digits of a whole number, from 1,250 or 24 figs or c. 600."""
    found = _NUMBER.fullmatch(cell.lower())
    if not found:
        return None
    if re.fullmatch(_THOUSANDS, found[1]):
        return re.sub(r"\D", "", found[1])
    return re.split("[.,]", found[1])[0]


def amount_in(cell: str) -> int:
    """Its whole number, or 0, for comparing and adding up. Python refuses to read one of thousands of digits."""
    digits = (number_in(cell) or "").lstrip("0")
    return int(digits[:_MOST_DIGITS] or 0)


def is_plain_number(cell: str) -> bool:
    return is_figure(cell) and number_in(cell) is not None


def are_numbers(cells: Sequence[str]) -> bool:
    """Whether at least half of those that say anything are whole numbers."""
    filled = [cell for cell in cells if not is_unknown(cell)]
    return 2 * len([cell for cell in filled if number_in(cell)]) >= len(filled)


def are_figures(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if not is_blank(cell)]
    return bool(filled) and all(map(is_figure, filled))


def may_be_decimals(cells: Sequence[str]) -> bool:
    """4.000 is four thousand beside 1.250 or 800. Where every cell ends so, it may as well be four."""
    filled = [cell for cell in cells if not is_unknown(cell)]
    return bool(filled) and all(re.fullmatch(r"[0-9]{1,3}\.000", cell) for cell in filled)


def begins_with_ordinal(cell: str) -> bool:
    return _ORDINAL_FIRST.match(cell) is not None


def is_date(cell: str) -> bool:
    """As a spreadsheet writes what it has made of a name such as 2/95."""
    return _DATE.fullmatch(cell.lower()) is not None


def is_tick(cell: str) -> bool:
    return fold(cell) in ("yes", "y", "x", "true", "*", "✓", "✔")


def is_cross(cell: str) -> bool:
    return fold(cell) in ("no", "n", "false")
