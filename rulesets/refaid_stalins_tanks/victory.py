"""Scores and the winner, read from the scenario (28)."""

from refaid.api import (
    DESTROYED,
    EXITED,
    WINNER,
    Chapter,
    Number,
    Position,
    Table,
    Unit,
)
from refaid_stalins_tanks.counters import ARRIVES
from refaid_stalins_tanks.objectives import HELD, ask_who_is_still_there, conditions_of, is_among
from refaid_stalins_tanks.on_map import note_as_reinforcement
from refaid_stalins_tanks.points import cost_of_counter
from refaid_stalins_tanks.scenario_tables import VICTORY, Award, Victory
from refaid_stalins_tanks.wording import READING, in_a_sentence

chapter = Chapter()

DRAW = "draw"


def points_from(position: Position, award: Award) -> float:
    if award.when == EXITED:
        units = position.units(award.side, status=EXITED)
    else:
        units = position.units(position.enemy(award.side), status=DESTROYED)
    scoring = [unit for unit in units if is_among(position, unit, award.units)]
    if award.by_cost:
        return award.points * sum(cost_of_counter(position, unit) for unit in scoring)
    return award.points * len(scoring)


@chapter.derived("vp", "side", Number(decimals=True), "Victory points", "all", label="Victory points")
def victory_points(position: Position, side: str) -> float:
    victory = conditions_of(position)
    score = 0.0
    for objective in victory.objectives:
        if position.get(HELD).get(objective.name) == side:
            score += objective.points
    for award in victory.points:
        if award.side == side:
            score += points_from(position, award)
    return int(score) if score.is_integer() else round(score, 6)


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
            note_as_reinforcement(table, unit)
    if is_wiped_out(table, side) and not is_wiped_out(before, side) and not table.get(WINNER):
        _declare(table, victory, table.enemy(side), f"every {table.label(side)} at-start unit is destroyed")


@chapter.at_period_end
def end_the_game(table: Table) -> None:
    victory = table.section(VICTORY)
    if victory is None or not _is_last_player_turn(table) or table.get(WINNER):
        return
    ask_who_is_still_there(table)
    if not _awaits_an_answer(table):
        _judge(table, victory)


def _awaits_an_answer(position: Position) -> bool:
    """A claim or a passenger's fate may decide the game."""
    return any(owed.kind == "question" for owed in position.due)


@chapter.after_line
def judge_once_answered(table: Table, before: Position) -> None:
    """A question that is skipped leaves its claim standing."""
    is_over = table.turns is not None and table.clock.turn > table.turns
    if not is_over or table.get(WINNER) or table.section(VICTORY) is None:
        return
    if _awaits_an_answer(before) and not _awaits_an_answer(table):
        _judge(table, conditions_of(table))


def _judge(table: Table, victory: Victory) -> None:
    """An objective that wins comes first, then the higher score."""
    deciding = [objective.name for objective in victory.objectives if objective.wins]
    for name in deciding:
        if holder := table.get(HELD).get(name):
            _declare(table, victory, holder, f"{in_a_sentence(name)} is held at the end")
            return

    scores = {side: table.get(victory_points, side) for side in table.sides}
    if deciding and not victory.scored:
        reason = f"nobody holds {' or '.join(map(in_a_sentence, deciding))}"
    else:
        reason = ", ".join(f"{table.label(side)} {score:g}" for side, score in scores.items())
    if victory.scored and not leader(scores) and not victory.otherwise:
        reason += f", and level scores draw {READING}"
    _declare(table, victory, leader(scores) or victory.otherwise or DRAW, reason)


def _is_last_player_turn(position: Position) -> bool:
    """Ticks count Player Turns from 0, two to a turn."""
    return position.turns is not None and position.clock.tick == 2 * position.turns - 1


def leader(scores: dict[str, float]) -> str | None:
    best = max(scores.values())
    leaders = [side for side, score in scores.items() if score == best]
    return leaders[0] if len(leaders) == 1 else None


def _declare(table: Table, victory: Victory, winner: str, reason: str) -> None:
    table.set(WINNER, None, winner)
    verdict = "A DRAW" if winner == DRAW else f"{table.label(winner).upper()} VICTORY"
    cite = f" ({victory.cite})" if victory.cite else ""
    table.ruling().announce(verdict, remark=f"{cite}: {reason}", as_written=True)
