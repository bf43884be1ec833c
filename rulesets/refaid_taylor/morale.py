"""A unit's base morale, the mean of four factors, and its casualties in the present battle."""

from fractions import Fraction
from math import floor

from refaid.api import CASUALTIES, STRENGTH, Chapter, Fact, Number, Position, Table, Unit
from refaid_taylor.leadership import OFFICER, appointed_officer, commanding_officer, present_leadership
from refaid_taylor.settings import rounded

chapter = Chapter()

LEADERLESS_CONFIDENCE = 0  # house: for a unit whose officer has fallen, until another takes over
STEADY_MORALE = 4

QUALITY: Fact[int | None] = chapter.fact("quality", "unit", None, Number(1, 5), "Quality, 1 to 5", "all")
PHYSICAL: Fact[int | None] = chapter.fact(
    "physical", "unit", None, Number(1, 5), "Physical Condition, 1 to 5", "all", label="Physical Condition"
)
MENTAL: Fact[int | None] = chapter.fact(
    "mental", "unit", None, Number(1, 5), "Mental Condition, 1 to 5", "all", label="Mental Condition"
)


def confidence(position: Position, unit: Unit) -> int | None:
    if officer := commanding_officer(position, unit):
        return present_leadership(position, officer)
    return LEADERLESS_CONFIDENCE if appointed_officer(position, unit) else None


def factors_of(position: Position, unit: Unit) -> dict[str, int | None]:
    """A factor is None until the referee has given it."""
    return {
        "quality": position.get(QUALITY, unit),
        "confidence": confidence(position, unit),
        "physical": position.get(PHYSICAL, unit),
        "mental": position.get(MENTAL, unit),
    }


def mean_of(factors: dict[str, int | None]) -> Fraction | None:
    given = [score for score in factors.values() if score is not None]
    if len(given) < 4:
        return None
    return Fraction(sum(given), 4)


@chapter.derived("morale", "unit", Number(), "Base morale: the mean of its four factors", "all")
def base_morale(position: Position, unit: Unit) -> int | None:
    mean = mean_of(factors_of(position, unit))
    return None if mean is None else rounded(position, mean)


def percent_lost(position: Position, unit: Unit) -> Fraction:
    fallen = position.get(CASUALTIES, unit)
    if fallen == 0:
        return Fraction(0)
    left = position.get(STRENGTH, unit) or 0
    return Fraction(100 * fallen, fallen + left)


def percent_in_words(percent: Fraction) -> str:
    """Rounded down, so that it always lies in the chart's column that was used."""
    return "under 1%" if 0 < percent < 1 else f"{floor(percent)}%"


def has_steady_friend(position: Position, unit: Unit) -> bool:
    friends = [friend for friend in position.units(unit.side, tag="troops") if friend.id != unit.id]
    return any((position.get(base_morale, friend) or 0) >= STEADY_MORALE for friend in friends)


@chapter.after_line
def warn_of_unknown_officers(table: Table, before: Position) -> None:
    """A name is allowed before its officer has been added, so it is only pointed out, once."""
    for unit in table.units(tag="troops"):
        name = table.get(OFFICER, unit)
        earlier = before.unit(unit.id)
        just_named = name and (earlier is None or before.get(OFFICER, earlier) != name)
        if just_named and appointed_officer(table, unit) is None:
            side = table.label(unit.side)
            table.confide(None, f"{side} has no officer called {name} yet, so ", unit, " has no Confidence.")
