"""Finds each of a game's moments again in the sequence of an edited ruleset. None leaves its turn."""

from collections.abc import Sequence

from msgspec.structs import astuple, replace

from refaid.engine.arrangement import Period
from refaid.engine.changes import MoveClock, Owe, PutUnit
from refaid.engine.facts import BACK_FROM
from refaid.engine.setup import Setup
from refaid.engine.state import Clock
from refaid.engine.table import Table


def carry_clocks(table: Table, before: Setup) -> None:
    """The clock itself, and those kept by owed items, by units and by `back`. No step's hooks are run."""
    after, draft = table.rulebook.setup, table.draft
    clock = same_moment(table.clock, before, after)
    if clock != table.clock:
        draft.change(MoveClock(clock))
    if stored := table.get(BACK_FROM):
        furthest = same_moment(Clock(*stored), before, after)
        table.set(BACK_FROM, None, list(astuple(furthest)) if after.is_earlier(clock, furthest) else None)
    for owed in table.due:
        moment = same_moment(owed.clock, before, after)
        if moment != owed.clock:
            draft.change(Owe(replace(owed, clock=moment)))
    for unit in table.units(status=None):
        since = same_moment(before.clock_at(unit.since), before, after).tick if unit.since else 0
        if since != unit.since:
            draft.change(PutUnit(replace(unit, since=since)))


def same_moment(clock: Clock, before: Setup, after: Setup) -> Clock:
    first_tick = (clock.turn - 1) * len(after.periods)
    if before.has_just_run_out(clock):
        return after.clock_at(first_tick)
    old_place = clock.tick % len(before.periods)
    old = before.periods[old_place]
    place = _same_period(old_place, clock.step, before.periods, after.periods)
    if place is None:
        return _end_of_what_is_left(old_place, first_tick, before, after)
    period = after.periods[place]
    moment = after.clock_at(first_tick + place, _same_step(clock.step, old.steps, period.steps))
    is_side_chosen = clock.side != old.side and clock.side in [side.name for side in after.sides]
    return replace(moment, side=clock.side) if is_side_chosen and (period.name or period.side == old.side) else moment


def tick_in(setup: Setup, clock: Clock) -> int:
    """For a clock in the log, whose own sequence may have been another."""
    same = setup.clock_at(clock.tick)
    # The rules or the referee may have given a period to another side.
    is_like_it = clock.period or same.side == clock.side or clock.step in setup.steps_at(same)
    if (same.turn, same.period) == (clock.turn, clock.period) and is_like_it:
        return clock.tick
    names = [(period.name, period.side) for period in setup.periods]
    place = names.index((clock.period, clock.side)) if (clock.period, clock.side) in names else 0
    return (clock.turn - 1) * len(names) + place


def _places_of(period: Period, periods: Sequence[Period]) -> list[int]:
    return [place for place, each in enumerate(periods) if (each.name, each.side) == (period.name, period.side)]


def _same_period(old_place: int, step: str, before: Sequence[Period], after: Sequence[Period]) -> int | None:
    """The one of its name and side; else one that has its step; else a new one that has taken its place."""
    old = before[old_place]
    namesakes, old_namesakes = _places_of(old, after), _places_of(old, before)
    with_step = [place for place, period in enumerate(after) if step in period.steps]
    # A turn may have the same period twice.
    twin = namesakes[: old_namesakes.index(old_place) + 1][-1:]
    sides_own = [place for place, period in enumerate(after) if period.side == old.side]
    new = [place for place, period in enumerate(after) if not _places_of(period, before)]
    likeliest_first = (
        [place for place in (*twin, *namesakes, *sides_own) if place in with_step],
        twin,
        [place for place in with_step if place in new],
        [place for place in new if place == old_place and place in sides_own],
        [place for place in new if old.side and place in sides_own],
    )
    return next((places[0] for places in likeliest_first if places), None)


def _same_step(step: str, before: Sequence[str], after: Sequence[str]) -> str:
    """Itself; else a new one in its place; else the last before it that is left, so that none is passed over."""
    if step in after or step not in before:
        return step if step in after else after[0]
    place = before.index(step)
    if place < len(after) and after[place] not in before:
        return after[place]
    return next((earlier for earlier in reversed(before[:place]) if earlier in after), after[0])


def _end_of_what_is_left(old_place: int, first_tick: int, before: Setup, after: Setup) -> Clock:
    """For a period that has gone: the last step of the latest one before it, or else the start of the turn."""
    for earlier in reversed(before.periods[:old_place]):
        if places := _places_of(earlier, after.periods):
            return after.clock_at(first_tick + places[0], after.periods[places[0]].steps[-1])
    return after.clock_at(first_tick)
