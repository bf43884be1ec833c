"""Reads the numbers down a chart's side and across its top, and finds gaps and overlaps among them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from refaid.dice.notation import D66
from refaid.engine.charts import FOOTNOTE_MARK, NUMBER, Heading, low_end, read_number
from refaid.words import plain_dashes

MORE = r"(?:or|and|&) (?:more|higher|over|above|greater|better|up)"
LESS = r"(?:or|and|&) (?:less|lower|under|below|fewer|worse)"

_UNIT_OF_LENGTH = re.compile(r'(?<=[0-9]) ?("|”|cm|mm|in\b)')
_RANGE = re.compile(rf"({NUMBER})(?:\s*(?:-|--|to|\.\.\.?|[~〜～…‒―])\s*({NUMBER}))?%?")
_OR_MORE = re.compile(rf"({NUMBER})%?\s*(?:\+|{MORE})|(?:>=|=>|at least)\s*({NUMBER})")
_OR_LESS = re.compile(rf"({NUMBER})%?\s*(?:-|{LESS})|(?:<=|=<|up to)\s*({NUMBER})")
_OVER = re.compile(rf"(?:>|over|above|more than|greater than)\s*({NUMBER})")
_UNDER = re.compile(rf"(?:<|under|below|less than)\s*({NUMBER})")
_LIST_OF_FACES = re.compile(r"[0-9]{1,3}((?:, or | or | and | ?[,/&] ?)[0-9]{1,3})+")
_PAIR = re.compile(r"([+-]?)([0-9]{1,3}) ?[,/] ?([+-]?)([0-9]{1,3})")
_ASIDE = re.compile(r" \([^()0-9]+\)$")
_PIPS = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456")


@lru_cache(maxsize=4_096)
def read_roll(label: str) -> Heading | None:
    """A row's label, such as 3, 2-4, 1,2,3 or 8+."""
    roll = _read_faces(label) or read_range(_ASIDE.sub("", label))
    if roll and roll.high == 0 and 1 <= low_end(roll) <= 9:
        # A d10 shows 0 for ten, so its last row may be printed as 8-0.
        return Heading(label, roll.low, 10)
    return roll


def _read_faces(label: str) -> Heading | None:
    if not _LIST_OF_FACES.fullmatch(label):
        return None
    faces = [int(face) for face in re.findall("[0-9]+", label)]
    if faces != list(range(faces[0], faces[-1] + 1)):
        return None
    return Heading(label, faces[0], faces[-1])


def read_column(label: str) -> Heading | None:
    """As a range, but for two neighbours such as +2,3, which a table of differentials has and which is no decimal."""
    if found := _PAIR.fullmatch(label):
        first, second = int(found[1] + found[2]), int((found[3] or found[1]) + found[4])
        could_be_other = not found[1] and ("/" in label or second == 5 or first == 0)
        if abs(first - second) == 1 and not could_be_other:
            return Heading(label, min(first, second), max(first, second))
    return read_range(label)


def read_range(label: str) -> Heading | None:
    text = plain_dashes(label).lower().replace("≤", "<=").replace("≥", ">=").translate(_PIPS)
    text = FOOTNOTE_MARK.sub("", _UNIT_OF_LENGTH.sub("", text)).rstrip(".:")
    if found := _RANGE.fullmatch(text):
        low, high = read_number(found[1]), read_number(found[2] or found[1])
        if text.endswith("00") and high == 0:
            # Percentile charts end on 00, which is 100.
            return Heading(label, low or 100, 100)
        return Heading(label, low, high)
    if found := _OR_MORE.fullmatch(text):
        return Heading(label, low=read_number(found[1] or found[2]))
    if found := _OR_LESS.fullmatch(text):
        return Heading(label, high=read_number(found[1] or found[2]))
    if found := _OVER.fullmatch(text):
        return Heading(label, low=read_number(found[1]) + 1)
    if found := _UNDER.fullmatch(text):
        return Heading(label, high=read_number(found[1]) - 1)
    return None


def sound_rolls(labels: Sequence[str]) -> list[Heading] | None:
    """The labels as rolls, if there are some, and they have no gap or overlap."""
    rolls = [roll for roll in map(read_roll, labels) if roll]
    if not rolls or len(rolls) < len(labels):
        return None
    if range_faults(rolls, "Row") and not suit_d66(rolls):
        return None
    return rolls


def suit_d66(rolls: Sequence[Heading]) -> bool:
    ends = [end for roll in rolls for end in (roll.low, roll.high) if end is not None]
    return all(end in D66.faces for end in ends) and not range_faults(rolls, "Row", D66.faces)


def runs_backwards(heading: Heading) -> bool:
    return heading.high is not None and low_end(heading) > heading.high


def range_faults(
    headings: Sequence[Heading], what: Literal["Row", "Column"], possible: Sequence[int] = ()
) -> list[str]:
    """One sentence for each kind of fault. `possible` lists the numbers that can come up, for dice that skip some."""
    backwards = [f"{what} '{heading.label}' runs backwards" for heading in headings if runs_backwards(heading)]
    overlaps, gaps = [], []
    for lower, upper in pairwise(sorted(headings, key=low_end)):
        both = f"'{lower.label}' and '{upper.label}'"
        # Columns of single strengths such as 1, 2, 4, 8 are thresholds, so they need not meet.
        is_threshold = what == "Column" and lower.low == lower.high
        if lower.high is None or low_end(upper) <= lower.high:
            overlaps.append(f"{what}s {both} overlap")
        elif not is_threshold and _number_between(lower.high, low_end(upper), possible):
            gaps.append(f"There is a gap between {what.lower()}s {both}")
    return [
        *said_once(backwards, "Put the lower number first."),
        *said_once(overlaps, "Change them so that no number is in both."),
        *said_once(gaps, "Change them so that no number is left out."),
    ]


def said_once(instances: Sequence[str], remedy: str) -> list[str]:
    """The first instance of a fault, with a count of the others."""
    if len(instances) > 1:
        return [f"{instances[0]}, and there {_more(len(instances) - 1)} like it. {remedy}"]
    return [f"{instance}. {remedy}" for instance in instances]


def _more(count: int) -> str:
    return "is one more" if count == 1 else f"are {count} more"


def _number_between(low: float, high: float, possible: Sequence[int]) -> bool:
    if possible:
        return any(low < number < high for number in possible)
    return high - low > 1
