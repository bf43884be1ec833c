"""What the referee must see to on the map, each thing only while it bears on this step and these units."""

from collections.abc import Iterator

from refaid.api import Chapter, Position
from refaid_landships.basics import (
    BATTERIES,
    FEWER_BREAKDOWNS,
    MOVES,
    TANK_COVER,
    side_that_fires,
    stack_of,
)
from refaid_landships.batteries import BATTERY, MISSIONS, guns_by_battery
from refaid_landships.pins import SEIZED
from refaid_landships.tanks import has_working_tank
from refaid_landships.victory import last_tick, objectives_of

chapter = Chapter()

FIRE_STEPS = ("anti-tank-fire", "small-arms-fire", "offensive-fire")


def stacks_in(position: Position, side: str | None, heroics: str) -> str:
    """The names of those in a Charge, or in a Panic."""
    stacks = [stack_of(unit) for unit in position.units(side) if position.get(SEIZED, unit) == heroics]
    return ", ".join(dict.fromkeys(stack.name for stack in stacks))


def has_hidden_observer(position: Position, side: str) -> bool:
    return any(observer.hidden for observer in position.units(side, tag="fo"))


@chapter.reminder
def charges_and_panics(position: Position) -> Iterator[str]:
    step, mover = position.clock.step, position.clock.side
    charging, panicked = stacks_in(position, mover, "charge"), stacks_in(position, mover, "panic")
    if step in MOVES and charging:
        yield f"In a Charge, {charging} must make for the nearest enemy foot or cavalry"
    if step in MOVES and panicked:
        yield f"In a Panic, {panicked} must run for its own edge. Calm it once it is out of all direct fire"
    if step == "close-assault" and charging:
        yield f"The Charge of {charging} ends when it wipes its enemy out"
    if step in FIRE_STEPS and (silent := stacks_in(position, side_that_fires(position), "panic")):
        yield f"In a Panic, {silent} cannot fire"


@chapter.reminder
def artillery(position: Position) -> Iterator[str]:
    side = position.clock.side
    if position.clock.step != "artillery" or side is None or not position.get(BATTERIES):
        return
    batteries = [name for owner, name in guns_by_battery(position) if owner == side]
    if waiting := [name for name in batteries if name not in position.get(MISSIONS, side)]:
        yield f"Still without a Fire mission: battery {', '.join(waiting)}. Its guns share one hex and ammunition"
    if any(position.get(BATTERY, gun) is None for gun in position.units(side, tag="art")):
        yield "Art that is in no battery has no indirect fire. Three in one stack can form one before play"


@chapter.reminder
def moving(position: Position) -> Iterator[str]:
    step, mover = position.clock.step, position.clock.side
    if step not in MOVES or mover is None:
        return
    tanks = position.units(mover, tag="tank")
    if step == "vehicle-move" and position.get(FEWER_BREAKDOWNS) and any(has_working_tank(position, t) for t in tanks):
        yield "When a tank fails its breakdown roll, Breakdown throws the second die"
    if step != "vehicle-move" and has_hidden_observer(position, mover):
        yield "A hidden observer who moves within spotting range is revealed: use Spot"
    if has_hidden_observer(position, position.enemy(mover)):
        yield "A hidden observer is revealed if an enemy enters his hex: use Spot"


@chapter.reminder
def firing(position: Position) -> Iterator[str]:
    step, firer = position.clock.step, side_that_fires(position)
    if firer is None:
        return
    target = position.enemy(firer)
    if step == "anti-tank-fire" and position.has(target, "tank"):
        yield f"The {position.label(firer)} side fires at tanks, by the base game's table"
    elif step == "anti-tank-fire":
        yield f"The {position.label(target)} side has no tank to be fired at, so go on"
        return
    elif step in ("small-arms-fire", "offensive-fire"):
        yield f"The {position.label(firer)} side fires: total the strength into each hex, and add its terrain"
    elif step == "aircraft" and has_hidden_observer(position, target):
        yield "Fire from the air can kill a hidden observer, but never reveals him"
    elif step == "aircraft":
        yield "Any aircraft attack now, by the base game"
    elif step == "close-assault":
        yield "Fight close assaults by the base game, and record any stack that is wiped out"
    has_tanks = any(position.has(side, "tank") for side in position.sides)
    if step in FIRE_STEPS and has_tanks and position.get(TANK_COVER):
        yield "Tanks do not block sight"


@chapter.reminder
def before_the_score(position: Position) -> Iterator[str]:
    if position.clock.tick == last_tick(position) and position.clock.step == "pin-removal" and objectives_of(position):
        yield "The game is scored after this step. Check that each place shows its true holder"
