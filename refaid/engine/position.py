"""A position, as rules and panels read it."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar, cast

import msgspec

from refaid.engine.charts import Chart
from refaid.engine.declarations import Section
from refaid.engine.facts import FOG, SIDE_NAME, Fact
from refaid.engine.formations import order_of_battle, units_beneath
from refaid.engine.links import target_of, units_linking
from refaid.engine.rulebook import Rulebook
from refaid.engine.setup import UnitType
from refaid.engine.state import ACTIVE, DESTROYED, Clock, Formation, Group, Holder, Owed, Scope, State, Unit
from refaid.refusal import Refusal
from refaid.words import fold, remedy

T = TypeVar("T")
REFEREE = "referee"
PUBLIC = "public"
_NOT_SET: Any = object()


class Position:
    """Read-only. `rulebook`, `state` and `viewer` are for refaid itself: a ruleset uses the methods."""

    def __init__(self, rulebook: Rulebook, state: State, viewer: str = REFEREE) -> None:
        self.rulebook, self.state, self.viewer = rulebook, state, viewer

    @property
    def clock(self) -> Clock:
        return self.state.clock

    @property
    def turns(self) -> int | None:
        """The scenario's length, if it has one."""
        return self.rulebook.setup.turns

    @property
    def sides(self) -> list[str]:
        return [side.name for side in self.rulebook.setup.sides]

    @property
    def due(self) -> list[Owed]:
        return list(self.state.due.values())

    def enemy(self, side: str) -> str:
        """The next side in order: in a two-sided game, the other one."""
        sides = self.sides
        return sides[(sides.index(side) + 1) % len(sides)]

    def label(self, side: str) -> str:
        if named := self.state.stored(side).get(SIDE_NAME.name):
            return str(named)
        return next((each.label for each in self.rulebook.setup.sides if each.name == side), side)

    def knows(self, side: str) -> bool:
        """Whether whoever is looking may know that side's own business."""
        return self.viewer in (REFEREE, side) or not self.get(FOG)

    def units(
        self, of: str | Group | None = None, *, status: str | None = ACTIVE, tag: str | None = None
    ) -> list[Unit]:
        """A side's units, those beneath a formation, or all, in roster order. A type's name serves as a tag too."""
        among: Iterable[Unit] = self.state.units.values()
        if isinstance(of, Group):
            among = units_beneath(self.state, of)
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
        return self.state.units.get(id or "")

    def named(self, name: str, side: str) -> Unit | None:
        """A side's unit of that name, whatever its case or accents."""
        return next((unit for unit in self.units(side, status=None) if fold(unit.name) == fold(name)), None)

    def groups(self, side: str | None = None) -> list[Group]:
        """The groups that have units of their own. `formations` also has those that only hold other groups."""
        return [group for group in self.state.members() if side in (None, group.side)]

    def formations(self, side: str | None = None) -> list[Formation]:
        return [each for each in order_of_battle(self.state).formations.values() if side in (None, each.side)]

    def formation(self, group: Group) -> Formation | None:
        return order_of_battle(self.state).formations.get(group)

    def parent(self, group: Group) -> Group | None:
        return order_of_battle(self.state).parent(group)

    def children(self, group: Group) -> list[Group]:
        return order_of_battle(self.state).children(group)

    def commander(self, group: Group) -> Unit | None:
        formation = self.formation(group)
        return self.unit(formation.commander) if formation else None

    def holders(self, scope: Scope) -> Sequence[Holder]:
        """Everything that can hold a fact of the game, of a side, of a group or of a unit."""
        if scope == "unit":
            return self.units(status=None)
        if scope == "group":
            return [formation.group for formation in self.formations()]
        return self.sides if scope == "side" else [None]

    def type(self, unit: Unit | str) -> UnitType:
        name = unit if isinstance(unit, str) else unit.type
        return self.rulebook.types.get(name) or _any_word(name)

    def is_a(self, unit: Unit, *tags: str) -> bool:
        """Whether the unit's type has any of these as its name or among its tags."""
        return unit.type in tags or any(tag in tags for tag in self.type(unit).tags)

    def total(self, side: str | Group) -> int:
        """The units that count, of a side or beneath a formation, whatever has become of them."""
        return self.state.cached(("total", side), lambda: len(self.counted(side)))

    def lost(self, side: str | Group) -> int:
        return self.state.cached(("lost", side), lambda: len(self.counted(side, DESTROYED)))

    def counts(self, unit: Unit) -> bool:
        """Whether it is one of its side's total, and a loss when destroyed."""
        kind = self.rulebook.types.get(unit.type)
        if kind is None:
            return True
        if isinstance(kind.counts, bool):
            return kind.counts
        return bool(self.state.stored(None).get(kind.counts))

    def counted(self, of: str | Group, status: str | None = None) -> list[Unit]:
        """The units that count, whatever their status unless one is given."""
        return [unit for unit in self.units(of, status=status) if self.counts(unit)]

    def get(self, fact: Fact[T], holder: Holder = None) -> T:
        """What is stored; else the unit type's value, the derived value or the default."""
        if (holder is None) != (fact.of == "game"):
            raise TypeError(f"{fact.name} is a fact of a {fact.of}")
        value = self._raw(fact, holder, _NOT_SET)
        # Release 1.0.0 let the referee store none in a derived fact, which no rule is ready for.
        if fact.derive and (value is _NOT_SET or (value is None and fact.kind)):
            return fact.derive(self, holder)
        if fact.link and isinstance(value, dict):
            target = target_of(value, holder, self.state)
            return cast(T, target.name if target else None)
        return fact.default if value is _NOT_SET else cast(T, value)

    def _raw(self, fact: Fact[Any], holder: Holder, otherwise: Any = None) -> Any:
        """The raw value, from the holder or its unit type."""
        stored = self.state.stored(holder)
        if fact.name not in stored and isinstance(holder, Unit):
            stored = self.type(holder).values
        return stored.get(fact.name, otherwise)

    def linked(self, link: Fact[str | None], holder: Holder = None) -> Unit | None:
        """The unit that a link refers to."""
        return target_of(self._raw(link, holder), holder, self.state)

    def linking(self, link: Fact[str | None], unit: Unit) -> list[Unit]:
        """The units whose link refers to this one."""
        return units_linking(link, unit, self.state)

    def chart(self, name: str) -> Chart | None:
        return self.state.charts.get(name)

    def require_chart(self, name: str) -> Chart:
        """The chart; the line is refused if the game has none of that name."""
        if chart := self.chart(name):
            return chart
        raise Refusal(f"No chart is called '{name}'. {remedy(name, self.state.charts)} chart add NAME FILE adds one.")

    def section(self, section: Section[T]) -> T | None:
        """The scenario's table of that name, if it has one."""
        data = self.rulebook.setup.sections.get(section.name)
        return None if data is None else msgspec.convert(data, section.shape)


def _any_word(name: str) -> UnitType:
    return UnitType(name, name[:1].upper() + name[1:])
