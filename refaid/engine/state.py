"""The position of a game. It has the same shape for every ruleset."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, Literal, NamedTuple, TypeVar, cast

from msgspec import Struct, convert
from msgspec.structs import replace

from refaid.engine.arrangement import Arrangement
from refaid.engine.charts import Chart

T = TypeVar("T")
ACTIVE = "active"
DESTROYED = "destroyed"
EXITED = "exited"
UNTYPED = "unit"  # the type of a unit that was given none


class Clock(Struct, frozen=True, array_like=True, gc=False):
    """`tick` counts Player Turns or periods from the start of the game, beginning at 0."""

    turn: int
    tick: int
    period: str | None
    side: str | None
    step: str


class Group(NamedTuple):
    """A brigade, a stack, a formation: units of one side that share a group name."""

    side: str
    name: str

    def __str__(self) -> str:
        return self.name


class Unit(Struct, frozen=True, omit_defaults=True):
    """One counter or stand. `named` is false when the aid made the name up."""

    id: str
    name: str
    side: str
    type: str
    named: bool = False
    group: str | None = None
    status: str = ACTIVE
    since: int = 0  # the tick of the last change of status
    order: int = 0  # rises with every change of status in the game
    facts: dict[str, Any] = {}
    batch: str | None = None  # the name that it shares with others, before its number
    type_label: str | None = None  # how its type was spelt, where any word is a type

    def __hash__(self) -> int:
        return hash(self.id)

    def __str__(self) -> str:
        return self.name

    @property
    def hidden(self) -> bool:
        return bool(self.facts.get("hidden"))


# In an owed item's data: the only side that may know of it, or None for the referee alone.
SEEN_BY = "seen by"


class Owed(Struct, frozen=True, omit_defaults=True):
    """A roll that the rules call for, a question, or a line waiting for dice."""

    id: str
    kind: str  # roll, question or dice
    rule: str
    title: str
    clock: Clock
    entry: int
    side: str | None = None
    group_name: str | None = None
    unit_id: str | None = None
    outcome: str | None = None
    data: dict[str, Any] = {}

    @property
    def group(self) -> Group | None:
        return Group(self.side, self.group_name) if self.side and self.group_name else None

    def details(self, shape: type[T]) -> T:
        """The keywords that were given to `owe` or `ask`, as a dataclass with those fields."""
        return convert(self.data, shape)


class Formation(Struct, frozen=True, omit_defaults=True):
    """A group, with its place in the order of battle. Its `id` outlasts a change of name."""

    id: str
    side: str
    name: str
    parent: str | None = None  # a formation's id
    commander: str | None = None  # a unit's id
    former_names: tuple[str, ...] = ()

    @property
    def group(self) -> Group:
        return Group(self.side, self.name)


# Whatever can hold a fact or owe a roll: a string is a side, and None the game.
Holder = Unit | Group | str | None
Scope = Literal["game", "side", "group", "unit"]
SCOPES: tuple[Scope, ...] = ("game", "side", "group", "unit")


def scope_of(holder: Holder) -> Scope:
    if isinstance(holder, Unit):
        return "unit"
    if isinstance(holder, Group):
        return "group"
    return "game" if holder is None else "side"


def side_holding(holder: Holder) -> str | None:
    return holder.side if isinstance(holder, Unit | Group) else holder


def holder_key(holder: Holder) -> str:
    """Where a holder's facts are stored."""
    if isinstance(holder, Unit):
        return f"unit:{holder.id}"
    if isinstance(holder, Group):
        return f"group:{holder.side}/{holder.name}"
    return "game" if holder is None else f"side:{holder}"


ORDER_OF_BATTLE = "order of battle"  # its key in a state's cache


class _OfSide(NamedTuple):
    side: str
    key: Hashable


class State(Struct):
    """Only a fresh `copy` or a detached `branch` is ever changed; the units and fact tables within are shared."""

    clock: Clock
    units: dict[str, Unit] = {}
    facts: dict[str, dict[str, Any]] = {}
    due: dict[str, Owed] = {}
    charts: dict[str, Chart] = {}
    formations: dict[str, Formation] = {}  # only those that have had a parent, a commander or a new name
    arrangement: Arrangement | None = None
    type_labels: dict[str, str] = {}  # gathered from the units
    status_changes: int = 0
    cache: dict[Hashable, Any] = {}

    def copy(self) -> "State":
        copied = self.branch()
        copied.detach()
        return copied

    def branch(self) -> "State":
        """A state that shares this one's tables until `detach`, since most runs for odds change nothing."""
        return replace(self)

    def become(self, other: "State") -> None:
        """Turns into a branch of the other."""
        for name in self.__struct_fields__:
            setattr(self, name, getattr(other, name))

    def detach(self) -> None:
        self.units, self.facts, self.due = dict(self.units), dict(self.facts), dict(self.due)
        self.charts, self.formations, self.cache = dict(self.charts), dict(self.formations), dict(self.cache)
        self.type_labels = dict(self.type_labels)

    def put_unit(self, unit: Unit) -> None:
        before = self.units.get(unit.id)
        self.units[unit.id] = unit
        if unit.type_label:
            self.type_labels[unit.type] = unit.type_label
        if not self.cache:
            return
        # A large army is slow to go through again, so what this cannot have changed is kept.
        sides = {unit.side, before.side if before else unit.side}
        kept: dict[Hashable, Any] = {
            key: value for key, value in self.cache.items() if isinstance(key, _OfSide) and key.side not in sides
        }
        has_moved = before is None or (before.side, before.group) != (unit.side, unit.group)
        if ORDER_OF_BATTLE in self.cache and not has_moved:
            kept[ORDER_OF_BATTLE] = self.cache[ORDER_OF_BATTLE]
        self.cache.clear()
        self.cache.update(kept)

    def remove_unit(self, id: str) -> None:
        self.units.pop(id, None)
        self.cache.clear()

    def put_formation(self, formation: Formation) -> None:
        self.formations[formation.id] = formation
        # A scenario may link hundreds of formations, and none of that moves a unit.
        members = self.members()
        self.cache.clear()
        self.cache["members"] = members

    def put_facts(self, key: str, facts: dict[str, Any]) -> None:
        self.facts[key] = facts
        if key == holder_key(None):
            # A setting can decide which units count.
            self.cache.clear()

    def cached(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Something worked out from the roster, kept until the roster or a setting changes."""
        if key not in self.cache:
            self.cache[key] = work_out()
        return cast(T, self.cache[key])

    def cached_for(self, of: str | Group, key: Hashable, work_out: Callable[[], T]) -> T:
        """As `cached`, for what is worked out from one side's units alone. It outlasts changes to the others."""
        return self.cached(_OfSide(of.side if isinstance(of, Group) else of, (key, of)), work_out)

    def units_of(self, side: str) -> list[Unit]:
        return self.cached_for(side, "units", lambda: [unit for unit in self.units.values() if unit.side == side])

    def members(self) -> dict[Group, list[Unit]]:
        """Each group's own units, in roster order."""
        return self.cached("members", self._members)

    def _members(self) -> dict[Group, list[Unit]]:
        # Plain tuples are far quicker to make than a Group for each unit.
        members: dict[tuple[str, str], list[Unit]] = {}
        for unit in self.units.values():
            if unit.group is not None:
                members.setdefault((unit.side, unit.group), []).append(unit)
        return {Group(side, name): units for (side, name), units in members.items()}

    def stored_under(self, key: str) -> Mapping[str, Any]:
        """As `stored`, for a holder's key."""
        kind, _, name = key.partition(":")
        if kind == "unit" and name in self.units:
            return self.units[name].facts
        return self.facts.get(key, {})

    def stored(self, holder: Holder) -> Mapping[str, Any]:
        """The facts that have been set on a holder, without defaults or derived values."""
        if isinstance(holder, Unit):
            return self.units.get(holder.id, holder).facts
        return self.facts.get(holder_key(holder), {})
