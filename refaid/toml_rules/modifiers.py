"""A roll's modifiers and shifts: some ticked off by the referee, and the rest worked out."""

from collections.abc import Iterable
from dataclasses import dataclass

from refaid.commands.tokens import key_word
from refaid.engine.roll import Adjustment
from refaid.toml_rules.checker import Checker
from refaid.toml_rules.names import Names


@dataclass
class ModifierTable:
    value: str
    when: str = ""

    @property
    def is_ticked(self) -> bool:
        """A plain number is ticked off by name; a sum or a condition is worked out."""
        return not self.when and self.value.strip().lstrip("+-").isdecimal()


Modifiers = dict[str, str | ModifierTable]


def _in_full(modifiers: Modifiers) -> Iterable[tuple[str, ModifierTable]]:
    for name, modifier in modifiers.items():
        if isinstance(modifier, str):
            modifier = ModifierTable(modifier)
        yield name, modifier


def ticks_among(modifiers: Modifiers) -> list[str]:
    return [name for name, modifier in _in_full(modifiers) if modifier.is_ticked]


def check_modifiers(modifiers: Modifiers, checker: Checker) -> None:
    for name, modifier in _in_full(modifiers):
        checker.at_modifier(name).sum(modifier.value)
        checker.at_modifier(name).sum(modifier.when)


def applying(modifiers: Modifiers, names: Names) -> list[Adjustment]:
    """Those that apply now, each with its amount and its reason."""
    adjustments = []
    for name, modifier in _in_full(modifiers):
        if modifier.is_ticked:
            applies = names.given[key_word(name)]
        else:
            applies = names.holds(modifier.when)
        if applies:
            adjustments.append((names.number(modifier.value), name.replace("_", " ")))
    return adjustments


def total_of(adjustments: Iterable[Adjustment]) -> int:
    return sum(amount for amount, _ in adjustments)


def in_words(adjustments: Iterable[Adjustment]) -> list[str]:
    return [f"{amount:+} {reason}" for amount, reason in adjustments if amount]
