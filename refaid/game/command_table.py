"""Puts a ruleset's commands together with those of every game."""

from refaid.commands import history, overrides, owed, plain, roster, sequence
from refaid.commands.common import COMMON
from refaid.engine.position import Rulebook
from refaid.engine.ruleset import Ruleset
from refaid.engine.setup import Setup

# Importing a module declares its commands; help lists them in this order.
_ORDER = [module.__name__ for module in (roster, sequence, owed, plain, overrides, history)]


def rulebook_of(rules: Ruleset, setup: Setup) -> Rulebook:
    def place(name: str) -> int:
        module = COMMON[name].run.__module__
        return _ORDER.index(module) if module in _ORDER else len(_ORDER)

    commands = dict(rules._commands)
    commands |= {name: COMMON[name] for name in sorted(COMMON, key=place) if name not in commands}
    return Rulebook(rules, setup, commands, {kind.name: kind for kind in rules.types} | setup.types)
