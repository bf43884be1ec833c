"""Point costs and budgets for designing your own battle (29, 32)."""

from typing import Any

from refaid.api import Fact, Number, Position, Price, Pricing, Unit
from refaid_stalins_tanks.ruleset import (
    ACCURACY,
    AP,
    ARMOR,
    ARMOR_CLASSES,
    AT,
    DEFENSE,
    GERMAN,
    MOVE,
    OPEN,
    QUALITY,
    SLOPED,
    SOVIET,
    TURRET,
    rules,
)

FLAT = {"truck": 15, "et": 10, "mine": 20, "light-barrage": 30, "heavy-barrage": 50}
FIFTHS = {"elite": 4, "standard": 5, "poor": 6}
PUMA_MOVE_GUESS = 8


def price(position: Position, unit: Unit) -> Price:
    hidden = [(5, "hidden")] * unit.hidden
    if unit.type in FLAT:
        return _sum([(FLAT[unit.type], "flat price (29.3)"), *hidden])
    vehicle = position.is_a(unit, "vehicle")
    wanted: list[Fact[Any]] = [AT, AP, ARMOR, MOVE] if vehicle else [AT, AP, DEFENSE]
    factors = {fact.name: position.get(fact, unit) for fact in wanted}
    if unknown := [name for name, value in factors.items() if value is None]:
        asked = [fact.name for fact in [SLOPED] * vehicle + [ACCURACY] if position.get(fact, unit) is None]
        return Price(None, f"unknown: {', '.join(unknown)}", [*unknown, *asked])
    terms = [(factors["at"], "AT"), (factors["ap"], "AP")]
    if vehicle:
        if factors["armor"] == "K":
            return Price(None, "the price scale stops at class J (29.2)", ["armor"])
        guess = " (a house guess)" * (unit.type == "234/2" and factors["move"] == PUMA_MOVE_GUESS)
        terms += [
            (55 - 5 * ARMOR_CLASSES.index(factors["armor"]), f"armor ({factors['armor']})"),
            (4 * factors["move"], f"move (4x{factors['move']}){guess}"),
        ]
        specials: list[tuple[Fact[Any], int]] = [(SLOPED, 10), (TURRET, 5), (OPEN, -5)]
        terms += [(points, fact.name) for fact, points in specials if position.get(fact, unit)]
    else:
        terms += [(2 * factors["defense"], f"Defense (2x{factors['defense']})")] + [(6, "cavalry")] * position.is_a(
            unit, "cav"
        )
    accuracy = position.get(ACCURACY, unit)
    doubt = " (accuracy unknown)" * (accuracy is None and not position.is_a(unit, "cav"))
    return _sum([*terms, *[(10, "accuracy")] * bool(accuracy), *hidden], doubt)


def _sum(terms: list[tuple[int, str]], note: str = "") -> Price:
    working = " ".join(f"{'+' if points >= 0 else '-'} {reason} {abs(points)}" for points, reason in terms)
    return Price(sum(points for points, _ in terms), working.lstrip("+ ") + note)


@rules.derived("points", "side", Number(0), "Cost of priced counters (29)", "fog")
def points(position: Position, side: str) -> int:
    return sum(price(position, unit).points or 0 for unit in position.units(side, status=None))


@rules.derived("unpriced", "side", about="Unpriced counters", seen="fog")
def unpriced(position: Position, side: str) -> int:
    return sum(price(position, unit).points is None for unit in position.units(side, status=None))


def budget(position: Position, side: str, agreed: int) -> Price:
    quality = position.get(QUALITY, side)
    change = f" {20 * (FIFTHS[quality] - 5):+}% for {quality.title()}" * (quality != "standard")
    return Price(agreed * FIFTHS[quality] // 5, f"{agreed}{change} (32)")


def _assaults() -> dict[str, tuple[dict[str, int], str]]:
    return {
        f"{attacker.title()} attack, {times} to 1": (
            {attacker: times, defender: 1},
            f"The {defender.title()} side starts dug in, and the {attacker.title()} side attacks.",
        )
        for attacker, defender in ((GERMAN, SOVIET), (SOVIET, GERMAN))
        for times in (2, 3)
    }


_EVEN = {GERMAN: 1, SOVIET: 1}
rules.pricing = Pricing(
    price,
    budget,
    sizes={"small": 1_000, "medium": 1_500, "big": 2_000},
    situations={
        "Meeting engagement": (_EVEN, "The map starts empty, and both sides enter."),
        **_assaults(),
        "Withdrawal": (
            _EVEN,
            "One side enters with the other behind it. The lighter losses win; even points are house.",
        ),
    },
)
