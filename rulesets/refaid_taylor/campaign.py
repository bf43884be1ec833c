"""From one battle to the next: each officer's debrief."""

from collections.abc import Iterator

from refaid.api import (
    ACTIVE,
    CASUALTIES,
    DESTROYED,
    STRENGTH,
    Chapter,
    Choice,
    Holder,
    OneUnit,
    Position,
    Refusal,
    Table,
    Unit,
    Word,
)
from refaid_taylor.leadership import (
    LED_WITH,
    RECORD,
    TROOP_HANDLING,
    appointed_officer,
    commanding_officer,
    is_debriefed,
    is_officer,
    leadership,
    present_leadership,
    scores_after,
)
from refaid_taylor.record import Battle, battles_in

chapter = Chapter()


def units_led_by(position: Position, officer: Unit) -> list[Unit]:
    """In this battle, so with those that were destroyed or left during it."""
    led = []
    for unit in position.units(officer.side, status=None):
        took_part = unit.status == ACTIVE or unit.since == position.clock.tick
        # One that has passed to a superior was also led by the officer who fell.
        its_officers = (appointed_officer(position, unit), commanding_officer(position, unit))
        if took_part and any(each and each.id == officer.id for each in its_officers):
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
        raise Refusal(
            f"{officer} led no unit with a strength in this battle. "
            "Give the losses yourself: for 48 men lost of 600, add lost=48/600."
        )
    return f"{lost}/{engaged}"


def officers_to_debrief(position: Position) -> list[Unit]:
    return [officer for officer in position.units(tag="officer") if not is_debriefed(position, officer)]


def awaits_debrief(position: Position, holder: Holder) -> bool:
    return (
        isinstance(holder, Unit)
        and is_officer(holder)
        and holder.status != DESTROYED
        and not is_debriefed(position, holder)
    )


@chapter.command(
    "debrief",
    {
        "officer": OneUnit(is_officer),
        "result": Choice("win", "loss", "draw"),
        "handling": Choice(*TROOP_HANDLING, label="Troop handling"),
        "lost": Word(r"[0-9]+/[0-9]+", "48/600", default=None, keyed=True, label="Men lost/engaged", suggest=()),
    },
    cite="Leadership",
    label="Debrief",
    offered=awaits_debrief,
)
def debrief(table: Table, officer: Unit, result: str, handling: str, lost: str | None) -> None:
    """Records an officer's battle: its result, how he handled his troops, and their losses if not his units' own."""
    if is_debriefed(table, officer):
        table.breach(
            f"{officer} has been debriefed for this battle already, and the next begins with next turn", "Leadership"
        )
    record = f"{result} {handling} {lost or losses_under(table, officer)}"
    if earlier := table.get(RECORD, officer):
        record = f"{earlier}; {record}"
    battles = battles_in(record)
    table.set(LED_WITH, officer, present_leadership(table, officer))
    table.set(RECORD, officer, record)
    # It is worked out afresh, even if the referee had set it.
    table.unset(leadership, officer)
    tell_leadership(table, officer, battles)
    if result == "win":
        warn_of_two_winners(table, officer)


def warn_of_two_winners(table: Table, officer: Unit) -> None:
    """It is allowed, since each may have won on his own wing."""
    for other in table.units(tag="officer"):
        its_battles = battles_in(table.get(RECORD, other) or "") if is_debriefed(table, other) else []
        if other.side != officer.side and its_battles and its_battles[-1].result == "win":
            table.warn(other, ", on the other side, was given a win too.")
            return


def tell_leadership(table: Table, officer: Unit, battles: list[Battle]) -> None:
    last = battles[-1]
    scores = scores_after(table, battles)
    rating = table.get(leadership, officer)
    table.report(leadership=rating, leadership_exact=str(scores.mean))
    working = (
        f"Experience {scores.experience}, Success {scores.success_rate}, Handling {scores.troop_handling}, "
        f"Casualties {scores.casualties}: average {float(scores.mean):g}"
    )
    reason = f"after a {last.result} with {last.lost} of {last.engaged} lost"
    ruling = table.ruling(officer)
    if officer.status == DESTROYED:
        ruling.announce(f"ends with leadership {rating}", working, remark=f", {reason}", brief=True)
        table.warn(officer, " has fallen, so this is only for his record.")
    else:
        ruling.announce(f"earns leadership {rating}", working, remark=f" from the next battle, {reason}", brief=True)


@chapter.reminder
def debriefs_to_come(position: Position) -> Iterator[str]:
    waiting = officers_to_debrief(position)
    if not waiting:
        return
    if len(waiting) == len(position.units(tag="officer")):
        yield "When the battle ends, Debrief each officer before you go on to the next"
    else:
        yield f"Still to debrief before the next battle: {', '.join(officer.name for officer in waiting)}"


@chapter.at_period_end
def close_the_battle(table: Table) -> None:
    if missed := officers_to_debrief(table):
        table.confide(None, "Not debriefed: ", missed, ". If they fought, type late debrief.")
    for unit in table.units(status=None):
        table.set(LED_WITH, unit, None)
        table.set(CASUALTIES, unit, 0)
