"""Names and markers in less room than they want."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from refaid.reports.spans import fit

_SHORTEST_START = 3
_SHORTEST_WORD = 2
_SHORTEST_SURNAME = 4
_LAST_LETTER = chr(0x10FFFF)


def told_apart(name: str, names: Sequence[str], cells: int) -> str:
    """Cut at its end, unless others of the sorted `names` begin alike. Then what they share is cut: Landw…Münden."""
    if cell_len(name) <= cells:
        return name
    start = set_cell_size(name, max(0, cells - 1)).rstrip()
    alike = _beginning_with(start, names)
    if not alike or alike[0] == alike[-1] or cells <= _SHORTEST_START + 1:
        return f"{start}…"
    while True:
        shared = _shared_start(alike[0], alike[-1])
        ends = [each[len(shared) :] for each in alike]
        start = set_cell_size(shared, max(_SHORTEST_START, cells - 1 - cell_len(max(ends, key=len)))).rstrip()
        end = name[len(shared) :]
        # So short a start may be shared by more names, and one of those may end the same way.
        more = _beginning_with(start, names)
        if len(more) <= len(alike) or not any(other.endswith(end) for other in {*more} - {*alike}):
            return f"{start}…{told_apart(end, ends, cells - cell_len(start) - 1)}"
        alike = more


def _beginning_with(start: str, names: Sequence[str]) -> Sequence[str]:
    return names[bisect_left(names, start) : bisect_left(names, start + _LAST_LETTER)]


def _shared_start(first: str, last: str) -> str:
    """It stops short of a word or a number that they share only part of, unless that leaves too little."""
    letters = next((at for at, letter in enumerate(first) if letter != last[at]), len(first))
    shared = first[:letters]
    for shorter in (re.sub(r"\w+$", "", shared), shared.rstrip("0123456789")):
        if len(shorter) > _SHORTEST_START:
            return shorter
    return shared


def without_titles(name: str, cells: int) -> str:
    """As many of a person's last names as fit. Nothing, if too little of them would."""
    words = name.split()
    for first in range(len(words)):
        rest = " ".join(words[first:])
        if cell_len(rest) <= cells and (first == 0 or len(rest) >= _SHORTEST_SURNAME):
            return rest
    return fit(name, cells) if cells > _SHORTEST_SURNAME else ""


def abbreviated(marks: Sequence[str], cells: int) -> str:
    """Whole if they fit, then each by its first letters, then the first few and how many more. Numbers are kept."""
    whole = ", ".join(marks)
    if cell_len(whole) <= cells:
        return whole
    if len(marks) == 1 and cells > _SHORTEST_START and not re.search(r"\d", whole):
        return fit(whole, cells)
    for letters in range(cells, _SHORTEST_WORD - 1, -1):
        brief = " ".join(_first_letters(mark, letters) for mark in marks)
        if cell_len(brief) <= cells:
            return brief
    for shown in range(len(marks) - 1, 0, -1):
        brief = " ".join(_first_letters(mark, _SHORTEST_START) for mark in marks[:shown]) + f" +{len(marks) - shown}"
        if cell_len(brief) <= cells:
            return brief
    return "◊" if cells > 0 else ""


def _first_letters(mark: str, letters: int) -> str:
    """Such as fat1 for fatigue 1, and 2sha for 2 shaken."""
    words = mark.split()
    before = words.pop(0) if words and words[0].isdigit() else ""
    after = words.pop() if words and words[-1][-1].isdigit() else ""
    return before + "-".join(words)[:letters].rstrip("-") + after
