"""The ruleset itself: sides, sequence, counters and settings."""

from pathlib import Path

from refaid.api import Fact, Flag, Number, Period, Ruleset, Side, UnitType, read_topics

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
    types=[
        UnitType("inf", "Inf", ["Infantry"], tags=["troops", "soft"]),
        UnitType("mg", "MG", ["Machine gun"], tags=["troops", "soft"]),
        UnitType("cav", "Cav", ["Cavalry"], tags=["troops", "soft"]),
        UnitType("tank", "Tank"),
        UnitType("art", "Art", ["Artillery"], tags=["soft"]),
        UnitType("at", "AT", ["AT gun"], tags=["soft"]),
        UnitType("fo", "FO", ["Observer"], tags=["soft"]),
    ],
    topics=read_topics((HERE / "topics.toml").read_text(encoding="utf-8")),
    scenarios=HERE / "scenarios",
)

PIN_ROLLS = rules.setting("pin_rolls", True, Flag(), "A die for each pinned stack")
HEROISM = rules.setting("heroism", True, Flag(), "A 6 on that die leads to heroism")
BATTERIES = rules.setting("batteries", True, Flag(), "Indirect fire needs a battery")
HIDDEN_OBSERVERS = rules.setting("hidden_observers", True, Flag(), "Observers may start hidden")
FEWER_BREAKDOWNS = rules.setting("fewer_breakdowns", True, Flag(), "A second die can cancel a breakdown")
TANK_COVER = rules.setting("tank_cover", True, Flag(), "A tank shelters its stack, and blocks no sight")

MORALE: Fact[int | None] = rules.fact("morale", "unit", None, Number(0, 20), "The counter's morale", "all")
PINNED = rules.fact("pinned", "unit", False, Flag(), "Pinned", "all", passing=True)
BROKEN_DOWN = rules.fact("broken_down", "unit", False, Flag(), "A tank that has broken down", "all", passing=True)
