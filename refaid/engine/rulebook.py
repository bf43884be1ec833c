"""The rules of one game. A position that the referee has rearranged has a rulebook of its own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from refaid.engine.arrangement import Arrangement, NamedRoll
from refaid.engine.decks import Deck
from refaid.engine.declarations import BundledChart, Command, Hooks, OwedRoll, Question, Section
from refaid.engine.facts import LATER_FACTS, Fact
from refaid.engine.ruleset import Ruleset
from refaid.engine.setup import Setup, UnitType
from refaid.engine.state import ACTIVE, DESTROYED, EXITED, Scope

_NOT_ARRANGED = b""


@dataclass(frozen=True, eq=False)
class Rulebook:
    """A ruleset, the scenario's set-up and the commands of every game, put together."""

    rules: Ruleset
    setup: Setup
    commands: Mapping[str, Command]
    own_commands: Mapping[str, Command]  # the ruleset's, which win over those of every game
    sides: tuple[str, ...]
    statuses: tuple[str, ...]
    types: Mapping[str, UnitType]
    facts: Mapping[tuple[Scope, str], Fact[Any]]
    links: Sequence[Fact[Any]]  # those of the facts that refer to a unit
    rolls: Mapping[str, OwedRoll]
    questions: Mapping[str, Question]
    charts: Mapping[str, BundledChart]
    sections: Mapping[str, Section[Any]]
    hooks: Hooks
    command_for: Callable[[NamedRoll], Command]
    rewrite: Callable[["Rulebook", str], "Rulebook"]  # from a game's first rulebook and a TOML ruleset's text
    arrangement: Arrangement | None = None
    unreadable: str | None = None  # why the text of an edited ruleset gave no rules
    # Shared by all of one game's rulebooks, by their arrangements: the source, and the rest as JSON.
    editions: dict[tuple[str | None, bytes], "Rulebook"] = field(default_factory=dict, repr=False)

    @classmethod
    def of(
        cls,
        rules: Ruleset,
        setup: Setup,
        common: Mapping[str, Command],
        command_for: Callable[[NamedRoll], Command],
        rewrite: Callable[["Rulebook", str], "Rulebook"],
    ) -> "Rulebook":
        declared = rules.declared
        own_words = {*declared.commands, *(command.letter for command in declared.commands.values())}
        others = {
            name: replace(command, letter="") if command.letter and command.letter in own_words else command
            for name, command in common.items()
            if name not in declared.commands
        }
        facts = dict(declared.facts)
        own_names = {name for _, name in facts}
        for fact in LATER_FACTS:
            if fact.name not in own_names:
                facts[fact.of, fact.name] = fact
        rulebook = cls(
            rules,
            setup,
            commands=declared.commands | others,
            own_commands=declared.commands,
            sides=tuple(side.name for side in setup.sides),
            statuses=(ACTIVE, DESTROYED, EXITED, *rules.statuses),
            types={kind.name: kind for kind in rules.types} | setup.types,
            facts=facts,
            links=[fact for fact in declared.facts.values() if fact.link],
            rolls=declared.rolls,
            questions=declared.questions,
            charts=declared.charts,
            sections=declared.sections,
            hooks=declared.hooks,
            command_for=command_for,
            rewrite=rewrite,
        )
        rulebook.editions[None, _NOT_ARRANGED] = rulebook
        return rulebook

    def as_arranged(self, arrangement: Arrangement | None) -> "Rulebook":
        if arrangement is self.arrangement:
            return self
        if arrangement is None:
            return self.editions[None, _NOT_ARRANGED]
        # The source is long, and a string remembers its hash, so it is kept out of the JSON.
        key = arrangement.source, msgspec.json.encode(msgspec.structs.replace(arrangement, source=None))
        if key not in self.editions:
            self.editions[key] = _rearranged(self._written_as(arrangement.source), arrangement)
        return self.editions[key]

    def _written_as(self, source: str | None) -> "Rulebook":
        """Each text is compiled once, however it is arranged afterwards."""
        if source is not None and (source, _NOT_ARRANGED) not in self.editions:
            rewritten = self.rewrite(self.editions[None, _NOT_ARRANGED], source)
            self.editions[source, _NOT_ARRANGED] = replace(rewritten, editions=self.editions)
        return self.editions[source, _NOT_ARRANGED]

    @property
    def decks(self) -> Mapping[str, Deck]:
        return self.rules.declared.decks

    def has(self, fact: Fact[Any]) -> bool:
        """False for a fact of every game where the ruleset has one of its own by that name."""
        return self.facts.get((fact.of, fact.name)) is fact

    def settings(self) -> list[tuple[str, Fact[Any], str | None]]:
        """Each setting's key as it is typed, its fact, and its side if it has one."""
        found: list[tuple[str, Fact[Any], str | None]] = []
        for fact in self.facts.values():
            if fact.setting and fact.of == "side":
                found += [(f"{side.name}.{fact.name}", fact, side.name) for side in self.setup.sides]
            elif fact.setting:
                found.append((fact.name, fact, None))
        return found


def _rearranged(first: Rulebook, arrangement: Arrangement) -> Rulebook:
    sides, periods = list(arrangement.sides), list(arrangement.periods)
    named_rolls = {command.name: command for command in map(first.command_for, arrangement.rolls)}
    return replace(
        first,
        setup=msgspec.structs.replace(first.setup, sides=sides, periods=periods, turns=arrangement.turns),
        sides=tuple(side.name for side in sides),
        commands={**first.commands, **named_rolls},
        own_commands={**first.own_commands, **named_rolls},
        arrangement=arrangement,
    )
