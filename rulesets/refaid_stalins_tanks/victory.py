"""Scores, objectives and the winner, all read from the scenario (28)."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from refaid.api import WINNER, Choice, Fact, Number, OneUnit, Position, Refusal, Table, Unit
from refaid_stalins_tanks.arrivals import side_faults
from refaid_stalins_tanks.ruleset import ARRIVES, CAVALRY_IS_INFANTRY, rules
from refaid_stalins_tanks.transport import MOUNTED

HELD: Fact[dict[str, str]] = rules.fact("held", "game", {}, seen="all")
KINDS = {"unit", *(word for kind in rules.types for word in (kind.name, *kind.tags))}


@dataclass
class Award:
    """Points for each enemy unit destroyed, or each own unit exited, of the given types or tags."""

    side: str
    when: Literal["destroyed", "exited"]
    points: float
    units: list[str] = field(default_factory=lambda: ["unit"])


@dataclass
class Objective:
    """`kept` means it is never lost once claimed; `wins` that holding it at the end wins the game."""

    name: str
    side: str = ""
    points: float = 0
    by: list[str] = field(default_factory=lambda: ["unit"])
    kept: bool = False
    wins: bool = False


@dataclass
class Victory:
    """`wipe_out` names a side that loses once its at-start units are gone; `otherwise` wins a level game."""

    cite: str = ""
    points: list[Award] = field(default_factory=list)
    objectives: list[Objective] = field(default_factory=list)
    wipe_out: str = ""
    otherwise: str = ""

    @property
    def scored(self) -> bool:
        return bool(self.points) or any(objective.points for objective in self.objectives)


def _check(position: Position, victory: Victory) -> list[str]:
    optional = [victory.wipe_out, victory.otherwise, *(objective.side for objective in victory.objectives)]
    faults = side_faults(position, *(award.side for award in victory.points), *filter(None, optional))
    words = [word for each in victory.points for word in each.units] + [
        w for each in victory.objectives for w in each.by
    ]
    return faults + [
        f"'{word}' is no unit type or class. Use a type, or unit, tank, sp, car, gun, infantry, vehicle."
        for word in words
        if word not in KINDS and not position.type(word).tags
    ]


VICTORY = rules.section("victory", Victory, _check)


def _is_among(position: Position, unit: Unit, kinds: Sequence[str]) -> bool:
    cavalry = ["cav"] if "infantry" in kinds and position.get(CAVALRY_IS_INFANTRY) else []
    return position.is_a(unit, *kinds, *cavalry) or ("unit" in kinds and not position.is_a(unit, "marker"))


@rules.derived("vp", "side", Number(decimals=True), "Victory points", "all")
def victory_points(position: Position, side: str) -> float:
    victory = position.section(VICTORY) or Victory()
    score = sum(each.points for each in victory.objectives if position.get(HELD).get(each.name) == side)
    for award in victory.points:
        if award.side == side:
            units = position.units(side if award.when == "exited" else position.enemy(side), status=award.when)
            score += award.points * sum(_is_among(position, unit, award.units) for unit in units)
    return int(score) if score == int(score) else round(score, 6)


class ObjectiveName(Choice):
    def options(self, position: Position) -> Sequence[str]:
        return [objective.name for objective in (position.section(VICTORY) or Victory()).objectives]


def _objective(position: Position, name: str) -> tuple[Objective, str]:
    victory = position.section(VICTORY) or Victory()
    return next(each for each in victory.objectives if each.name == name), victory.cite or "victory conditions"


@rules.command("claim", {"objective": ObjectiveName(), "unit": OneUnit(default=None)})
def claim(table: Table, objective: str, unit: Unit | None) -> None:
    """Records that an objective is occupied. Name the unit if either side may hold it."""
    wanted, cite = _objective(table, objective)
    side = unit.side if unit else wanted.side or table.clock.side
    assert side
    if wanted.side not in ("", side):
        table.breach(f"Only the {table.label(wanted.side)} side can claim {objective}", cite)
    if wanted.kept and objective in table.get(HELD):
        table.breach(f"{objective} scores only once", cite)
    if not any(
        _is_among(table, each, wanted.by) and not table.get(MOUNTED, each)
        for each in ([unit] if unit else table.units(side))
    ):
        table.breach(f"It takes a dismounted {' or '.join(wanted.by)} to claim {objective}", cite)
    table.set(HELD, None, table.get(HELD) | {objective: side})
    worth = (
        f" for {wanted.points:g} points" * bool(wanted.points) + ", and wins if it still does at the end" * wanted.wins
    )
    table.announce(f"The {table.label(side)} side holds {objective}{worth} ({cite}).")


@rules.command("unclaim", {"objective": ObjectiveName()})
def unclaim(table: Table, objective: str) -> None:
    """Records that an objective is no longer occupied."""
    wanted, cite = _objective(table, objective)
    if objective not in table.get(HELD):
        raise Refusal(f"Nobody has claimed {objective}. There is nothing to take back.")
    if wanted.kept:
        table.breach(f"The points for {objective} are never lost", cite)
    table.set(HELD, None, {name: side for name, side in table.get(HELD).items() if name != objective})
    table.announce(f"Nobody holds {objective} now.")


def originals(position: Position, side: str) -> list[Unit]:
    units = position.units(side, status=None)
    return [unit for unit in units if not position.is_a(unit, "marker") and not position.get(ARRIVES, unit)]


def _wiped_out(position: Position, side: str) -> bool:
    return {unit.status for unit in originals(position, side)} == {"destroyed"}


def _has_troops(position: Position, side: str) -> bool:
    return any(not position.is_a(unit, "marker") for unit in position.units(side))


def _declare(table: Table, victory: Victory, winner: str, reason: str) -> None:
    table.set(WINNER, None, winner)
    result = "A DRAW" if winner == "draw" else f"{table.label(winner).upper()} VICTORY"
    table.announce(f"{result}{f' ({victory.cite})' * bool(victory.cite)}: {reason}.")


@rules.after_line
def watch_the_garrison(table: Table, before: Position) -> None:
    victory = table.section(VICTORY)
    if not victory or not (side := victory.wipe_out):
        return
    for unit in originals(table, side):
        if before.unit(unit.id) is None:
            table.set(ARRIVES, unit, table.clock.turn)
    if _wiped_out(table, side) and not _wiped_out(before, side) and not table.get(WINNER):
        _declare(table, victory, table.enemy(side), f"every {table.label(side)} at-start unit is destroyed")


@rules.at_period_end
def end_the_game(table: Table) -> None:
    victory = table.section(VICTORY)
    if not victory or not table.turns or table.clock.tick != 2 * table.turns - 1 or table.get(WINNER):
        return
    scores = {side: table.get(victory_points, side) for side in table.sides}
    deciding = [each.name for each in victory.objectives if each.wins]
    if held := [name for name in deciding if name in table.get(HELD) and _has_troops(table, table.get(HELD)[name])]:
        _declare(table, victory, table.get(HELD)[held[0]], f"{held[0]} is held at the end")
        return
    level = len(set(scores.values())) == 1
    tally = ", ".join(f"{table.label(side)} {score:g}" for side, score in scores.items())
    reason = tally if victory.scored or not deciding else f"nobody holds {' or '.join(deciding)}"
    _declare(
        table,
        victory,
        (victory.otherwise or "draw") if level else max(scores, key=scores.__getitem__),
        reason,
    )
