"""A roll: the keys that every roll has, the kind that judges it, and the effects of its results."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from refaid.commands.tokens import key_word
from refaid.toml_rules.checker import Checker
from refaid.toml_rules.effects import Effect, Then
from refaid.toml_rules.modifiers import Modifiers, check_modifiers, ticks_among
from refaid.toml_rules.occasion import CARRIED_SCORES
from refaid.toml_rules.owing import OwedTable
from refaid.toml_rules.parties import Party
from refaid.toml_rules.roll_kinds import RollKind
from refaid.words import fold, remedy

On = Literal["either", "self", "target"]
_TAKEN_INPUTS = ("unit", "group", "side", "target", "ticks", "modifier", "shift", "column", "table", "name", "own")


@dataclass
class RollKeys:
    about: str = ""
    cite: str = ""
    letter: str = ""
    for_: Party = "nobody"
    against: Party = "nobody"
    inputs: list[str] = field(default_factory=list)
    modifiers: Modifiers = field(default_factory=dict)
    owed: OwedTable | None = None
    results: dict[str, list[dict[str, Any]]] = field(default_factory=dict)  # each effect has keys of its own


class EffectTable(NamedTuple):
    """One { table } of a result: some effects, and whom they fall on."""

    on: On
    effects: list[Effect]


class Onward(NamedTuple):
    """The roll that a result leads to, and who is handed on to it."""

    name: str
    on: On


@dataclass
class DeclaredRoll:
    name: str
    keys: RollKeys
    kind: RollKind
    results: dict[str, list[EffectTable]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # Worked out once, since odds make the roll thousands of times.
        self.ticks = [*ticks_among(self.keys.modifiers), *self.kind.ticks()]
        self._tables_by_result: dict[str, list[EffectTable]] = {}
        for result, tables in self.results.items():
            self._tables_by_result.setdefault(fold(result), []).extend(tables)

    def effects(self) -> Iterator[Effect]:
        for tables in self.results.values():
            for table in tables:
                yield from table.effects

    def tables_of(self, result: str) -> list[EffectTable]:
        return self._tables_by_result.get(fold(result), [])

    def onward_from(self, result: str) -> Onward | None:
        """A result leads on by its first `then`."""
        for table in self.tables_of(result):
            for effect in table.effects:
                if isinstance(effect, Then):
                    return Onward(effect.then, table.on)
        return None

    def check(self, checker: Checker) -> None:
        self._check_inputs(checker.at("inputs"))
        given = [key_word(name) for name in (*self.keys.inputs, *self.ticks)]
        if self.name in checker.contents.rolls_led_to:
            given += CARRIED_SCORES
        checker = checker.for_parties(self.keys.for_, self.keys.against).knowing(given)

        self.kind.check(checker)
        check_modifiers(self.keys.modifiers, checker)
        if self.keys.owed:
            self.check_can_be_owed(checker.at("owed"))
            checker.at("owed.when").for_parties(self.keys.for_).sum(self.keys.owed.when)
        self._check_results_are_given(checker.at("results"))
        self._check_effects(checker.at("results").knowing(self.kind.SCORES))

    def check_can_be_owed(self, checker: Checker) -> None:
        if self.keys.against != "nobody" or self.keys.inputs or self.kind.arguments(checker.contents.charts):
            checker.fault("An owed roll cannot wait for a target, inputs or a typed column. Remove them.")

    def _check_inputs(self, checker: Checker) -> None:
        for name in self.keys.inputs:
            if key_word(name) in _TAKEN_INPUTS or not key_word(name).isidentifier():
                checker.fault(f"'{name}' is taken, or not a plain word. Choose another.")

    def _check_results_are_given(self, checker: Checker) -> None:
        charts = checker.contents.charts
        if not self.kind.can_list_results(self.name, charts):
            return
        possible = self.kind.results(self.name, charts)
        known = {fold(result) for result in possible}
        for result in self.results:
            if fold(result) not in known:
                checker.fault(f"The roll never gives '{result}'. {remedy(result, possible)}")

    def _check_effects(self, checker: Checker) -> None:
        for result, tables in self.results.items():
            for table in tables:
                for effect in table.effects:
                    effect.check(checker.at(result), self, self._party_affected(table.on))

    def _party_affected(self, on: On) -> Party:
        if on == "self" or self.keys.against == "nobody":
            return self.keys.for_
        return self.keys.against
