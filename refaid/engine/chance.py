"""The one way that chance gets into a rule. Play and odds differ only in the source that the table is given."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from refaid.dice.notation import Dice
from refaid.engine.entries import Throw

if TYPE_CHECKING:
    from refaid.engine.draft import Draft
    from refaid.engine.handfuls import Handful

Face = int | str  # as the players call it out: a die's number, or the name of a card or symbol


class NeedDice(BaseException):
    """Stops a rule whose dice are not to hand. Not an Exception, so that no rule swallows it."""


class NeedFaces(BaseException):
    """Stops a rule that reads the faces of a roll known only by its total."""


class Fall(NamedTuple):
    """How some dice fell. `faces` is None where only the total is known."""

    value: int
    working: str = ""
    faces: tuple[int, ...] | None = None
    at_table: bool = False


class ChanceSource(ABC):
    def __init__(self) -> None:
        self.used: list[Throw] = []

    @abstractmethod
    def throw(self, wanted: Throw, dice: Dice) -> Fall:
        """Numbered dice."""

    @abstractmethod
    def draw(self, wanted: Throw, options: Mapping[str, int]) -> str:
        """One of some options, each with the number of ways that it can come up."""

    # Odds need to know of these moments. In play nothing happens at them.

    def begin_batch(self, draft: Draft, subjects: Iterable[Any], rule: Callable[[Any], object], final: bool) -> None:
        return

    def end_batch(self, decided: list[str | None]) -> list[str | None]:
        return decided

    def count_handful(self, handful: Handful, draft: Draft) -> list[Face] | None:
        """Its faces in the end, if the source can tell them without throwing each die."""
        return None

    def pass_waypoint(self, standing: Callable[[], Hashable]) -> None:
        """The rule promises that the rest of the line hangs only on what `standing` gives."""
        return

    def outcome_is_final(self, draft: Draft) -> None:
        return

    def note_read(self, what: Hashable) -> None:
        return

    def spare(self) -> list[Face]:
        """Recorded faces that a finished line had no use for."""
        return []

    def all_dice(self) -> tuple[Throw, ...]:
        """What the entry keeps."""
        return tuple(self.used)
