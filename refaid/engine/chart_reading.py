"""Reads a grid of text into a chart, and finds its faults."""

import re
from collections.abc import Sequence
from math import inf, nextafter

from refaid.dice.notation import D66, parse
from refaid.engine.chart_dice import can_mean_a_d6, dice_implied, dice_named, likely_dice, place_zero
from refaid.engine.chart_headings import range_faults, read_column, read_roll, runs_backwards, said_once, suit_d66
from refaid.engine.charts import Chart, DiceNotNamed, Heading, Scale, read_odds
from refaid.refusal import Refusal
from refaid.words import bare, counted, listing, plain_dashes, shorten, words_in

Grid = Sequence[Sequence[str]]

_MONTH = (
    "jan(uary?|v)?|feb(ruary?)?|m[aä]r(ch|z|s)?|mrz|apr(il)?|ma[iy]|jun[ei]?|jul[iy]?|aug(ust)?"
    "|sep(t|tember)?|o[ck]t(ober)?|nov(ember)?|de[cz](ember)?"
)
_DATE_OR_TIME = re.compile(
    rf"[0-9]{{1,2}}[-./ ]+({_MONTH})\.?([-./ ]+[0-9]+)?"  # 04-Feb
    rf"|({_MONTH})\.?[-./ ]+[0-9]{{1,4}}"  # Feb-04
    r"|[0-9]{1,4}(?P<mark>[-./])[0-9]{1,2}(?P=mark)[0-9]{2,4}([ t][0-9:]+)?"  # 2026-02-04
    r"|0[0-9]:[0-9]{2}"  # 03:01
    r"|[0-9]{1,2}:[0-9]{2}:[0-9]{2}( [ap]m)?",  # 3:01:00 AM
    re.I,
)
# An order to a unit, rather than the second of March.
_MARCH = re.compile("March [0-9]{1,2}")

# Headings, without any final s, of a column that tells more about a result.
_REMARKS = re.compile(
    "remark|note|comment|effect|description|detail|meaning|explanation|consequence|duration|example|page|reference"
    "|rule|text|effet|efecto|effetto|effekt|wirkung|auswirkung|beschreibung|bemerkung|descripcion|nota|remarque"
)
# Headings of a first column that holds the result itself, so that any others can only tell more.
_RESULTS = re.compile(
    "result|outcome|event|name|title|effect|description|encounter|item|injury|ergebni|ereigni|resultat|resultado"
)
# A result is short. Beside it, cells this long on average are its explanation.
_LONGEST_RESULT = 20
_SHORTEST_EXPLANATION = 40
_MOST_CELLS_SHOWN = 4
_LONGEST_CODE = 4  # such as DR or A1D2


def read_chart(name: str, grid: Grid, rolled: bool = True, dice: str = "") -> Chart:
    """Reads a grid whose first row and column are headings.

    A chart not `rolled` is only looked up. `dice` are for a corner that names none.
    """
    if len(grid) < 2 or len(grid[0]) < 2:
        raise Refusal(f"Chart {name} needs a row of headings, and rows below with a roll and its results.")
    corner, body = grid[0][0], grid[1:]
    column_labels = [plain_dashes(label) for label in grid[0][1:]]
    row_labels = [plain_dashes(row[0]) for row in body]
    cells = [tuple(row[1:]) for row in body]
    _refuse_dates(name, [column_labels, row_labels, *cells])

    faults: list[str] = []
    named = (_dice_of(name, corner, dice) or dice_implied(corner, row_labels)) if rolled else corner
    named, rows = _read_rows(named, row_labels, rolled, faults)
    if "" in column_labels and len(column_labels) > 1:
        remedy = "" if column_labels[-1] else _if_run_together(grid[0], "heading")
        faults.append(f"Column {column_labels.index('') + 2} has no heading. {remedy or 'Give it one.'}")
    remarks = _remark_columns(column_labels, cells)
    scale, columns = _read_columns(column_labels, remarks, faults)
    cells = [_with_empty_remarks(row, len(columns), remarks) for row in cells]
    faults += _cell_faults(row_labels, cells, column_labels, remarks)
    if rolled and not named and not can_mean_a_d6(corner, rows if len(rows) == len(body) else []):
        likely = likely_dice(rows)
        fault = _no_dice(corner, likely)
        if not faults:
            raise DiceNotNamed(f"Chart {name}: {fault}", likely)
        faults.insert(0, fault)
    if faults:
        raise Refusal("\n".join(f"Chart {name}: {fault}" for fault in faults))
    if rolled and not named:
        named = "d6"
    return Chart(name, named, tuple(rows), tuple(columns), tuple(cells), scale, "referee", remarks)


def _refuse_dates(name: str, lines: Grid) -> None:
    texts = dict.fromkeys(text for line in lines for text in line)
    dates = [text for text in texts if _DATE_OR_TIME.fullmatch(text) and not _MARCH.fullmatch(text)]
    if dates:
        raise Refusal(
            f"Chart {name}: a spreadsheet has turned {listing(dates, most=4)} into dates or "
            "times. Format those cells as text, type them again (2-4, 3:1) and save."
        )


def _dice_of(name: str, corner: str, given: str) -> str:
    in_corner = dice_named(corner)
    if not given:
        return in_corner or ""
    dice = parse(given)
    if in_corner and parse(in_corner)._replace(text=dice.text) != dice:
        raise Refusal(
            f"Chart {name}: Its top left corner already says {in_corner}. "
            f"Leave out dice={dice.text}, or change the corner."
        )
    return dice.text


def _no_dice(corner: str, likely: str) -> str:
    cause = f"The corner cell '{shorten(corner)}' names no dice" if corner else "The corner cell names no dice"
    if likely:
        return f"{cause}, and the rows look like {likely}. Add dice={likely} to chart add, or write {likely} there."
    return f"{cause}. Add them to chart add, as in dice=2d6, or write them there."


def _read_rows(dice: str, labels: Sequence[str], rolled: bool, faults: list[str]) -> tuple[str, list[Heading]]:
    """The chart's dice and its rows, which each help to read the other."""
    rows: list[Heading] = []
    unreadable: list[str] = []
    for label in labels:
        if row := read_roll(label):
            rows.append(row)
        else:
            unreadable.append(f"Row '{shorten(label)}' is no number or range")
    if rolled:
        dice, rows = place_zero(dice, rows)
    faults += said_once(unreadable, "Write 3, 2-4, 1- or 8+.")
    if not unreadable:
        skips_numbers = dice.removeprefix("1") == "d66" or (rolled and not dice and suit_d66(rows))
        faults += range_faults(rows, "Row", D66.faces if skips_numbers else ())
    return dice, rows


def _remark_columns(labels: Sequence[str], cells: Grid) -> tuple[int, ...]:
    """The places of the columns that belong with a result, rather than being another column to roll on."""
    last_words = [(words_in(label) or ("",))[-1].removesuffix("s") for label in labels]
    others = range(1, len(labels))
    are_words = not any(read_odds(label) or read_column(label) for label in labels)
    # Infantry effect and Cavalry effect are columns to choose between, and so are Result and Night result.
    begins_with_result = are_words and _RESULTS.fullmatch(bare(labels[0]).removesuffix("s"))
    if begins_with_result and not any(last_words[0] in bare(labels[place]) for place in others):
        return tuple(others)
    remarks = [
        place for place in others if _REMARKS.fullmatch(last_words[place]) and last_words[place] != last_words[0]
    ]
    if not remarks and are_words and len(labels) == 2 and all(len(row) == 2 for row in cells):
        first, second = (sum(len(row[place]) for row in cells) / len(cells) for place in (0, 1))
        if first <= _LONGEST_RESULT and second >= _SHORTEST_EXPLANATION:
            return (1,)
    if not remarks and _ends_with_asides(labels, cells):
        return (len(labels) - 1,)
    return tuple(remarks)


def _ends_with_asides(labels: Sequence[str], cells: Grid) -> bool:
    """Whether the last column has empty cells because it holds remarks, and not because results were left out."""
    last = len(labels) - 1
    filled = [row[last] for row in cells if len(row) > last and row[last]]
    if last == 0 or len(filled) == len(cells):
        return False
    if bare(labels[last]) == "nb":
        return True
    are_figures = [bool(read_odds(label) or read_column(label)) for label in labels]
    if are_figures[last] or not all(are_figures[:last]) or 2 * len(filled) > len(cells):
        return False
    results = {cell for row in cells for cell in row[:last]}
    return bool(filled) and all(len(cell) > _LONGEST_CODE and cell not in results for cell in filled)


def _with_empty_remarks(row: tuple[str, ...], width: int, remarks: Sequence[int]) -> tuple[str, ...]:
    """A row with no remark may stop short."""
    missing = range(len(row), width)
    if all(place in remarks for place in missing):
        return (*row, *("" for _ in missing))
    return row


def _read_columns(labels: Sequence[str], remarks: Sequence[int], faults: list[str]) -> tuple[Scale, list[Heading]]:
    scale, scaled = _read_scale([label for place, label in enumerate(labels) if place not in remarks], faults)
    words = [label for label in labels if label and label not in scaled]
    # Signs tell figures apart, as in -1 and +1.
    if len({word if re.search("[0-9]", word) else bare(word) for word in words}) < len(words):
        faults.append("Two columns have the same heading. Give each its own.")
    return scale, [scaled.get(label) or Heading(label) for label in labels]


def _read_scale(labels: Sequence[str], faults: list[str]) -> tuple[Scale, dict[str, Heading]]:
    """The columns that are odds or numbers, by label. Columns such as Raid may stand beside two or more of them."""
    figures = [label for label in labels if read_odds(label) is not None or read_column(label)]
    words = [label for label in labels if label not in figures]
    if not figures or (words and len(figures) < 2):
        return "words", {}
    odds = [Heading(label, read_odds(label)) for label in figures]
    ranges = [heading for heading in map(read_column, figures) if heading]
    are_odds = _are_odds(odds, ranges)
    # A heading with a figure in it that cannot be read may be part of the scale, which then cannot be trusted.
    if any(re.search(r"^\W*[0-9]|[0-9] ?[-:] ?[0-9]", word) for word in words):
        return "words", {}
    if are_odds:
        odds = _with_open_ends(odds)
        if len({heading.low for heading in odds}) < len(odds):
            faults.append("Two columns give the same odds. Keep one.")
        return "odds", {heading.label: heading for heading in odds}
    if len(ranges) < len(figures) or (words and range_faults(ranges, "Column")):
        return "words", {}
    faults += range_faults(ranges, "Column")
    return "numbers", {heading.label: heading for heading in ranges}


def _with_open_ends(odds: Sequence[Heading]) -> list[Heading]:
    """Beside a column for 1:2 itself, <1:2 takes all odds below that, and >6:1 likewise all above."""
    ratios = [heading.low for heading in odds]
    opened = []
    for heading in odds:
        ratio = heading.low or 0.0
        if ratios.count(ratio) > 1 and re.match("<(?!=)|less|worse|under|below", heading.label, re.I):
            ratio = 0.0
        elif ratios.count(ratio) > 1 and re.match(">(?!=)|more|better|over|above", heading.label, re.I):
            ratio = nextafter(ratio, inf)
        opened.append(Heading(heading.label, ratio))
    return opened


def _are_odds(odds: Sequence[Heading], ranges: Sequence[Heading]) -> bool:
    """1-2 may be a range or odds. Headings that can all be odds are, if they make no sense as ranges."""
    if any(heading.low is None for heading in odds):
        return False
    if len(ranges) < len(odds) or any(map(runs_backwards, ranges)):
        return True
    has_evens = any(heading.low == 1 for heading in odds)
    return has_evens and bool(range_faults(ranges, "Column"))


def _cell_faults(rows: Sequence[str], cells: Grid, columns: Sequence[str], remarks: Sequence[int]) -> list[str]:
    uneven, empty = [], []
    remedy = ""
    for label, results in zip(rows, cells, strict=True):
        if len(results) != len(columns):
            as_read = f"{_cells_as_read(results, 'result')} for {_cells_as_read(columns, 'column')}"
            uneven.append(f"Row '{shorten(label)}' has {as_read}")
            remedy = remedy or _remedy_for_uneven(results, columns)
            continue
        for place, result in enumerate(results):
            if not result and place not in remarks:
                empty.append(f"Row '{shorten(label)}' is empty under '{shorten(columns[place])}'")
    return [*said_once(uneven, remedy), *said_once(empty, "Write - for no effect.")]


def _cells_as_read(cells: Sequence[str], noun: str) -> str:
    """Such as: 2 results ('AE' and 'DR')."""
    quoted = listing((f"'{shorten(cell, _LONGEST_RESULT)}'" for cell in cells), most=_MOST_CELLS_SHOWN)
    return f"{counted(len(cells), noun)} ({quoted})" if cells else f"no {noun}s"


def _remedy_for_uneven(results: Sequence[str], columns: Sequence[str]) -> str:
    if len(results) > len(columns):
        remedy = "Give each column a heading, and put quotes round any result that has a comma in it."
        return _if_run_together(columns, "heading") or remedy
    return _if_run_together(results, "result") or "Give it a result for each column, with - for no effect."


def _if_run_together(cells: Sequence[str], noun: str) -> str:
    """Empty if none of the cells could be several."""
    spaced = next((cell for cell in cells if " " in cell), None)
    if spaced is None:
        return ""
    return (
        f"One space does not separate two cells. If '{shorten(spaced)}' is more than one {noun}, "
        "put commas between the cells of every row, or else two spaces."
    )
