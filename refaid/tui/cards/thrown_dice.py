"""Dice that have been thrown, ready for their boxes."""

from collections import Counter

from refaid.engine.position import Position
from refaid.reports.shown_throws import ShownThrow
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Spans
from refaid.reports.toned_words import joined
from refaid.tui.cards.dice_boxes import DieBox, in_brackets

MOST_NOT_TALLIED = 8


def dice_of(throw: ShownThrow, view: Position) -> list[DieBox]:
    tone = side_tone(view, throw.stored.side)
    label = "" if throw.stored.total is None else "total"
    return [DieBox(face.text, tone if face.counts else "dim", label) for face in throw.faces]


def tallied(throw: ShownThrow, view: Position) -> list[DieBox]:
    """A big handful as one box for each face that came up, highest first, labelled with how many did."""
    if throw.dice is None or len(throw.faces) <= MOST_NOT_TALLIED:
        return dice_of(throw, view)
    counts = Counter(dice_of(throw, view))
    highest_first = sorted(counts, key=lambda die: -int(die.face))
    return [die._replace(label=f"×{counts[die]}") for die in highest_first]


def bracketed(throw: ShownThrow, view: Position) -> Spans:
    return joined([in_brackets(die) for die in dice_of(throw, view)])
