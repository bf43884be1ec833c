"""The morale check: base morale and the situation, read against casualties. No dice are thrown."""

from refaid.api import (
    ACTIVE,
    Adjustment,
    Chapter,
    Chart,
    Choice,
    OneUnit,
    Position,
    Refusal,
    Table,
    Ticks,
    Unit,
)
from refaid_taylor.leadership import commanding_officer, is_in_first_battle, is_officer
from refaid_taylor.morale import base_morale, factors_of, mean_of, percent_lost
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
    morale, 0-9%,      10-24%,    25-49%,    50%+
    1-,     halts,     falls back, routs,     routs
    2,      obeys,     halts,     falls back, routs
    3,      obeys,     obeys,     halts,     falls back
    4,      obeys,     obeys,     obeys,     halts
    5+,     obeys,     obeys,     obeys,     obeys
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
        raise Refusal(f"{unit} lacks a factor of its morale. Give it with set and {missing_factors(table, unit)}.")
    modifiers = modifiers_for(table, situation)
    rating = base + sum(amount for amount, _ in modifiers)
    percent = float(percent_lost(table, unit))
    chart = table.require_chart(BEHAVIOUR)
    behaviour = table.decide(table.read(BEHAVIOUR, rating, percent), chart.results)

    table.report(rating=rating, casualty_percent=int(percent) if percent.is_integer() else percent)
    causes = [f" {words}" for trigger, words in TRIGGERS.items() if trigger in situation]
    steps = [base_morale_in_words(table, unit, base)]
    steps += [f"{amount:+} {reason}" for amount, reason in modifiers]
    working = f"{', '.join(steps)} = {rating}, with {round(percent, 1):g}% lost"
    remark = ", by the house chart" if chart.provenance == "house" else ""
    table.ruling(unit, *causes).announce(behaviour.upper(), working, remark=remark, as_written=True)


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
    if mean is not None and rounded(position, mean) == base:
        terms = [f"{factor} {score}" for factor, score in factors.items()]
        words = f"{' + '.join(terms)}, mean {mean}: {base}"
    else:
        words = f"morale {base}, as you set it"
    officer = commanding_officer(position, unit)
    if officer and is_in_first_battle(position, officer):
        words += " (a new officer's provisional Leadership is house)"
    return words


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
