"""A throw as a screen shows it: its faces, and the words of its sum."""

from typing import NamedTuple

from refaid.dice.notation import Dice, parse
from refaid.dice.throwing import faces_that_count, from_total, throw
from refaid.engine.entries import Throw
from refaid.engine.roll import working_of
from refaid.refusal import Refusal
from refaid.words import clean

HIT_WORDS = {">=": "or more", "<=": "or less"}


class ShownFace(NamedTuple):
    text: str
    counts: bool = True


class ShownThrow(NamedTuple):
    stored: Throw
    faces: list[ShownFace]  # or the one total that was called, or what was drawn
    dice: Dice | None = None  # None for a draw
    as_told: str = ""  # how a rule's sentence has it, such as 5+3, +1 for two lost = 9

    @property
    def total(self) -> int:
        return (self.stored.value or 0) + sum(amount for amount, _ in self.stored.modifiers)

    def sum_words(self, with_reasons: bool = True) -> str:
        """What follows the faces, such as +1 for two lost = 9. Nothing if the one face says it all."""
        if self.dice is None:
            return ""
        steps = [f"{amount:+} {clean(reason)}".strip() for amount, reason in self.stored.modifiers]
        if steps and not with_reasons:
            steps = [f"{self.total - (self.stored.value or 0):+}"]
        if self.dice.added_to_total:
            steps.insert(0, f"{self.dice.added_to_total:+}")
        steps[:0] = [pool.division for pool in self.dice.pools if pool.division]
        if not steps and not self.dice.hits and [face.text for face in self.faces] == [str(self.total)]:
            return ""
        return f"{', '.join(steps)} = {self.total}".lstrip()


def shown_throw(stored: Throw) -> ShownThrow:
    if stored.drawn is not None:
        return ShownThrow(stored, [ShownFace(stored.drawn_in_words)], as_told=stored.drawn)
    try:
        return _thrown_again(stored, parse(stored.dice))
    except (Refusal, IndexError):
        # It is still short of faces, or a correction has left it spare.
        return ShownThrow(stored, [ShownFace(str(face)) for face in stored.as_called])


def _thrown_again(stored: Throw, dice: Dice) -> ShownThrow:
    if stored.total is None:
        counts = faces_that_count(dice, stored.faces)
        faces = [ShownFace(str(face), counted) for face, counted in zip(stored.faces, counts, strict=False)]
        in_order = iter(stored.faces)
        thrown = throw(dice, lambda _: next(in_order))
    else:
        faces = [ShownFace(str(stored.total))]
        thrown = from_total(dice, stored.total)
    return ShownThrow(stored, faces, dice, working_of(thrown.working, thrown.value, stored.modifiers))
