"""The course of a game: what the final position no longer shows, found by going through its entries again."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from refaid.engine.changes import Change, ClearFact, MoveClock, PutUnit, SetFact, SetStatus, apply
from refaid.engine.entries import Entry
from refaid.engine.facts import CASUALTIES, STRENGTH
from refaid.engine.position import REFEREE, Position
from refaid.engine.state import DESTROYED, State, Unit
from refaid.engine.views import view_of
from refaid.reports.armies.muster import fallen_of
from refaid.reports.standings import standing_of


class Blow(NamedTuple):
    """What one entry did to one unit. Below zero, the unit was healed or restored."""

    entry: int
    turn: int
    unit: Unit  # as it is at the end
    men: int
    destroyed: int


@dataclass
class Course:
    """It tells only of units that count, and that are in the view now."""

    blows: list[Blow] = field(default_factory=list)
    marks: dict[int, dict[str, int | None]] = field(default_factory=dict)  # by turn and side, as the turn ended


class _Condition(NamedTuple):
    strength: int = 0
    casualties: int = 0
    is_destroyed: bool = False

    @property
    def men_lost(self) -> int:
        return self.casualties + self.strength if self.is_destroyed else self.casualties


def course_of(entries: Sequence[Entry], view: Position) -> Course:
    course = Course()
    state = State(entries[0].clock)
    for entry in entries:
        turn = state.clock.turn
        touched = [unit for id in dict.fromkeys(map(_unit_changed, entry.changes)) if (unit := view.unit(id))]
        before = [_condition(unit, state, view) for unit in touched]
        for change in entry.changes:
            if isinstance(change, MoveClock) and change.clock.turn != state.clock.turn:
                course.marks[state.clock.turn] = _marks(state, view)
            apply(state, [change])
        for unit, was in zip(touched, before, strict=True):
            now = _condition(unit, state, view)
            if now != was and view.counts(unit):
                course.blows.append(Blow(entry.n, turn, unit, _men_lost(was, now), now.is_destroyed - was.is_destroyed))
    course.marks[state.clock.turn] = _marks(state, view)
    return course


def _unit_changed(change: Change) -> str | None:
    if isinstance(change, SetStatus):
        return change.unit
    if isinstance(change, PutUnit):
        return change.unit.id
    if isinstance(change, SetFact | ClearFact) and change.name in (STRENGTH.name, CASUALTIES.name):
        return change.holder.removeprefix("unit:")
    return None


def _condition(unit: Unit, state: State, view: Position) -> _Condition:
    then = state.units.get(unit.id)
    if then is None:
        return _Condition()
    strength = then.facts.get(STRENGTH.name, view.type(then).values.get(STRENGTH.name))
    # A ruleset may have a fact of its own by that name, which is no number.
    return _Condition(strength if isinstance(strength, int) else 0, fallen_of(then), then.status == DESTROYED)


def _men_lost(was: _Condition, now: _Condition) -> int:
    """A campaign wipes its casualties after each battle. That brings nobody back, unless the strength rises too."""
    wiped = (was.casualties - now.casualties) - max(0, now.strength - was.strength)
    return now.men_lost - was.men_lost + max(0, wiped)


def _marks(state: State, view: Position) -> dict[str, int | None]:
    then = view_of(view.rulebook, state, view.viewer)
    if view.viewer != REFEREE:
        for id in [id for id in then.state.units if view.unit(id) is None]:
            then.state.remove_unit(id)
    return {side: standing_of(then, side).mark for side in then.sides if then.knows(side) and view.knows(side)}
