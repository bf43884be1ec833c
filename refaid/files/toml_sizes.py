"""Holds a scenario or ruleset to the stated limits as soon as it has been parsed, before anything is made of it."""

from typing import Any

from refaid import limits
from refaid.commands.tokens import key_word
from refaid.refusal import Refusal
from refaid.words import clean, shorten

_LONGEST_NUMBER = 10**40  # those between this and the limit of digits are refused later, with their place
_NAMING = (
    *("aliases", "cards", "faces", "group", "label", "markers", "name", "options", "sequence", "side", "sides"),
    *("steps", "tags", "track", "turn_word", "type"),
)
_MAY_BE_LONG = ("charts", "grid", "ruleset_text")
_FORCES = ("units", "formations")
_MOST_ENTRIES = {
    "units": limits.TOML_VALUES,  # their own limit is on those that are chosen, and is checked when they are counted
    "formations": limits.UNITS,
    "types": limits.TYPES,
    "rolls": limits.ROLLS_IN_A_RULESET,
    "rules": limits.ROLLS_IN_A_RULESET,
}


def check_sizes(data: dict[str, Any], name: str) -> None:
    _Sizes(name).check(data, key="", depth=0)


class _Sizes:
    def __init__(self, name: str) -> None:
        self._name = name
        self._values = 0  # besides those of the forces

    def check(self, value: object, key: str, depth: int) -> None:
        if isinstance(value, str):
            self._check_text(value, key)
        elif isinstance(value, int) and abs(value) >= _LONGEST_NUMBER:
            raise long_number(self._place(key))
        elif isinstance(value, dict | list):
            if depth > 2 * limits.NESTING:
                raise too_deep(self._name)
            most = _MOST_ENTRIES.get(key_word(key), limits.ENTRIES_IN_A_LIST) if key else limits.TYPES
            if len(value) > most:
                raise Refusal(f"{self._place(key)}: There are {len(value):,} of these, and the limit is {most:,}.")
            self._values += len(value)
            if isinstance(value, dict):
                self._check_table(value, key, depth + 1)
            else:
                for item in value:
                    self.check(item, key, depth + 1)

    def _check_table(self, table: dict[str, Any], table_key: str, depth: int) -> None:
        # A scenario's charts are texts under names of its own.
        has_charts = key_word(table_key) == "charts"
        for key, value in table.items():
            self._check_length(key, key, limits.LABEL_LENGTH)
            values_before = self._values
            self.check(value, table_key if has_charts and isinstance(value, str) else key, depth)
            if depth == 1:
                self._check_total(key, values_before)

    def _check_total(self, key: str, values_before: int) -> None:
        if key_word(key) in _FORCES:
            self._values = values_before
        elif self._values > limits.RULE_VALUES:
            raise Refusal(
                f"{self._name} has more than {limits.RULE_VALUES:,} values besides its units, which is the limit."
            )

    def _check_text(self, text: str, key: str) -> None:
        if len(text) > limits.LABEL_LENGTH and key_word(key) not in _MAY_BE_LONG:
            self._check_length(text, key, limits.LABEL_LENGTH if key_word(key) in _NAMING else limits.PROSE_LENGTH)

    def _check_length(self, text: str, key: str, limit: int) -> None:
        if len(text) > limit:
            raise Refusal(f"{self._place(key)}: This is {len(text):,} characters long, and the limit is {limit:,}.")

    def _place(self, key: str) -> str:
        return f"{self._name}, {shorten(clean(key))}" if key else self._name


def too_deep(name: str) -> Refusal:
    return Refusal(f"{name} is nested too deeply: the limit is {limits.NESTING} tables or lists, one inside another.")


def long_number(place: str) -> Refusal:
    return Refusal(f"{place}: A number has more than {limits.DIGITS} digits, which is the limit. Use a smaller one.")
