"""Sizes, situations, starting points and counters for making your own scenario (32)."""

from refaid.api import Position, Price
from refaid_stalins_tanks.counters import SERVICE
from refaid_stalins_tanks.oversights import out_of_service
from refaid_stalins_tanks.sequence import GERMAN, SOVIET
from refaid_stalins_tanks.settings import QUALITY

SIZES = {"small": 1_000, "medium": 1_500, "big": 2_000}
PERCENT_FOR_QUALITY = {"elite": -20, "standard": 0, "poor": 20}

_GERMAN_ATTACK = "The Soviet side starts dug in, and the German side attacks."
_SOVIET_ATTACK = "The German side starts dug in, and the Soviet side attacks."
# Each side's multiple of the size, and a briefing.
SITUATIONS = {
    "Meeting engagement": ({GERMAN: 1, SOVIET: 1}, "The map starts empty, and both sides enter."),
    "German attack, 2 to 1": ({GERMAN: 2, SOVIET: 1}, _GERMAN_ATTACK),
    "German attack, 3 to 1": ({GERMAN: 3, SOVIET: 1}, _GERMAN_ATTACK),
    "Soviet attack, 2 to 1": ({SOVIET: 2, GERMAN: 1}, _SOVIET_ATTACK),
    "Soviet attack, 3 to 1": ({SOVIET: 3, GERMAN: 1}, _SOVIET_ATTACK),
    "Withdrawal": (
        {GERMAN: 1, SOVIET: 1},
        "One side enters with the other behind it. The lighter losses win; even points are house.",
    ),
}

ADVICE = "First agree the Terms above. Rarity is left to you: Counters can change a price (rule 29.3)."

_VEHICLE_FACTORS = ("at", "ap", "armor", "move", "turret", "open", "sloped", "accuracy")
_OTHER_FACTORS = ("at", "ap", "defense", "accuracy")
# What a counter from the referee's own box can be: the type that it plays like, and the factors to ask for.
PATTERNS = {
    "Tank": ("pz3", _VEHICLE_FACTORS),
    "Self-propelled gun": ("stugb", _VEHICLE_FACTORS),
    "Armored car": ("ba32", _VEHICLE_FACTORS),
    "Gun": ("gun", _OTHER_FACTORS),
    "Infantry": ("inf", _OTHER_FACTORS),
}
_STAND_INS = ("afv", "gun")


def why_not_for_sale(position: Position, side: str, unit_type: str) -> str:
    if unit_type in _STAND_INS:
        return "a stand-in for any counter"
    owner = SERVICE[unit_type].side if unit_type in SERVICE else ""
    if owner not in ("", side):
        return f"a {position.label(owner)} counter"
    return out_of_service(position, unit_type)


def starting_points(agreed: int, quality: str) -> int:
    """20% fewer for Elite troops, and 20% more for Poor. We round down."""
    return agreed * (100 + PERCENT_FOR_QUALITY[quality]) // 100


def budget(position: Position, side: str, agreed: int) -> Price:
    quality = position.get(QUALITY, side)
    working = str(agreed)
    if percent := PERCENT_FOR_QUALITY[quality]:
        working += f" {percent:+}% for {quality.title()}"
    return Price(starting_points(agreed, quality), f"{working} (rule 32)")
