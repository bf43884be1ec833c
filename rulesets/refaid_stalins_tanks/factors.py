"""A counter's factors, with the variants that change them: fixed guns, pushed guns and halftrack machine guns."""

from refaid.api import Chapter, Holder, OneUnit, Position, Table, Unit
from refaid_stalins_tanks.counters import AP, ARMOR, AT, DEFENSE, MOVE
from refaid_stalins_tanks.sequence import FIRE_PHASES, GERMAN
from refaid_stalins_tanks.settings import FIXED_GUNS, HALFTRACK_MG, PUSH_GUNS

chapter = Chapter()

HALFTRACK_AP = 2


def has_halftrack_mg(position: Position, unit: Unit) -> bool:
    return unit.side == GERMAN and position.is_a(unit, "ht") and position.get(HALFTRACK_MG)


def anti_personnel_factor(position: Position, unit: Unit) -> int | None:
    return HALFTRACK_AP if has_halftrack_mg(position, unit) else position.get(AP, unit)


def is_fixed(position: Position, unit: Unit) -> bool:
    return position.is_a(unit, "gun") and position.get(FIXED_GUNS)


def can_be_pushed(position: Position, unit: Unit) -> bool:
    return position.is_a(unit, "light-gun") and position.get(PUSH_GUNS)


def movement_factor(position: Position, unit: Unit) -> int | None:
    return 0 if is_fixed(position, unit) else position.get(MOVE, unit)


def factors_of(position: Position, unit: Unit) -> dict[str, int | str | None]:
    factors: dict[str, int | str | None] = {"AT": position.get(AT, unit), "AP": anti_personnel_factor(position, unit)}
    if position.is_a(unit, "vehicle"):
        factors["armor"] = position.get(ARMOR, unit)
    else:
        factors["Defense"] = position.get(DEFENSE, unit)
    factors["movement"] = movement_factor(position, unit)
    return factors


def _has_a_known_factor(position: Position, unit: Holder) -> bool:
    return isinstance(unit, Unit) and any(value is not None for value in factors_of(position, unit).values())


@chapter.command("factors", {"unit": OneUnit()}, label="Factors", steps=FIRE_PHASES, offered=_has_a_known_factor)
def tell_factors(table: Table, unit: Unit) -> None:
    """A counter's factors, as this game's variants leave them."""
    factors = factors_of(table, unit)
    table.report(**{name.lower(): value for name, value in factors.items()})
    known = [f"{name} {value}" for name, value in factors.items() if value is not None]
    unknown = [name for name, value in factors.items() if value is None]
    if known:
        table.announce(unit, f": {', '.join(known)}.")
    if has_halftrack_mg(table, unit):
        table.announce(unit, " hits without a roll, and cannot attack armor.")
    if can_be_pushed(table, unit):
        table.announce(unit, " may be pushed one hex in First Movement.")
    elif is_fixed(table, unit):
        table.announce(unit, " moves only in a truck or halftrack.")
    if unknown:
        table.confide(None, f"Read from the counter: {', '.join(unknown)}.")
