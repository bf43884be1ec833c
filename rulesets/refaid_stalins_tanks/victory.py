"""Scores, objectives and the winner, all read from the scenario (28)."""

from collections.abc import Sequence

from refaid.api import (
    DESTROYED,
    EXITED,
    WINNER,
    Chapter,
    Choice,
    Fact,
    Holder,
    Number,
    OneUnit,
    Position,
    Refusal,
    Table,
    Unit,
)
from refaid_stalins_tanks.aboard import mounted
from refaid_stalins_tanks.counters import ARRIVES
from refaid_stalins_tanks.scenario_tables import ANY_UNIT, VICTORY, Award, Objective, Victory
from refaid_stalins_tanks.sequence import MOVEMENT_PHASES
from refaid_stalins_tanks.settings import CAVALRY_IS_INFANTRY

chapter = Chapter()

DRAW = "draw"
# The name of each objective that is held, with the side that holds it.
HELD: Fact[dict[str, str]] = chapter.fact("held", "game", {}, seen="all")


def _conditions(position: Position) -> Victory:
    return position.section(VICTORY) or Victory()


def _is_among(position: Position, unit: Unit, kinds: Sequence[str]) -> bool:
    if position.is_a(unit, *kinds):
        return True
    if "infantry" in kinds and position.is_a(unit, "cav") and position.get(CAVALRY_IS_INFANTRY):
        return True
    return ANY_UNIT in kinds and not position.is_a(unit, "marker")


def points_from(position: Position, award: Award) -> float:
    if award.when == EXITED:
        units = position.units(award.side, status=EXITED)
    else:
        units = position.units(position.enemy(award.side), status=DESTROYED)
    scoring = [unit for unit in units if _is_among(position, unit, award.units)]
    return award.points * len(scoring)


@chapter.derived("vp", "side", Number(decimals=True), "Victory points", "all", label="Victory points")
def victory_points(position: Position, side: str) -> float:
    victory = _conditions(position)
    score = 0.0
    for objective in victory.objectives:
        if position.get(HELD).get(objective.name) == side:
            score += objective.points
    for award in victory.points:
        if award.side == side:
            score += points_from(position, award)
    return int(score) if score.is_integer() else round(score, 6)


class ObjectiveName(Choice):
    def options(self, position: Position) -> Sequence[str]:
        return [objective.name for objective in _conditions(position).objectives]


def _objective_named(position: Position, name: str) -> Objective:
    return next(objective for objective in _conditions(position).objectives if objective.name == name)


def _cite(position: Position) -> str:
    return _conditions(position).cite or "victory conditions"


def _can_hold(position: Position, unit: Unit, objective: Objective) -> bool:
    return _is_among(position, unit, objective.by) and not position.get(mounted, unit)


def _could_claim(position: Position, holder: Holder) -> bool:
    for objective in _conditions(position).objectives:
        if objective.kept and objective.name in position.get(HELD):
            continue
        if not isinstance(holder, Unit):
            return True
        if objective.side in ("", holder.side) and _can_hold(position, holder, objective):
            return True
    return False


@chapter.command(
    "claim",
    {"objective": ObjectiveName(), "unit": OneUnit(default=None, label="Unit that holds it")},
    label="Claim objective",
    steps=MOVEMENT_PHASES,
    offered=_could_claim,
)
def claim(table: Table, objective: str, unit: Unit | None) -> None:
    """Records that an objective is occupied. Name the unit if either side may hold it."""
    claimed = _objective_named(table, objective)
    cite = _cite(table)
    side = _claimant(table, claimed, unit)
    if claimed.side and claimed.side != side:
        table.breach(f"Only the {table.label(claimed.side)} side can claim {objective}", cite)
    if claimed.kept and objective in table.get(HELD):
        table.breach(f"{objective} scores only once", cite)
    candidates = [unit] if unit else table.units(side)
    if not any(_can_hold(table, each, claimed) for each in candidates):
        table.breach(f"It takes a dismounted {' or '.join(claimed.by)} to claim {objective}", cite)

    table.set(HELD, None, table.get(HELD) | {objective: side})
    news = f"The {table.label(side)} side holds {objective}"
    if claimed.points:
        news += f" for {claimed.points:g} points"
    if claimed.wins:
        news += ", and wins if it still does at the end"
    table.announce(f"{news} ({cite}).")


def _claimant(position: Position, objective: Objective, unit: Unit | None) -> str:
    if unit:
        return unit.side
    side = objective.side or position.clock.side
    if side is None:
        raise Refusal(f"Either side may hold {objective.name}. Name the unit that is there.")
    return side


def _could_unclaim(position: Position, holder: Holder) -> bool:
    held = position.get(HELD)
    return any(objective.name in held and not objective.kept for objective in _conditions(position).objectives)


@chapter.command(
    "unclaim", {"objective": ObjectiveName()}, label="Give up objective", steps=MOVEMENT_PHASES, offered=_could_unclaim
)
def unclaim(table: Table, objective: str) -> None:
    """Records that an objective is no longer occupied."""
    held = dict(table.get(HELD))
    if objective not in held:
        raise Refusal(f"Nobody has claimed {objective}. There is nothing to take back.")
    if _objective_named(table, objective).kept:
        table.breach(f"The points for {objective} are never lost", _cite(table))
    del held[objective]
    table.set(HELD, None, held)
    table.announce(f"Nobody holds {objective} now.")


def at_start_units(position: Position, side: str) -> list[Unit]:
    return [unit for unit in position.units(side, status=None) if _is_at_start(position, unit)]


def _is_at_start(position: Position, unit: Unit) -> bool:
    return not position.is_a(unit, "marker") and not position.get(ARRIVES, unit)


def is_wiped_out(position: Position, side: str) -> bool:
    garrison = at_start_units(position, side)
    return bool(garrison) and all(unit.status == DESTROYED for unit in garrison)


@chapter.after_line
def watch_the_garrison(table: Table, before: Position) -> None:
    """28.3: a side may lose by having every at-start unit destroyed."""
    victory = table.section(VICTORY)
    if victory is None or not victory.wipe_out:
        return
    side = victory.wipe_out
    for unit in table.units(side, status=None):
        # One that the referee adds in play is a reinforcement.
        if before.unit(unit.id) is None and _is_at_start(table, unit):
            table.set(ARRIVES, unit, table.clock.turn)
    if is_wiped_out(table, side) and not is_wiped_out(before, side) and not table.get(WINNER):
        _declare(table, victory, table.enemy(side), f"every {table.label(side)} at-start unit is destroyed")


@chapter.at_period_end
def end_the_game(table: Table) -> None:
    """An objective that wins comes first, then the higher score."""
    if not _is_last_player_turn(table) or table.get(WINNER):
        return
    victory = table.section(VICTORY)
    if victory is None:
        return
    deciding = [objective.name for objective in victory.objectives if objective.wins]
    for name in deciding:
        holder = table.get(HELD).get(name)
        if holder and _has_troops(table, holder):
            _declare(table, victory, holder, f"{name} is held at the end")
            return

    scores = {side: table.get(victory_points, side) for side in table.sides}
    if deciding and not victory.scored:
        reason = f"nobody holds {' or '.join(deciding)}"
    else:
        reason = ", ".join(f"{table.label(side)} {score:g}" for side, score in scores.items())
    _declare(table, victory, leader(scores) or victory.otherwise or DRAW, reason)


def _is_last_player_turn(position: Position) -> bool:
    """Ticks count Player Turns from 0, two to a turn."""
    return position.turns is not None and position.clock.tick == 2 * position.turns - 1


def _has_troops(position: Position, side: str) -> bool:
    return any(not position.is_a(unit, "marker") for unit in position.units(side))


def leader(scores: dict[str, float]) -> str | None:
    best = max(scores.values())
    leaders = [side for side, score in scores.items() if score == best]
    return leaders[0] if len(leaders) == 1 else None


def _declare(table: Table, victory: Victory, winner: str, reason: str) -> None:
    table.set(WINNER, None, winner)
    verdict = "A DRAW" if winner == DRAW else f"{table.label(winner).upper()} VICTORY"
    cite = f" ({victory.cite})" if victory.cite else ""
    table.ruling().announce(verdict, remark=f"{cite}: {reason}", as_written=True)
