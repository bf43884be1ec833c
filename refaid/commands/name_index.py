"""The names and types of some units, laid out so that a line need not search the whole army for each word."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from refaid.commands.picks import Pick
from refaid.engine.position import Position
from refaid.engine.state import Unit
from refaid.words import bare, words_in

SHORTEST_BEGINNING = 3  # letters of a later word


class NameIndex:
    """Get it from `names_within`, which keeps it until the roster changes."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self.units = units

    @cached_property
    def types(self) -> list[str]:
        return list(dict.fromkeys(unit.type for unit in self.units))

    @cached_property
    def batches(self) -> list[str]:
        return sorted({unit.batch for unit in self.units if unit.batch})

    @cached_property
    def _bare_names(self) -> list[str]:
        return [bare(unit.name) for unit in self.units]

    @cached_property
    def _given_names(self) -> list[tuple[str, Unit]]:
        return [(name, unit) for name, unit in zip(self._bare_names, self.units, strict=True) if unit.named]

    def spelt_like(self, words: str) -> list[Unit]:
        wanted = bare(words)
        if wanted not in self._bare_names:
            return []
        return [unit for name, unit in zip(self._bare_names, self.units, strict=True) if name == wanted]

    def begun_by(self, words: str) -> list[Unit]:
        """Only units with a name of their own."""
        beginning = bare(words)
        return [unit for name, unit in self._given_names if name.startswith(beginning)]


def names_within(scope: Pick, position: Position) -> NameIndex:
    return position.state.cached(("names within", scope), lambda: NameIndex(scope.covered(position)))


def _run_as_long_as(wanted: str, words: Sequence[str], start: int) -> str:
    run = ""
    for word in words[start : start + len(wanted)]:
        run += word
        if len(run) >= len(wanted):
            break
    return run


def found_by_later_words(typed: str, names: Iterable[str]) -> list[str]:
    """The names that have these words after their first. Failing that, those with a later word that begins so."""
    wanted = bare(typed)
    if wanted.isdecimal():
        # It is likelier to be a count or a face that has gone astray.
        return []
    whole, begun = [], []
    for name in names:
        words = words_in(name)
        runs = [_run_as_long_as(wanted, words, start) for start in range(1, len(words))]
        if wanted in runs:
            whole.append(name)
        elif len(wanted) >= SHORTEST_BEGINNING and any(run.startswith(wanted) for run in runs):
            begun.append(name)
    return whole or begun
