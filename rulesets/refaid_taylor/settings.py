"""The points on which the article can be read more than one way."""

from fractions import Fraction
from math import floor

from refaid.api import Chapter, Choice, Fact, Number, Position

chapter = Chapter()

ROUNDING = chapter.setting(
    "rounding", "half-up", Choice("half-up", "down"), "Reading: how both means are rounded", label="Rounding", rare=True
)
MODIFIERS = chapter.setting(
    "modifiers",
    "each",
    Choice("each", "once"),
    "Reading: every +1 and -1, or one of each",
    label="Modifiers",
    rare=True,
)
EXPERIENCE_CAP: Fact[int | None] = chapter.setting(
    "experience_cap", None, Number(0), "Reading: the most Experience that counts", label="Most Experience", rare=True
)


def rounded(position: Position, mean: Fraction) -> int:
    if position.get(ROUNDING) == "half-up":
        # Python's own round would take 5/2 down to 2.
        return floor(mean + Fraction(1, 2))
    return floor(mean)
