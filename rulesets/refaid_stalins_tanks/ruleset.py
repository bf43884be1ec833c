"""Puts the ruleset together from its chapters."""

from pathlib import Path

from refaid.api import Period, Pricing, Ruleset, Side, read_topics
from refaid_stalins_tanks import (
    aboard,
    anti_aircraft,
    arrivals,
    attacks,
    budgets,
    columns,
    command,
    contingents,
    counters,
    endings,
    factors,
    ground,
    morale,
    objectives,
    on_map,
    oversights,
    panels,
    points,
    reminders,
    roster,
    scenario_tables,
    score,
    settings,
    sorties,
    superiority,
    transport,
    victory,
)
from refaid_stalins_tanks.sequence import GERMAN, PLAYER_TURN, SOVIET

HERE = Path(__file__).parent

rules = Ruleset(
    "stalins-tanks",
    "Stalin's Tanks (Train's variants)",
    credit="Rules 26-32 are Brian Train's variants for Roger Damon's Stalin's Tanks (Metagaming, 1980).",
    sides=[
        Side(GERMAN, "German", ["Germany", "Axis"]),
        Side(SOVIET, "Soviet", ["Russian", "Russia", "USSR"]),
    ],
    periods=[Period(PLAYER_TURN, side=GERMAN), Period(PLAYER_TURN, side=SOVIET)],
    types=counters.TYPES,
    statuses=[command.SPENT, command.LAPSED],
    topics=read_topics((HERE / "topics.toml").read_text(encoding="utf-8")),
    scenarios=HERE / "scenarios",
    pricing=Pricing(
        points.price,
        budgets.budget,
        budgets.SIZES,
        budgets.SITUATIONS,
        terms=[settings.YEAR.name],
        why_not_for_sale=budgets.why_not_for_sale,
        patterns=budgets.PATTERNS,
        own_price=counters.AGREED_COST.name,
        endings=endings.endings,
        advice=budgets.ADVICE,
    ),
    markers=["disrupted", "immobilised", "fired", "moved"],
)

# Hooks run in this order: riders are lost before morale counts them, and a morale check opens
# the Player Turn before reinforcements can cancel it.
rules.include(
    settings.chapter,
    counters.chapter,  # 27
    on_map.chapter,
    oversights.chapter,
    aboard.chapter,
    transport.chapter,  # tank riders, 27.3
    contingents.chapter,  # 30.1, 30.2
    morale.chapter,  # 30.2, 30.3
    command.chapter,  # 31
    superiority.chapter,  # 26.1
    sorties.chapter,  # 26.2
    anti_aircraft.chapter,  # 26.4
    attacks.chapter,  # 26.3
    columns.chapter,
    ground.chapter,  # 27.4, 27.6, 30.3
    factors.chapter,
    scenario_tables.chapter,
    arrivals.chapter,  # 28
    objectives.chapter,  # 28
    victory.chapter,  # 28
    score.chapter,  # 28
    points.chapter,  # 29
    reminders.chapter,
    panels.chapter,
    roster.chapter,
)
