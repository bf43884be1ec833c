"""Where a rule's dice come from: an earlier run, the table, or the aid."""

from collections.abc import Iterable, Sequence
from random import Random

from msgspec.structs import replace

from refaid.dice.notation import D6, D66, Dice, Die, parse
from refaid.dice.throwing import Thrown, face_of, from_total, throw
from refaid.engine.entries import Throw
from refaid.refusal import Refusal
from refaid.words import counted


class NeedDice(BaseException):
    """Stops a rule whose dice are not to hand. Not an Exception, so that no rule swallows it."""

    def __init__(self, dice: Dice, plus: int = 0) -> None:
        self.dice, self.plus = dice, plus


class DiceSource:
    """Recorded dice go to the purpose they were thrown for; called faces are used in order."""

    def __init__(
        self,
        recorded: Iterable[Throw] = (),
        faces: Sequence[int] = (),
        random: Random | None = None,
        as_total: bool = False,
    ) -> None:
        self.recorded = {each.key: each for each in recorded}
        self.faces, self.called = list(faces), len(faces)
        self.random, self.as_total = random, as_total
        self.used: list[Throw] = []
        self._left_over: list[int] = []

    def throw(self, wanted: Throw, dice: Dice) -> tuple[Thrown, bool]:
        """The result, and whether it was thrown at the table."""
        earlier = self.recorded.get(wanted.key)
        if earlier and _same_dice(parse(earlier.dice), dice, earlier.total is not None):
            del self.recorded[wanted.key]
            wanted = replace(wanted, faces=earlier.faces, total=earlier.total, at_table=earlier.at_table)
        elif self.as_total and dice.summed and self.faces and not self.used:
            wanted = replace(wanted, total=self.faces.pop(), at_table=True)
        self.used.append(wanted)
        thrown = self._by_faces(dice) if wanted.total is None else from_total(dice, wanted.total)
        self.used[-1] = replace(self.used[-1], value=thrown.value)
        return thrown, self.used[-1].at_table

    def _by_faces(self, dice: Dice) -> Thrown:
        faces, at_table, place = list(self.used[-1].faces), self.used[-1].at_table, 0
        tens_and_units = any(pool.die == D66 for pool in dice.pools)

        def draw(die: Die) -> int:
            nonlocal place, at_table
            if place == len(faces):
                if self.faces:
                    if tens_and_units and die == D6 and self.faces[0] in D66.faces:
                        self.faces[:1] = divmod(self.faces[0], 10)
                    faces.append(face_of(die, self.faces.pop(0)))
                    at_table = True
                elif self.random:
                    faces.append(self.random.choice(die.faces))
                else:
                    raise NeedDice(dice)
            place += 1
            return faces[place - 1]

        try:
            return throw(dice, draw)
        finally:
            self._left_over += faces[place:]
            self.used[-1] = replace(self.used[-1], faces=tuple(faces), at_table=at_table)

    def check_empty(self) -> None:
        if self.faces:
            took = f"took {counted(self.called - len(self.faces), 'face')}" if self.used else "throws no dice"
            spare = " ".join(map(str, self.faces[:10]))
            raise Refusal(f"Too many dice: this line {took}, leaving {spare}. Type it again without them.")

    def spare(self) -> list[int]:
        """Recorded faces that a finished line had no use for."""
        if any(each.value is None for each in self.used):
            return []
        whole = [
            face for each in self.recorded.values() for face in (each.faces if each.total is None else [each.total])
        ]
        return [*self._left_over, *whole]

    def all_dice(self) -> tuple[Throw, ...]:
        """What was used, then what a correction has left spare."""
        used = {each.key for each in self.used}
        spare = [each for each in self.recorded.values() if each.faces or each.total is not None]
        return (*self.used, *(replace(each, unused=True) for each in spare if each.key not in used))


def _same_dice(earlier: Dice, dice: Dice, as_total: bool) -> bool:
    """A corrected modifier or count keeps its faces; another kind of die cannot."""
    if as_total:
        return dice.summed and earlier.pools[0][:2] == dice.pools[0][:2]
    if len(earlier.pools) == len(dice.pools) == 1:
        return earlier.pools[0].die == dice.pools[0].die
    return earlier.pools == dice.pools
