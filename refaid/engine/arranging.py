"""Changes the sides, the steps and the length of a game whose rules leave them to the referee."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from refaid import limits
from refaid.engine.arrangement import Arrangement, Period, Side
from refaid.engine.changes import Arrange, ClearFact, MoveClock, Owe, PutUnit, SetFact, Settle
from refaid.engine.entries import EVERYONE
from refaid.engine.facts import BACK_FROM, SIDE_NAME, WINNER
from refaid.engine.position import PUBLIC, REFEREE, Position
from refaid.engine.setup import Setup
from refaid.engine.state import Clock, holder_key
from refaid.engine.table import Table
from refaid.refusal import Refusal
from refaid.words import bare, listing, shorten

# Each of these means something else wherever a side is named.
_NO_NAMES_FOR_A_SIDE = (PUBLIC, REFEREE, EVERYONE, "draw", "none", "all")


def side_key(label: str) -> str:
    return " ".join(label.lower().split())


def as_shown(label: str) -> str:
    """A name that is all in small letters is given a capital."""
    return label[:1].upper() + label[1:] if label.islower() else label


def check_side_labels(labels: Sequence[str]) -> None:
    if not 2 <= len(labels) <= limits.SIDES:
        raise Refusal(f"A game has from 2 to {limits.SIDES} sides, not {len(labels)}. Write them like French,British.")
    seen = set()
    for label in labels:
        limits.within(len(label), limits.NAME_LENGTH, "characters in a side's name")
        if not any(map(str.isalnum, label)) or side_key(label) in _NO_NAMES_FOR_A_SIDE:
            raise Refusal(f"A side cannot be called '{shorten(label)}'. Choose another name.")
        if bare(label) in seen:
            raise Refusal(f"Two sides are called {label}. Give each its own name.")
        seen.add(bare(label))


def arrangement_of(position: Position) -> Arrangement:
    setup = position.rulebook.setup
    return position.rulebook.arrangement or Arrangement(tuple(setup.sides), tuple(setup.periods), setup.turns)


def rearrange(table: Table, **changed: Any) -> None:
    """Changes some fields of the game's arrangement, and keeps the clock in the same turn."""
    before, present = table.rulebook.setup, arrangement_of(table)
    arrangement = replace(present, **changed)
    if arrangement == present:
        return
    table.draft.change(Arrange(arrangement))
    table.rulebook = table.rulebook.as_arranged(arrangement)
    if list(arrangement.periods) != list(before.periods):
        _carry_clocks_over(table, before)


def set_sides(table: Table, labels: Sequence[str]) -> None:
    """A label that a side has already keeps that side. The other labels go to the other sides, in order."""
    check_side_labels(labels)
    kept = {label: side for label in labels if (side := _side_labelled(label, table))}
    spare = [side for side in table.sides if side not in kept.values()]
    new_labels = [label for label in labels if label not in kept]
    # Where there are too few names to go round, sides with units have first claim on them.
    claimants = sorted(spare, key=lambda side: not _has_units(table, side))[: len(new_labels)]
    renamed = [side for side in spare if side in claimants]
    _replace_sides(table, labels, kept | dict(zip(new_labels, renamed, strict=False)))


def _replace_sides(table: Table, labels: Sequence[str], present: dict[str, str]) -> None:
    """`present` gives, for some of the labels, the side that is to have it. The others are new sides."""
    dropped = [side for side in table.sides if side not in present.values()]
    if with_units := [table.label(side) for side in dropped if _has_units(table, side)]:
        raise Refusal(
            f"That would remove {listing(with_units)}, and a side with units cannot go. Remove its units first."
        )

    sides = _sides_for(table, labels, present)
    moves = {present[label]: side.name for label, side in zip(labels, sides, strict=True) if label in present}
    _move_facts(table, moves, dropped)
    clock, first = table.clock, table.rulebook.setup.periods[0]
    if clock.side in moves and clock.side != moves[clock.side]:
        table.draft.change(MoveClock(replace(clock, side=moves[clock.side])))
    periods = _periods([side.name for side in sides], first.steps, has_player_turns=first.side is not None)
    rearrange(table, sides=tuple(sides), periods=periods)


def set_steps(table: Table, steps: Sequence[str]) -> None:
    periods = table.rulebook.setup.periods
    rearrange(table, periods=tuple(replace(period, steps=list(steps)) for period in periods))


def set_player_turns(table: Table, has_player_turns: bool) -> None:
    """Without them, the sides go through each step together."""
    first = table.rulebook.setup.periods[0]
    if has_player_turns != (first.side is not None):
        rearrange(table, periods=_periods(table.sides, first.steps, has_player_turns))


def _periods(sides: Sequence[str], steps: Sequence[str], has_player_turns: bool) -> tuple[Period, ...]:
    if has_player_turns:
        return tuple(Period(list(steps), side) for side in sides)
    return (Period(list(steps)),)


def _has_units(position: Position, side: str) -> bool:
    return bool(position.units(side, status=None))


def _side_labelled(label: str, position: Position) -> str | None:
    return next((side for side in position.sides if bare(position.label(side)) == bare(label)), None)


def _sides_for(position: Position, labels: Sequence[str], present: dict[str, str]) -> list[Side]:
    """A side with units keeps its key under any name, since the log's secrets and its players' address go by it."""
    fixed = {label: side for label, side in present.items() if _has_units(position, side)}
    sides = []
    for label in labels:
        key = fixed.get(label, side_key(label))
        if label not in fixed and key in fixed.values():
            raise Refusal(
                f"{label} is the old name of {position.label(key)}, so no other side can have it. Choose another."
            )
        sides.append(Side(key, as_shown(label)))
    return sides


def _move_facts(table: Table, moves: dict[str, str], dropped: Sequence[str]) -> None:
    """What was set for a side, such as its colour, follows it to its new key."""
    for side in table.sides:
        table.unset(SIDE_NAME, side)
    leaving = [*dropped, *(old for old, new in moves.items() if old != new)]
    stored = {side: dict(table.state.stored(side)) for side in leaving}
    for side in leaving:
        for name in stored[side]:
            table.draft.change(ClearFact(holder_key(side), name))
    for side in leaving:
        for name, value in stored[side].items() if side in moves else ():
            table.draft.change(SetFact(holder_key(moves[side]), name, value))
    for owed in table.due:
        if owed.side in leaving:
            table.draft.change(Settle(owed.id))
    winner = table.get(WINNER)
    if winner in leaving:
        table.set(WINNER, None, moves.get(winner or ""))


def _carry_clocks_over(table: Table, before: Setup) -> None:
    """Ticks count Player Turns, so each must be worked out again when a turn has more or fewer of them."""
    setup, draft = table.rulebook.setup, table.draft
    table.unset(BACK_FROM, None)
    now = table.clock
    is_yet_to_begin = now == before.clock_at(0) and not table.state.units
    if is_yet_to_begin:
        draft.change(MoveClock(setup.clock_at(0)))
    else:
        draft.change(MoveClock(_same_moment(now, setup)))
    for owed in table.due:
        draft.change(Owe(replace(owed, clock=_same_moment(owed.clock, setup))))
    for unit in table.units(status=None):
        since = _same_moment(before.clock_at(unit.since), setup).tick if unit.since else 0
        if since != unit.since:
            draft.change(PutUnit(replace(unit, since=since)))


def _same_moment(clock: Clock, setup: Setup) -> Clock:
    """In the same turn; and with the same side and step, where the sequence still has them."""
    sides = [period.side for period in setup.periods]
    place = sides.index(clock.side) if clock.side in sides else 0
    step = clock.step if clock.step in setup.periods[place].steps else None
    return setup.clock_at((clock.turn - 1) * len(sides) + place, step)
