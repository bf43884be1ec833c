"""What a rule has been seen to depend on, which decides how far a batch's results can be merged.

Counting begins by assuming that nothing depends on anything. Each time a rule shows otherwise, that is
noted here and the count starts again, so the count that finishes rests on no assumption.
"""

from collections import UserList
from collections.abc import Callable, Hashable, Iterable, Set
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NoReturn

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
    """The list that `each` returns, telling how it is used. All that UserList does goes through `data`."""

    def __init__(self, outcomes: Iterable[str | None], note: Callable[[Detail], None] = lambda _: None) -> None:
        self._outcomes, self._note = list(outcomes), note

    @property
    def data(self) -> list[str | None]:
        self._note(Detail.ORDER)
        return self._outcomes

    @data.setter
    def data(self, outcomes: list[str | None]) -> None:
        self._outcomes = outcomes

    def __len__(self) -> int:
        return len(self._outcomes)

    def __contains__(self, item: object) -> bool:
        self._note(Detail.COUNTS)
        return item in self._outcomes

    def count(self, item: str | None) -> int:
        self._note(Detail.COUNTS)
        return self._outcomes.count(item)
