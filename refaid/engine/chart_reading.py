"""Reads a grid of text into a chart, and finds its faults."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from refaid.dice.notation import D66, looks_like_dice, parse
from refaid.engine.charts import NUMBER, Chart, Heading, Scale, low_end, read_number, read_odds
from refaid.refusal import Refusal
from refaid.words import bare, listing, plain_dashes

Grid = Sequence[Sequence[str]]

_UNIT_OF_LENGTH = re.compile(r'(?<=[0-9]) ?("|”|cm|mm|in\b)')
_RANGE = re.compile(rf"({NUMBER})(?:\s*(?:-|to|\.\.)\s*({NUMBER}))?%?")
_OR_MORE = re.compile(rf"({NUMBER})%?\s*(?:\+|or (?:more|higher|over)|and (?:up|over))|>=\s*({NUMBER})")
_OR_LESS = re.compile(rf"({NUMBER})%?\s*(?:-|or (?:less|lower|under))|(?:<=|up to)\s*({NUMBER})")
_OVER = re.compile(rf">\s*({NUMBER})")
_UNDER = re.compile(rf"<\s*({NUMBER})")
_LIST_OF_FACES = re.compile(r"[0-9]{1,3}([,/] ?[0-9]{1,3})+")

_MONTH = "jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_DATE_OR_TIME = re.compile(
    rf"[0-9]{{1,2}}[-./ ]+({_MONTH})[a-z]*\.?([-./ ]+[0-9]+)?"  # 04-Feb
    rf"|({_MONTH})[a-z]*\.?[-./ ]+[0-9]{{1,4}}"  # Feb-04
    r"|[0-9]{1,4}(?P<mark>[-./])[0-9]{1,2}(?P=mark)[0-9]{2,4}([ t][0-9:]+)?"  # 2026-02-04
    r"|0[0-9]:[0-9]{2}"  # 03:01
    r"|[0-9]{1,2}:[0-9]{2}:[0-9]{2}( [ap]m)?",  # 3:01:00 AM
    re.I,
)

_WORDS_FOR_A_D6 = ("", "die", "dice", "roll", "dieroll", "diceroll", "dr", "modifieddie", "modifiedroll")
_SIDES_OF_DICE_WITH_A_ZERO = {"d10": 10, "d%": 100, "d100": 100}


def read_chart(name: str, grid: Grid, rolled: bool = True) -> Chart:
    chart, faults = chart_faults(name, grid, rolled)
    if faults:
        raise Refusal("\n".join(f"Chart {name}: {fault}" for fault in faults))
    return chart


def chart_faults(name: str, grid: Grid, rolled: bool = True) -> tuple[Chart, list[str]]:
    """Reads a grid whose first row and column are headings. A chart not `rolled` is only looked up."""
    if len(grid) < 2 or len(grid[0]) < 2:
        raise Refusal(f"Chart {name} needs a row of headings, and rows below with a roll and its results.")
    corner, body = grid[0][0], grid[1:]
    column_labels = [plain_dashes(label) for label in grid[0][1:]]
    row_labels = [plain_dashes(row[0]) for row in body]
    cells = tuple(tuple(row[1:]) for row in body)
    _refuse_dates(name, [column_labels, row_labels, *cells])

    faults: list[str] = []
    dice, rows = _read_rows(corner, row_labels, rolled, faults)
    scale, columns = _read_columns(column_labels, faults)
    faults += _cell_faults(body, column_labels)
    return Chart(name, dice, tuple(rows), tuple(columns), cells, scale, "referee"), faults


def _refuse_dates(name: str, lines: Grid) -> None:
    dates = dict.fromkeys(text for line in lines for text in line if _DATE_OR_TIME.fullmatch(text))
    if dates:
        raise Refusal(
            f"Chart {name}: a spreadsheet has turned {listing(dates, most=4)} into dates or "
            "times. Format those cells as text, type them again (2-4, 3:1) and save."
        )


def _read_rows(corner: str, labels: Sequence[str], rolled: bool, faults: list[str]) -> tuple[str, list[Heading]]:
    """The chart's dice and its rows, which each help to read the other."""
    rows: list[Heading] = []
    unreadable: list[str] = []
    for label in labels:
        row = _read_faces(label) or _read_range(label)
        if row:
            rows.append(row)
        else:
            unreadable.append(label)
    dice = corner
    if rolled:
        dice, rows = _place_zero(_read_corner(corner, rows, faults), rows)
    faults += [f"Row '{label}' is no number or range. Write 3, 2-4, 1- or 8+." for label in unreadable]
    if not faults:
        faults += _range_faults(rows, "Row", D66.faces if dice == "d66" else ())
    return dice, rows


def _read_corner(corner: str, rows: Sequence[Heading], faults: list[str]) -> str:
    for word in re.split(r"[\s()\\/]+", corner):
        if looks_like_dice(word):
            return parse(word).text
    halves = re.split(r"[\\/]", corner)
    if not any(bare(half) in _WORDS_FOR_A_D6 for half in halves):
        faults.append(f"The corner cell '{corner}' names no dice. Write d6, 2d6 or the like there.")
    elif _suit_2d6_or_3d6(rows):
        faults.append(f"The corner '{corner}' means one d6, but the rows are for more. Write 2d6 or 3d6 there.")
    return "d6"


def _suit_2d6_or_3d6(rows: Sequence[Heading]) -> bool:
    if not rows:
        return False
    lowest = min(map(low_end, rows))
    highest = max(row.high or row.low or 0 for row in rows)
    return (lowest, highest) in ((2, 12), (3, 18))


def _place_zero(dice: str, rows: list[Heading]) -> tuple[str, list[Heading]]:
    """A d10 or d% chart that runs from 0 to 9 or 99 reads its 0 as the top face if it is last, else as nought."""
    sides = _SIDES_OF_DICE_WITH_A_ZERO.get(dice.removeprefix("1"))
    if sides is None or not rows:
        return dice, rows
    starts_at_zero = min(map(low_end, rows)) == 0
    stops_short = all(row.high is not None and row.high < sides for row in rows)
    if not (starts_at_zero and stops_short):
        return dice, rows
    if rows[0].low == 1 and rows[-1].high == 0:
        return dice, [*rows[:-1], Heading(rows[-1].label, sides, sides)]
    faces = ",".join(map(str, range(sides)))
    return "d{" + faces + "}", rows


def _read_columns(labels: Sequence[str], faults: list[str]) -> tuple[Scale, list[Heading]]:
    if "" in labels and len(labels) > 1:
        faults.append(f"Column {labels.index('') + 2} has no heading. Give it one.")
    odds = [Heading(label, read_odds(label)) for label in labels]
    ranges = [heading for heading in map(_read_range, labels) if heading]
    if _are_odds(odds, ranges):
        if len({heading.low for heading in odds}) < len(odds):
            faults.append("Two columns give the same odds. Keep one.")
        return "odds", odds
    if len(ranges) == len(labels):
        faults += _range_faults(ranges, "Column")
        return "numbers", ranges
    if len({bare(label) for label in labels}) < len(labels):
        faults.append("Two columns have the same heading. Give each its own.")
    return "words", [Heading(label) for label in labels]


def _are_odds(odds: Sequence[Heading], ranges: Sequence[Heading]) -> bool:
    """1-2 may be a range or odds. Headings that can all be odds are, if they make no sense as ranges."""
    if any(heading.low is None for heading in odds):
        return False
    if len(ranges) < len(odds) or any(map(_runs_backwards, ranges)):
        return True
    has_evens = any(heading.low == 1 for heading in odds)
    return has_evens and bool(_range_faults(ranges, "Column"))


def _read_faces(label: str) -> Heading | None:
    """A run of faces, such as 1,2,3."""
    if not _LIST_OF_FACES.fullmatch(label):
        return None
    faces = [int(face) for face in re.findall("[0-9]+", label)]
    if faces != list(range(faces[0], faces[-1] + 1)):
        return None
    return Heading(label, faces[0], faces[-1])


def _read_range(label: str) -> Heading | None:
    text = label.lower().replace("≤", "<=").replace("≥", ">=")
    text = _UNIT_OF_LENGTH.sub("", text)
    if found := _RANGE.fullmatch(text):
        low, high = read_number(found[1]), read_number(found[2] or found[1])
        if text.endswith("00"):
            # Percentile charts end on 00, which is 100.
            return Heading(label, low or 100, high or 100)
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


def _runs_backwards(heading: Heading) -> bool:
    return heading.high is not None and low_end(heading) > heading.high


def _range_faults(
    headings: Sequence[Heading], what: Literal["Row", "Column"], possible: Sequence[int] = ()
) -> list[str]:
    """`possible` lists the numbers that can come up, for dice that skip some."""
    faults = [
        f"{what} '{heading.label}' runs backwards. Put the lower number first."
        for heading in headings
        if _runs_backwards(heading)
    ]
    for lower, upper in pairwise(sorted(headings, key=low_end)):
        both = f"'{lower.label}' and '{upper.label}'"
        # Columns of single strengths such as 1, 2, 4, 8 are thresholds, so they need not meet.
        is_threshold = what == "Column" and lower.low == lower.high
        if lower.high is None or low_end(upper) <= lower.high:
            faults.append(f"{what}s {both} overlap. Give each number one place.")
        elif not is_threshold and _number_between(lower.high, low_end(upper), possible):
            faults.append(f"There is a gap between {what.lower()}s {both}. Fill it.")
    return faults


def _number_between(low: float, high: float, possible: Sequence[int]) -> bool:
    if possible:
        return any(low < number < high for number in possible)
    return high - low > 1


def _cell_faults(body: Grid, column_labels: Sequence[str]) -> list[str]:
    faults = []
    for label, *results in body:
        if len(results) != len(column_labels):
            faults.append(
                f"Row '{label}' has {len(results)} results for {len(column_labels)} columns. Make them match."
            )
        elif "" in results:
            column = column_labels[results.index("")]
            faults.append(f"Row '{label}' is empty under '{column}'. Write - for no effect.")
    return faults
