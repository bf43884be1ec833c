"""Chance in play: from an earlier run of the line, from the players, or from the aid."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from msgspec.structs import replace

from refaid import limits
from refaid.dice.notation import D6, D66, Dice, Die, parse
from refaid.dice.throwing import face_of, from_total, is_only_a_face, percentile_of, throw
from refaid.engine.chance import ChanceSource, Face, Fall, NeedDice
from refaid.engine.entries import DRAW, Throw
from refaid.engine.piles import Pile
from refaid.refusal import Refusal
from refaid.words import counted, matching, remedy, shorten

EVERY_FACE = "This rule looks at each die, so a total is not enough. Give every face."


class SpareFaces(Refusal):
    """A line was given more faces than it took."""


class DiceSource(ChanceSource):
    """Recorded dice go to the purpose they were thrown for. Then called faces are used in order, then `random`.

    With `as_total`, a lone called number is the total of the first roll, unless it can only be a face.
    With `in_pairs`, a percentile die takes two called numbers, its tens and its units.
    """

    def __init__(
        self,
        recorded: Iterable[Throw] = (),
        faces: Sequence[Face] = (),
        random: Random | None = None,
        as_total: bool = False,
        in_pairs: bool = False,
    ) -> None:
        super().__init__()
        self._recorded = {each.key: each for each in recorded}
        self._called = list(faces)
        self._number_called = len(faces)
        self._random = random
        self._as_total = as_total
        self._in_pairs = in_pairs
        self._left_over: list[Face] = []

    def throw(self, wanted: Throw, dice: Dice) -> Fall:
        self._check_not_endless()
        earlier = self._recorded.get(wanted.key)
        if earlier and _same_dice(earlier, dice):
            del self._recorded[wanted.key]
            wanted = replace(wanted, faces=earlier.faces, total=earlier.total, at_table=earlier.at_table)
        elif self._total_is_called(dice):
            wanted = replace(wanted, total=_number(self._called.pop()), at_table=True)
        self.used.append(wanted)
        if wanted.total is None:
            fall = self._by_faces(dice)
        else:
            thrown = from_total(dice, wanted.total)
            fall = Fall(thrown.value, thrown.working, None, wanted.at_table)
        self.used[-1] = replace(self.used[-1], value=fall.value)
        return fall

    def _total_is_called(self, dice: Dice) -> bool:
        if not (self._as_total and dice.summed and self._called) or self.used:
            return False
        return not is_only_a_face(dice, _number(self._called[0]))

    def _check_not_endless(self) -> None:
        if len(self.used) >= limits.ROLLS:
            raise Refusal(f"That line is still rolling after {limits.ROLLS:,} rolls. Check its numbers.")

    def _by_faces(self, dice: Dice) -> Fall:
        faces, at_table = list(self.used[-1].faces), self.used[-1].at_table
        taken = 0

        def next_face(die: Die) -> int:
            nonlocal taken, at_table
            if taken == len(faces):
                at_table = at_table or bool(self._called)
                faces.append(self._fresh_face(die, dice))
            taken += 1
            return faces[taken - 1]

        try:
            thrown = throw(dice, next_face)
        finally:
            # A throw that is short of faces keeps those that it has.
            self._left_over += faces[taken:]
            self.used[-1] = replace(self.used[-1], faces=tuple(faces), at_table=at_table)
        return Fall(thrown.value, thrown.working, tuple(faces[:taken]), at_table)

    def _fresh_face(self, die: Die, dice: Dice) -> int:
        if self._called:
            number = _number(self._called.pop(0))
            if die == D6 and number in D66.faces and any(pool.die == D66 for pool in dice.pools):
                number, units = divmod(number, 10)
                self._called.insert(0, units)
            if self._in_pairs and die.name in ("d%", "d100"):
                if not self._called:
                    raise Refusal("Percentile dice need their tens and their units, as in = 70 3.")
                return percentile_of(number, _number(self._called.pop(0)))
            return face_of(die, number)
        if self._random:
            return self._random.choice(die.faces)
        raise NeedDice

    def draw(self, wanted: Throw, options: Mapping[str, int]) -> str:
        self._check_not_endless()
        earlier = self._recorded.get(wanted.key)
        # A card that a correction has taken out of the deck is not reused, and so is owed again.
        if earlier and earlier.drawn is not None and earlier.drawn in options:
            del self._recorded[wanted.key]
            drawn, at_table = earlier.drawn, earlier.at_table
        else:
            at_table = bool(self._called)
            drawn = self._fresh_option(wanted, options)
        self.used.append(replace(wanted, drawn=drawn, at_table=at_table))
        return drawn

    def _fresh_option(self, wanted: Throw, options: Mapping[str, int]) -> str:
        if self._called and isinstance(options, Pile):
            return options.take_called(self._called)
        if self._called:
            return _option(self._called.pop(0), list(options), wanted)
        if self._random:
            return self._random.choices(list(options), list(options.values()))[0]
        self.used.append(replace(wanted, options=tuple(options)))
        raise NeedDice

    def check_empty(self) -> None:
        """Refuses a line that was given more faces than it took."""
        if not self._called:
            return
        takes_words = any(each.drawn for each in self.used)
        spare = " ".join(shorten(str(face if takes_words else _number(face))) for face in self._called[:10])
        took = "throws no dice"
        if self.used:
            took = f"took {counted(self._number_called - len(self._called), 'face')}"
        raise SpareFaces(f"Too many dice: this line {took}, with the {spare} left over. Type it again without that.")

    def spare(self) -> list[Face]:
        if any(each.wanted for each in self.used):
            return []
        return [*self._left_over, *(face for each in self._recorded.values() for face in each.as_called)]

    def all_dice(self) -> tuple[Throw, ...]:
        """What was used, then what a correction has left spare."""
        used = {each.key for each in self.used}
        spare = [each for each in self._recorded.values() if each.as_called and each.key not in used]
        return (*self.used, *(replace(each, unused=True) for each in spare))


def _number(face: Face) -> int:
    if isinstance(face, str):
        raise Refusal(f"'{shorten(face)}' is not a face of a die. After = type only the numbers thrown, as in = 5 3.")
    return face


def _option(face: Face, options: Sequence[str], wanted: Throw) -> str:
    found = matching(str(face), options)
    if len(found) != 1:
        fault = f"is not a face of {wanted.what}" if wanted.die else "cannot be drawn here"
        raise Refusal(f"'{shorten(str(face))}' {fault}. {remedy(str(face), found or options)}")
    return found[0]


def _same_dice(earlier: Throw, dice: Dice) -> bool:
    """A corrected modifier or count keeps its faces; another kind of die cannot."""
    if earlier.dice == DRAW:
        return False
    before, now = parse(earlier.dice).pools, dice.pools
    if earlier.total is not None:
        return dice.summed and (before[0].number, before[0].die) == (now[0].number, now[0].die)
    if len(before) == len(now) == 1:
        return before[0].die == now[0].die
    return before == now
