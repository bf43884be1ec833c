"""What a result does. Each class has its key as its field; a new one goes in EFFECTS."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from refaid.commands.casualties import lose, take_strength
from refaid.commands.tokens import key_word
from refaid.engine.facts import MARKERS, STRENGTH
from refaid.engine.state import Group, Holder, Unit, side_holding
from refaid.toml_rules.checker import Checker
from refaid.toml_rules.losses import can_be_lost, defeat, destroy, inflict_losses
from refaid.toml_rules.occasion import Occasion
from refaid.toml_rules.owing import owe
from refaid.toml_rules.parties import Party, can_widen, units_of, widened
from refaid.toml_rules.schema import CounterTable
from refaid.toml_rules.spelling import as_title, as_typed, mention

if TYPE_CHECKING:
    from refaid.toml_rules.rolls import DeclaredRoll


class Effect(ABC):
    @abstractmethod
    def check(self, checker: Checker, roll: DeclaredRoll, party: Party) -> None:
        """`party` is the sort of holder that it will fall on, as a result of that roll."""

    @abstractmethod
    def run(self, occasion: Occasion, holder: Holder) -> None:
        """`holder` is whoever it falls on."""


def _check_someone(checker: Checker, party: Party) -> None:
    if party == "nobody":
        checker.fault('It has nobody to act on. Give the roll for = "unit", "group" or "side".')


@dataclass
class Say(Effect):
    say: str = ""

    def check(self, checker: Checker, roll: DeclaredRoll, party: Party) -> None:
        """Any words will do."""

    def run(self, occasion: Occasion, holder: Holder) -> None:
        occasion.table.announce(self.say)


@dataclass
class AddToCounters(Effect):
    count: dict[str, str] = field(default_factory=dict)

    def check(self, checker: Checker, roll: DeclaredRoll, party: Party) -> None:
        for name, amount in self.count.items():
            _check_counter(checker, key_word(name), party)
            checker.sum(amount)

    def run(self, occasion: Occasion, holder: Holder) -> None:
        for name, amount in self.count.items():
            _move_counter(occasion, key_word(name), holder, occasion.names.number(amount), adding=True)


@dataclass
class SetCounters(Effect):
    set: dict[str, str] = field(default_factory=dict)

    def check(self, checker: Checker, roll: DeclaredRoll, party: Party) -> None:
        for name, value in self.set.items():
            counter = _check_counter(checker, key_word(name), party)
            if counter is None or value not in counter.track:
                checker.sum(value)

    def run(self, occasion: Occasion, holder: Holder) -> None:
        for name, value in self.set.items():
            track = occasion.contents.file.counters[key_word(name)].track
            if value in track:
                number = track.index(value)
            else:
                number = occasion.names.number(value)
            _move_counter(occasion, key_word(name), holder, number, adding=False)


def _check_counter(checker: Checker, name: str, party: Party) -> CounterTable | None:
    counters = checker.contents.file.counters
    if not checker.exists("counter", name, counters):
        return None
    kept_for = counters[name].of
    if (party == "nobody" and kept_for != "game") or (party == "side" and kept_for == "group"):
        checker.fault(f"{name} is kept for a {kept_for}, and this roll has none.")
    return counters[name]


def _move_counter(occasion: Occasion, name: str, holder: Holder, number: int, adding: bool) -> None:
    table = occasion.table
    counter = occasion.contents.file.counters[name]
    if counter.of == "group" and isinstance(holder, Unit) and holder.group is None:
        table.announce(holder, f" is in no group, so no {name} changes.")
        return
    fact = table.rulebook.facts[counter.of, name]
    for keeper in _keepers(occasion, counter, holder):
        was = table.get(fact, keeper)
        base = counter.number_of(was) if adding else 0
        value = counter.stored_as(base + number)
        table.set(fact, keeper, value)
        if value == was:
            continue
        if keeper is None:
            table.announce(f"{as_title(name)} is now {value}.")
        else:
            table.announce(mention(table, keeper), f": {name} is now {value}.")


def _keepers(occasion: Occasion, counter: CounterTable, holder: Holder) -> list[Holder]:
    """Whose counter moves, when the effect falls on this holder."""
    if counter.of == "game":
        return [None]
    if holder is None:
        return []
    if counter.of == "unit":
        return list(units_of(occasion.table, holder))
    return [widened(holder, counter.of)]


@dataclass
class Mark(Effect):
    mark: str = ""

    def check(self, checker: Checker, roll: DeclaredRoll, party: Party) -> None:
        _check_someone(checker, party)

    def run(self, occasion: Occasion, holder: Holder) -> None:
        table = occasion.table
        units = [unit for unit in units_of(table, holder) if self.mark not in table.get(MARKERS, unit)]
        for unit in units:
            table.set(MARKERS, unit, sorted({*table.get(MARKERS, unit), self.mark}))
        if units:
            table.announce(units, f" marked {self.mark}.")


@dataclass
class Unmark(Effect):
    unmark: str = ""

    def check(self, checker: Checker, roll: DeclaredRoll, party: Party) -> None:
        _check_someone(checker, party)

    def run(self, occasion: Occasion, holder: Holder) -> None:
        table = occasion.table
        units = [unit for unit in units_of(table, holder) if self.unmark in table.get(MARKERS, unit)]
        for unit in units:
            table.set(MARKERS, unit, sorted(set(table.get(MARKERS, unit)) - {self.unmark}))
        if units:
            table.announce(units, f" no longer {self.unmark}.")


@dataclass
class Lose(Effect):
    lose: str = ""

    def check(self, checker: Checker, roll: DeclaredRoll, party: Party) -> None:
        if party != "unit":
            checker.fault("lose takes strength from one unit. For a group or side, use kill.")
        checker.sum(self.lose)

    def run(self, occasion: Occasion, holder: Holder) -> None:
        if not isinstance(holder, Unit):
            return
        men = occasion.names.number(self.lose)
        strength = occasion.table.get(STRENGTH, holder)
        if strength is not None:
            men = min(men, strength)
        if men <= 0:
            return
        if strength and men < strength and _verdict_tells_everyone(occasion, men):
            occasion.table.announce(holder, f" has {take_strength(occasion.table, holder, men)} left.")
        else:
            lose(occasion.table, holder, men)


def _verdict_tells_everyone(occasion: Occasion, men: int) -> bool:
    """It does not if a party is hidden, since the other side then reads only of its loss."""
    if "hits" not in occasion.roll.kind.SCORES or occasion.names.number("hits") != men:
        return False
    parties = [party for party in (occasion.own, occasion.target) if isinstance(party, Unit | Group)]
    return all(any(not unit.hidden for unit in units_of(occasion.table, party)) for party in parties)


@dataclass
class Kill(Effect):
    kill: str | bool = ""  # true for all of them, or a sum for how many

    def check(self, checker: Checker, roll: DeclaredRoll, party: Party) -> None:
        _check_someone(checker, party)
        if isinstance(self.kill, str):
            checker.sum(self.kill)

    def run(self, occasion: Occasion, holder: Holder) -> None:
        if isinstance(self.kill, str):
            inflict_losses(occasion.table, holder, occasion.names.number(self.kill))
        else:
            destroy(occasion.table, can_be_lost(occasion.table, holder))


@dataclass
class Defeat(Effect):
    defeat: bool = False

    def check(self, checker: Checker, roll: DeclaredRoll, party: Party) -> None:
        _check_someone(checker, party)

    def run(self, occasion: Occasion, holder: Holder) -> None:
        if side := side_holding(holder):
            defeat(occasion.table, side, f"is beaten by the {as_title(occasion.roll.name).lower()} roll")


@dataclass
class OweRoll(Effect):
    owe: str = ""

    def __post_init__(self) -> None:
        self.owe = as_typed(self.owe)

    def check(self, checker: Checker, roll: DeclaredRoll, party: Party) -> None:
        if owed := _check_handing_on(checker, self.owe, roll, party):
            owed.check_can_be_owed(checker)

    def run(self, occasion: Occasion, holder: Holder) -> None:
        owed = occasion.contents.rolls[self.owe]
        owe(occasion.table, owed.name, widened(holder, owed.keys.for_))


@dataclass
class Then(Effect):
    then: str = ""

    def __post_init__(self) -> None:
        self.then = as_typed(self.then)

    def check(self, checker: Checker, roll: DeclaredRoll, party: Party) -> None:
        following = _check_handing_on(checker, self.then, roll, party)
        if following and not set(following.keys.inputs) <= set(roll.keys.inputs):
            checker.fault(f"{self.then} needs inputs that this roll does not take. List them here too.")

    def run(self, occasion: Occasion, holder: Holder) -> None:
        """Nothing yet: the next roll is made once all of this result's effects have run."""


def _check_handing_on(checker: Checker, name: str, roll: DeclaredRoll, party: Party) -> DeclaredRoll | None:
    """The roll of that name, which must be for someone that this result has."""
    if not checker.exists("roll", name, checker.contents.rolls):
        return None
    following = checker.contents.rolls[name]
    if following.keys.against == "nobody":
        fits = can_widen(party, following.keys.for_)
    else:
        fits = following.keys.for_ == roll.keys.for_ and following.keys.against == roll.keys.against
    if not fits:
        checker.fault(f"{name} is for a {following.keys.for_}, and this result has none to hand on.")
    return following


# The effects of one table run in this order, however they are written. Stored games depend on it.
EFFECTS: tuple[type[Effect], ...] = (Say, AddToCounters, SetCounters, Mark, Unmark, Lose, Kill, Defeat, OweRoll, Then)
