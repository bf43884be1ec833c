"""A roll's modifiers and shifts: some ticked off by the referee, and the rest worked out."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from refaid.commands.tokens import key_word
from refaid.engine.roll import Adjustment
from refaid.toml_rules.sums.names import Names

if TYPE_CHECKING:
    from refaid.toml_rules.checker import Checker


@dataclass
class ModifierTable:
    value: str
    when: str = ""
    most: int = 0

    @property
    def is_ticked(self) -> bool:
        """A plain number is ticked off by name; a sum or a condition is worked out."""
        return not self.when and self.value.strip().lstrip("+-").isdecimal()


Modifiers = dict[str, str | ModifierTable]
Ticks = dict[str, int]  # each one's name, and how many times it may be given, or 0 for any number


def _in_full(modifiers: Modifiers) -> Iterable[tuple[str, ModifierTable]]:
    for name, modifier in modifiers.items():
        if isinstance(modifier, str):
            modifier = ModifierTable(modifier)
        yield name, modifier


def ticks_among(modifiers: Modifiers) -> Ticks:
    return {name: modifier.most for name, modifier in _in_full(modifiers) if modifier.is_ticked}


def ticks_worth_nothing(modifiers: Modifiers) -> list[str]:
    return [name for name, modifier in _in_full(modifiers) if modifier.is_ticked and not modifier.value.strip(" +-0")]


def described(modifiers: Modifiers, typed_as: Mapping[str, str] | None = None) -> list[str]:
    """For help: a tick with what it adds, and any other by its name."""
    words = []
    for name, modifier in _in_full(modifiers):
        name = (typed_as or {}).get(name, name).replace("_", " ")
        amount = modifier.value.strip()
        words.append(f"{name} {int(amount):+}" if re.fullmatch("[+-]?[0-9]{1,9}", amount) else name)
    return words


def check_modifiers(modifiers: Modifiers, checker: Checker) -> None:
    for name, modifier in _in_full(modifiers):
        checker.at_modifier(name).number(modifier.value)
        checker.at_modifier(name).sum(modifier.when)
        if modifier.most < 0 or (modifier.most and not modifier.is_ticked):
            checker.at_modifier(name).fault("most is how many times a tick may be given. Use it with a plain number.")


def applying(modifiers: Modifiers, names: Names, typed_as: Mapping[str, str] | None = None) -> list[Adjustment]:
    """Those that apply now, each with its amount and its reason. `typed_as` has the ticks that go by another word."""
    adjustments = []
    for name, modifier in _in_full(modifiers):
        if modifier.is_ticked:
            times = names.given.get(key_word((typed_as or {}).get(name, name)), 0)
        else:
            times = int(names.holds(modifier.when))
        if times:
            reason = name.replace("_", " ")
            adjustments.append((names.number(modifier.value) * times, reason if times == 1 else f"{reason} x{times}"))
    return adjustments


def capped(adjustments: list[Adjustment], cap: str, names: Names) -> list[Adjustment]:
    """With one more, if that is needed to keep their total within the cap either way."""
    if not cap:
        return adjustments
    most, total = abs(names.number(cap)), total_of(adjustments)
    held = max(-most, min(total, most))
    return [*adjustments, (held - total, f"for the cap of {held:+}")]


def total_of(adjustments: Iterable[Adjustment]) -> int:
    return sum(amount for amount, _ in adjustments)


def in_words(adjustments: Iterable[Adjustment]) -> list[str]:
    return [f"{amount:+} {reason}" for amount, reason in adjustments if amount]
