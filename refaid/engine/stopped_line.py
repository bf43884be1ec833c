"""Runs a line as far as some faces take it. Each is the face of one die, and never a total."""

from collections.abc import Callable, Iterable, Sequence, Sized
from typing import Any, NamedTuple

from refaid.dice.notation import Dice, Die
from refaid.dice.throwing import face_of
from refaid.engine.adjudication import dice_in_hand, run_to_the_end
from refaid.engine.chance import Face
from refaid.engine.dice_source import DiceSource
from refaid.engine.draft import LINE, Draft
from refaid.engine.entries import Call, StoredWords, Throw
from refaid.engine.guard import guarded
from refaid.engine.rulebook import Rulebook
from refaid.engine.state import State
from refaid.engine.table import Table
from refaid.engine.wording import stored_words


class StoppedLine(NamedTuple):
    """A line that is short of dice. `table` is as the rule left it."""

    table: Table
    title: StoredWords  # of the ruling on the line as a whole, rather than on one subject of its batch

    @property
    def throws(self) -> list[Throw]:
        """Those that are finished, and last the one that is wanted."""
        return self.table.draft.dice.used

    @property
    def wanted(self) -> Throw:
        return self.throws[-1]


class _SingleFaces(DiceSource):
    def __init__(self, in_hand: Sequence[Throw], faces: Sequence[Face]) -> None:
        super().__init__(in_hand, faces)
        self.titles_before_batch: list[Sequence[Any]] = []
        self.parts_before_batch = 0
        self.batch_of_one = False

    def _fresh_face(self, die: Die, dice: Dice) -> int:
        # A typed line may give both halves of a d66 as one number.
        if self._called and isinstance(self._called[0], int):
            face_of(die, self._called[0])
        return super()._fresh_face(die, dice)

    def begin_batch(self, draft: Draft, subjects: Iterable[Any], rule: Callable[[Any], object], final: bool) -> None:
        self.titles_before_batch, self.parts_before_batch = list(draft.open_titles), len(draft.parts)
        is_whole_line = not self.used and not draft.open_titles
        self.batch_of_one = is_whole_line and isinstance(subjects, Sized) and len(subjects) == 1


def run_until_short(rulebook: Rulebook, state: State, n: int, call: Call, faces: Sequence[Face]) -> StoppedLine | None:
    """None if the faces are just enough. Those of a waiting line that the call feeds come first."""
    dice = _SingleFaces(dice_in_hand(call, state), faces)
    table = Table(rulebook, Draft(state.branch(), n, dice))
    with guarded(rulebook):
        if run_to_the_end(table, dice, call, state):
            return None
        return StoppedLine(table, _title(table, dice))


def _title(table: Table, dice: _SingleFaces) -> StoredWords:
    draft = table.draft
    open_titles, parts = draft.open_titles, draft.parts
    if draft.subject != LINE and not dice.batch_of_one:
        open_titles, parts = dice.titles_before_batch, parts[: dice.parts_before_batch]
    if open_titles:
        return stored_words(table, open_titles[-1])
    return next((part.ruling.title for part in parts if part.ruling), ())
