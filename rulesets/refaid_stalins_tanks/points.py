"""Unit point costs (29)."""

from typing import Any

from refaid.api import Chapter, Fact, Number, Position, Price, Unit
from refaid_stalins_tanks.counters import ACCURACY, AGREED_COST, AP, ARMOR, AT, DEFENSE, MOVE, OPEN, SLOPED, TURRET
from refaid_stalins_tanks.factors import anti_personnel_factor

chapter = Chapter()

ARMOR_FACTORS = {"J": 10, "I": 15, "H": 20, "G": 25, "F": 30, "E": 35, "D": 40, "C": 45, "B": 50, "A": 55}  # 29.2
FLAT_COSTS = {"et": 10, "mine": 20, "truck": 15, "light-barrage": 30, "heavy-barrage": 50}  # 29.3
PUMA_MOVE_GUESS = 8
FACTOR_NAMES = {"at": "AT", "ap": "AP", "defense": "Defense", "armor": "Armor Class", "move": "movement"}


def infantry_or_gun_cost(at: int, ap: int, defense: int, special: int) -> int:
    """29.1"""
    return at + ap + 2 * defense + special


def vehicle_cost(at: int, ap: int, armor_class: str, movement: int, special: int) -> int:
    """29.2"""
    return at + ap + ARMOR_FACTORS[armor_class] + 4 * movement + special


def infantry_or_gun_specials(position: Position, unit: Unit) -> dict[str, int]:
    """The Special Factors of 29.1."""
    specials = {}
    if position.is_a(unit, "cav"):
        specials["cavalry"] = 6
    if position.get(ACCURACY, unit):
        specials["accuracy"] = 10
    return specials


def vehicle_specials(position: Position, unit: Unit) -> dict[str, int]:
    """The Special Factors of 29.2."""
    specials = {}
    if position.get(SLOPED, unit):
        specials["sloped"] = 10
    if position.get(TURRET, unit):
        specials["turret"] = 5
    if position.get(OPEN, unit):
        specials["open"] = -5
    if position.get(ACCURACY, unit):
        specials["accuracy"] = 10
    return specials


def placement_cost(unit: Unit) -> dict[str, int]:
    """Hidden Initial Placement, in 29.3."""
    return {"hidden": 5} if unit.hidden else {}


def price(position: Position, unit: Unit) -> Price:
    """A unit's cost with its working, or else the factors that are wanted for it."""
    agreed = position.get(AGREED_COST, unit)
    if agreed is not None:
        extras = placement_cost(unit)
        return Price(
            agreed + sum(extras.values()), f"your own price {agreed}{_as_terms(extras)}" if extras else "your own price"
        )
    if unit.type in FLAT_COSTS:
        flat = FLAT_COSTS[unit.type]
        extras = placement_cost(unit)
        return Price(flat + sum(extras.values()), f"flat price (29.3) {flat}{_as_terms(extras)}")
    if position.is_a(unit, "vehicle"):
        return _vehicle_price(position, unit)
    return _infantry_or_gun_price(position, unit)


def cost_of_counter(position: Position, unit: Unit) -> int:
    """Without what was paid to hide it. One that has no price is worth nothing."""
    cost = price(position, unit).points
    return 0 if cost is None else cost - sum(placement_cost(unit).values())


def _infantry_or_gun_price(position: Position, unit: Unit) -> Price:
    at = position.get(AT, unit)
    ap = position.get(AP, unit)
    defense = position.get(DEFENSE, unit)
    if at is None or ap is None or defense is None:
        return _no_price(position, unit, {"at": at, "ap": ap, "defense": defense}, also_ask=[ACCURACY])
    extras = infantry_or_gun_specials(position, unit) | placement_cost(unit)
    cost = infantry_or_gun_cost(at, ap, defense, sum(extras.values()))
    working = f"AT {at} + AP {ap} + Defense (2x{defense}) {2 * defense}"
    return Price(cost, working + _as_terms(extras) + _doubt(position, unit))


def _vehicle_price(position: Position, unit: Unit) -> Price:
    at = position.get(AT, unit)
    ap = anti_personnel_factor(position, unit)
    armor = position.get(ARMOR, unit)
    move = position.get(MOVE, unit)
    if at is None or ap is None or armor is None or move is None:
        factors = {"at": at, "ap": ap, "armor": armor, "move": move}
        return _no_price(position, unit, factors, also_ask=[SLOPED, ACCURACY])
    if armor not in ARMOR_FACTORS:
        return Price(None, "the price scale stops at class J (29.2)", ["armor"])
    extras = vehicle_specials(position, unit) | placement_cost(unit)
    cost = vehicle_cost(at, ap, armor, move, sum(extras.values()))
    guess = " (a house guess)" if unit.type == "234/2" and move == PUMA_MOVE_GUESS else ""
    working = f"AT {at} + AP {ap} + armor ({armor}) {ARMOR_FACTORS[armor]} + move (4x{move}){guess} {4 * move}"
    return Price(cost, working + _as_terms(extras) + _doubt(position, unit))


def _no_price(position: Position, unit: Unit, factors: dict[str, Any], also_ask: list[Fact[Any]]) -> Price:
    unknown = [name for name, value in factors.items() if value is None]
    unasked = [fact.name for fact in also_ask if position.get(fact, unit) is None]
    return Price(
        None, f"needs its {', '.join(FACTOR_NAMES[name] for name in unknown)} from your counter", unknown + unasked
    )


def _as_terms(extras: dict[str, int]) -> str:
    """Such as: + turret 5 - open 5."""
    terms = ""
    for reason, cost in extras.items():
        sign = "-" if cost < 0 else "+"
        terms += f" {sign} {reason} {abs(cost)}"
    return terms


def _doubt(position: Position, unit: Unit) -> str:
    """The article's table has lost the italics that marked Weapon Accuracy."""
    if position.get(ACCURACY, unit) is None and not position.is_a(unit, "cav"):
        return " (accuracy unknown)"
    return ""


def _costs(position: Position, side: str) -> list[int | None]:
    return [price(position, unit).points for unit in position.units(side, status=None)]


@chapter.derived("points", "side", Number(0), "Cost of priced counters (29)", "fog")
def points(position: Position, side: str) -> int:
    return sum(cost for cost in _costs(position, side) if cost is not None)


@chapter.derived("unpriced", "side", about="Unpriced counters", seen="fog")
def unpriced(position: Position, side: str) -> int:
    return _costs(position, side).count(None)
