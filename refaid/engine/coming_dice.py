"""Which dice a stopped line is sure to want, whatever falls.

The line is played on many times, and a die is sure only if every trial takes it. The trials throw high, low and
each against the other, and then go through every way for the next few dice to fall, with the rest at random.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from refaid.dice.notation import Dice, Die
from refaid.engine.adjudication import conclude, perform
from refaid.engine.chance import NeedFaces
from refaid.engine.dice_source import DiceSource
from refaid.engine.draft import Draft
from refaid.engine.entries import DRAW, Call, Throw
from refaid.engine.guard import guarded
from refaid.engine.state import State
from refaid.engine.stopped_line import StoppedLine
from refaid.engine.table import Table
from refaid.refusal import Refusal

MOST_WAYS = 216
FEWEST_TRIALS = 24
FEWEST_IF_ALL_COVERED = 6
# It runs on every key, so a long batch has fewer trials.
MOST_DICE_TRIED = 700

# Picks one of a die's faces or a draw's options, given how many throws have gone before.
Picker = Callable[[Sequence[Any], int], Any]
_EXTREMES: tuple[Picker, ...] = (
    lambda faces, _: faces[0],
    lambda faces, _: faces[-1],
    lambda faces, place: faces[0] if place % 2 else faces[-1],
    lambda faces, place: faces[-1] if place % 2 else faces[0],
)
# Dice that explode would never stop if they always fell high.
MOST_EXPLOSIONS = 3


class ComingDie(NamedTuple):
    """One die, or one draw. `serial` counts those of its kind within its throw."""

    key: str
    side: str | None
    die: str
    serial: int

    @property
    def throw(self) -> Throw:
        return Throw(self.key, self.die, side=self.side)


class _AllSeen(BaseException):
    """Every die that was in question has been taken, so the rest of the trial can show nothing."""


class _TrialDice(DiceSource):
    def __init__(self, in_hand: Sequence[Throw], pick: Picker, in_question: Collection[ComingDie] | None) -> None:
        super().__init__(in_hand)
        self._pick = pick
        self._unseen = None if in_question is None else set(in_question)
        self._serials: Counter[tuple[str, str]] = Counter()
        self.taken: dict[ComingDie, int] = {}  # with the number of ways that each can fall

    def _take(self, throw: Throw, die: str, ways: int) -> int:
        self._serials[throw.key, die] += 1
        coming = ComingDie(throw.key, throw.side, die, self._serials[throw.key, die])
        self.taken[coming] = ways
        if self._unseen is not None:
            self._unseen.discard(coming)
            if not self._unseen:
                raise _AllSeen
        return coming.serial

    def _fresh_face(self, die: Die, dice: Dice) -> int:
        serial = self._take(self.used[-1], die.name, len(die.faces))
        if any(pool.explodes and serial > MOST_EXPLOSIONS * pool.number for pool in dice.pools):
            return min(die.faces)
        return int(self._pick(sorted(die.faces), len(self.used)))

    def _fresh_option(self, wanted: Throw, options: Mapping[str, int]) -> str:
        self._take(wanted, DRAW, len(options))
        return str(self._pick(list(options), len(self.used)))


def sure_to_come(stopped: StoppedLine, before: State, call: Call) -> list[ComingDie]:
    """In the order taken, from the die that is wanted now. Others may turn out to be wanted between them."""

    def trial(pick: Picker, in_question: Collection[ComingDie] | None) -> dict[ComingDie, int]:
        dice = _TrialDice(stopped.throws, pick, in_question)
        rulebook = stopped.table.rulebook
        table = Table(rulebook, Draft(before.branch(), stopped.table.draft.n, dice, silent=True))
        # A trial that is refused has taken only the dice before that.
        with suppress(_AllSeen, NeedFaces, Refusal), guarded(rulebook):
            perform(table, call)
            conclude(table, before)
        return dice.taken

    sure = trial(_EXTREMES[0], None)
    for pick in _EXTREMES[1:]:
        taken = trial(pick, sure)
        sure = {die: ways for die, ways in sure.items() if die in taken}

    tried = 0
    for pick in _pickers(list(sure.values())[:-1]):
        if tried > MOST_DICE_TRIED or all(die.key == stopped.wanted.key for die in sure):
            break
        taken = trial(pick, sure)
        sure = {die: ways for die, ways in sure.items() if die in taken}
        tried += len(taken)
    return list(sure)


def _pickers(ways_of_each: Sequence[int]) -> Iterator[Picker]:
    """One for each way that the first dice can fall, shuffled in case there is not time for all."""
    ways = 1
    covered = 0
    while covered < len(ways_of_each) and ways * ways_of_each[covered] <= MOST_WAYS:
        ways *= ways_of_each[covered]
        covered += 1
    random = Random(0)
    numbers = list(range(max(ways, FEWEST_TRIALS if covered < len(ways_of_each) else FEWEST_IF_ALL_COVERED)))
    random.shuffle(numbers)
    for number in numbers:
        yield _numbered_way(number, covered, random)


def _numbered_way(number: int, covered: int, random: Random) -> Picker:
    """The number's digits give the faces of the dice that are covered."""

    def pick(faces: Sequence[Any], _: int) -> Any:
        nonlocal number, covered
        if not covered:
            return random.choice(faces)
        covered -= 1
        number, place = divmod(number, len(faces))
        return faces[place]

    return pick
