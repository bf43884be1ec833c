"""The ruleset itself. One game is a campaign, and each turn of its clock a battle."""

from pathlib import Path

from refaid.api import Period, Ruleset, Side, UnitType, read_topics
from refaid_taylor import campaign, checks, leadership, morale, panels, result, roster, settings, succession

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

# A battle's result is recorded before the campaign clears its debriefs and casualties away.
rules.include(
    settings.chapter,
    leadership.chapter,
    result.chapter,
    morale.chapter,
    succession.chapter,
    checks.chapter,
    campaign.chapter,
    panels.chapter,
    roster.chapter,
)
