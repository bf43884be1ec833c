"""A roll or a rule: the keys that every one has, its kind, and the effects of its results.

A rule is a roll with no dice, which may also apply itself.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from refaid.commands.tokens import key_word
from refaid.toml_rules.effects.base import Effect, EffectTable
from refaid.toml_rules.judging import Judge
from refaid.toml_rules.modifiers import Modifiers, Ticks, ticks_among, ticks_worth_nothing
from refaid.toml_rules.parties import Party
from refaid.toml_rules.spelling import as_title, as_typed, spaced

if TYPE_CHECKING:
    from refaid.toml_rules.kinds.base import RollKind

ALWAYS = "always"
DO = ""  # the key in `results` of the effects that were written under `do`


@dataclass
class OwedTable:
    step: str = ""
    when: str = ""
    both_sides: bool = False

    def __post_init__(self) -> None:
        self.step = as_typed(self.step)


@dataclass
class CommonKeys:
    about: str = ""
    cite: str = ""
    letter: str = ""
    steps: list[str] = field(default_factory=list)
    button: bool | None = None
    for_: Party = "nobody"
    against: Party = "nobody"
    friendly: bool = False
    seen: Literal["all", "side", "referee"] = "all"
    inputs: list[str] = field(default_factory=list)
    choices: dict[str, list[str]] = field(default_factory=dict)
    ticks: list[str] = field(default_factory=list)
    let: dict[str, str] = field(default_factory=dict)
    needs: list[str] | dict[str, str] = field(default_factory=list)
    owed: OwedTable | None = None
    odds_of: list[str] = field(default_factory=list)
    # Each effect has keys of its own.
    results: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    do: list[dict[str, Any]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.steps = [as_typed(step) for step in self.steps]
        self.let = {key_word(name): text for name, text in self.let.items()}
        self.choices = {key_word(name): list(map(as_typed, words)) for name, words in self.choices.items()}


@dataclass
class DiceKeys:
    """Only a roll has these."""

    modifiers: Modifiers = field(default_factory=dict)
    cap: str = ""
    thrown_by: Literal["self", "target"] = "self"


@dataclass
class RuleKeys:
    """Only a rule has these."""

    at: str = ""
    when: str = ""
    both_sides: bool = False
    quiet: bool = False

    def __post_init__(self) -> None:
        self.at = as_typed(self.at)


@dataclass(eq=False)
class DeclaredRoll:
    name: str
    kind: RollKind
    keys: CommonKeys = field(default_factory=CommonKeys)
    dice_keys: DiceKeys = field(default_factory=DiceKeys)
    rule_keys: RuleKeys | None = None
    judge: Judge = field(default_factory=Judge)
    results: dict[str, list[EffectTable]] = field(default_factory=dict)
    # The names in its sums, by whether they are worked out before or after its dice.
    names_before: frozenset[str] = frozenset()
    names_after: frozenset[str] = frozenset()

    @property
    def place(self) -> str:
        return f"rules.{self.name}" if self.rule_keys else f"rolls.{self.name}"

    @property
    def title(self) -> str:
        return as_title(self.name)

    @property
    def cite(self) -> str:
        return self.keys.cite or spaced(self.name)

    @property
    def applies_itself(self) -> bool:
        return self.rule_keys is not None and bool(self.rule_keys.at or self.rule_keys.when)

    @property
    def own_ticks(self) -> Ticks:
        """Those of whoever rolls. A kind may add others."""
        return dict.fromkeys(self.keys.ticks, 0) | ticks_among(self.dice_keys.modifiers)

    @property
    def ticks_that_add_nothing(self) -> list[str]:
        return [*self.keys.ticks, *ticks_worth_nothing(self.dice_keys.modifiers)]

    def tables(self) -> Iterator[EffectTable]:
        """With those under the options of a question."""
        for tables in self.results.values():
            for table in tables:
                yield from table.with_those_within()

    def effects(self) -> Iterator[Effect]:
        for table in self.tables():
            yield from table.effects
