"""The register of commands that every game has. They are declared as a ruleset declares its own."""

from collections.abc import Callable, Mapping

from refaid.engine.kinds import Kind
from refaid.engine.ruleset import Command, F, about

COMMON: dict[str, Command] = {}


def common(name: str, args: Mapping[str, Kind] | None = None, letter: str = "") -> Callable[[F], F]:
    def declare(function: F) -> F:
        COMMON[name] = Command(name, function, args or {}, about(function), letter)
        return function

    return declare
