"""From one battle to the next: each officer's debrief, and how his Leadership has gone."""

from fractions import Fraction

from refaid.api import (
    ACTIVE,
    CASUALTIES,
    DESTROYED,
    STRENGTH,
    Chapter,
    Choice,
    Holder,
    OneUnit,
    Panel,
    Position,
    Refusal,
    Table,
    Unit,
    Word,
)
from refaid_taylor.leadership import (
    LED_WITH,
    NEW_OFFICER,
    RECORD,
    TROOP_HANDLING,
    battles_of,
    commanding_officer,
    is_debriefed,
    is_officer,
    leadership,
    present_leadership,
    scores_after,
)
from refaid_taylor.record import Battle, battles_in

chapter = Chapter()

RESULTS_SHOWN = 12
MEANS_SHOWN = 5


def units_led_by(position: Position, officer: Unit) -> list[Unit]:
    """In this battle, so with those that were destroyed or left during it."""
    led = []
    for unit in position.units(officer.side, status=None):
        took_part = unit.status == ACTIVE or unit.since == position.clock.tick
        its_officer = commanding_officer(position, unit)
        if took_part and its_officer and its_officer.id == officer.id:
            led.append(unit)
    return led


def losses_under(position: Position, officer: Unit) -> str:
    """The men lost out of those engaged, such as 48/600. A destroyed unit is lost whole."""
    lost = 0
    engaged = 0
    for unit in units_led_by(position, officer):
        fallen = position.get(CASUALTIES, unit)
        started_with = fallen + (position.get(STRENGTH, unit) or 0)
        engaged += started_with
        lost += started_with if unit.status == DESTROYED else fallen
    if engaged == 0:
        raise Refusal(f"{officer} led no unit with a strength in this battle. Add lost=N/M: lost, out of engaged.")
    return f"{lost}/{engaged}"


def awaits_debrief(position: Position, holder: Holder) -> bool:
    return isinstance(holder, Unit) and is_officer(holder) and not is_debriefed(position, holder)


@chapter.command(
    "debrief",
    {
        "officer": OneUnit(is_officer),
        "result": Choice("win", "loss", "draw"),
        "handling": Choice(*TROOP_HANDLING),
        "lost": Word(r"[0-9]+/[0-9]+", "48/600", default=None, keyed=True),
    },
    cite="Leadership",
    label="Debrief",
    offered=awaits_debrief,
)
def debrief(table: Table, officer: Unit, result: str, handling: str, lost: str | None) -> None:
    """Records an officer's battle: its result, how he handled his troops, and their losses if not his units' own."""
    if is_debriefed(table, officer):
        table.breach(f"{officer} has been debriefed for this battle; next turn starts another", "Leadership")
    record = f"{result} {handling} {lost or losses_under(table, officer)}"
    if earlier := table.get(RECORD, officer):
        record = f"{earlier}; {record}"
    battles = battles_in(record)
    table.set(LED_WITH, officer, present_leadership(table, officer))
    table.set(RECORD, officer, record)
    # It is worked out afresh, even if the referee had set it.
    table.unset(leadership, officer)
    tell_leadership(table, officer, battles)


def tell_leadership(table: Table, officer: Unit, battles: list[Battle]) -> None:
    last = battles[-1]
    scores = scores_after(table, battles)
    rating = table.get(leadership, officer)
    table.report(leadership=rating, leadership_exact=str(scores.mean))
    ruling = table.ruling(officer, f", a {last.result} with {last.lost} of {last.engaged} lost")
    working = (
        f"Experience {scores.experience} + Success {scores.success_rate} + Handling {scores.troop_handling} "
        f"+ Casualties {scores.casualties}, mean {scores.mean}"
    )
    ruling.announce(f"leadership {rating}", working, remark=" from the next battle")


@chapter.at_period_end
def close_the_battle(table: Table) -> None:
    missed = [officer for officer in table.units(tag="officer") if not is_debriefed(table, officer)]
    if missed:
        table.confide(None, "Not debriefed: ", missed, ". If they fought, type late debrief.")
    for unit in table.units(status=None):
        table.set(LED_WITH, unit, None)
        table.set(CASUALTIES, unit, 0)


def trend(before: Fraction, now: Fraction) -> str:
    if now > before:
        return "rising"
    if now < before:
        return "falling"
    return "level"


def career(position: Position, battles: list[Battle]) -> str:
    """Such as: WL  3/2 → 3 → 7/4, falling."""
    if not battles:
        return f"new: {NEW_OFFICER.mean}, provisional [house]"
    results = "".join(battle.result[0].upper() for battle in battles[-RESULTS_SHOWN:])
    stages = range(len(battles) + 1)[-MEANS_SHOWN:]
    means = [scores_after(position, battles[:fought]).mean for fought in stages]
    return f"{results}  {' → '.join(map(str, means))}, {trend(means[-2], means[-1])}"


@chapter.panel
def campaign_panel(position: Position) -> Panel | None:
    rows = []
    for officer in position.units(tag="officer"):
        rating = position.get(leadership, officer)
        story = career(position, battles_of(position, officer))
        rows.append(f"{position.label(officer.side)} {officer}  Leadership {rating}  {story}")
    return Panel("Campaign", rows) if rows else None
