"""A few of each kind of unit and formation.

With nothing selected, a command is on offer if it is for any unit. In a large army, asking of every one is too slow.
"""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property, partial
from typing import TypeVar

from msgspec.json import encode

from refaid.engine.formations import units_beneath
from refaid.engine.position import Position
from refaid.engine.state import Group, Unit

T = TypeVar("T")
SMALL_ARMY = 100  # up to this many units, every one is asked


class Samples:
    """Units are of a kind when only their names and groups differ, and formations when only their names do."""

    def __init__(self, view: Position) -> None:
        self.view, self.state = view, view.state
        self.is_small = len(self.state.units) <= SMALL_ARMY

    @cached_property
    def units(self) -> Sequence[Unit]:
        if self.is_small:
            return self.view.units(status=None)
        samples = []
        for side in self.view.sides:
            samples += self.state.cached_for(side, "sample units", partial(self._sample_units, side))
        return samples

    def _sample_units(self, side: str) -> list[Unit]:
        units = self.view.units(side, status=None)
        # A vehicle is like any other but for its rider's link to it.
        links = [link for link in self.view.rulebook.links if link.of == "unit"]
        with_facts = [unit for unit in units if unit.facts]
        linked = [self.view.linked(link, unit) for link in links for unit in with_facts if link.name in unit.facts]
        own_linked = [unit for unit in linked if unit and unit.side == side]
        return [*_first_and_last(map(_kind_of, units), units), *own_linked]

    @cached_property
    def groups(self) -> Sequence[Group]:
        if self.is_small:
            return [formation.group for formation in self.view.formations()]
        make_ups = self.state.cached("make-up of formations", self._make_ups)
        # The cache outlasts a change to a formation's facts, so they are read afresh.
        kinds = [(make_up, encode(self.state.stored(group))) for group, make_up in make_ups.items()]
        return _first_and_last(kinds, list(make_ups))

    def _make_ups(self) -> dict[Group, Hashable]:
        return {
            formation.group: (formation.commander, frozenset(map(_kind_of, units_beneath(self.state, formation.group))))
            for formation in self.view.formations()
        }


def _kind_of(unit: Unit) -> Hashable:
    return unit.side, unit.type, unit.status, unit.group is None, encode(unit.facts) if unit.facts else None


def _first_and_last(kinds: Iterable[Hashable], things: Sequence[T]) -> list[T]:
    """Two of a kind, since a ruleset may make an exception of one by its name, such as a reserve."""
    pairs = list(zip(kinds, things, strict=True))
    first, last = dict(reversed(pairs)), dict(pairs)
    return list(dict.fromkeys([*first.values(), *last.values()]))
