"""The position of a game. It has the same shape for every ruleset."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from refaid.engine.charts import Chart

ACTIVE = "active"
DESTROYED = "destroyed"
EXITED = "exited"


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

    def __hash__(self) -> int:
        return hash(self.id)

    def __str__(self) -> str:
        return self.name

    @property
    def hidden(self) -> bool:
        return bool(self.facts.get("hidden"))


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


Holder = Unit | Group | str | None


class State(Struct):
    """Only a fresh `copy` or a detached `branch` is ever changed; the units and fact tables within are shared."""

    clock: Clock
    units: dict[str, Unit] = {}
    facts: dict[str, dict[str, Any]] = {}
    due: dict[str, Owed] = {}
    charts: dict[str, Chart] = {}
    status_changes: int = 0
    cached_members: dict[Group, list[Unit]] | None = None

    def copy(self) -> "State":
        copied = self.branch()
        copied.detach()
        return copied

    def branch(self) -> "State":
        """A state that shares this one's tables until `detach`, since most runs for odds change nothing."""
        return replace(self)

    def detach(self) -> None:
        self.units, self.facts = dict(self.units), dict(self.facts)
        self.due, self.charts = dict(self.due), dict(self.charts)

    def put_unit(self, unit: Unit) -> None:
        self.units[unit.id] = unit
        self.cached_members = None

    def members(self) -> dict[Group, list[Unit]]:
        """Each group's units, in roster order."""
        if self.cached_members is None:
            members: dict[Group, list[Unit]] = {}
            for unit in self.units.values():
                if unit.group is not None:
                    members.setdefault(Group(unit.side, unit.group), []).append(unit)
            self.cached_members = members
        return self.cached_members

    def stored(self, holder: Holder) -> Mapping[str, Any]:
        """The facts that have been set on a holder, without defaults or derived values."""
        if isinstance(holder, Unit):
            return self.units.get(holder.id, holder).facts
        return self.facts.get(holder_key(holder), {})


def holder_key(holder: Holder) -> str:
    """Where a holder's facts are stored: a string is a side, and None the game."""
    if isinstance(holder, Unit):
        return f"unit:{holder.id}"
    if isinstance(holder, Group):
        return f"group:{holder.side}/{holder.name}"
    return "game" if holder is None else f"side:{holder}"


def likeness(unit: Unit) -> str:
    """Units with equal likeness are interchangeable."""
    name = unit.name if unit.named else unit.batch
    return repr((unit.side, unit.type, unit.group, unit.status, name, sorted(unit.facts.items())))
