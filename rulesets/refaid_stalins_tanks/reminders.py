"""The rules that the referee must apply on the map, each only while it bears on this phase and these units."""

from collections.abc import Iterator

from refaid.api import Chapter, Position
from refaid_stalins_tanks.aboard import units_aboard
from refaid_stalins_tanks.contingents import name_of
from refaid_stalins_tanks.morale import shaken_on_the_map
from refaid_stalins_tanks.objectives import HELD, conditions_of
from refaid_stalins_tanks.on_map import is_all_entering, is_on_the_map, kinds_deployed, units_on_the_map
from refaid_stalins_tanks.sequence import (
    DEFENSIVE_FIRE,
    FIRE_PHASES,
    FIRST_MOVEMENT,
    GERMAN,
    MOBILE_FIRE,
    MOVEMENT_PHASES,
    SECOND_MOVEMENT,
    SOVIET,
    firing_side,
    moving_side,
)
from refaid_stalins_tanks.settings import COMMAND_CONTROL, FIXED_GUNS, GULLY_COVER, HALFTRACK_MG, PUSH_GUNS
from refaid_stalins_tanks.sorties import FLIGHT
from refaid_stalins_tanks.transport import is_rider
from refaid_stalins_tanks.wording import in_a_sentence

chapter = Chapter()


def _has_riders(position: Position, side: str) -> bool:
    return any(is_rider(position, unit) and is_on_the_map(position, unit) for unit, _ in units_aboard(position, side))


@chapter.reminder
def shaken_troops(position: Position) -> Iterator[str]:
    if position.clock.step not in FIRE_PHASES:
        return
    firer = firing_side(position)
    if position.clock.step == DEFENSIVE_FIRE:
        for contingent in shaken_on_the_map(position, firer):
            yield f"Shaken {name_of(position, contingent)} units each test to fire or close assault (30.3)"
    for contingent in shaken_on_the_map(position, position.enemy(firer)):
        yield f"Attacks on Shaken {name_of(position, contingent)} units shift one column right (30.3)"


@chapter.reminder
def the_aircraft(position: Position) -> Iterator[str]:
    flight = position.get(FLIGHT)
    if flight is None or flight["side"] != position.clock.side:
        return
    step = position.clock.step
    if step == FIRST_MOVEMENT:
        yield "The aircraft enters by any edge, and flies along one straight hex row (26.2)"
    elif step == MOBILE_FIRE:
        if "foot" in kinds_deployed(position, position.enemy(flight["side"])):
            yield "The pilot needs a spotter within 4 hexes to see infantry in woods, swamp or buildings (26.2)"
        yield "He sees vehicles, and infantry in the open, by himself. He aims at one hex ahead in his row (26.2)"
        if flight["load"] == "bombs" and not flight["spent"]:
            yield "Bombs fall on the aircraft's own hex or the next (26.33)"
    elif step == SECOND_MOVEMENT:
        yield "The aircraft leaves the map along the same hex row (26.2)"


@chapter.reminder
def objectives_to_claim(position: Position) -> Iterator[str]:
    if position.clock.step not in MOVEMENT_PHASES:
        return
    victory, mover = conditions_of(position), moving_side(position)
    cite = f" ({victory.cite})" if victory.cite else ""
    is_last_turn = position.clock.turn == position.turns
    for objective in victory.objectives:
        holder = position.get(HELD).get(objective.name)
        may_claim = objective.side in ("", mover) and holder != mover and not (holder and objective.kept)
        if may_claim and (is_last_turn or position.clock.step == SECOND_MOVEMENT):
            who = f"{position.label(mover)} {' or '.join(objective.by)}"
            yield f"Claim {in_a_sentence(objective.name)} if any {who} has reached it{cite}"


@chapter.reminder
def setting_up(position: Position) -> Iterator[str]:
    is_set_up = position.clock.tick == 0 and position.clock.step == FIRST_MOVEMENT
    if is_set_up and any(position.has(side, "et") for side in position.sides):
        yield "Entrenchments are placed only at set-up, and never in buildings (27.6)"


@chapter.reminder
def moving(position: Position) -> Iterator[str]:
    if position.clock.step not in MOVEMENT_PHASES:
        return
    mover = moving_side(position)
    kinds = kinds_deployed(position, mover)
    if position.clock.step == SECOND_MOVEMENT and _has_riders(position, mover):
        yield "Riders may get down now: it costs the vehicle 3 MF, and they cannot remount"
    is_under_control = mover == SOVIET and position.get(COMMAND_CONTROL) and not is_all_entering(position, mover)
    if is_under_control and kinds & {"vehicle", "foot"}:
        yield "A Soviet vehicle that sees no other vehicle tests to move; so does a non-vehicle that sees none (31.1)"
    may_push = position.clock.step == FIRST_MOVEMENT and position.get(PUSH_GUNS) and "light-gun" in kinds
    if may_push:
        guns = units_on_the_map(position, mover, "gun")
        has_heavier = not all(position.is_a(gun, "light-gun") for gun in guns)
        others = "; heavier guns stay put" if has_heavier and position.get(FIXED_GUNS) else ""
        yield f"An AT gun of 60mm or less may be pushed one hex{others}"
    elif position.get(FIXED_GUNS) and "gun" in kinds:
        yield "Guns cannot move by themselves"
    if "car" in kinds:
        yield "Armored cars move up to double on roads (27.2)"
    if "truck" in kinds:
        yield "Trucks: roads double, clear 2, hill 4; no woods, swamp, buildings or streams (27.3)"


@chapter.reminder
def firing(position: Position) -> Iterator[str]:
    if position.clock.step not in FIRE_PHASES:
        return
    firer = firing_side(position)
    kinds = kinds_deployed(position, firer)
    faces_armor = "armor" in kinds_deployed(position, position.enemy(firer))
    if position.clock.step == MOBILE_FIRE and "barrage" in kinds:
        yield "A barrage is in hand, and falls now (31.2)" if firer == SOVIET else "A barrage is in hand, and falls now"
    if _has_riders(position, firer):
        yield "Riders cannot fire"
    if "mg" in kinds:
        yield "MG: AP 6, or 3+3 split, doubled within 5; no close assault (27.4)"
    if "ht" in kinds and firer == GERMAN and position.get(HALFTRACK_MG):
        yield "Halftracks fire AP 2 and hit without a roll, but never at armor"
    if "cav" in kinds and faces_armor:
        yield "Cavalry may close assault armor, but not shoot at it (27.5)"
    if "partisan" in kinds and faces_armor:
        yield "Partisans may not shoot at armor (28.2)"


@chapter.reminder
def being_fired_at(position: Position) -> Iterator[str]:
    if position.clock.step not in FIRE_PHASES:
        return
    target = position.enemy(firing_side(position))
    kinds = kinds_deployed(position, target)
    if _has_riders(position, target):
        yield "Inf and MG units may shoot at riders alone, against Defense 2"
    if not kinds & {"foot", "gun"}:
        return
    if "et" in kinds:
        yield "Entrenched: Defense x2, x3 in woods or on a hill; +1 to survive barrages (27.6)"
    if position.get(GULLY_COVER):
        yield "Foot and guns in a stream: Defense x2"
