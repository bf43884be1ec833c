"""What is left to do at each step of the day."""

from collections.abc import Iterator

from refaid.api import WINNER, Chapter, Position
from refaid_stalingrad.aircraft import ALOFT
from refaid_stalingrad.assault import HAS_FOUGHT, unfought
from refaid_stalingrad.batteries import batteries_to_fire
from refaid_stalingrad.city import BLOCK, CITY, HOLDERS, occupants
from refaid_stalingrad.combat import shots_to_fire
from refaid_stalingrad.contact import fights, names
from refaid_stalingrad.reserves import in_reserve, sides_to_refill
from refaid_stalingrad.victory import VICTORY

chapter = Chapter()


@chapter.reminder
def batteries_left(position: Position) -> Iterator[str]:
    if position.clock.step != "artillery":
        return
    left = {side: batteries_to_fire(position, side) for side in position.sides}
    if counts := [f"{position.label(side)} {count}" for side, count in left.items() if count]:
        yield f"Batteries still to fire, even if just hit: {', '.join(counts)}"


@chapter.reminder
def how_far(position: Position) -> Iterator[str]:
    side = position.clock.side
    if position.clock.step != "move" or side is None:
        return
    city = position.section(CITY)
    if city and city.reach:
        blocks = "1 block" if city.reach == 1 else f"{city.reach} blocks"
        yield f"{position.label(side)} brigades move up to {blocks}, and stop on meeting the enemy [house]"
    else:
        yield f"{position.label(side)} brigades move up to 15 inches; a block holds 5 stands"


@chapter.reminder
def brigades_to_fire(position: Position) -> Iterator[str]:
    side = position.clock.side
    if position.clock.step != "defensive-fire" or side is None:
        return
    if shots := [f"{names(fight.others)} at {names(fight.active)}" for fight in shots_to_fire(position)]:
        yield f"Still to fire: {'; '.join(shots)}"
    elif not fights(position):
        yield f"{position.label(position.enemy(side))} brigades in contact with the enemy may fire"


@chapter.reminder
def assaults_to_fight(position: Position) -> Iterator[str]:
    if position.clock.step != "assault":
        return
    to_come = [f"{names(fight.active)} on {names(fight.others)} in {fight.block}" for fight in unfought(position)]
    if to_come:
        yield f"Still to fight: {'; '.join(to_come)}"
    yield from blocks_cleared(position)
    free = [f"{position.label(side)} {aloft}" for side in position.sides if (aloft := position.get(ALOFT, side))]
    if free:
        yield f"Planes free to join an assault: {', '.join(free)}"


def blocks_cleared(position: Position) -> Iterator[str]:
    """By an assault from outside, which takes no block."""
    for brigade in position.groups():
        block = position.get(BLOCK, brigade)
        if block is None or not position.get(HAS_FOUGHT, brigade) or occupants(position, block):
            continue
        if position.get(HOLDERS).get(block) == brigade.side:
            yield f"{block} has no defender left. If the winner goes in, Move it there"


@chapter.reminder
def reserves_waiting(position: Position) -> Iterator[str]:
    if position.clock.step != "reinforce":
        return
    waiting = [f"{position.label(side)} {len(in_reserve(position, side))}" for side in sides_to_refill(position)]
    if waiting:
        yield f"Stands in reserve: {', '.join(waiting)}. Refill brigades shares them out [house]"


@chapter.reminder
def last_day(position: Position) -> Iterator[str]:
    is_last_day = position.clock.turn == position.turns and position.section(VICTORY) is not None
    if is_last_day and position.clock.step == "move" and not position.get(WINNER):
        yield "This is the last day: the blocks are scored at dusk [house]"
