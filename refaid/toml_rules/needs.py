"""What must be so before a roll can be made."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from refaid.refusal import Refusal
from refaid.toml_rules.spelling import in_words
from refaid.toml_rules.sums.evaluating import is_dice
from refaid.toml_rules.sums.expressions import read_sum
from refaid.words import listing

if TYPE_CHECKING:
    from refaid.toml_rules.sums.names import Names

Needs = list[str] | dict[str, str]  # conditions, or the words of each refusal with its condition


def conditions_of(needs: Needs) -> list[str]:
    return list(needs.values()) if isinstance(needs, dict) else needs


def unmet(needs: Needs, names: Names) -> list[str]:
    """Why the roll cannot be made, as sentences with no full stop."""
    if isinstance(needs, dict):
        return [reason.rstrip(". ") for reason, condition in needs.items() if not names.holds(condition)]
    reasons = []
    for condition in needs:
        if not names.holds(condition):
            found = listing(f"{name} is {in_words(value)}" for name, value in values_in(condition, names).items())
            reasons.append(f"It needs {condition}, but {found}" if found else f"It needs {condition}")
    return reasons


def values_in(text: str, names: Names) -> dict[str, object]:
    """What each name in a sum stands for now."""
    values = {}
    for name in read_sum(text).names:
        with suppress(Refusal):
            if not is_dice(name):
                values[name] = names.look_up(name)
    return values
