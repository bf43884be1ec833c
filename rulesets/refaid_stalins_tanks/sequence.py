"""The two sides, and the five phases of a Player Turn."""

from refaid.api import Position

GERMAN = "german"
SOVIET = "soviet"

FIRST_MOVEMENT = "first-movement"
STATIONARY_FIRE = "stationary-fire"
DEFENSIVE_FIRE = "defensive-fire"
MOBILE_FIRE = "mobile-fire"
SECOND_MOVEMENT = "second-movement"

PLAYER_TURN = (FIRST_MOVEMENT, STATIONARY_FIRE, DEFENSIVE_FIRE, MOBILE_FIRE, SECOND_MOVEMENT)
MOVEMENT_PHASES = (FIRST_MOVEMENT, SECOND_MOVEMENT)
FIRE_PHASES = (STATIONARY_FIRE, DEFENSIVE_FIRE, MOBILE_FIRE)


def moving_side(position: Position) -> str:
    return position.clock.side or GERMAN


def firing_side(position: Position) -> str:
    mover = moving_side(position)
    return position.enemy(mover) if position.clock.step == DEFENSIVE_FIRE else mover
