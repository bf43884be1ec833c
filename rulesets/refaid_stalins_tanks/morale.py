"""Morale checks, and becoming Shaken (30.2, 30.3)."""

from dataclasses import dataclass

from refaid.api import Adjustment, Aside, Chapter, Fact, Flag, Owed, Position, Table, Unit
from refaid_stalins_tanks.contingents import (
    LATCHED,
    Contingent,
    contingent_key,
    contingents_of,
    contingents_on_the_map,
    has_reached_point,
    hesitating,
    morale_number,
    name_of,
    point_of,
    quality_of,
)
from refaid_stalins_tanks.sequence import FIRST_MOVEMENT
from refaid_stalins_tanks.settings import HESITATION, HESITATION_PERCENT, MORALE, MORALE_LOSSES, QUALITY, TRUCKS_COUNT
from refaid_stalins_tanks.wording import READING

chapter = Chapter()

# True once all of a side's contingents are Shaken.
SHAKEN = chapter.fact("shaken", "side", False, Flag(), "Shaken (30.3)", "all")
# The key of each Shaken contingent, with the tick of the check that it failed. A tick is a Player Turn.
SHAKEN_SINCE: Fact[dict[str, int]] = chapter.fact("shaken_since", "side", {}, seen="all")
BEFORE_THE_GAME = -1


def is_shaken(position: Position, side: str, quality: str | None = None) -> bool:
    return contingent_key(position, side, quality) in position.get(SHAKEN_SINCE, side)


def unit_is_shaken(position: Position, unit: Unit) -> bool:
    return is_shaken(position, unit.side, quality_of(position, unit))


def check_modifiers(position: Position, contingent: Contingent, tick: int) -> list[Adjustment]:
    """30.2, for a check owed at that tick, however late it is rolled."""
    modifiers = []
    lost = _recent_losses(position, contingent, tick)
    if lost > 1:
        modifiers.append((lost - 1, f"for {lost} lost last turn"))
    enemy = position.enemy(contingent.side)
    if _was_shaken(position, enemy, tick):
        # The article speaks only of whole sides.
        label = "" if position.get(SHAKEN, enemy) else f" {READING}"
        modifiers.append((-2, f"for a Shaken enemy{label}"))
    return modifiers


def _recent_losses(position: Position, contingent: Contingent, tick: int) -> int:
    """Those of the enemy Player Turn just ended. The other reading adds the side's own turn before that."""
    player_turns = 1 if position.get(MORALE_LOSSES) == "enemy-turn" else 2
    recent = [unit for unit in contingent.losses if tick - player_turns <= unit.since < tick]
    return len(recent)


def _was_shaken(position: Position, side: str, tick: int) -> bool:
    """Whether every contingent that the side has on the map was Shaken by then."""
    since = position.get(SHAKEN_SINCE, side)
    if not since:
        return False
    return all(each.key in since and since[each.key] <= tick for each in contingents_on_the_map(position, side))


def shaken_on_the_map(position: Position, side: str) -> list[Contingent]:
    if not position.get(SHAKEN_SINCE, side):
        return []
    return [each for each in contingents_on_the_map(position, side) if is_shaken(position, side, each.quality)]


@dataclass
class OwedCheck:
    formation: str  # the contingent's key


def _contingents_by_key(position: Position, side: str) -> dict[str, Contingent]:
    return {contingent.key: contingent for contingent in contingents_of(position, side)}


def _lapse_reason(position: Position, owed: Owed) -> str | None:
    side = position.side_of(owed)
    key = owed.details(OwedCheck).formation
    if not position.get(MORALE):
        return "morale is switched off"
    if key in position.get(SHAKEN_SINCE, side):
        return "they are already Shaken"
    if key not in _contingents_by_key(position, side):
        return "that contingent is no more"
    return None


@chapter.owed("morale", cite="30.2", outcomes=("holds", "shaken"), lapses=_lapse_reason, of="side")
def check_morale(table: Table, owed: Owed) -> None:
    """2d6 over the Morale Number leaves the side Shaken for good."""
    side = table.side_of(owed)
    contingent = _contingents_by_key(table, side)[owed.details(OwedCheck).formation]
    number = morale_number(table, contingent)
    modifiers = check_modifiers(table, contingent, owed.clock.tick)

    ruling = table.ruling(f"{name_of(table, contingent)} morale (30.2)")
    roll = table.roll("2d6", "morale", *modifiers, side=side, good="low")
    is_over = roll.total > number
    outcome = table.decide("shaken" if is_over else "holds", final=True)

    table.report(total=roll.total)
    comparison = "over" if is_over else "not over"
    ruling.announce(outcome, Aside(side, f"{roll}, {comparison} {number}"))
    if outcome == "shaken":
        table.set(SHAKEN_SINCE, side, table.get(SHAKEN_SINCE, side) | {contingent.key: owed.clock.tick})


@chapter.at_step(FIRST_MOVEMENT)
def owe_checks(table: Table) -> None:
    """30.2: once the hesitation point is reached, a check opens each of the side's Player Turns."""
    side = table.clock.side
    if side is None or not table.get(hesitating, side):
        return
    contingents = contingents_of(table, side)
    on_the_map = contingents_on_the_map(table, side)
    checking = [each for each in contingents if has_reached_point(table, each)]
    # The referee may have declared a side hesitating when no contingent's losses say so.
    for contingent in checking or on_the_map[:1]:
        if contingent in on_the_map and not is_shaken(table, side, contingent.quality):
            table.owe(check_morale, f"{name_of(table, contingent)} morale check", side, formation=contingent.key)


@chapter.at_start
def start_shaken(table: Table) -> None:
    for side in table.sides:
        _follow_the_referee(table, side)


def _follow_the_referee(table: Table, side: str) -> None:
    """Setting a side's `shaken` shakes, or steadies, every one of its contingents."""
    since = {}
    if table.get(SHAKEN, side):
        for contingent in contingents_of(table, side):
            since[contingent.key] = table.get(SHAKEN_SINCE, side).get(contingent.key, BEFORE_THE_GAME)
    table.set(SHAKEN_SINCE, side, since)


@chapter.after_line
def watch_losses(table: Table, before: Position) -> None:
    for side in table.sides:
        if _bearing_on_morale(table, side) == _bearing_on_morale(before, side):
            continue
        if table.get(SHAKEN, side) != before.get(SHAKEN, side):
            _follow_the_referee(table, side)
        contingents = contingents_of(table, side)
        table.set(SHAKEN, side, all(is_shaken(table, side, each.quality) for each in contingents))
        if table.get(MORALE) and any(each.losses for each in contingents):
            reached_before = [each.key for each in contingents_of(before, side) if has_reached_point(before, each)]
            for contingent in contingents:
                _note_hesitation(table, contingent, had_reached=contingent.key in reached_before)


def _bearing_on_morale(position: Position, side: str) -> list[object]:
    """Most lines change none of this, and comparing it is far cheaper than counting contingents."""
    return [
        position.units(side, status=None),
        position.get(SHAKEN, side),
        position.get(SHAKEN_SINCE, side),
        position.get(QUALITY, side),
        position.get(HESITATION_PERCENT, side),
        position.get(HESITATION),
        position.get(TRUCKS_COUNT),
    ]


def _note_hesitation(table: Table, contingent: Contingent, had_reached: bool) -> None:
    side = contingent.side
    has_reached = has_reached_point(table, contingent)
    if has_reached == had_reached or is_shaken(table, side, contingent.quality):
        return
    name = name_of(table, contingent)
    if has_reached:
        table.set(LATCHED, side, sorted({*table.get(LATCHED, side), contingent.key}))
        news = f"{name} HESITATION POINT reached (30.2): a check now opens each of its Player Turns."
        table.announce(Aside(side, news))
    else:
        news = f"{name} checks pause until loss {point_of(table, contingent)} (30.2). {READING}"
        table.announce(Aside(side, news), provenance="reading")
