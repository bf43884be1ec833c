"""The plans that the simulated players of The Streets follow. A plan says where one brigade would like to go."""

from collections.abc import Callable
from random import Random

from refaid.api import Group, Position
from refaid_stalingrad.brigades import combat_points
from refaid_stalingrad.city import CITY, HOLDERS, OPEN_GROUND, STANDS_IN_A_BLOCK, occupants
from refaid_stalingrad.movement import stands_with
from refaid_stalingrad.routes import place_of, street_plan, within_reach


class Outlook:
    """What a player sees on the map, from one brigade."""

    def __init__(self, view: Position, brigade: Group) -> None:
        self.view, self.brigade = view, brigade
        self.city = view.require_section(CITY)
        self.streets = street_plan(self.city.blocks)
        self.here = place_of(view, brigade)
        self.enemy = view.enemy(brigade.side)
        self.points = view.get(combat_points, brigade)
        self.enemy_blocks = [block for block, holder in view.get(HOLDERS).items() if holder == self.enemy]

    def places(self) -> list[str]:
        """Where it may end its move, staying put included."""
        reached = within_reach(self.view, self.city, self.brigade)
        return [self.here, *filter(self._has_room, reached)]

    def _has_room(self, place: str) -> bool:
        return place == OPEN_GROUND or stands_with(self.view, self.brigade, place) <= STANDS_IN_A_BLOCK

    def foes_in(self, place: str) -> int:
        """Their Combat Points."""
        return sum(self.view.get(combat_points, foe) for foe in occupants(self.view, place, self.enemy))

    def steps(self, start: str, goals: list[str]) -> int:
        """To the nearest of the goals."""
        reached, steps = {start}, 0
        while goals and not reached & set(goals):
            reached |= {place for here in reached for place in self.streets[here]}
            steps += 1
        return steps

    def steps_to_key(self, start: str) -> int:
        return self.steps(start, [self.city.key])

    def is_alone_in(self, place: str) -> bool:
        return all(friend == self.brigade for friend in occupants(self.view, place, self.brigade.side))


Plan = Callable[[Outlook, str], float]  # how much it likes a place


def worth_of_taking(outlook: Outlook, place: str) -> float:
    """An empty enemy block is a sure gain. A defended one is worth a fight only at good odds."""
    if place not in outlook.enemy_blocks and not outlook.foes_in(place):
        return 0
    prize = 4 if place == outlook.city.key else 1
    if not outlook.foes_in(place):
        return 3 * prize
    lead = outlook.points - outlook.foes_in(place)
    return prize * (2 if lead > 0 else lead)


def guards_the_key(outlook: Outlook, place: str) -> float:
    """Nobody leaves the Factory empty, and a brigade that can get in to help does so."""
    if place != outlook.city.key or place in outlook.enemy_blocks:
        return 0
    if outlook.is_alone_in(place):
        return 20
    return 4 if outlook.foes_in(place) else 0


def sees_its_fight_out(outlook: Outlook, place: str) -> float:
    is_holding_its_own = outlook.points >= outlook.foes_in(place) - 2
    return 4 if place == outlook.here and outlook.foes_in(place) and is_holding_its_own else 0


def drive(outlook: Outlook, place: str) -> float:
    """Makes for the Factory, and takes what lies on the way. Once it has fallen, spreads out."""
    if outlook.city.key not in outlook.enemy_blocks:
        return spread(outlook, place)
    return sees_its_fight_out(outlook, place) + worth_of_taking(outlook, place) - 3 * outlook.steps_to_key(place)


def spread(outlook: Outlook, place: str) -> float:
    """Takes the nearest blocks, the empty ones first."""
    keeps = guards_the_key(outlook, place) + sees_its_fight_out(outlook, place)
    return keeps + worth_of_taking(outlook, place) - outlook.steps(place, outlook.enemy_blocks)


def stand(outlook: Outlook, place: str) -> float:
    """Keeps the Factory manned, and holds its ground. It moves only to retake an empty block."""
    if place == outlook.here:
        return guards_the_key(outlook, place) + (10 if outlook.foes_in(place) else 1)
    if outlook.foes_in(place) and place != outlook.city.key:
        return -10
    return guards_the_key(outlook, place) + worth_of_taking(outlook, place)


def counterattack(outlook: Outlook, place: str) -> float:
    """Keeps the Factory manned, falls back from a lost fight, and goes for empty blocks and weaker brigades."""
    return spread(outlook, place) - outlook.steps_to_key(place) / 2


PLANS: dict[str, dict[str, Plan]] = {
    "german": {"drive": drive, "spread": spread},
    "soviet": {"stand": stand, "counterattack": counterattack},
}


def chosen_place(view: Position, brigade: Group, plan: Plan, random: Random) -> str:
    """Places that it likes equally are chosen between at random."""
    outlook = Outlook(view, brigade)
    return max(outlook.places(), key=lambda place: plan(outlook, place) + random.random() / 10)
