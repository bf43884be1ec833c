"""For running one subject of a batch over and over from the same moment."""

from collections import deque
from collections.abc import Callable, Collection, Iterator
from copy import copy
from functools import partial
from types import CellType, FunctionType, MethodType, ModuleType
from typing import Any

from refaid.engine.draft import Draft
from refaid.engine.position import Position
from refaid.engine.rulebook import Rulebook

_CONTAINERS = (list, dict, set, deque)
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
    """All that a function could change without going through the table, such as a count kept with `nonlocal`.

    That cannot be rewound, so it is only noticed.
    """

    def __init__(self, function: Callable[..., object]) -> None:
        self._cells: list[tuple[CellType, object]] = []
        self._containers: list[tuple[object, object]] = []
        self._has_iterator = False
        seen: set[int] = set()
        waiting: list[object] = [function]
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
        elif isinstance(thing, Iterator):
            self._has_iterator = True

    def may_have_changed(self) -> bool:
        return (
            self._has_iterator
            or any(_contents(cell) is not before for cell, before in self._cells)
            or any(container != before for container, before in self._containers)
        )


def _contents(cell: CellType) -> object:
    try:
        return cell.cell_contents
    except ValueError:
        return _UNSET


def _held_by(thing: object) -> Collection[object]:
    if isinstance(thing, Position | Rulebook | Draft | ModuleType | type):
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
        return list(thing.values())
    if isinstance(thing, list | tuple | set | frozenset | deque):
        return list(thing)
    if hasattr(thing, "__dict__"):
        return [vars(thing)]
    # A method of a built-in, such as a list's append.
    return [thing.__self__] if hasattr(thing, "__self__") else ()
