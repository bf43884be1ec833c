"""The ruleset itself. One game is a campaign, and each turn of its clock a battle."""

from fractions import Fraction
from math import floor
from pathlib import Path

from refaid.api import Choice, Fact, Number, Period, Position, Ruleset, Side, UnitType, read_topics

HERE = Path(__file__).parent

rules = Ruleset(
    "taylor",
    "Arthur Taylor's morale and leadership",
    credit="From Arthur Taylor's Rules for Wargames, by way of a blog's account. Its charts are lost; ours is house.",
    sides=[Side("red", "Red"), Side("blue", "Blue")],
    periods=[Period(["battle"])],
    turn_word="Battle",
    types=[
        UnitType("officer", "Officer", counts=False),
        UnitType("foot", "Foot", ["Infantry"], tags=["troops"]),
        UnitType("horse", "Horse", ["Cavalry"], tags=["troops"]),
        UnitType("gun", "Gun", ["Artillery"], tags=["troops"]),
    ],
    topics=read_topics((HERE / "topics.toml").read_text(encoding="utf-8")),
    scenarios=HERE / "scenarios",
)

ROUNDING = rules.setting("rounding", "half-up", Choice("half-up", "down"), "Reading: how both means are rounded")
MODIFIERS = rules.setting("modifiers", "each", Choice("each", "once"), "Reading: every +1 and -1, or one of each")
EXPERIENCE_CAP: Fact[int | None] = rules.setting(
    "experience_cap", None, Number(0), "Reading: the most Experience that counts"
)


def rounded(position: Position, mean: Fraction) -> int:
    return floor(mean + Fraction(1, 2) * (position.get(ROUNDING) == "half-up"))
