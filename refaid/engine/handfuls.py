"""A handful of like dice whose faces are counted, some perhaps after a second throw."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from refaid import limits
from refaid.dice.pools import Die
from refaid.dice.symbols import SymbolDie
from refaid.engine.chance import Face
from refaid.engine.entries import DRAW, Throw
from refaid.engine.roll import Adjustment

if TYPE_CHECKING:
    from refaid.engine.table import Table


class Handful(NamedTuple):
    """The rule promises not to tell apart faces of which `meaning` gives the same, and odds count them as one."""

    number: int
    die: Die | SymbolDie
    purpose: str
    meaning: Callable[[Face], Hashable]
    again: frozenset[Face] = frozenset()  # these faces are thrown a second time
    hits: str = ""  # such as 4+, so that screens can pick out the dice that count
    modifiers: tuple[Adjustment, ...] = ()
    side: str | None = None
    good: Literal["high", "low"] | None = None

    @property
    def second_purpose(self) -> str:
        return f"{self.purpose} again"

    def written(self, number: int) -> str:
        if isinstance(self.die, SymbolDie):
            return f"{number} {self.die.name} {'die' if number == 1 else 'dice'}"
        return f"{number}{self.die.name} {self.hits}".rstrip()


class Fallen(NamedTuple):
    """`faces` are those that stand."""

    faces: Sequence[Face]
    working: str = ""


def throw_handful(table: Table, handful: Handful) -> Fallen:
    limits.within(handful.number, limits.DICE, "dice in one roll")
    counted = table.draft.dice.count_handful(handful, table.draft)
    if counted is not None:
        return Fallen(counted)
    first = _throw(table, handful, handful.number, handful.purpose)
    standing = [face for face in first.faces if face not in handful.again]
    if len(standing) == handful.number:
        return first
    number = handful.number - len(standing)
    second = _throw(table, handful, number, handful.second_purpose)
    return Fallen([*standing, *second.faces], f"{first.working}; {number} thrown again: {second.working}")


def _throw(table: Table, handful: Handful, number: int, purpose: str) -> Fallen:
    die = handful.die
    if isinstance(die, Die):
        roll = table.roll(handful.written(number), purpose, *handful.modifiers, side=handful.side, good=handful.good)
        return Fallen(roll.faces, str(roll))
    draft = table.draft
    faces = []
    for _ in range(number):
        wanted = Throw(draft.unique(f"{purpose}@{draft.subject}"), DRAW, side=handful.side, die=die.name)
        faces.append(draft.dice.draw(wanted, Counter(die.faces)))
    at_table = not draft.silent and draft.dice.used[-1].at_table
    return Fallen(faces, " ".join(faces) + draft.note_who_threw(at_table))
