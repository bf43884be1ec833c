"""The ruleset itself: the sides, the sequence of play, and the chapters that hold the rules."""

from pathlib import Path

from refaid.api import Period, Ruleset, Side, read_topics
from refaid_landships import (
    basics,
    batteries,
    observers,
    outcomes,
    pins,
    reminders,
    roster,
    small_arms,
    stacks,
    tanks,
    victory,
)
from refaid_landships.basics import TYPES

HERE = Path(__file__).parent
STEPS = (
    "artillery",
    "vehicle-move",
    "anti-tank-fire",
    "first-infantry-move",
    "small-arms-fire",
    "aircraft",
    "close-assault",
    "offensive-fire",
    "second-infantry-move",
    "pin-removal",
)

rules = Ruleset(
    "landships",
    "Landships! (Bouis's variants)",
    credit="Arnaud Bouis's variants (1994) for the Clash of Arms game Landships!",
    sides=[Side("allied", "Allied", ["Allies", "Entente"]), Side("central", "Central", ["German"])],
    periods=[Period(STEPS, side="allied"), Period(STEPS, side="central")],
    types=TYPES,
    topics=read_topics((HERE / "topics.toml").read_text(encoding="utf-8")),
    scenarios=HERE / "scenarios",
)

# Help lists the commands in this order.
rules.include(
    basics.chapter,
    small_arms.chapter,
    pins.chapter,
    stacks.chapter,
    batteries.chapter,
    observers.chapter,
    tanks.chapter,
    outcomes.chapter,
    victory.chapter,
    reminders.chapter,
    roster.chapter,
)
