"""Keeps sums that use other sums from taking long."""

from collections.abc import Callable, Hashable
from typing import Any

from refaid import limits
from refaid.engine.position import Position
from refaid.engine.table import Table
from refaid.refusal import RuleFailure

MOST_WORK = 500_000  # values and units looked at, for one line
MOST_WORK_TO_SHOW = 150_000  # for one value on a screen
_GIVEN_UP = "a sum was given up"  # its key in a state's cache


class _TooLong(RuleFailure):
    def __init__(self) -> None:
        super().__init__("A sum of this ruleset takes too long to work out. Count fewer things within others.")


class Workings:
    """What has been worked out already. It is forgotten as soon as a table changes."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Any] = {}
        self._depth = 0
        self._steps = 0
        self._most_steps = MOST_WORK

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > self._most_steps:
            raise _TooLong

    def worked_out(self, position: Position, key: Hashable | None, work_out: Callable[[], Any]) -> Any:
        """With no key it is not remembered."""
        changes = len(position.draft.changes) if isinstance(position, Table) else 0
        whole_key = (position, changes, key)
        if key is not None and whole_key in self._known:
            return self._known[whole_key]
        if self._depth >= limits.NESTING:
            raise RuleFailure("A value of this ruleset is worked out from itself. Mend the ruleset.")
        # A screen asks for many values, and must not wait for each of them in turn to be given up.
        is_only_shown = not isinstance(position, Table)
        if is_only_shown:
            self._most_steps = 0 if _GIVEN_UP in position.state.cache else MOST_WORK_TO_SHOW
        self.spend(1)
        self._depth += 1
        try:
            value = work_out()
        except _TooLong:
            if is_only_shown:
                position.state.cache[_GIVEN_UP] = True
            raise
        finally:
            self._depth -= 1
        if key is not None:
            self._known[whole_key] = value
        return value
