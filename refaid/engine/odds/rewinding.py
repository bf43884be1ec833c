"""For running one subject of a batch over and over from the same moment."""

from collections import deque
from collections.abc import Collection, Iterator, KeysView, ValuesView
from copy import copy
from enum import Enum
from fractions import Fraction
from functools import partial
from pathlib import PurePath
from re import Pattern
from types import BuiltinFunctionType, CellType, FunctionType, MethodType, ModuleType, NoneType
from typing import Any

from msgspec import Struct

from refaid.engine.draft import Draft
from refaid.engine.position import Position
from refaid.engine.rulebook import Rulebook

_CONTAINERS = (list, dict, set, deque)
_UNCHANGING = (NoneType, int, float, str, bytes, range, Fraction, Enum, PurePath, Pattern)
_SEEN_THROUGH = (tuple, frozenset, KeysView, ValuesView, FunctionType, BuiltinFunctionType, MethodType, partial)
_UNSET = object()


class Moment:
    """A draft as it stood. It is put back in place, since the rule holds on to its table."""

    def __init__(self, draft: Draft) -> None:
        # The position's tables are shared from here on, so the draft must copy them before it changes any.
        draft.owns_state = False
        self.changes_made = len(draft.changes)
        self._draft = draft
        self._state = draft.state.branch()
        self._fields = {name: _own_copy(value) for name, value in vars(draft).items()}

    def restore(self) -> None:
        for name, value in self._fields.items():
            setattr(self._draft, name, _own_copy(value))
        self._draft.state.become(self._state)


def _own_copy(value: Any) -> Any:
    return value.copy() if isinstance(value, _CONTAINERS) else value


class OuterVariables:
    """All that a rule could change without going through the table, such as a count kept with `nonlocal`.

    That cannot be rewound, so it is only noticed.
    """

    def __init__(self, *roots: object) -> None:
        self._cells: list[tuple[CellType, object]] = []
        self._containers: list[tuple[object, object]] = []
        self._has_hidden_state = False
        seen: set[int] = set()
        waiting: list[object] = list(roots)
        while waiting:
            thing = waiting.pop()
            if id(thing) not in seen:
                seen.add(id(thing))
                self._remember(thing)
                waiting += _held_by(thing)

    def _remember(self, thing: object) -> None:
        if isinstance(thing, CellType):
            self._cells.append((thing, _contents(thing)))
        elif isinstance(thing, _CONTAINERS):
            self._containers.append((thing, copy(thing)))
        elif _hides_its_state(thing):
            self._has_hidden_state = True

    def may_have_changed(self) -> bool:
        return (
            self._has_hidden_state
            or any(_contents(cell) is not before for cell, before in self._cells)
            or any(container != before for container, before in self._containers)
        )


def _contents(cell: CellType) -> object:
    try:
        return cell.cell_contents
    except ValueError:
        return _UNSET


def _is_safe(thing: object) -> bool:
    """It cannot change, or is the table, or is a global, which no rule may change."""
    if isinstance(thing, type):
        return "<locals>" not in thing.__qualname__ or issubclass(thing, Struct | tuple | Enum)
    if isinstance(thing, Struct):
        return thing.__struct_config__.frozen
    return thing is _UNSET or isinstance(thing, (*_UNCHANGING, Position, Rulebook, Draft, ModuleType))


def _hides_its_state(thing: object) -> bool:
    if _is_safe(thing) or isinstance(thing, _SEEN_THROUGH):
        return False
    has_slots = any(vars(ancestor).get("__slots__") for ancestor in type(thing).__mro__)
    return isinstance(thing, type | Iterator) or has_slots or not hasattr(thing, "__dict__")


def _held_by(thing: object) -> Collection[object]:
    if _is_safe(thing) or isinstance(thing, type):
        return ()
    if isinstance(thing, CellType):
        return [_contents(thing)]
    if isinstance(thing, FunctionType):
        return [*(thing.__closure__ or ()), *(thing.__defaults__ or ()), *(thing.__kwdefaults__ or {}).values()]
    if isinstance(thing, MethodType):
        return [thing.__self__, thing.__func__]
    if isinstance(thing, partial):
        return [thing.func, *thing.args, *thing.keywords.values()]
    if isinstance(thing, dict):
        return [*thing, *thing.values()]
    if isinstance(thing, list | tuple | set | frozenset | deque | KeysView | ValuesView):
        return list(thing)
    if isinstance(thing, BuiltinFunctionType):
        # Such as a list's append.
        return [thing.__self__]
    return [vars(thing)] if hasattr(thing, "__dict__") else ()
