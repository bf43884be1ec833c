"""The ruleset itself: the sides, the day, and the chapters that hold the rules."""

from pathlib import Path

from refaid.api import Period, Ruleset, Side, read_topics
from refaid_stalingrad import (
    aircraft,
    assault,
    basics,
    batteries,
    brigades,
    casualties,
    charts,
    city,
    combat,
    grid,
    movement,
    night,
    panels,
    reminders,
    reserves,
    roster,
    victory,
)
from refaid_stalingrad.basics import GERMAN, LAST_DAYLIGHT, REPAIR, SOVIET, TYPES

HERE = Path(__file__).parent
DAYLIGHT_STEPS = ("artillery", "move", "defensive-fire", "aircraft", "assault")
NIGHT_STEPS = ("repair", "reinforce")

rules = Ruleset(
    "stalingrad",
    "Wally Simon's Streets of Stalingrad",
    credit="From Wally Simon's battle report in PW Review, July 2002. What it leaves out is labelled house.",
    sides=[Side(GERMAN, "German", ["Germany"]), Side(SOVIET, "Soviet", ["Russian", "Russia"])],
    periods=[
        Period(DAYLIGHT_STEPS, GERMAN, "morning-1"),
        Period(DAYLIGHT_STEPS, SOVIET, "morning-2"),
        Period(DAYLIGHT_STEPS, GERMAN, "afternoon-1"),
        Period(DAYLIGHT_STEPS, SOVIET, LAST_DAYLIGHT),
        Period(NIGHT_STEPS, name="night"),
    ],
    turn_word="Day",
    types=TYPES,
    statuses=[REPAIR],
    topics=read_topics((HERE / "topics.toml").read_text(encoding="utf-8")),
    scenarios=HERE / "scenarios",
)

rules.include(
    basics.chapter,
    charts.chapter,
    brigades.chapter,
    casualties.chapter,
    night.chapter,
    reserves.chapter,
    aircraft.chapter,
    batteries.chapter,
    combat.chapter,
    assault.chapter,
    grid.chapter,
    city.chapter,
    movement.chapter,
    victory.chapter,
    reminders.chapter,
    panels.chapter,
    roster.chapter,
)
