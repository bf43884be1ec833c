"""The ruleset itself: sides, sequence, counters and settings."""

import tomllib
from pathlib import Path

from refaid.api import Choice, Fact, Flag, Number, Period, Ruleset, Side, UnitType, read_topics

HERE = Path(__file__).parent
GERMAN, SOVIET = "german", "soviet"
STEPS = ("first-movement", "stationary-fire", "defensive-fire", "mobile-fire", "second-movement")
ARMOR_CLASSES = "ABCDEFGHIJK"
QUALITIES = ("elite", "standard", "poor")

_CATALOGUE = tomllib.loads((HERE / "units.toml").read_text(encoding="utf-8"))
COUNTERS: dict[str, int] = {name: row.pop("counters") for name, row in _CATALOGUE.items() if "counters" in row}

rules = Ruleset(
    "stalins-tanks",
    "Stalin's Tanks (Train's variants)",
    credit="Rules 26-32 are Brian Train's variants for Roger Damon's Stalin's Tanks (Metagaming, 1980).",
    sides=[
        Side(GERMAN, "German", ["Germany", "Axis"]),
        Side(SOVIET, "Soviet", ["Russian", "Russia", "USSR"]),
    ],
    periods=[Period(STEPS, side=GERMAN), Period(STEPS, side=SOVIET)],
    types=[UnitType(name, **row) for name, row in _CATALOGUE.items()],
    statuses=["spent", "lapsed"],
    topics=read_topics((HERE / "topics.toml").read_text(encoding="utf-8")),
    scenarios=HERE / "scenarios",
)

QUALITY = rules.setting("quality", "standard", Choice(*QUALITIES), "Troop quality (30.1)", of="side")
YEAR = rules.setting("year", 1943, Number(1941, 1945), "For air superiority and weapons")

MORALE = rules.setting("morale", True, Flag(), "Morale checks (30)")
AIRCRAFT = rules.setting("aircraft", True, Flag(), "Aircraft (26)")
COMMAND_CONTROL = rules.setting("command_control", True, Flag(), "Soviet command control (31)")
TANK_RIDERS = rules.setting("tank_riders", True, Flag(), "Soviet infantry may ride tanks")
GULLY_COVER = rules.setting("gully_cover", True, Flag(), "Streams double Defense")
rules.setting("fixed_guns", True, Flag(), "Anti-tank guns have no movement")
rules.setting("push_guns", False, Flag(), "Guns up to 60mm may be pushed a hex")
rules.setting("halftrack_mg", False, Flag(), "German halftracks have AP 2")
SOVIET_CANNON = rules.setting("soviet_cannon", False, Flag(), "Soviet cannon in 1945 (26.32)")

MORALE_LOSSES = rules.setting(
    "morale_losses",
    "enemy-turn",
    Choice("enemy-turn", "since-own-turn-began"),
    "Reading: losses that add (30.2)",
)
HESITATION = rules.setting("hesitation", "pauses", Choice("pauses", "latches"), "Reading: if arrivals lift the point")
TRUCKS_COUNT = rules.setting("trucks_count", True, Flag(), "Reading: trucks and HTs are units")
AA_HITS = rules.setting("aa_hits", "sortie", Choice("sortie", "pass"), "Reading: how long AA hits add up")
BOMB_DICE = rules.setting("bomb_dice", "1d6", Choice("1d6", "2d6"), "Reading: bombs' 4 or less (26.33)")
CAVALRY_IS_INFANTRY = rules.setting("cavalry_is_infantry", True, Flag(), "Reading: cavalry score as infantry")

MORALE_NUMBER: Fact[int | None] = rules.setting(
    "morale_number", None, Number(0, 20), "In place of the quality's (30.1)", of="side"
)
HESITATION_PERCENT: Fact[int | None] = rules.setting(
    "hesitation_percent", None, Number(1, 100), "In place of the quality's (30.1)", of="side"
)

AT: Fact[int | None] = rules.fact("at", "unit", None, Number(0, 99), "Anti-tank factor", "all")
AP: Fact[int | None] = rules.fact("ap", "unit", None, Number(0, 99), "Anti-personnel factor", "all")
ARMOR: Fact[str | None] = rules.fact("armor", "unit", None, Choice(*ARMOR_CLASSES), "Armor Class", "all")
DEFENSE: Fact[int | None] = rules.fact("defense", "unit", None, Number(0, 99), "Defense Factor", "all")
MOVE: Fact[int | None] = rules.fact("move", "unit", None, Number(0, 99), "Movement Factor", "all")
SLOPED: Fact[bool | None] = rules.fact("sloped", "unit", None, Flag(), "Circled Armor Class", "all")
TURRET = rules.fact("turret", "unit", False, Flag(), "Has a turret", "all")
OPEN = rules.fact("open", "unit", False, Flag(), "Open-topped", "all")
ACCURACY: Fact[bool | None] = rules.fact("accuracy", "unit", None, Flag(), "Circled AT factor", "all")
OWN_QUALITY: Fact[str | None] = rules.fact("quality", "unit", None, Choice(*QUALITIES), "If not its side's", "all")
ARRIVES: Fact[int | None] = rules.fact("arrives", "unit", None, Number(1), "The turn it enters", "all", passing=True)
