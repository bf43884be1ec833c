"""Who plays each part of the turn, which parts are passed by, and the effects that move the clock."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import replace

from refaid import api
from refaid.commands.sequence import advance, begin_step, go_on, heading
from refaid.engine.changes import MoveClock
from refaid.engine.facts import Fact
from refaid.engine.state import Clock
from refaid.toml_rules.parties import is_defeated
from refaid.toml_rules.sequence import places_in_turn
from refaid.toml_rules.sums.names import Lacking, Names

if TYPE_CHECKING:
    from refaid.toml_rules.contents import Contents

NEXT_SIDE, NEXT_TURN, SAME_SIDE = "next-side", "next-turn", "same-side"
PLACES_TO_GO = ("next-step", NEXT_SIDE, NEXT_TURN, SAME_SIDE)
GOES_FIRST: Fact[str | None] = Fact(
    "goes_first", "game", None, api.SideName(), "The side that plays first", "all", passing=True, label="Goes first"
)

# A tick, and the side that goes first before it in spite of that.
FIRST_UNTIL: Fact[list[Any]] = Fact("goes first until", "game", [0, None], passing=True)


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
        first = _first_at(position, start.tick)
        if place.of_each is not None and first in sides:
            start = replace(start, side=sides[(sides.index(first) + place.of_each) % len(sides)])
        if is_defeated(position, start.side):
            return None
        try:
            names = Names(self._contents, position, start.side, given={"turn": start.turn})
            return start if names.holds(place.when) else None
        except Lacking:
            return None

    def let_go_first(self, table: api.Table, side: str) -> None:
        """Once the sides have begun to take their turns, it applies only from the next time that they do."""
        if not table.rulebook.has(GOES_FIRST):
            return
        clock, start = table.clock, table.rulebook.setup.clock_at(table.clock.tick)
        of_each = self.places[clock.tick % len(self.places)].of_each
        has_only_just_begun = of_each == 0 and clock.step == start.step
        if of_each is not None and not has_only_just_begun:
            table.set(FIRST_UNTIL, None, [clock.tick - of_each + len(table.sides), _first_at(table, clock.tick)])
        table.set(GOES_FIRST, None, side)
        if has_only_just_begun and clock.side != side:
            table.draft.change(MoveClock(replace(clock, side=side)))


def _first_at(position: api.Position, tick: int) -> str | None:
    if not position.rulebook.has(GOES_FIRST):
        return None
    until, earlier = position.get(FIRST_UNTIL)
    first: str | None = earlier if tick < until else position.get(GOES_FIRST)
    return first


def go_to(table: api.Table, where: str, steps: list[str]) -> None:
    turn = table.clock.turn
    if where in steps:
        go_on(table, where)
    elif where == SAME_SIDE:
        _begin_again(table)
    elif where == NEXT_TURN:
        advance(table, lambda clock: clock.turn != turn)
    else:
        go_on(table, "turn" if where == NEXT_SIDE else None)


def _begin_again(table: api.Table) -> None:
    table.draft.change(MoveClock(replace(table.clock, step=table.rulebook.setup.steps_at(table.clock)[0])))
    table.announce(f"{heading(table)} begins again.")
    # So that what happens at the start of a turn can tell that this is none.
    table.draft.sent_on_to = SAME_SIDE
    begin_step(table)
    if table.draft.sent_on_to == SAME_SIDE:
        table.draft.sent_on_to = None
