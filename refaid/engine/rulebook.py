"""The rules of one game, fixed when it is opened."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from refaid.engine.declarations import BundledChart, Command, Hooks, OwedRoll, Question, Section
from refaid.engine.facts import COLOUR, Fact
from refaid.engine.ruleset import Ruleset
from refaid.engine.setup import Setup, UnitType
from refaid.engine.state import ACTIVE, DESTROYED, EXITED, Scope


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

    @classmethod
    def of(cls, rules: Ruleset, setup: Setup, common: Mapping[str, Command]) -> "Rulebook":
        declared = rules.declared
        own_words = {*declared.commands, *(command.letter for command in declared.commands.values())}
        others = {
            name: replace(command, letter="") if command.letter and command.letter in own_words else command
            for name, command in common.items()
            if name not in declared.commands
        }
        facts = dict(declared.facts)
        if all(name != COLOUR.name for _, name in facts):
            facts["side", COLOUR.name] = COLOUR
        return cls(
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
        )

    def settings(self) -> list[tuple[str, Fact[Any], str | None]]:
        """Each setting's key as it is typed, its fact, and its side if it has one."""
        found: list[tuple[str, Fact[Any], str | None]] = []
        for fact in self.facts.values():
            if fact.setting and fact.of == "side":
                found += [(f"{side.name}.{fact.name}", fact, side.name) for side in self.setup.sides]
            elif fact.setting:
                found.append((fact.name, fact, None))
        return found
