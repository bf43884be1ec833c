"""A position, as rules and panels read it."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar, cast

import msgspec

from refaid.engine.charts import Chart
from refaid.engine.facts import FOG, SIDE_NAME, Fact
from refaid.engine.ruleset import Command, Ruleset, Section
from refaid.engine.setup import Setup, UnitType
from refaid.engine.state import ACTIVE, DESTROYED, Clock, Group, Holder, Owed, State, Unit, holder_key
from refaid.refusal import Refusal
from refaid.words import fold, remedy

T = TypeVar("T")
REFEREE = "referee"
PUBLIC = "public"


class Rulebook(NamedTuple):
    """The rules of one game: its ruleset, its scenario, and every command by name."""

    rules: Ruleset
    setup: Setup
    commands: Mapping[str, Command]
    types: Mapping[str, UnitType]


class Position:
    """Read-only. Names that begin with an underscore are for refaid itself, not for rulesets."""

    def __init__(self, rulebook: Rulebook, state: State, viewer: str = REFEREE) -> None:
        self._rulebook, self._state, self._viewer = rulebook, state, viewer
        self._rules, self._setup = rulebook.rules, rulebook.setup
        self._groups: dict[Group, list[Unit]] | None = None

    @property
    def clock(self) -> Clock:
        return self._state.clock

    @property
    def turns(self) -> int | None:
        """The scenario's length, if it has one."""
        return self._setup.turns

    @property
    def sides(self) -> list[str]:
        return [side.name for side in self._setup.sides]

    @property
    def due(self) -> list[Owed]:
        return list(self._state.due.values())

    def enemy(self, side: str) -> str:
        """The next side in order: in a two-sided game, the other one."""
        return self.sides[(self.sides.index(side) + 1) % len(self.sides)]

    def label(self, side: str) -> str:
        named = self._state.facts.get(holder_key(side), {}).get(SIDE_NAME.name)
        return str(named or next((each.label for each in self._setup.sides if each.name == side), side))

    def knows(self, side: str) -> bool:
        """Whether whoever is looking may know that side's own business."""
        return self._viewer in (REFEREE, side) or not self.get(FOG)

    def units(
        self, of: str | Group | None = None, *, status: str | None = ACTIVE, tag: str | None = None
    ) -> list[Unit]:
        """A side's, a group's or all units in roster order. A type's name serves as a tag too."""
        among = self._by_group().get(of, []) if isinstance(of, Group) else self._state.units.values()
        side = of if isinstance(of, str) else None
        return [
            unit
            for unit in among
            if (side is None or unit.side == side)
            and (status is None or unit.status == status)
            and (tag is None or self.is_a(unit, tag))
        ]

    def unit(self, id: str | None) -> Unit | None:
        """The unit as it is now. A Unit in hand does not follow later changes."""
        return self._state.units.get(id or "")

    def named(self, name: str, side: str) -> Unit | None:
        """A side's unit of that name, whatever its case or accents."""
        return next((unit for unit in self.units(side, status=None) if fold(unit.name) == fold(name)), None)

    def groups(self, side: str | None = None) -> list[Group]:
        return [group for group in self._by_group() if side in (None, group.side)]

    def _by_group(self) -> dict[Group, list[Unit]]:
        if self._groups is None:
            groups: dict[Group, list[Unit]] = {}
            for unit in self._state.units.values():
                if unit.group is not None:
                    groups.setdefault(Group(unit.side, unit.group), []).append(unit)
            self._groups = groups
        return self._groups

    def type(self, unit: Unit | str) -> UnitType:
        name = unit if isinstance(unit, str) else unit.type
        return self._rulebook.types.get(name) or _any_word(name)

    def is_a(self, unit: Unit, *tags: str) -> bool:
        """Whether the unit's type has any of these as its name or among its tags."""
        return unit.type in tags or any(tag in tags for tag in self.type(unit).tags)

    def total(self, side: str) -> int:
        return len(self._counted(side, None))

    def lost(self, side: str) -> int:
        return len(self._counted(side, DESTROYED))

    def counts(self, unit: Unit) -> bool:
        """Whether it is one of its side's total, and a loss when destroyed."""
        kind = self._rulebook.types.get(unit.type)
        counts = kind is None or kind.counts
        return counts if isinstance(counts, bool) else bool(self._stored(None).get(counts))

    def _counted(self, side: str, status: str | None) -> list[Unit]:
        return list(filter(self.counts, self.units(side, status=status)))

    def get(self, fact: Fact[T], holder: Holder = None) -> T:
        """What is stored; else the unit type's value, the derived value or the default."""
        if (holder is None) != (fact.of == "game"):
            raise TypeError(f"{fact.name} is a fact of a {fact.of}")
        stored = self._stored(holder)
        if fact.name not in stored and isinstance(holder, Unit):
            stored = self.type(holder).values
        if fact.name in stored:
            return cast(T, stored[fact.name])
        return fact.derive(self, holder) if fact.derive else fact.default

    def _stored(self, holder: Holder) -> Mapping[str, Any]:
        if isinstance(holder, Unit):
            return self._state.units.get(holder.id, holder).facts
        return self._state.facts.get(holder_key(holder), {})

    def _settings(self) -> list[tuple[str, Fact[Any], str | None]]:
        """Each setting's key as it is typed, its fact, and its side if it has one."""
        return [
            (f"{side}.{fact.name}" if side else fact.name, fact, side)
            for fact in self._rules._facts.values()
            if fact.setting
            for side in (self.sides if fact.of == "side" else [None])
        ]

    def chart(self, name: str) -> Chart | None:
        return self._state.charts.get(name)

    def _chart(self, name: str) -> Chart:
        if chart := self.chart(name):
            return chart
        raise Refusal(f"No chart is called '{name}'. {remedy(name, self._state.charts)} chart add NAME FILE adds one.")

    def section(self, section: Section[T]) -> T | None:
        """The scenario's table of that name, if it has one."""
        data = self._setup.sections.get(section.name)
        return None if data is None else msgspec.convert(data, section.shape)


def _any_word(name: str) -> UnitType:
    return UnitType(name, name[:1].upper() + name[1:])
