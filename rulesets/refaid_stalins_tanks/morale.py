"""Hesitation points, morale checks and Shaken (30)."""

from typing import Any, NamedTuple

from refaid.api import Aside, Fact, Flag, Number, Owed, Position, Table, Unit
from refaid_stalins_tanks.ruleset import (
    HESITATION,
    HESITATION_PERCENT,
    MORALE,
    MORALE_LOSSES,
    MORALE_NUMBER,
    OWN_QUALITY,
    QUALITY,
    TRUCKS_COUNT,
    rules,
)

MORALE_NUMBERS = {"elite": 10, "standard": 9, "poor": 8}
PERCENTS = {"elite": 50, "standard": 40, "poor": 30}
MAIN = "main"

SHAKEN = rules.fact("shaken", "side", False, Flag(), "Shaken (30.3)", "all")
SHAKEN_SINCE: Fact[dict[str, int]] = rules.fact("shaken_since", "side", {}, seen="all")
LATCHED: Fact[list[str]] = rules.fact("latched", "side", [], seen="fog")


class Formation(NamedTuple):
    """A side's units of one quality. `key` is MAIN for those of the side's own."""

    side: str
    key: str
    quality: str
    units: list[Unit]

    @property
    def losses(self) -> list[Unit]:
        return [unit for unit in self.units if unit.status == "destroyed"]


def key_of(position: Position, side: str, quality: str | None) -> str:
    return MAIN if quality is None or quality == position.get(QUALITY, side) else quality


def formations(position: Position, side: str) -> list[Formation]:
    own = position.get(QUALITY, side)
    units: dict[str, list[Unit]] = {own: []}
    for unit in filter(position.counts, position.units(side, status=None)):
        units.setdefault(position.get(OWN_QUALITY, unit) or own, []).append(unit)
    found = [Formation(side, key_of(position, side, quality), quality, each) for quality, each in units.items()]
    return [formation for formation in found if formation.units] or found


def name_of(position: Position, formation: Formation) -> str:
    return position.label(formation.side) + ("" if formation.key == MAIN else f" {formation.quality.title()}")


def morale_number(position: Position, formation: Formation) -> int:
    agreed = position.get(MORALE_NUMBER, formation.side)
    return MORALE_NUMBERS[formation.quality] if agreed is None else agreed


def _share(position: Position, formation: Formation) -> int:
    percent = position.get(HESITATION_PERCENT, formation.side) or PERCENTS[formation.quality]
    return -(-len(formation.units) * percent // 100)


@rules.derived("hesitation_point", "side", Number(0), "Hesitation point (30.2)", "fog")
def hesitation_point(position: Position, side: str) -> int:
    return _share(position, formations(position, side)[0])


def point_of(position: Position, formation: Formation) -> int:
    return position.get(hesitation_point, formation.side) if formation.key == MAIN else _share(position, formation)


def has_reached(position: Position, formation: Formation) -> bool:
    latched = position.get(HESITATION) == "latches" and formation.key in position.get(LATCHED, formation.side)
    return latched or 0 < len(formation.losses) >= point_of(position, formation)


@rules.derived("hesitating", "side", Flag(), "Hesitating (30.2)", "fog")
def hesitating(position: Position, side: str) -> bool:
    return position.get(MORALE) and any(has_reached(position, each) for each in formations(position, side))


def is_shaken(position: Position, side: str, quality: str | None = None) -> bool:
    return key_of(position, side, quality) in position.get(SHAKEN_SINCE, side)


def modifiers(position: Position, formation: Formation, tick: int) -> list[tuple[int, str]]:
    """Those of a check owed at that tick, however late it is rolled."""
    earliest = tick - (1 if position.get(MORALE_LOSSES) == "enemy-turn" else 2)
    lost = sum(earliest <= unit.since < tick for unit in formation.losses)
    enemy = position.enemy(formation.side)
    theirs = formations(position, enemy)
    on_map = [each for each in theirs if any(unit.status == "active" for unit in each.units)] or theirs
    broken = all(position.get(SHAKEN_SINCE, enemy).get(each.key, tick + 1) <= tick for each in on_map)
    return [(max(0, lost - 1), f"for {lost} lost"), (-2 if broken else 0, "for a Shaken enemy")]


def _lapse_reason(position: Position, owed: Owed) -> str | None:
    assert owed.side
    if not position.get(MORALE):
        return "morale is switched off"
    if owed.data["formation"] in position.get(SHAKEN_SINCE, owed.side):
        return "they are already Shaken"
    keys = [formation.key for formation in formations(position, owed.side)]
    return None if owed.data["formation"] in keys else "that formation is no more"


@rules.owed("morale", cite="30.2", outcomes=("holds", "shaken"), lapses=_lapse_reason)
def check_morale(table: Table, owed: Owed) -> None:
    """2d6 over the Morale Number leaves the side Shaken for good."""
    assert owed.side
    formation = next(each for each in formations(table, owed.side) if each.key == owed.data["formation"])
    number = morale_number(table, formation)
    roll = table.roll("2d6", "morale", *modifiers(table, formation, owed.clock.tick), side=owed.side, good="low")
    outcome = table.decide("shaken" if roll.total > number else "holds")
    table.report(total=roll.total)
    working = Aside(owed.side, f": {roll}, {'over' if roll.total > number else 'not over'} {number}")
    table.announce(f"{name_of(table, formation)} morale (30.2)", working, f": {outcome.upper()}.")
    if outcome == "shaken":
        table.set(SHAKEN_SINCE, owed.side, table.get(SHAKEN_SINCE, owed.side) | {formation.key: owed.clock.tick})


@rules.at_step("first-movement")
def owe_checks(table: Table) -> None:
    side = table.clock.side
    if side and table.get(hesitating, side):
        own = formations(table, side)
        # The referee may have declared a side hesitating when no formation's losses say so.
        for formation in [each for each in own if has_reached(table, each)] or own[:1]:
            if not is_shaken(table, side, formation.quality):
                table.owe(check_morale, f"{name_of(table, formation)} morale check", side, formation=formation.key)


def _follow_the_referee(table: Table, side: str) -> None:
    keys = [formation.key for formation in formations(table, side)] if table.get(SHAKEN, side) else []
    table.set(SHAKEN_SINCE, side, {key: table.get(SHAKEN_SINCE, side).get(key, -1) for key in keys})


@rules.at_start
def start_shaken(table: Table) -> None:
    for side in table.sides:
        _follow_the_referee(table, side)


def _bearing_on_morale(position: Position, side: str) -> list[object]:
    """Most lines change none of this, and comparing it is far cheaper than counting formations."""
    own: list[Fact[Any]] = [SHAKEN, SHAKEN_SINCE, QUALITY, HESITATION_PERCENT]
    shared: list[Fact[Any]] = [HESITATION, TRUCKS_COUNT]
    return [
        position.units(side, status=None),
        *(position.get(fact, side) for fact in own),
        *map(position.get, shared),
    ]


@rules.after_line
def watch_losses(table: Table, before: Position) -> None:
    for side in table.sides:
        if _bearing_on_morale(table, side) == _bearing_on_morale(before, side):
            continue
        if table.get(SHAKEN, side) != before.get(SHAKEN, side):
            _follow_the_referee(table, side)
        own = formations(table, side)
        table.set(SHAKEN, side, all(is_shaken(table, side, each.quality) for each in own))
        if table.get(MORALE) and any(each.losses for each in own):
            reached = {each.key for each in formations(before, side) if has_reached(before, each)}
            for formation in own:
                _tell_of_hesitation(table, formation, formation.key in reached)


def _tell_of_hesitation(table: Table, formation: Formation, had_reached: bool) -> None:
    side, reached = formation.side, has_reached(table, formation)
    if reached == had_reached or is_shaken(table, side, formation.quality):
        return
    name, point = name_of(table, formation), point_of(table, formation)
    if reached:
        table.set(LATCHED, side, sorted({*table.get(LATCHED, side), formation.key}))
        table.announce(
            Aside(side, f"{name} HESITATION POINT reached (30.2): a check now opens each of its Player Turns.")
        )
    else:
        table.announce(Aside(side, f"{name} checks pause until loss {point} (30.2)."), provenance="reading")
