"""The morale check: base morale and the situation, read against casualties. No dice are thrown."""

from collections.abc import Iterator

from refaid.api import (
    ACTIVE,
    DESTROYED,
    Adjustment,
    Chapter,
    Chart,
    Choice,
    OneUnit,
    Piece,
    Position,
    Refusal,
    Table,
    Ticks,
    Unit,
)
from refaid_taylor.leadership import appointed_officer, commanding_officer, is_debriefed, is_in_first_battle, is_officer
from refaid_taylor.morale import (
    STEADY_MORALE,
    base_morale,
    factors_of,
    has_steady_friend,
    mean_of,
    percent_in_words,
    percent_lost,
)
from refaid_taylor.settings import MODIFIERS, rounded

chapter = Chapter()

SITUATION = {
    "co": (+2, "commander near"),
    "officer": (+1, "another officer near"),
    "steady": (+1, "a steady unit near"),
    "cover": (+1, "cover"),
    "standard": (+1, "own standard"),
    "weather": (-1, "bad weather"),
    "alone": (-1, "unsupported"),
}
TRIGGERS = {"fired": "under fire", "assaulted": "being assaulted", "ordered": "ordered to assault"}
CAPTIONS = {word: f"{reason} {amount:+}" for word, (amount, reason) in SITUATION.items()} | TRIGGERS

WEATHER = chapter.fact("weather", "game", "good", Choice("good", "bad"), "This battle's weather", "all")


def check_behaviour_chart(chart: Chart) -> list[str]:
    if chart.scale != "numbers":
        return ["Its columns must be percentages lost, such as 10-24."]
    return []


BEHAVIOUR = chapter.chart(
    "behaviour",
    """
    morale, 0-9%,  10-24%,     25-34%,     35-49%,     50-74%,     75%+
    1-,     halts, falls back, routs,      routs,      routs,      routs
    2,      obeys, halts,      falls back, falls back, routs,      routs
    3,      obeys, halts,      halts,      falls back, routs,      routs
    4,      obeys, obeys,      halts,      falls back, falls back, routs
    5,      obeys, obeys,      halts,      halts,      falls back, routs
    6,      obeys, obeys,      obeys,      halts,      falls back, routs
    7,      obeys, obeys,      obeys,      halts,      halts,      falls back
    8-9,    obeys, obeys,      obeys,      obeys,      halts,      falls back
    10+,    obeys, obeys,      obeys,      obeys,      obeys,      halts
    """,
    provenance="house",
    rolled=False,
    check=check_behaviour_chart,
)


def modifiers_for(position: Position, situation: list[str]) -> list[Adjustment]:
    ticked = set(situation)
    if position.get(WEATHER) == "bad":
        ticked.add("weather")
    modifiers = [modifier for word, modifier in SITUATION.items() if word in ticked]
    if position.get(MODIFIERS) == "once":
        return first_of_each_amount(modifiers)
    return modifiers


def first_of_each_amount(modifiers: list[Adjustment]) -> list[Adjustment]:
    reasons: dict[int, str] = {}
    for amount, reason in modifiers:
        reasons.setdefault(amount, reason)
    return list(reasons.items())


def can_be_checked(unit: Unit) -> bool:
    return unit.status == ACTIVE and not is_officer(unit)


@chapter.command(
    "check",
    {"unit": OneUnit(can_be_checked), "situation": Ticks(*SITUATION, *TRIGGERS, captions=CAPTIONS)},
    letter="c",
    cite="Morale",
    label="Check morale",
)
def check(table: Table, unit: Unit, situation: list[str]) -> None:
    """Checks a unit that is fired on, assaulted or ordered to assault. Tick off its situation, a word each."""
    base = table.get(base_morale, unit)
    if base is None:
        raise Refusal(
            f"The morale of {unit} cannot be worked out yet. Use set to give it {missing_factors(table, unit)}."
        )
    check_who_is_near(table, unit, situation)
    modifiers = modifiers_for(table, situation)
    rating = base + sum(amount for amount, _ in modifiers)
    lost = percent_lost(table, unit)
    percent = float(lost)
    chart = table.require_chart(BEHAVIOUR)
    behaviour = table.decide(table.read(BEHAVIOUR, rating, percent), chart.results)

    table.report(rating=rating, casualty_percent=int(percent) if percent.is_integer() else percent)
    causes = [words for trigger, words in TRIGGERS.items() if trigger in situation]
    title: list[Piece] = [unit, f" {' and '.join(causes)}"] if causes else [unit]
    working = base_morale_in_words(table, unit, base)
    if modifiers:
        working += f"; {', '.join(f'{amount:+} {reason}' for amount, reason in modifiers)} = {rating}"
    reason = f" at morale {rating}, with {percent_in_words(lost)} lost"
    table.ruling(*title).announce(behaviour.upper(), working, remark=reason, as_written=True, brief=True)


def check_who_is_near(table: Table, unit: Unit, situation: list[str]) -> None:
    """The aid cannot measure, but it knows who is on the table at all."""
    commander = commanding_officer(table, unit)
    if "co" in situation and commander is None and (fallen := appointed_officer(table, unit)):
        fate = "has fallen" if fallen.status == DESTROYED else "has left the field"
        table.breach(f"{fallen} {fate}, so {unit} has no commander to be near", "Morale")
    if "officer" in situation:
        check_other_officers(table, unit)
    if "steady" in situation and not has_steady_friend(table, unit):
        table.breach(f"No friend of {unit} has a morale of {STEADY_MORALE} or more", "Morale")


def check_other_officers(table: Table, unit: Unit) -> None:
    """A referee may keep only commanders on the roster, so with no other there he is only warned."""
    own = commanding_officer(table, unit) or appointed_officer(table, unit)
    others = [officer for officer in table.units(unit.side, status=None, tag="officer") if officer != own]
    if not others:
        table.warn(f"the {table.label(unit.side)} roster has no other officer.")
    elif not any(officer.status == ACTIVE for officer in others):
        table.breach(f"The {table.label(unit.side)} side has no other officer left in the field", "Morale")


def missing_factors(position: Position, unit: Unit) -> str:
    """As they are typed: Confidence is given by naming an officer."""
    keys = []
    for factor, score in factors_of(position, unit).items():
        if score is None:
            keys.append("officer=" if factor == "confidence" else f"{factor}=")
    return " ".join(keys)


def base_morale_in_words(position: Position, unit: Unit, base: int) -> str:
    factors = factors_of(position, unit)
    mean = mean_of(factors)
    if mean is None or rounded(position, mean) != base:
        return f"base morale {base}, as you set it"
    terms = [f"{factor} {score}" for factor, score in factors.items()]
    officer = commanding_officer(position, unit)
    if officer is None:
        terms[1] += " with no officer [house]"
    elif is_in_first_battle(position, officer):
        terms[1] += " in a new officer [house]"
    words = f"{', '.join(terms)}: average {float(mean):g}"
    return words if mean == base else f"{words}, rounded to {base}"


@chapter.reminder
def when_to_check(position: Position) -> Iterator[str]:
    """The first debrief shows that the fighting is over."""
    if not any(is_debriefed(position, officer) for officer in position.units(tag="officer")):
        yield "Check a unit that is fired on, assaulted or ordered to assault"


@chapter.command("weather", {"weather": Choice("good", "bad")}, cite="Morale", label="Weather")
def set_weather(table: Table, weather: str) -> None:
    """Sets the weather for every check in this battle."""
    table.set(WEATHER, None, weather)
    if weather == "bad":
        table.announce("The weather is bad: -1 to every check.")
    else:
        table.announce("The weather is good.")


@chapter.at_period_end
def clear_the_sky(table: Table) -> None:
    table.set(WEATHER, None, "good")
