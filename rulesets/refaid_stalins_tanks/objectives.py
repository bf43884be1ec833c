"""Claims on a scenario's objectives, and making sure that they still stand (28)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

from refaid.api import Chapter, Choice, Fact, Holder, OneUnit, Owed, Position, Refusal, Table, Unit
from refaid_stalins_tanks.aboard import mounted
from refaid_stalins_tanks.on_map import is_on_the_map, require_on_the_map, units_on_the_map
from refaid_stalins_tanks.scenario_tables import ANY_UNIT, VICTORY, Objective, Victory
from refaid_stalins_tanks.sequence import MOVEMENT_PHASES
from refaid_stalins_tanks.settings import CAVALRY_IS_INFANTRY
from refaid_stalins_tanks.wording import READING, in_a_sentence

chapter = Chapter()


class Claim(TypedDict):
    turn: int
    units: list[str]  # the ids of the unit that is there; or, if none was named, of all that might be


# The name of each objective that is held, with the side that holds it.
HELD: Fact[dict[str, str]] = chapter.fact("held", "game", {}, seen="all")
# Games saved by release 1.0.0 have claims that are not here.
CLAIMS: Fact[dict[str, Claim]] = chapter.fact("claims", "game", {})


def conditions_of(position: Position) -> Victory:
    return position.section(VICTORY) or Victory()


def is_among(position: Position, unit: Unit, kinds: Sequence[str]) -> bool:
    if position.is_a(unit, *kinds):
        return True
    if "infantry" in kinds and position.is_a(unit, "cav") and position.get(CAVALRY_IS_INFANTRY):
        return True
    return ANY_UNIT in kinds and not position.is_a(unit, "marker")


class ObjectiveName(Choice):
    def options(self, position: Position) -> Sequence[str]:
        return [objective.name for objective in conditions_of(position).objectives]


def _objective_named(position: Position, name: str) -> Objective:
    return next(objective for objective in conditions_of(position).objectives if objective.name == name)


def _cite(position: Position) -> str:
    return conditions_of(position).cite or "victory conditions"


def _can_hold(position: Position, unit: Unit, objective: Objective) -> bool:
    if not is_among(position, unit, objective.by) or position.get(mounted, unit):
        return False
    return is_on_the_map(position, unit)


def _able_to_hold(position: Position, side: str, objective: Objective) -> list[Unit]:
    return [unit for unit in units_on_the_map(position, side) if _can_hold(position, unit, objective)]


def _could_claim(position: Position, holder: Holder) -> bool:
    for objective in conditions_of(position).objectives:
        if objective.kept and objective.name in position.get(HELD):
            continue
        if not isinstance(holder, Unit):
            return True
        if objective.side in ("", holder.side) and _can_hold(position, holder, objective):
            return True
    return False


@chapter.command(
    "claim",
    {"objective": ObjectiveName(), "unit": OneUnit(default=None, label="Unit that holds it", asked=True)},
    label="Claim objective",
    steps=MOVEMENT_PHASES,
    offered=_could_claim,
)
def claim(table: Table, objective: str, unit: Unit | None) -> None:
    """Records that an objective is occupied. Name the unit, and the claim lapses if that unit is lost."""
    claimed = _objective_named(table, objective)
    cite = _cite(table)
    side = _claimant(table, claimed, unit)
    if claimed.side and claimed.side != side:
        table.breach(f"Only the {table.label(claimed.side)} side can claim {in_a_sentence(objective)}", cite)
    if claimed.kept and objective in table.get(HELD):
        table.breach(f"The points for {in_a_sentence(objective)} have been scored already", cite)
    require_on_the_map(table, [unit] if unit else [], cite)
    candidates = [unit] if unit else _able_to_hold(table, side, claimed)
    if not any(_can_hold(table, each, claimed) for each in candidates):
        rule = f"It takes a dismounted {' or '.join(claimed.by)} on the map to claim {in_a_sentence(objective)}"
        table.breach(rule, f"{cite}, as we read it")

    table.set(HELD, None, table.get(HELD) | {objective: side})
    record = Claim(turn=table.clock.turn, units=[each.id for each in candidates])
    table.set(CLAIMS, None, table.get(CLAIMS) | {objective: record})
    news = f"The {table.label(side)} side holds {in_a_sentence(objective)}"
    if claimed.points:
        news += f" for {claimed.points:g} points"
    if claimed.wins:
        news += ", and wins if it still does at the end"
    table.announce(f"{news} ({cite}).")
    if unit and table.is_a(unit, "cav") and "infantry" in claimed.by:
        table.announce(f"Cavalry count as infantry. {READING}", provenance="reading")


def _claimant(position: Position, objective: Objective, unit: Unit | None) -> str:
    if unit:
        return unit.side
    side = objective.side or position.clock.side
    if side is None:
        raise Refusal(f"Either side may hold {in_a_sentence(objective.name)}. Name the unit that is there.")
    return side


def _could_unclaim(position: Position, holder: Holder) -> bool:
    held = position.get(HELD)
    return any(objective.name in held and not objective.kept for objective in conditions_of(position).objectives)


@chapter.command(
    "unclaim", {"objective": ObjectiveName()}, label="Give up objective", steps=MOVEMENT_PHASES, offered=_could_unclaim
)
def unclaim(table: Table, objective: str) -> None:
    """Records that an objective is no longer occupied."""
    if objective not in table.get(HELD):
        raise Refusal(f"Nobody has claimed {in_a_sentence(objective)}. There is nothing to take back.")
    if _objective_named(table, objective).kept:
        table.breach(f"The points for {in_a_sentence(objective)} are never lost", _cite(table))
    _give_up(table, objective)
    table.announce(f"Nobody holds {in_a_sentence(objective)} now.")


def _give_up(table: Table, name: str) -> None:
    table.set(HELD, None, {other: side for other, side in table.get(HELD).items() if other != name})
    table.set(CLAIMS, None, {other: claim for other, claim in table.get(CLAIMS).items() if other != name})


def must_be_held(position: Position) -> list[Objective]:
    """Those that are claimed, and count only if they are still occupied at the end."""
    held = position.get(HELD)
    if not held:
        return []
    return [
        objective for objective in conditions_of(position).objectives if objective.name in held and not objective.kept
    ]


def _claimants_left(position: Position, objective: Objective) -> list[Unit]:
    claim = position.get(CLAIMS).get(objective.name)
    if claim is None:
        return _able_to_hold(position, position.get(HELD)[objective.name], objective)
    units = [position.unit(unit_id) for unit_id in claim["units"]]
    return [unit for unit in units if unit and is_on_the_map(position, unit)]


@chapter.after_line
def drop_lost_claims(table: Table, before: Position) -> None:
    for objective in must_be_held(table):
        if not _claimants_left(table, objective) and objective in must_be_held(before):
            _give_up(table, objective.name)
            place = in_a_sentence(objective.name)
            table.announce(f"The claim on {place} lapses, as whoever held it is gone ({_cite(table)}).")
            table.confide(None, f"If another unit is there, type claim {objective.name} and its name.")


def _is_in_doubt(position: Position, objective: Objective) -> bool:
    """The aid has no map, so only a claim of the last turn stands unasked, and only if no claimant has gone since."""
    claim = position.get(CLAIMS).get(objective.name)
    if claim is None or claim["turn"] < position.clock.turn:
        return True
    return len(_claimants_left(position, objective)) < len(claim["units"])


def ask_who_is_still_there(table: Table) -> None:
    for objective in must_be_held(table):
        if _is_in_doubt(table, objective):
            side = table.label(table.get(HELD)[objective.name])
            question = f"Is a {side} unit still in {in_a_sentence(objective.name)}?"
            table.ask(confirm_claim, question, objective=objective.name)


@dataclass
class Confirmation:
    objective: str


def _yes_or_no(position: Position, owed: Owed) -> list[str]:
    return ["yes", "no"]


@chapter.question("still-held", _yes_or_no, of="game")
def confirm_claim(table: Table, owed: Owed, answer: str) -> None:
    name = owed.details(Confirmation).objective
    holder = table.get(HELD).get(name)
    if answer == "yes" and holder:
        table.announce(f"The {table.label(holder)} side still holds {in_a_sentence(name)}.")
    else:
        _give_up(table, name)
        table.announce(f"Nobody holds {in_a_sentence(name)} now.")
