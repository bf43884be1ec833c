"""Effects on units: markers, strength, and leaving the field."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from refaid.commands.casualties import give_back, restore
from refaid.engine.amounts import COUNTERS, LOSSES
from refaid.engine.facts import CASUALTIES, HIDDEN, MARKERS, STRENGTH
from refaid.engine.state import ACTIVE, DESTROYED, EXITED, Group, Unit
from refaid.toml_rules.effects.base import Effect
from refaid.toml_rules.losses import (
    LOSS,
    STEP_LOSS,
    can_be_lost,
    lose_steps,
    lose_strength,
    lose_units,
    steps_of,
    still_to_pick,
)
from refaid.toml_rules.parties import Party, Stack, Subject, side_of, units_of, widened
from refaid.toml_rules.revealing import reveal
from refaid.toml_rules.spelling import as_typed, short_mention

if TYPE_CHECKING:
    from refaid.toml_rules.checker import Checker
    from refaid.toml_rules.occasion import Occasion


@dataclass
class Mark(Effect):
    mark: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.mark = [marker for marker in self.mark if marker]

    def run(self, occasion: Occasion, subject: Subject) -> None:
        table = occasion.table
        for marker in self.mark:
            units = [unit for unit in units_of(table, subject) if marker not in table.get(MARKERS, unit)]
            for unit in units:
                table.set(MARKERS, unit, sorted({*table.get(MARKERS, unit), marker}))
            if units:
                occasion.tell(units, f" now marked '{marker}'")
                is_one = isinstance(subject, Unit)
                occasion.reckon(
                    COUNTERS, f"marked {marker}" if is_one else f"units {marker}", subject, len(units), is_one
                )


@dataclass
class Unmark(Effect):
    unmark: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.unmark = [marker for marker in self.unmark if marker]

    def run(self, occasion: Occasion, subject: Subject) -> None:
        table = occasion.table
        for marker in self.unmark:
            units = [unit for unit in units_of(table, subject) if marker in table.get(MARKERS, unit)]
            for unit in units:
                table.set(MARKERS, unit, sorted(set(table.get(MARKERS, unit)) - {marker}))
            if units:
                occasion.tell(units, f" no longer marked '{marker}'")


@dataclass
class Heal(Effect):
    heal: str = ""

    def check(self, checker: Checker, party: Party) -> None:
        checker.number(self.heal)

    def run(self, occasion: Occasion, subject: Subject) -> None:
        table, most = occasion.table, occasion.names.number(self.heal)
        for unit in units_of(table, subject):
            men = min(most, table.get(CASUALTIES, unit))
            if men > 0 and table.status(unit) == ACTIVE:
                give_back(table, unit, men)
                occasion.tell(*short_mention(table, unit), f" regains {men}: now {table.get(STRENGTH, unit)}")
                occasion.reckon(LOSSES, "strength regained", unit, men)


@dataclass
class Lose(Effect):
    lose: str = ""

    def check(self, checker: Checker, party: Party) -> None:
        checker.number(self.lose)

    def run(self, occasion: Occasion, subject: Subject) -> None:
        table, men = occasion.table, occasion.names.number(self.lose)
        if isinstance(subject, Unit):
            lose_strength(occasion, subject, men, is_told=_verdict_tells_everyone(occasion, men))
        elif men > 0:
            most = sum(steps_of(table, unit) for unit in can_be_lost(table, subject))
            most -= still_to_pick(table, STEP_LOSS, subject)
            occasion.reckon(LOSSES, occasion.contents.word_for_losses, subject, max(0, min(men, most)))
            lose_steps(table, subject, men, occasion.course.full_stop)


def _verdict_tells_everyone(occasion: Occasion, men: int) -> bool:
    """It does not if a party is hidden, since the other side then reads only of its loss."""
    if occasion.table.draft.silent or not occasion.roll.kind.counts_hits(occasion.contents):
        return False
    if occasion.names.given.get("hits") != men or occasion.roll.dice_keys.thrown_by == "target":
        return False
    parties = [party for party in (occasion.own, occasion.target) if isinstance(party, Unit | Group)]
    return all(any(not unit.hidden for unit in units_of(occasion.table, party)) for party in parties)


@dataclass
class Kill(Effect):
    kill: str | bool = ""  # true for all of them, or a sum for how many

    def check(self, checker: Checker, party: Party) -> None:
        if isinstance(self.kill, str):
            checker.number(self.kill)

    def run(self, occasion: Occasion, subject: Subject) -> None:
        table, full_stop = occasion.table, occasion.course.full_stop
        units = can_be_lost(table, subject)
        count = max(0, occasion.names.number(self.kill)) if isinstance(self.kill, str) else len(units)
        is_one, most = isinstance(subject, Unit), len(units) - still_to_pick(table, LOSS, subject)
        occasion.reckon(LOSSES, "destroyed" if is_one else "units lost", subject, max(0, min(count, most)), is_one)
        lose_units(table, subject, count, full_stop)


@dataclass
class Exit(Effect):
    exit: bool = False

    def run(self, occasion: Occasion, subject: Subject) -> None:
        units = [unit for unit in units_of(occasion.table, subject) if occasion.table.status(unit) == ACTIVE]
        for unit in units:
            occasion.table.set_status(unit, EXITED)
        if units:
            occasion.tell(units, " left the map")


@dataclass
class AddUnits(Effect):
    """They join the formation that it falls on, or that of the unit."""

    add: dict[str, str] = field(default_factory=dict)

    def check(self, checker: Checker, party: Party) -> None:
        types = list(map(as_typed, checker.contents.file.types))
        for unit_type, number in self.add.items():
            if types:
                checker.exists("type", as_typed(unit_type), types)
            checker.number(number)

    def run(self, occasion: Occasion, subject: Subject) -> None:
        side, group = side_of(subject), widened(subject, "group")
        for unit_type, text in self.add.items():
            number = occasion.names.number(text)
            if side and number > 0:
                name = group.name if isinstance(group, Group) else None
                occasion.tell(occasion.table.add(side, as_typed(unit_type), number, group=name), " added")
                occasion.reckon(LOSSES, "units added", side, number)


@dataclass
class Reveal(Effect):
    reveal: bool = False

    def run(self, occasion: Occasion, subject: Subject) -> None:
        table = occasion.table
        hidden = [unit for each in units_of(table, subject) if (unit := table.unit(each.id)) and unit.hidden]
        if hidden:
            occasion.tell([reveal(table, unit) for unit in hidden], " revealed")


@dataclass
class Hide(Effect):
    hide: bool = False

    def run(self, occasion: Occasion, subject: Subject) -> None:
        table = occasion.table
        in_sight = [unit for unit in units_of(table, subject) if not table.get(HIDDEN, unit)]
        for unit in in_sight:
            table.set(HIDDEN, unit, True)
        if in_sight:
            occasion.tell(in_sight, " hidden")


@dataclass
class Restore(Effect):
    restore: str | bool = ""  # true for all that are destroyed, or a sum for how many

    def check(self, checker: Checker, party: Party) -> None:
        if isinstance(self.restore, str):
            checker.number(self.restore)

    def run(self, occasion: Occasion, subject: Subject) -> None:
        table = occasion.table
        if isinstance(subject, Unit | Stack):
            named = subject.units if isinstance(subject, Stack) else [subject]
            lost = [unit for unit in named if table.status(unit) == DESTROYED]
        else:
            lost = sorted(table.units(subject, status=DESTROYED), key=lambda unit: -unit.order)
        if isinstance(self.restore, str):
            lost = lost[: max(0, occasion.names.number(self.restore))]
        if lost:
            restore(table, lost)
            occasion.reckon(LOSSES, "units restored", subject, len(lost))
