"""What the dashboard shows of the weather and the officers' careers, and the pages that say more."""

from collections import Counter
from fractions import Fraction

from refaid.api import Alert, Chapter, Label, Panel, Position, Unit
from refaid_taylor.checks import WEATHER
from refaid_taylor.leadership import NEW_OFFICER, battles_of, leadership, scores_after
from refaid_taylor.morale import base_morale, percent_in_words, percent_lost
from refaid_taylor.record import Battle

chapter = Chapter()

BATTLES_SHOWN = 4
RESULTS = {"win": "won", "loss": "lost", "draw": "drew"}


@chapter.panel
def weather_panel(position: Position) -> Panel | None:
    if position.get(WEATHER) == "bad":
        return Panel("Weather", [[Alert("BAD"), ": -1 to every check"]])
    return None


def record_in_words(battles: list[Battle]) -> str:
    """Such as: won 2, lost 1."""
    counts = Counter(battle.result for battle in battles)
    return ", ".join(f"{verb} {counts[result]}" for result, verb in RESULTS.items() if counts[result])


def as_decimal(mean: Fraction) -> str:
    return f"{float(mean):.3g}"


def trend(before: Fraction, now: Fraction) -> str:
    if now > before:
        return "rising"
    if now < before:
        return "falling"
    return "unchanged"


def career(position: Position, battles: list[Battle]) -> str:
    """Such as: won 1, lost 1; score 1.5 → 3 → 1.75, falling."""
    if not battles:
        return f"no battles yet; provisional score {as_decimal(NEW_OFFICER.mean)} [house]"
    stages = range(len(battles) + 1)[-BATTLES_SHOWN - 1 :]
    means = [scores_after(position, battles[:fought]).mean for fought in stages]
    scores = " → ".join(map(as_decimal, means))
    return f"{record_in_words(battles)}; score {scores}, {trend(means[-2], means[-1])}"


@chapter.panel
def campaign_strip(position: Position) -> Panel | None:
    """The officers who have fought, such as: Colonel won 1 of 2, Leadership falling."""
    row: list[str | Label] = []
    for officer in position.units(tag="officer"):
        if battles := battles_of(position, officer):
            before, now = scores_after(position, battles[:-1]).mean, scores_after(position, battles).mean
            wins = [battle.result for battle in battles].count("win")
            if row:
                row.append(" · ")
            row += [Label(officer.name, officer), f" won {wins} of {len(battles)}, Leadership {trend(before, now)}"]
    return Panel("Campaign", [row]) if row else None


@chapter.page
def campaign_page(position: Position) -> Panel | None:
    rows = []
    for officer in position.units(tag="officer"):
        rating = position.get(leadership, officer)
        story = career(position, battles_of(position, officer))
        rows.append(f"{position.label(officer.side)} {officer}  Leadership {rating}  {story}")
    return (
        Panel("Campaign", rows, subtitle="Leadership is the score, rounded; each arrow is a battle") if rows else None
    )


def in_brief(position: Position, unit: Unit) -> str:
    """Such as: Guards 4 (8% lost)."""
    base = position.get(base_morale, unit)
    text = f"{unit} ?" if base is None else f"{unit} {base}"
    if lost := percent_lost(position, unit):
        text += f" ({percent_in_words(lost)} lost)"
    return text


@chapter.page
def morale_page(position: Position) -> Panel | None:
    rows = []
    for side in position.sides:
        if units := [in_brief(position, unit) for unit in position.units(side, tag="troops")]:
            rows.append(f"{position.label(side)}  {' · '.join(units)}")
    return Panel("Morale", rows, subtitle="with losses in this battle") if rows else None
