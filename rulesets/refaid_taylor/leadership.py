"""An officer's Leadership, from the stored facts of each of his battles."""

import re
from fractions import Fraction
from typing import Any, NamedTuple

from refaid.api import (
    CASUALTIES,
    STRENGTH,
    Choice,
    Fact,
    Number,
    OneUnit,
    Panel,
    Position,
    Refusal,
    Table,
    Text,
    Unit,
    Word,
)
from refaid_taylor.ruleset import EXPERIENCE_CAP, rounded, rules

HANDLING = {"poor": 1, "average": 3, "good": 5}
_BATTLE = re.compile(r"(win|loss|draw) (poor|average|good) ([0-9]{1,9})/([0-9]{1,9})")


class Battle(NamedTuple):
    result: str
    handling: str
    lost: int
    strength: int

    @property
    def casualty_score(self) -> int:
        share = Fraction(self.lost, self.strength)
        return 5 if share < Fraction(1, 10) else 3 if share <= Fraction(1, 2) else 1


def battles_in(record: str) -> list[Battle]:
    battles = []
    for written in filter(None, map(str.strip, record.lower().split(";"))):
        found = _BATTLE.fullmatch(written)
        if not found or not int(found[3]) <= int(found[4]) > 0:
            raise Refusal(f"Cannot read the battle '{written}'. Write it like win good 48/600: lost, out of engaged.")
        battles.append(Battle(found[1], found[2], int(found[3]), int(found[4])))
    return battles


class Record(Text):
    def read(self, word: str, position: Position, name: str) -> Any:
        battles_in(word)
        return word


RECORD = rules.fact("record", "unit", "", Record(), "An officer's battles: win good 48/600; loss poor 9/20", "all")
OFFICER: Fact[str | None] = rules.fact("officer", "unit", None, Word(), "The name of its commanding officer", "all")
LED_WITH: Fact[int | None] = rules.fact("led_with", "unit", None, seen="all")


def factors(position: Position, battles: list[Battle]) -> tuple[int, int, int, int]:
    """Experience, Success Rate, Troop Handling and Casualties. A new officer's last two are house."""
    if not battles:
        return 0, 0, 3, 3
    cap = position.get(EXPERIENCE_CAP)
    wins = sum(battle.result == "win" for battle in battles[-5:])
    return (
        len(battles) if cap is None else min(cap, len(battles)),
        wins,
        HANDLING[battles[-1].handling],
        battles[-1].casualty_score,
    )


def _mean(position: Position, battles: list[Battle]) -> Fraction:
    return Fraction(sum(factors(position, battles)), 4)


def battles_of(position: Position, officer: Unit) -> list[Battle]:
    return battles_in(position.get(RECORD, officer))


@rules.derived("leadership_exact", "unit", about="Leadership before rounding", seen="all")
def leadership_exact(position: Position, unit: Unit) -> str | None:
    return str(_mean(position, battles_of(position, unit))) if unit.type == "officer" else None


@rules.derived("leadership", "unit", Number(0), "An officer's Leadership", "all")
def leadership(position: Position, unit: Unit) -> int | None:
    return rounded(position, _mean(position, battles_of(position, unit))) if unit.type == "officer" else None


def commander(position: Position, unit: Unit) -> Unit | None:
    officer = position.named(name, unit.side) if (name := position.get(OFFICER, unit)) else None
    return officer if officer and officer.type == "officer" else None


def confidence(position: Position, officer: Unit) -> int:
    """A debrief counts from the next battle, so until then his men go by what he led with."""
    led_with = position.get(LED_WITH, officer)
    return position.get(leadership, officer) or 0 if led_with is None else led_with


def _losses(table: Table, officer: Unit) -> str:
    lost = engaged = 0
    for unit in table.units(officer.side, status=None):
        present = unit.status == "active" or unit.since == table.clock.tick
        if present and (led_by := commander(table, unit)) and led_by.id == officer.id:
            left, fallen = table.get(STRENGTH, unit) or 0, table.get(CASUALTIES, unit)
            lost, engaged = lost + fallen + left * (unit.status == "destroyed"), engaged + fallen + left
    if not engaged:
        raise Refusal(f"{officer} led no unit with a strength in this battle. Add lost=N/M: lost, out of engaged.")
    return f"{lost}/{engaged}"


@rules.command(
    "debrief",
    {
        "officer": OneUnit(lambda unit: unit.type == "officer"),
        "result": Choice("win", "loss", "draw"),
        "handling": Choice(*HANDLING),
        "lost": Word(r"[0-9]+/[0-9]+", "48/600", default=None, keyed=True),
    },
    cite="Leadership",
)
def debrief(table: Table, officer: Unit, result: str, handling: str, lost: str | None) -> None:
    """Records an officer's battle: its result, how he handled his troops, and their losses if not his units' own."""
    if table.get(LED_WITH, officer) is not None:
        table.breach(f"{officer} has been debriefed for this battle; next turn starts another", "Leadership")
    written = f"{result} {handling} {lost or _losses(table, officer)}"
    record = "; ".join(filter(None, [table.get(RECORD, officer), written]))
    battles = battles_in(record)
    table.set(LED_WITH, officer, confidence(table, officer))
    table.set(RECORD, officer, record)
    table.unset(leadership, officer)
    experience, success, handled, casualties = factors(table, battles)
    mean, now = _mean(table, battles), table.get(leadership, officer)
    table.report(leadership=now, leadership_exact=str(mean))
    table.announce(
        officer,
        f", a {result} with {battles[-1].lost} of {battles[-1].strength} lost: ",
        f"Experience {experience} + Success {success} ",
        f"+ Handling {handled} + Casualties {casualties}, mean {mean}: LEADERSHIP {now} from the next battle.",
    )


@rules.at_period_end
def close_the_battle(table: Table) -> None:
    officers = table.units(tag="officer")
    if missed := [officer for officer in officers if table.get(LED_WITH, officer) is None]:
        table.confide(None, "Not debriefed: ", missed, ". If they fought, type late debrief.")
    for unit in table.units(status=None):
        table.set(LED_WITH, unit, None)
        table.set(CASUALTIES, unit, 0)


@rules.panel
def campaign(position: Position) -> Panel | None:
    rows = []
    for officer in position.units(tag="officer"):
        battles = battles_of(position, officer)
        first = max(0, len(battles) - 4)
        means = [_mean(position, battles[:fought]) for fought in range(first, len(battles) + 1)]
        trend = "rising" if means[-1] > means[-2:][0] else "falling" if means[-1] < means[-2:][0] else "level"
        results = "".join(battle.result[0].upper() for battle in battles[-12:])
        story = (
            f"{results}  {' → '.join(map(str, means))}, {trend}" if battles else f"new: {means[0]}, provisional [house]"
        )
        rows.append(
            f"{position.label(officer.side)} {officer}  Leadership {position.get(leadership, officer)}  {story}"
        )
    return Panel("Campaign", rows) if rows else None
