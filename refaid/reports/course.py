"""The course of a game: what the final position no longer shows, found by going through its entries again."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from refaid.engine.changes import Change, ClearFact, MoveClock, PutUnit, SetFact, SetStatus, apply
from refaid.engine.entries import Entry
from refaid.engine.facts import CASUALTIES, STRENGTH
from refaid.engine.panels import Standing
from refaid.engine.position import REFEREE, Position
from refaid.engine.state import DESTROYED, State, Unit
from refaid.engine.views import view_of
from refaid.reports.armies.muster import fallen_of
from refaid.reports.ending import STRENGTH_LOST
from refaid.reports.standings import standing_of


class Blow(NamedTuple):
    """What one entry did to one unit. Below zero, the unit was healed or restored."""

    entry: int
    turn: int
    unit: Unit  # as it is at the end
    men: int
    destroyed: int


class Marks(NamedTuple):
    """A side's hesitation or break point, which is a number of units or else of men."""

    units: int | None = None
    men: int | None = None


@dataclass
class Course:
    """It tells only of units that are in the view now."""

    blows: list[Blow] = field(default_factory=list)  # to units that count
    officers: list[Blow] = field(default_factory=list)  # to those that do not count but have names
    marks: dict[int, dict[str, Marks]] = field(default_factory=dict)  # by turn and side


class _Condition(NamedTuple):
    strength: int = 0
    casualties: int = 0
    is_destroyed: bool = False

    @property
    def men_lost(self) -> int:
        return self.casualties + self.strength if self.is_destroyed else self.casualties


def course_of(entries: Sequence[Entry], view: Position) -> Course:
    """A turn's mark is the one that its last loss was measured against, even if reinforcements then raised it."""
    course = Course()
    state = State(entries[0].clock)
    hurt: set[str] = set()  # the sides that have had a loss since their mark was noted
    noted: dict[str, Marks] = {}
    for entry in entries:
        turn = state.clock.turn
        touched = [unit for id in dict.fromkeys(map(_unit_changed, entry.changes)) if (unit := view.unit(id))]
        before = [_condition(unit, state, view) for unit in touched]
        if hurt and any(unit.id not in state.units for unit in touched):
            noted |= {side: marks for side, marks in _marks(state, view).items() if side in hurt}
            hurt.clear()
        for change in entry.changes:
            if isinstance(change, MoveClock) and change.clock.turn != state.clock.turn:
                course.marks[state.clock.turn] = _marks(state, view) | noted
                hurt, noted = set(), {}
            apply(state, [change])
        for unit, was in zip(touched, before, strict=True):
            now = _condition(unit, state, view)
            blow = Blow(entry.n, turn, unit, _men_lost(was, now), now.is_destroyed - was.is_destroyed)
            if view.counts(unit) and (blow.men or blow.destroyed):
                course.blows.append(blow)
                hurt.add(unit.side)
                noted.pop(unit.side, None)
            elif unit.named and blow.destroyed:
                course.officers.append(blow._replace(men=0))
    course.marks[state.clock.turn] = _marks(state, view) | noted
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


def _marks(state: State, view: Position) -> dict[str, Marks]:
    then = view_of(view.rulebook, state, view.viewer)
    if view.viewer != REFEREE:
        for id in [id for id in then.state.units if view.unit(id) is None]:
            then.state.remove_unit(id)
    return {side: _marks_in(standing_of(then, side)) for side in then.sides if then.knows(side) and view.knows(side)}


def _marks_in(standing: Standing) -> Marks:
    gauge = standing.gauge
    return Marks(standing.mark, gauge.mark if gauge and gauge.label == STRENGTH_LOST else None)
