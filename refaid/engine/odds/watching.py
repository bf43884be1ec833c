"""What a rule has been seen to depend on, which decides how far a batch's results can be merged.

Counting begins by assuming that nothing depends on anything. Each time a rule shows otherwise, that is
noted here and the count starts again, so the count that finishes rests on no assumption.
"""

from collections import UserList
from collections.abc import Hashable, Set
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NoReturn

from refaid.engine.position import ANYTHING


class StartAgain(BaseException):
    """Something has been learnt that the count so far did not allow for."""


class Detail(IntEnum):
    """How much the line uses of the list that `each` returns."""

    NONE = 0
    COUNTS = 1
    ORDER = 2


@dataclass
class Dependence:
    first_is_final: bool = False  # assumed and never checked here, so the odds are not exact
    on_faces: bool = False
    on_late_reads: bool = False  # those that a subject makes after its outcome is final
    on_everything: bool = False  # so no batch can be merged
    detail: Detail = Detail.NONE
    watched: list[Hashable] = field(default_factory=list)  # things that one subject changes and later rules read

    def is_unsettled(self, read: Hashable, changed: Set[Hashable]) -> bool:
        """Whether results that were merged as alike could differ in what is being read."""
        if read in self.watched or ANYTHING in self.watched:
            return False
        return bool(changed) if read == ANYTHING else read in changed

    def note_read(self, read: Hashable, changed: Set[Hashable]) -> None:
        if self.is_unsettled(read, changed):
            self.watched.append(read)
            raise StartAgain

    def note_detail(self, detail: Detail) -> None:
        if detail > self.detail:
            self.detail = detail
            raise StartAgain

    def stop_merging(self) -> NoReturn:
        self.on_everything = True
        raise StartAgain


class WatchedOutcomes(UserList[str | None]):
    """Stands in for the list that `each` returns, for as long as the line does no more than count its outcomes."""

    def __init__(self, outcomes: list[str | None], dependence: Dependence) -> None:
        self._outcomes = outcomes
        self._dependence = dependence

    def __getattribute__(self, name: str) -> Any:
        # Any other use comes here, even `isinstance`. The count then starts again, with a real list.
        if name not in ("count", "_outcomes", "_dependence"):
            self._dependence.note_detail(Detail.ORDER)
        return super().__getattribute__(name)

    def __len__(self) -> int:
        return len(self._outcomes)

    def __contains__(self, item: Any) -> bool:
        return self.count(item) > 0

    def count(self, item: str | None) -> int:
        self._dependence.note_detail(Detail.COUNTS)
        return self._outcomes.count(item)
