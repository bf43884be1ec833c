"""Keeps sums that use other sums from taking long."""

from collections.abc import Callable, Hashable
from typing import Any

from refaid import limits
from refaid.engine.position import Position
from refaid.engine.table import Table
from refaid.refusal import RuleFailure

MOST_WORK = 500_000  # values and units looked at, for one line or one value


class Workings:
    """What has been worked out already. It is forgotten as soon as a table changes."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Any] = {}
        self._depth = 0
        self._steps = 0

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_WORK:
            raise RuleFailure("A sum of this ruleset takes too long to work out. Count fewer things within others.")

    def worked_out(self, position: Position, key: Hashable | None, work_out: Callable[[], Any]) -> Any:
        """With no key it is not remembered."""
        changes = len(position.draft.changes) if isinstance(position, Table) else 0
        whole_key = (position, changes, key)
        if key is not None and whole_key in self._known:
            return self._known[whole_key]
        if self._depth >= limits.NESTING:
            raise RuleFailure("A value of this ruleset is worked out from itself. Mend the ruleset.")
        self.spend(1)
        self._depth += 1
        try:
            value = work_out()
        finally:
            self._depth -= 1
        if key is not None:
            self._known[whole_key] = value
        return value
