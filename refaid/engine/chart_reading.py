"""Reads a grid of text into a chart, and finds its faults."""

import re
from collections.abc import Sequence
from itertools import pairwise

from refaid.dice.notation import looks_like_dice, parse
from refaid.engine.charts import NUMBER, Chart, Heading, Scale, low_end, read_number, read_odds
from refaid.refusal import Refusal
from refaid.words import bare, listing, plain_dashes

_MONTH = "jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_DATE = re.compile(
    rf"[0-9]{{1,2}}[-./ ]+({_MONTH})[a-z]*\.?([-./ ]+[0-9]+)?|({_MONTH})[a-z]*\.?[-./ ]+[0-9]{{1,4}}"
    r"|[0-9]{1,4}([-./])[0-9]{1,2}\4[0-9]{2,4}([ t][0-9:]+)?|0[0-9]:[0-9]{2}|[0-9]{1,2}:[0-9]{2}:[0-9]{2}( [ap]m)?",
    re.I,
)
_PLAIN_DIE = ("", "die", "dice", "roll", "dieroll", "diceroll", "dr", "modifieddie", "modifiedroll")


def _span(label: str) -> Heading | None:
    text = re.sub(r'(?<=[0-9]) ?("|”|cm|mm|in\b)', "", label.lower().replace("≤", "<=").replace("≥", ">="))
    if found := re.fullmatch(rf"({NUMBER})(?:\s*(?:-|to|\.\.)\s*({NUMBER}))?%?", text):
        low, high = read_number(found[1]), read_number(found[2] or found[1])
        # Percentile charts end on 00.
        return Heading(label, *(100 if found[0].endswith("00") and not end else end for end in (low, high)))
    if found := re.fullmatch(rf"({NUMBER})%?\s*(?:\+|or (?:more|higher|over)|and (?:up|over))|>=\s*({NUMBER})", text):
        return Heading(label, read_number(found[1] or found[2]), None)
    if found := re.fullmatch(rf"({NUMBER})%?\s*(?:-|or (?:less|lower|under))|(?:<=|up to)\s*({NUMBER})", text):
        return Heading(label, None, read_number(found[1] or found[2]))
    if found := re.fullmatch(rf"([<>])\s*({NUMBER})", text):
        edge = read_number(found[2])
        return Heading(label, None, edge - 1) if found[1] == "<" else Heading(label, edge + 1, None)
    return None


def _gaps(headings: Sequence[Heading], what: str, possible: Sequence[int] = ()) -> list[str]:
    faults = [
        f"{what} '{each.label}' runs backwards. Put the lower number first."
        for each in headings
        if each.high is not None and low_end(each) > each.high
    ]
    for lower, upper in pairwise(sorted(headings, key=low_end)):
        if lower.high is None or low_end(upper) <= lower.high:
            faults.append(f"{what}s '{lower.label}' and '{upper.label}' overlap. Give each number one place.")
            continue
        missed = low_end(upper) - lower.high > 1
        if possible:
            missed = any(lower.high < number < low_end(upper) for number in possible)
        # Single strengths such as 1, 2, 4, 8 are thresholds; only ranges promise to meet.
        if missed and (what == "Row" or lower.low != lower.high):
            faults.append(f"There is a gap between {what.lower()}s '{lower.label}' and '{upper.label}'. Fill it.")
    return faults


def _columns(labels: Sequence[str], faults: list[str]) -> tuple[Scale, list[Heading]]:
    ratios = [read_odds(label) for label in labels]
    spans = [span for label in labels if (span := _span(label))]
    # 1-2 may be a range or odds. It is odds if a colon says so, or if every heading has two numbers
    # and they make no sense as ranges.
    as_ranges = len(spans) == len(labels) and all(span.high is None or low_end(span) <= span.high for span in spans)
    evens = any(ratio == 1 for ratio in ratios) and bool(_gaps(spans, "Column"))
    if None not in ratios and (not as_ranges or evens):
        if len(set(ratios)) < len(ratios):
            faults.append("Two columns give the same odds. Keep one.")
        return "odds", [Heading(label, ratio) for label, ratio in zip(labels, ratios, strict=True)]
    if len(spans) == len(labels):
        faults += _gaps(spans, "Column")
        return "numbers", spans
    if len({bare(label) for label in labels}) < len(labels):
        faults.append("Two columns have the same heading. Give each its own.")
    return "words", [Heading(label) for label in labels]


def _row(label: str) -> Heading | None:
    """A row may list its faces: 1,2."""
    faces = (
        [int(face) for face in re.findall("[0-9]+", label)]
        if re.fullmatch(r"[0-9]{1,3}([,/] ?[0-9]{1,3})+", label)
        else []
    )
    return (
        Heading(label, faces[0], faces[-1]) if faces and faces == list(range(faces[0], faces[-1] + 1)) else _span(label)
    )


def _from_zero(dice: str, rows: list[Heading]) -> tuple[str, list[Heading]]:
    """A d10 or d% chart that stops at 9 or 99 reads its 0 as printed: last if it is the last row, else as nothing."""
    top = {"d10": 10, "d%": 100, "d100": 100}.get(dice.removeprefix("1"))
    if not top or not rows or min(map(low_end, rows)) != 0 or any(row.high is None or row.high >= top for row in rows):
        return dice, rows
    if rows[-1].high == 0 and low_end(rows[0]) == 1:
        return dice, [*rows[:-1], Heading(rows[-1].label, top, top)]
    return "d{" + ",".join(map(str, range(top))) + "}", rows


def _corner_dice(corner: str, rows: Sequence[Heading], faults: list[str]) -> str:
    for word in re.split(r"[\s()\\/]+", corner):
        if looks_like_dice(word):
            return parse(word).text
    if any(bare(half) in _PLAIN_DIE for half in re.split(r"[\\/]", corner)):
        if rows and (min(map(low_end, rows)), max(row.high or row.low or 0 for row in rows)) in ((2, 12), (3, 18)):
            faults.append(f"The corner '{corner}' means one d6, but the rows are for more. Write 2d6 or 3d6 there.")
        return "d6"
    faults.append(f"The corner cell '{corner}' names no dice. Write d6, 2d6 or the like there.")
    return "d6"


def chart_faults(name: str, grid: Sequence[Sequence[str]], rolled: bool = True) -> tuple[Chart, list[str]]:
    """Reads a grid whose first row and column are headings. A chart not `rolled` is only looked up."""
    if len(grid) < 2 or len(grid[0]) < 2:
        raise Refusal(f"Chart {name} needs a row of headings, and rows below with a roll and its results.")
    top = [plain_dashes(label) for label in grid[0][1:]]
    side = [plain_dashes(row[0]) for row in grid[1:]]
    written = [*top, *side, *(cell for row in grid[1:] for cell in row[1:])]
    if dates := list(dict.fromkeys(label for label in written if _DATE.fullmatch(label))):
        raise Refusal(
            f"Chart {name}: a spreadsheet has turned {listing(dates, most=4)} into dates or "
            "times. Format those cells as text, type them again (2-4, 3:1) and save."
        )
    faults: list[str] = []
    rows = [span for label in side if (span := _row(label))]
    dice, rows = _from_zero(_corner_dice(grid[0][0], rows, faults), rows) if rolled else (grid[0][0], rows)
    faults += [f"Row '{label}' is no number or range. Write 3, 2-4, 1- or 8+." for label in side if not _row(label)]
    if not faults:
        faults += _gaps(rows, "Row", parse(dice).pools[0].die.faces if dice == "d66" else ())
    if "" in top and len(top) > 1:
        faults.append(f"Column {top.index('') + 2} has no heading. Give it one.")
    scale, columns = _columns(top, faults)
    for row in grid[1:]:
        if len(row) != len(top) + 1:
            faults.append(f"Row '{row[0]}' has {len(row) - 1} results for {len(top)} columns. Make them match.")
        elif "" in row[1:]:
            faults.append(f"Row '{row[0]}' is empty under '{top[row.index('', 1) - 1]}'. Write - for no effect.")
    cells = tuple(tuple(row[1:]) for row in grid[1:])
    return Chart(name, dice, tuple(rows), tuple(columns), cells, scale, "referee"), faults


def read_chart(name: str, grid: Sequence[Sequence[str]], rolled: bool = True) -> Chart:
    chart, faults = chart_faults(name, grid, rolled)
    if faults:
        raise Refusal("\n".join(f"Chart {name}: {fault}" for fault in faults))
    return chart
