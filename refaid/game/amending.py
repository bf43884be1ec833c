"""Reads late, fix, drop, reroll and overrule into the correction that each asks for."""

from collections.abc import Callable, Sequence
from random import Random

import msgspec
from msgspec.structs import replace

from refaid.commands.parsing import Line
from refaid.commands.picks import Pick
from refaid.commands.sequence import furthest_reached
from refaid.commands.writing import inner_line
from refaid.engine.adjudication import adjudicate
from refaid.engine.carried_clocks import tick_in
from refaid.engine.chained_rolls import pin_for
from refaid.engine.corrections import moved, named_outright, struck
from refaid.engine.draft import LINE, PickHints
from refaid.engine.entries import Amendment, Call, Entry, Throw
from refaid.engine.history import History
from refaid.engine.position import Position
from refaid.engine.rulebook import Rulebook
from refaid.engine.state import Clock
from refaid.engine.wording import text_of, when
from refaid.refusal import Refusal


class Amender:
    """Each public method takes the line, and its arguments by name."""

    def __init__(self, rulebook: Rulebook, history: History, random_for: Callable[[Line], Random | None]) -> None:
        self.rulebook, self.history, self.random_for = rulebook, history, random_for

    def _before(self, place: int) -> Position:
        return Position(self.rulebook, self.history.state_before(place))

    def _text(self, entry: Entry) -> str:
        return text_of(entry, Position(self.rulebook, self.history.state))

    def _run(
        self,
        place: int,
        n: int,
        line: Line,
        recorded: Sequence[Throw] = (),
        pins: dict[str, str] | None = None,
        may_roll: bool = True,
    ) -> Entry:
        state = self.history.state_before(place)
        random = self.random_for(line) if may_roll else None
        entries = self.history.entries
        taken_before = entries[place].picks if entries[place].n == n else ()
        hints = PickHints(taken_before, named_outright(entries[place:]))
        return adjudicate(
            self.rulebook,
            state,
            n,
            line.text,
            line.call,
            recorded=recorded,
            faces=line.faces,
            random=random,
            pins=pins,
            hints=hints,
        )

    def late(self, outer: Line, line: str | Call) -> Amendment:
        place = self._end_of_previous_period()
        entry = self._run(place, self.history.next_number, inner_line(outer, line, self._before(place)))
        if entry.moves_clock:
            raise Refusal("late cannot be used to change the turn or step. Use fix on the entry that changed it.")
        summary = f"Booked late in {when(entry.clock, self._before(place))}, as entry {entry.n}: {self._text(entry)}"
        return Amendment(outer.text, summary, entry, before=self.history.entries[place].n)

    def _end_of_previous_period(self) -> int:
        """The place of the entry that last moved the clock on from an earlier Player Turn or period."""
        entries, now = self.history.entries, self.history.state.clock
        earlier = [place for place, entry in enumerate(entries) if self._is_in_earlier_period(entry.clock, now)]
        # Going back and on again ran no hooks, so the line belongs where the period first ended.
        while earlier and _went_back_from(self._before(earlier[-1] + 1), now.tick):
            earlier.pop()
        if earlier:
            for place in range(earlier[-1] + 1, len(entries)):
                if entries[place].moves_clock:
                    return place
        raise Refusal("There is no earlier Player Turn or period to book that in. Type the line without late.")

    def _is_in_earlier_period(self, clock: Clock, now: Clock) -> bool:
        if not self.rulebook.rules.is_open:
            # An edited ruleset may have had another sequence.
            return tick_in(self.rulebook.setup, clock) < now.tick
        # A change in the number of sides renumbers the ticks, but not the turns.
        order = [period.side for period in self.rulebook.setup.periods]
        if clock.turn != now.turn or clock.side not in order or now.side not in order:
            return clock.turn < now.turn
        return order.index(clock.side) < order.index(now.side)

    def _find(self, n: int) -> tuple[int, Entry]:
        place = self.history.place_of(n)
        if place is None:
            raise Refusal(f"There is no entry {n}. The log shows each entry's number.")
        entry = self.history.entries[place]
        if n == 0:
            raise Refusal("Entry 0 is the set-up. Change it with set, add or kill.")
        if entry.call is None and not entry.struck:
            raise Refusal(f"Entry {n} is itself a correction. Undo it, or fix the entry that it changed.")
        return place, entry

    def _replacing(self, outer: Line, old: Entry, new: Entry, verb: str) -> Amendment:
        was = old.was if old.struck else (*old.was, self._text(old))
        return Amendment(outer.text, f"Entry {old.n} {verb}: {self._text(new)}", replace(new, was=was, sent=old.sent))

    def fix(self, outer: Line, entry: int, line: str | Call) -> Amendment:
        place, old = self._find(entry)
        inner = inner_line(outer, line, self._before(place))
        if inner.faces:
            return self._replacing(outer, old, self._run(place, old.n, inner), "corrected")
        # The same dice go to the same purposes, even where the line now names another unit.
        # A line that waited for dice waits again, so that those the players gave later still reach it.
        picks = self._run(place, old.n, inner, old.dice, may_roll=not old.waiting).picks
        dice = moved(old.dice, dict(zip(old.picks, picks, strict=False)))
        return self._replacing(outer, old, self._run(place, old.n, inner, dice, may_roll=not old.waiting), "corrected")

    def drop(self, outer: Line, entry: int) -> Amendment:
        _, old = self._find(entry)
        if old.call is None:
            raise Refusal(f"Entry {entry} is struck out already. Use fix to put another line in its place.")
        gone = replace(struck(old, self._text(old), "Dropped."), call=None)
        return Amendment(outer.text, f"Entry {entry} dropped: {gone.was[-1]}", gone)

    def _last_roll(self) -> tuple[int, Entry, Line]:
        # By number and not by place, since a late line is the last played but stands earlier in the log.
        for place, entry in sorted(enumerate(self.history.entries), key=lambda pair: -pair[1].n):
            if entry.call and not entry.struck and (entry.decisions or any(not each.unused for each in entry.dice)):
                return place, entry, Line(entry.line, entry.call)
        raise Refusal("Nothing has been rolled yet. Roll something first.")

    def reroll(self, outer: Line) -> Amendment:
        place, old, line = self._last_roll()
        if not old.dice:
            raise Refusal(f"Entry {old.n}, the last ruling, threw no dice. Use overrule or fix.")
        if line.call.command == "roll":
            line = line._replace(call=replace(line.call, args=line.call.args | {"afresh": True}))
        new = self._run(place, old.n, line._replace(faces=outer.faces))
        return self._replacing(outer, old, new, "thrown again")

    def overrule(self, outer: Line, outcome: str, unit: list[dict[str, str]] | None = None) -> Amendment:
        place, old, line = self._last_roll()
        if not unit and (pin := pin_for(outcome, old.chain or {}, self.rulebook)):
            # The line's outcome must be free to follow from it.
            pins = {key: ruled for key, ruled in (old.pins or {}).items() if key != LINE}
            return self._replacing(outer, old, self._run(place, old.n, line, old.dice, pins | pin), "overruled")
        if not unit and outcome in (old.chain or {}).values():
            raise Refusal(f"Entry {old.n} is {outcome} already. Name another outcome.")
        subjects = list(old.decisions or {})
        if not subjects:
            raise Refusal(f"Entry {old.n} has no outcome to overrule. Give other dice with reroll = FACES.")
        if unit:
            covered = msgspec.convert(unit[0], Pick).covered(Position(self.rulebook, self.history.state))
            ids = {each.id for each in covered}
            subjects = [key for key in subjects if key.partition("#")[0] in ids]
            if not subjects:
                raise Refusal(f"Entry {old.n} made no ruling on that unit. Name one that it rolled for.")
        # The line's own outcome if it has one; else the last of the batch that the ruling would change.
        differing = [key for key in subjects if (old.decisions or {})[key] != outcome]
        subject = LINE if LINE in subjects else (differing or subjects)[-1]
        new = self._run(place, old.n, line, old.dice, (old.pins or {}) | {subject: outcome})
        if not new.waiting and new.decisions == old.decisions:
            raise Refusal(f"Entry {old.n} is {outcome} already. Name another outcome.")
        return self._replacing(outer, old, new, "overruled")


def _went_back_from(position: Position, tick: int) -> bool:
    return position.clock.tick < tick <= furthest_reached(position).tick
