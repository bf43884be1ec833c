"""The few ways in which a position can change. Applying them runs no rule."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from refaid.engine.arrangement import Arrangement
from refaid.engine.charts import Chart
from refaid.engine.state import Clock, Formation, Group, Owed, State, Unit, holder_key


class SetFact(Struct, frozen=True, array_like=True, tag="fact"):
    holder: str
    name: str
    value: Any


class ClearFact(Struct, frozen=True, array_like=True, tag="clear"):
    holder: str
    name: str


class SetStatus(Struct, frozen=True, array_like=True, tag="status"):
    unit: str
    status: str


class PutUnit(Struct, frozen=True, array_like=True, tag="unit"):
    unit: Unit


class MoveClock(Struct, frozen=True, array_like=True, tag="clock"):
    clock: Clock


class Owe(Struct, frozen=True, array_like=True, tag="owe"):
    owed: Owed


class Settle(Struct, frozen=True, array_like=True, tag="settle"):
    id: str


class PutChart(Struct, frozen=True, array_like=True, tag="chart"):
    chart: Chart


class PutFormation(Struct, frozen=True, array_like=True, tag="formation"):
    formation: Formation


class RenameGroup(Struct, frozen=True, array_like=True, tag="rename"):
    """Moves a group's units, facts and owed items to its new name."""

    side: str
    old: str
    new: str


class RemoveUnit(Struct, frozen=True, array_like=True, tag="remove unit"):
    id: str


class RemoveChart(Struct, frozen=True, array_like=True, tag="remove chart"):
    name: str


class Arrange(Struct, frozen=True, array_like=True, tag="arrange"):
    arrangement: Arrangement


_SetUpChange = PutChart | PutFormation | RenameGroup | RemoveUnit | RemoveChart | Arrange
Change = SetFact | ClearFact | SetStatus | PutUnit | MoveClock | Owe | Settle | _SetUpChange


def apply(state: State, changes: Iterable[Change]) -> None:
    """A ruling that was let stand may touch a unit that a correction removed; that does nothing."""
    for change in changes:
        if isinstance(change, SetStatus):
            _apply_status(state, change)
        elif isinstance(change, MoveClock):
            state.clock = change.clock
        elif isinstance(change, SetFact | ClearFact):
            _apply_fact(state, change)
        elif isinstance(change, PutUnit):
            state.put_unit(change.unit)
        elif isinstance(change, Owe):
            state.due[change.owed.id] = change.owed
        elif isinstance(change, Settle):
            state.due.pop(change.id, None)
        else:
            _apply_to_set_up(state, change)


def _apply_to_set_up(state: State, change: _SetUpChange) -> None:
    if isinstance(change, PutChart):
        state.charts[change.chart.name] = change.chart
    elif isinstance(change, PutFormation):
        state.put_formation(change.formation)
    elif isinstance(change, RenameGroup):
        _apply_rename(state, change)
    elif isinstance(change, RemoveUnit):
        state.remove_unit(change.id)
    elif isinstance(change, RemoveChart):
        state.charts.pop(change.name, None)
    else:
        state.arrangement = change.arrangement
        # Under other rules, other units may count.
        state.cache.clear()


def _apply_status(state: State, change: SetStatus) -> None:
    if unit := state.units.get(change.unit):
        state.status_changes += 1
        state.put_unit(replace(unit, status=change.status, since=state.clock.tick, order=state.status_changes))


def _apply_fact(state: State, change: SetFact | ClearFact) -> None:
    kind, _, name = change.holder.partition(":")
    unit = state.units.get(name) if kind == "unit" else None
    facts = dict(unit.facts if unit else state.facts.get(change.holder, {}))
    if isinstance(change, SetFact):
        facts[change.name] = change.value
    else:
        facts.pop(change.name, None)
    if unit:
        state.put_unit(replace(unit, facts=facts))
    elif kind != "unit":
        state.put_facts(change.holder, facts)


def _apply_rename(state: State, change: RenameGroup) -> None:
    old, new = Group(change.side, change.old), Group(change.side, change.new)
    for unit in state.members().get(old, []):
        state.put_unit(replace(unit, group=new.name))
    state.put_facts(holder_key(new), state.facts.pop(holder_key(old), {}))
    for owed in list(state.due.values()):
        if owed.group == old:
            state.due[owed.id] = replace(owed, group_name=new.name)
