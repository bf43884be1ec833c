"""What a saved game must be, beyond its JSON's shape. It may come from anyone, so nothing in it is taken on trust.

A ruleset's own facts are not checked: an old one may keep anything there, and the rules that read them are guarded.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from refaid import limits
from refaid.engine import decks, facts
from refaid.engine.arrangement import Arrangement, Period, Side
from refaid.engine.changes import (
    Arrange,
    Change,
    MoveClock,
    Owe,
    PutChart,
    PutFormation,
    PutUnit,
    RenameGroup,
    SetFact,
    SetStatus,
)
from refaid.engine.charts import Chart
from refaid.engine.entries import Corrected, Entry, Played, Proposed, Record
from refaid.engine.setup import Setup
from refaid.engine.state import Clock, State, Unit
from refaid.words import shorten

LARGEST = 10 ** (2 * limits.DIGITS)  # sums of typed numbers may pass their limit
FACTS_COPIED_IN_A_STEP = 30

_Label = Annotated[str, Meta(max_length=limits.LABEL_LENGTH)]
_Count = Annotated[int, Meta(ge=0, le=LARGEST)]
_Amount = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)] | Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]


class _OwnDeck(Struct):
    cards: Annotated[dict[_Label, Annotated[int, Meta(ge=0, le=limits.CARDS)]], Meta(max_length=limits.KINDS_OF_CARD)]
    reshuffles: bool


# What refaid itself keeps under each name, by the first word of the holder's key.
_SHAPES: dict[tuple[str, str], Any] = {
    ("game", facts.WINNER.name): _Label | None,
    ("game", facts.REMINDERS.name): list[tuple[int, str]],
    ("game", facts.BACK_FROM.name): Clock | None,
    ("game", facts.OWN_DECKS.name): Annotated[dict[_Label, _OwnDeck], Meta(max_length=limits.DECKS)],
    ("side", facts.SIDE_NAME.name): _Label | None,
    ("unit", facts.STRENGTH.name): _Amount | None,
    ("unit", facts.CASUALTIES.name): _Amount,
    ("unit", facts.MARKERS.name): Annotated[list[_Label], Meta(max_length=limits.MARKERS)],
    ("deck", decks.DRAWN): dict[_Label, _Count],
    ("deck", decks.DRAWN_IN_SECRET): dict[_Label, _Count],
    ("deck", decks.LAST): _Label | None,
    ("deck", decks.LAST_IN_SECRET): _Label | None,
}


class Unsound(ValueError):
    """Its message follows 'damaged at line 3:'."""


class Inspector:
    """Is shown each record in turn. Undo can bring back any sides and steps that the game has had, so all count."""

    def __init__(self, setup: Setup, opening: Entry) -> None:
        self.work = 0  # a rough count of the steps that applying the changes will take
        self._sides: set[str | None] = {None}
        self._steps: set[str] = set()
        self._clocks: set[Clock] = set()
        self._fact_names: set[str] = set()
        self._units: set[str] = set()
        self._has_roster_changed = False
        self._check_setup(setup)
        self._check_entry(opening)

    def check(self, record: Record) -> None:
        if isinstance(record, Played):
            self._check_entry(record.entry)
        elif isinstance(record, Corrected):
            if not record.entries:
                raise Unsound("a correction corrects nothing")
            for entry in (*record.entries, record.note):
                self._check_entry(entry)
        elif isinstance(record, Proposed):
            self._check_entry(record.amendment.entry)
            for revision in record.revisions:
                for entry in filter(None, (revision.before, revision.after)):
                    self._check_entry(entry)

    def _check_setup(self, setup: Setup) -> None:
        self._take_sides_and_steps(setup.sides, setup.periods, setup.turns)
        _check_labels(setup.ruleset, setup.turn_word)
        _check_prose(setup.title, setup.briefing, *(reminder.text for reminder in setup.reminders))
        for kind in setup.types.values():
            _check_labels(kind.name, kind.label, *kind.aliases, *kind.tags)
            self._check_units_facts(kind.values)

    def _take_sides_and_steps(self, sides: Sequence[Side], periods: Sequence[Period], turns: int | None) -> None:
        if not sides or not periods or not all(period.steps for period in periods):
            raise Unsound("it has no sides or no sequence of play")
        _check_count(len(sides), limits.SIDES_IN_A_FILE, "sides")
        _check_count(sum(len(period.steps) for period in periods), limits.STEPS_IN_A_FILE, "steps in a turn")
        _check_different([side.name for side in sides], "side")
        for side in sides:
            _check_labels(side.name, side.label, *side.aliases)
            self._sides.add(side.name)
        for period in periods:
            _check_labels(period.name, *period.steps)
            _check_different(period.steps, "step")
            self._check_side(period.side)
            self._steps.update(period.steps)
        if turns is not None and not 0 <= turns <= LARGEST:
            raise Unsound("its number of turns is impossible")

    def _check_entry(self, entry: Entry) -> None:
        if not 0 <= entry.n <= LARGEST:
            raise Unsound("an entry's number is impossible")
        if len(entry.line) + len(entry.parts) + len(entry.dice) > limits.PROSE_LENGTH:
            _check_prose(entry.line)
            _check_count(len(entry.parts), 2 * limits.ROLLS, "sentences in one entry")
            _check_count(len(entry.dice), 2 * limits.ROLLS, "rolls in one entry")
        # Its other changes may speak of sides and steps that it has only just brought in.
        for change in entry.changes:
            if isinstance(change, Arrange):
                self._check_arrangement(change.arrangement)
        if entry.clock not in self._clocks:
            self._check_clock(entry.clock)
        for change in entry.changes:
            self._check_change(change)

    def _check_change(self, change: Change) -> None:
        if isinstance(change, MoveClock):
            self._check_clock(change.clock)
        elif isinstance(change, SetStatus):
            _check_labels(change.status)
            self._has_roster_changed = True
        elif isinstance(change, SetFact):
            self._check_fact(change.holder.partition(":")[0], change.name, change.value)
            self._has_roster_changed = True
        elif isinstance(change, PutUnit):
            self._check_unit(change.unit)
        elif isinstance(change, Owe):
            self._check_side(change.owed.side)
            self._check_clock(change.owed.clock)
            _check_prose(change.owed.title)
        elif isinstance(change, PutChart):
            _check_chart(change.chart)
        elif isinstance(change, PutFormation):
            self._check_side(change.formation.side)
            _check_labels(change.formation.name)
            self._note_roster_gone_through()
        elif isinstance(change, RenameGroup):
            _check_labels(change.new)
            self.work += 10 * len(self._units)
        else:
            self._has_roster_changed = True

    def _note_roster_gone_through(self) -> None:
        if self._has_roster_changed:
            self.work += len(self._units)
        self._has_roster_changed = False

    def _check_arrangement(self, arrangement: Arrangement) -> None:
        self._take_sides_and_steps(arrangement.sides, arrangement.periods, arrangement.turns)
        _check_count(len(arrangement.rolls), limits.NAMED_ROLLS, "named rolls")
        for roll in arrangement.rolls:
            _check_labels(roll.name, roll.dice, roll.effect)

    def _check_side(self, side: str | None) -> None:
        if side not in self._sides:
            raise Unsound(f"there is no side called {shorten(str(side))}")

    def _check_clock(self, clock: Clock) -> None:
        self._check_side(clock.side)
        _check_labels(clock.period)
        if clock.step not in self._steps:
            raise Unsound(f"there is no step called {shorten(clock.step)}")
        if not (1 <= clock.turn <= limits.TURNS and 0 <= clock.tick <= limits.TURNS * limits.STEPS_IN_A_FILE):
            raise Unsound(f"its turn is not between 1 and the limit of {limits.TURNS:,}")
        self._clocks.add(clock)

    def _check_unit(self, unit: Unit) -> None:
        self._check_side(unit.side)
        _check_labels(unit.id, unit.name, unit.type, unit.group, unit.status, unit.batch, unit.type_label)
        self._check_units_facts(unit.facts)
        self._units.add(unit.id)
        self._has_roster_changed = True

    def _check_units_facts(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            self._check_fact("unit", name, value)

    def _check_fact(self, holder: str, name: str, value: object) -> None:
        if name not in self._fact_names:
            _check_labels(name)
            self._fact_names.add(name)
        self.work += len(self._fact_names) // FACTS_COPIED_IN_A_STEP
        if isinstance(value, str):
            _check_prose(value)
        if shape := _SHAPES.get((holder, name)):
            try:
                found = msgspec.convert(value, shape)
            except msgspec.ValidationError:
                raise Unsound(f"a {holder}'s {name} cannot be {shorten(repr(value))}") from None
            if isinstance(found, Clock):
                self._check_clock(found)


def check_position(state: State) -> None:
    _check_count(len(state.units), limits.UNITS, "units")
    _check_count(len(state.formations), limits.FORMATIONS, "formations")
    _check_count(len(state.due), 2 * limits.ROLLS, "rolls and questions owed")
    links = 0
    for formation in state.formations.values():
        above = set()
        while formation.parent in state.formations and formation.parent not in above:
            above.add(formation.parent)
            formation = state.formations[formation.parent]
        links += len(above)
        if links > limits.FORMATION_LINKS:
            raise Unsound("its formations stand one above another in too many levels")


def _check_chart(chart: Chart) -> None:
    _check_labels(chart.name, chart.dice)
    is_whole = len(chart.cells) == len(chart.rows) and all(len(row) == len(chart.columns) for row in chart.cells)
    if not chart.rows or not chart.choices or not is_whole:
        raise Unsound(f"the chart {shorten(chart.name)} does not have a cell for each row and column")
    if not all(0 <= place < len(chart.columns) for place in chart.remarks):
        raise Unsound(f"the chart {shorten(chart.name)} has remarks in a column that is not there")
    _check_count(len(chart.rows) * len(chart.columns), limits.SHEET_CELLS, "cells in a chart")


def _check_different(names: Iterable[str], what: str) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise Unsound(f"the {what} {shorten(name)} comes twice")
        seen.add(name)


def _check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise Unsound(f"it has {count:,} {what}, and the limit is {limit:,}")


def _check_labels(*labels: str | None) -> None:
    for label in labels:
        if label and len(label) > limits.LABEL_LENGTH:
            _check_count(len(label), limits.LABEL_LENGTH, "characters in a name")


def _check_prose(*texts: str) -> None:
    for text in texts:
        _check_count(len(text), limits.PROSE_LENGTH, "characters in one text")
