"""Effects that move counters."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from refaid.commands.tokens import key_word
from refaid.engine.state import Holder, Unit
from refaid.toml_rules.counters import move_counter, reset_counter
from refaid.toml_rules.effects.base import Effect
from refaid.toml_rules.parties import Party, Stack, Subject, as_holder, spread_over, units_of, widened
from refaid.toml_rules.schema import CounterTable
from refaid.toml_rules.spelling import short_mention, spaced

if TYPE_CHECKING:
    from refaid.toml_rules.checker import Checker
    from refaid.toml_rules.occasion import Occasion


@dataclass
class AddToCounters(Effect):
    NEEDS_SOMEONE = False

    count: dict[str, str] = field(default_factory=dict)

    def check(self, checker: Checker, party: Party) -> None:
        for name, amount in self.count.items():
            _check_counter(checker, key_word(name), party)
            checker.number(amount)

    def run(self, occasion: Occasion, subject: Subject) -> None:
        for name, amount in self.count.items():
            keepers = _keepers(occasion, key_word(name), subject)
            number = occasion.names.number(amount) if keepers else 0
            for keeper in keepers:
                move_counter(occasion, key_word(name), keeper, number, adding=True)


@dataclass
class SetCounters(Effect):
    NEEDS_SOMEONE = False

    set: dict[str, str | bool] = field(default_factory=dict)

    def check(self, checker: Checker, party: Party) -> None:
        for name, value in self.set.items():
            counter = _check_counter(checker, key_word(name), party)
            if counter is None or value not in counter.track:
                checker.offering(counter.track if counter else ()).sum(str(value))

    def run(self, occasion: Occasion, subject: Subject) -> None:
        for name, value in self.set.items():
            keepers = _keepers(occasion, key_word(name), subject)
            counter = occasion.contents.file.counters[key_word(name)]
            number = _place_or_number(occasion, counter, str(value)) if keepers else 0
            for keeper in keepers:
                move_counter(occasion, key_word(name), keeper, number, adding=False)


def _place_or_number(occasion: Occasion, counter: CounterTable, text: str) -> int:
    if text in counter.track:
        return counter.track.index(text)
    if not counter.track:
        return occasion.names.number(text)
    value = occasion.names.value(text)
    return counter.track.index(value) if value in counter.track else int(occasion.names.number(repr(value)))


@dataclass
class ResetCounters(Effect):
    NEEDS_SOMEONE = False

    reset: list[str] = field(default_factory=list)

    def check(self, checker: Checker, party: Party) -> None:
        for name in self.reset:
            _check_counter(checker, key_word(name), party)

    def run(self, occasion: Occasion, subject: Subject) -> None:
        for name in map(key_word, self.reset):
            for keeper in _keepers(occasion, name, subject):
                reset_counter(occasion, name, keeper)


def _check_counter(checker: Checker, name: str, party: Party) -> CounterTable | None:
    counters = checker.contents.file.counters
    if name not in counters and any(name in each.others for each in checker.contents.file.types.values()):
        if name == "strength":
            checker.fault("strength is not a counter. Use lose or heal to change it.")
        else:
            checker.fault(f'Only a counter can change in play. Add [counters.{name}], with of = "unit".')
        return None
    if not checker.exists("counter", name, counters):
        return None
    if party == "nobody" and counters[name].of != "game":
        checker.fault(f"{name} is kept for a {counters[name].of}, and this roll has none.")
    return counters[name]


def _keepers(occasion: Occasion, name: str, subject: Subject) -> list[Holder]:
    """Whose counter moves, when the effect falls on this subject."""
    kept_for = occasion.contents.file.counters[name].of
    if kept_for == "game":
        return [None]
    if subject is None:
        return []
    if kept_for == "unit":
        return list(units_of(occasion.table, subject))
    if kept_for == "group" and isinstance(subject, Unit) and subject.group is None:
        occasion.tell(*short_mention(occasion.table, subject), f" is in no group, so no {spaced(name)} changes")
        return []
    if kept_for == "group" and isinstance(subject, str | Stack):
        return [as_holder(group) for group in spread_over(occasion.table, subject, "group")]
    return [as_holder(widened(subject, kept_for))]
