"""The ruleset itself: sides, the day, stands and settings."""

from pathlib import Path

from refaid.api import Choice, Number, Period, Ruleset, Side, UnitType, read_topics

HERE = Path(__file__).parent
GERMAN, SOVIET = "german", "soviet"
REPAIR = "repair"
RESERVE = "reserve"
STEPS = ("artillery", "move", "defensive-fire", "aircraft", "assault")

rules = Ruleset(
    "stalingrad",
    "Wally Simon's Streets of Stalingrad",
    credit="From Wally Simon's battle report in PW Review, July 2002. What it leaves out is labelled house.",
    sides=[Side(GERMAN, "German", ["Germany"]), Side(SOVIET, "Soviet", ["Russian", "Russia"])],
    periods=[
        Period(STEPS, GERMAN, "morning-1"),
        Period(STEPS, SOVIET, "morning-2"),
        Period(STEPS, GERMAN, "afternoon-1"),
        Period(STEPS, SOVIET, "afternoon-2"),
        Period(("repair", "reinforce"), name="night"),
    ],
    turn_word="Day",
    types=[
        UnitType("inf", "Inf", ["Infantry"], tags=["battalion"]),
        UnitType("tank", "Tank", ["Armor", "Armour"], tags=["battalion"]),
        UnitType("battery", "Battery", ["Batteries", "Artillery"]),
        UnitType("aircraft", "Aircraft", ["Plane"]),
    ],
    statuses=[REPAIR],
    topics=read_topics((HERE / "topics.toml").read_text(encoding="utf-8")),
    scenarios=HERE / "scenarios",
)

FIRE_MODIFIER = rules.setting("fire_modifier", "cp", Choice("cp", "none"), "House: what defensive fire adds")
BRIGADE_SIZE = rules.setting("brigade_size", 5, Number(4, 5), "Stands in a brigade")
