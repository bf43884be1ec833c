"""Who plays each part of the turn, which parts are passed by, and the effects that move the clock."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from refaid import api
from refaid.commands.sequence import advance, as_played, go_on
from refaid.engine.changes import MoveClock
from refaid.engine.facts import Fact
from refaid.engine.state import Clock
from refaid.toml_rules.parties import is_defeated
from refaid.toml_rules.sequence import places_in_turn
from refaid.toml_rules.sums.names import Lacking, Names

if TYPE_CHECKING:
    from refaid.toml_rules.contents import Contents

NEXT_STEP, NEXT_SIDE, NEXT_TURN = NEXT = ("next-step", "next-side", "next-turn")
GOES_FIRST: Fact[str | None] = Fact(
    "goes_first", "game", None, api.SideName(), "The side that plays first", "all", passing=True, label="Goes first"
)


class Place(NamedTuple):
    """A period's place in the turn. `of_each` is its number among the sides' periods, where each side has one."""

    of_each: int | None
    when: str


class TurnOrder:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self.places = [Place(of_each, phase.when) for phase, of_each in places_in_turn(contents.file)]

    def as_played(self, position: api.Position, start: Clock) -> Clock | None:
        place = self.places[start.tick % len(self.places)]
        sides = position.sides
        first = position.get(GOES_FIRST) if position.rulebook.has(GOES_FIRST) else None
        if place.of_each is not None and first in sides:
            start = replace(start, side=sides[(sides.index(first) + place.of_each) % len(sides)])
        if is_defeated(position, start.side):
            return None
        try:
            names = Names(self._contents, position, start.side, given={"turn": start.turn})
            return start if names.holds(place.when) else None
        except Lacking:
            return None


def go_first(table: api.Table, side: str) -> None:
    """If the first side's part of the turn has only just begun, it becomes this side's."""
    if table.rulebook.has(GOES_FIRST):
        table.set(GOES_FIRST, None, side)
    clock = table.clock
    start = table.rulebook.setup.clock_at(clock.tick)
    played = as_played(start, table)
    if played and played.side == side != clock.side and clock.step == start.step:
        table.draft.change(MoveClock(played))


def go_to(table: api.Table, where: str, steps: list[str]) -> None:
    turn = table.clock.turn
    if where in steps:
        go_on(table, where)
    elif where == NEXT_TURN:
        advance(table, lambda clock: clock.turn != turn)
    else:
        go_on(table, "turn" if where == NEXT_SIDE else None)
