"""A unit's morale from its four factors, and its behaviour when checked. No dice are thrown."""

from fractions import Fraction

from refaid.api import (
    CASUALTIES,
    STRENGTH,
    Alert,
    Choice,
    Fact,
    Number,
    OneUnit,
    Panel,
    Position,
    Refusal,
    Table,
    Ticks,
    Unit,
)
from refaid_taylor.leadership import LED_WITH, OFFICER, battles_of, commander, confidence
from refaid_taylor.ruleset import MODIFIERS, rounded, rules

SITUATION = {
    "co": (2, "commander near"),
    "officer": (1, "another officer near"),
    "steady": (1, "a steady unit near"),
    "cover": (1, "cover"),
    "standard": (1, "own standard"),
    "weather": (-1, "bad weather"),
    "alone": (-1, "unsupported"),
}
TRIGGERS = {"fired": "under fire", "assaulted": "being assaulted", "ordered": "ordered to assault"}

QUALITY: Fact[int | None] = rules.fact("quality", "unit", None, Number(1, 5), "Quality, 1 to 5", "all")
PHYSICAL: Fact[int | None] = rules.fact("physical", "unit", None, Number(1, 5), "Physical Condition, 1 to 5", "all")
MENTAL: Fact[int | None] = rules.fact("mental", "unit", None, Number(1, 5), "Mental Condition, 1 to 5", "all")
WEATHER = rules.fact("weather", "game", "good", Choice("good", "bad"), "This battle's weather", "all")

BEHAVIOUR = rules.chart(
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
    check=lambda chart: ["Its columns must be percentages lost, such as 10-24."] * (chart.scale != "numbers"),
)


def _factors(position: Position, unit: Unit) -> dict[str, int | None]:
    officer = commander(position, unit)
    return {
        "quality": position.get(QUALITY, unit),
        "confidence": confidence(position, officer) if officer else None,
        "physical": position.get(PHYSICAL, unit),
        "mental": position.get(MENTAL, unit),
    }


def _mean(position: Position, unit: Unit) -> Fraction | None:
    scores = [score for score in _factors(position, unit).values() if score is not None]
    return Fraction(sum(scores), 4) if len(scores) == 4 else None


@rules.derived("morale", "unit", Number(), "Base morale: the mean of its four factors", "all")
def morale(position: Position, unit: Unit) -> int | None:
    mean = _mean(position, unit)
    return None if mean is None else rounded(position, mean)


def percent_lost(position: Position, unit: Unit) -> Fraction:
    fallen = position.get(CASUALTIES, unit)
    return Fraction(100 * fallen, fallen + (position.get(STRENGTH, unit) or 0)) if fallen else Fraction()


@rules.command(
    "check",
    {
        "unit": OneUnit(lambda unit: unit.status == "active" and unit.type != "officer"),
        "situation": Ticks(*SITUATION, *TRIGGERS),
    },
    letter="c",
    cite="Morale",
)
def check(table: Table, unit: Unit, situation: list[str]) -> None:
    """Checks a unit that is fired on, assaulted or ordered to assault. Tick off its situation, a word each."""
    base, factors, chart = table.get(morale, unit), _factors(table, unit), table.chart(BEHAVIOUR)
    assert chart
    if base is None:
        wanted = " ".join(
            f"{name}=".replace("confidence", "officer") for name, score in factors.items() if score is None
        )
        raise Refusal(f"{unit} lacks a factor of its morale. Give it with set and {wanted}.")
    ticked = {*situation, *["weather"] * (table.get(WEATHER) == "bad")}
    modifiers = [modifier for word, modifier in SITUATION.items() if word in ticked]
    if table.get(MODIFIERS) == "once":
        modifiers = list(dict(reversed(modifiers)).items())[::-1]
    rating, percent = base + sum(amount for amount, _ in modifiers), percent_lost(table, unit)
    mean = _mean(table, unit)
    working = f"morale {base}, as you set it"
    if mean is not None and rounded(table, mean) == base:
        working = f"{' + '.join(f'{name} {score}' for name, score in factors.items())}, mean {mean}: {base}"
    officer = commander(table, unit)
    if officer and len(battles_of(table, officer)) <= (table.get(LED_WITH, officer) is not None):
        working += " (a new officer's provisional Leadership is house)"
    cause = "".join(f" {words}" for word, words in TRIGGERS.items() if word in ticked)
    table.report(rating=rating, casualty_percent=int(percent) if percent.denominator == 1 else float(percent))
    behaviour = table.decide(table.read(BEHAVIOUR, rating, float(percent)), chart.results)
    table.announce(
        unit,
        f"{cause}: {working}{''.join(f', {amount:+} {reason}' for amount, reason in modifiers)} = {rating}, ",
        f"with {round(float(percent), 1):g}% lost: {behaviour.upper()}",
        ", by the house chart." if chart.provenance == "house" else ".",
    )


@rules.command("weather", {"weather": Choice("good", "bad")}, cite="Morale")
def set_weather(table: Table, weather: str) -> None:
    """Sets the weather for every check in this battle."""
    table.set(WEATHER, None, weather)
    table.announce(f"The weather is {weather}{': -1 to every check' * (weather == 'bad')}.")


@rules.at_period_end
def clear_the_sky(table: Table) -> None:
    table.set(WEATHER, None, "good")


@rules.after_line
def miss_the_officer(table: Table, before: Position) -> None:
    for unit in table.units(tag="troops"):
        earlier, name = before.unit(unit.id), table.get(OFFICER, unit)
        if name and (earlier is None or before.get(OFFICER, earlier) != name) and not commander(table, unit):
            table.confide(
                None,
                f"{table.label(unit.side)} has no officer called {name} yet, so ",
                unit,
                " has no Confidence.",
            )


@rules.panel
def regiments(position: Position) -> Panel | None:
    def brief(unit: Unit) -> str:
        lost, base = percent_lost(position, unit), position.get(morale, unit)
        return f"{unit} {'?' if base is None else base}" + f" (-{float(lost):.0f}%)" * bool(lost)

    rows = [
        f"{position.label(side)}  {' · '.join(map(brief, units))}"
        for side in position.sides
        if (units := position.units(side, tag="troops"))
    ]
    return Panel("Morale · with losses in this battle", rows) if rows else None


@rules.panel
def sky(position: Position) -> Panel | None:
    return Panel("Weather", [[Alert("BAD"), ": -1 to every check"]]) if position.get(WEATHER) == "bad" else None
