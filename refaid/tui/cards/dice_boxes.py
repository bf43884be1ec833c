"""Dice drawn as boxes, or more tightly where there is no room for that."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from refaid.reports.spans import Span, Spans, exactly, fit, flow, width
from refaid.words import clean

BOX_ROWS = 3
LABEL_CELLS = (14, 10, 7)  # labels are cut to each of these in turn, until the boxes fit


class DieBox(NamedTuple):
    face: str
    tone: str
    label: str = ""


def dice_boxes(dice: Sequence[DieBox], cells: int, rows: int, keep_in_sight: int = -1) -> list[Spans]:
    """Rows of equal width. If not every die can be shown, those round the one at `keep_in_sight` are."""
    if not dice or cells < 1 or rows < 1:
        return []
    lines = full_boxes(dice, cells, rows) or _bracketed(dice, cells, rows, keep_in_sight)
    widest = min(cells, max(map(width, lines)))
    return [exactly(line, widest) for line in lines]


def full_boxes(dice: Sequence[DieBox], cells: int, rows: int) -> list[Spans]:
    """Every die in a box of three rows; nothing if they do not all fit."""
    if len(dice) * len("│ 1 │") > cells * (rows // BOX_ROWS):
        return []
    for label_cells in LABEL_CELLS:
        boxes = [_box(die, label_cells) for die in dice]
        tops, middles, bottoms = (flow([box[row] for box in boxes], cells, " ") for row in range(BOX_ROWS))
        if len(tops) * BOX_ROWS <= rows and max(map(width, tops), default=0) <= cells:
            return [line for band in zip(tops, middles, bottoms, strict=True) for line in band]
    return []


def _box(die: DieBox, label_cells: int) -> list[Spans]:
    face, label = clean(die.face), _cut(die.label, label_cells)
    inside = max(cell_len(face) + 2, cell_len(label), 3)
    before_face, after_face = _margins(face, inside, " ")
    before_label, after_label = _margins(label, inside, "─")
    # Bold would thicken the edges, and a background would spill outside them.
    edge = " ".join(word for word in die.tone.split() if word not in ("strong", "lit", "fresh"))
    face_tone = die.tone if "dim" in die.tone.split() else f"{die.tone} strong".strip()
    return [
        [Span(f"╭{'─' * inside}╮", edge)],
        [Span("│", edge), Span(before_face + face + after_face, face_tone), Span("│", edge)],
        [Span(f"╰{before_label}", edge), Span(label), Span(f"{after_label}╯", edge)],
    ]


def _margins(text: str, cells: int, filler: str) -> tuple[str, str]:
    spare = cells - cell_len(text)
    return filler * (spare // 2), filler * (spare - spare // 2)


def _cut(label: str, cells: int) -> str:
    """Cut in the middle, since it is the number at the end that tells Infantry 1 from Infantry 2."""
    label = clean(label)
    if cell_len(label) <= cells:
        return label
    ending = label[-2:]
    return fit(label[:-2] + " " * cells, cells - cell_len(ending)) + ending


def in_brackets(die: DieBox) -> Spans:
    face = Span(f"[{clean(die.face)}]", die.tone if "dim" in die.tone.split() else f"{die.tone} strong".strip())
    if die.label:
        return [Span(f"{_cut(die.label, LABEL_CELLS[1])} ", "dim"), face]
    return [face]


def _bracketed(dice: Sequence[DieBox], cells: int, rows: int, keep_in_sight: int) -> list[Spans]:
    """The widest run of dice that fits, grown from the one that must be seen."""
    centre = max(0, min(len(dice) - 1, keep_in_sight if keep_in_sight >= 0 else len(dice) + keep_in_sight))
    gap = "  " if any(die.label for die in dice) else " "
    pieces = [in_brackets(die) for die in dice]

    def window(count: int) -> list[Spans]:
        first = max(0, min(centre - count // 2, len(dice) - count))
        shown = pieces[first : first + count]
        if first > 0:
            shown.insert(0, [Span(f"{first}…", "dim")])
        if first + count < len(dice):
            shown.append([Span(f"…{len(dice) - first - count}", "dim")])
        return flow(shown, cells, gap)

    for count in range(min(len(dice), rows * (cells + 1) // len("[1] ")), 0, -1):
        lines = window(count)
        if len(lines) <= rows and max(map(width, lines)) <= cells:
            return lines
    return [pieces[centre][-1:]]
