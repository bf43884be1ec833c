"""The points on which the article can be read more than one way."""

from fractions import Fraction
from math import floor

from refaid.api import Chapter, Choice, Fact, Number, Position

chapter = Chapter()

ROUNDING = chapter.setting(
    "rounding",
    "half-up",
    Choice("half-up", "down", captions={"half-up": "To the nearest", "down": "Always down"}),
    "Our reading: how morale and Leadership are rounded",
    label="Rounding",
    rare=True,
)
MODIFIERS = chapter.setting(
    "modifiers",
    "each",
    Choice("each", "once", captions={"each": "All count", "once": "One +1 and one -1"}),
    "Our reading: how many count in one check",
    label="Morale modifiers",
    rare=True,
)
EXPERIENCE_CAP: Fact[int | None] = chapter.setting(
    "experience_cap",
    None,
    Number(0),
    "Our reading: the most Experience that counts",
    label="Most Experience",
    rare=True,
)


def rounded(position: Position, mean: Fraction) -> int:
    if position.get(ROUNDING) == "half-up":
        # Python's own round would take 5/2 down to 2.
        return floor(mean + Fraction(1, 2))
    return floor(mean)
