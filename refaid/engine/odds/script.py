"""Tries every way for the dice to fall: a run follows a script, and forks where the script runs out."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeVar

from refaid.dice.notation import Dice, Die
from refaid.dice.part_thrown import next_die, spread_after
from refaid.dice.throwing import from_total, throw
from refaid.engine.chance import ChanceSource, Fall
from refaid.engine.draft import Draft
from refaid.engine.entries import Throw
from refaid.engine.odds.effort import Effort, TooHard
from refaid.engine.odds.tally import Tally
from refaid.engine.state import State
from refaid.refusal import Refusal, RuleFailure

T = TypeVar("T")
Script = tuple[Any, ...]  # each step is a total, a face, a card, or a merged batch
# No entry has this number, so a unit that a trial adds cannot take the id of a real one.
TRIAL_ENTRY = -1
MOST_FORKS_IN_A_RUN = 60
NEGLIGIBLE = Fraction(1, 1_000)


class Fork(BaseException):
    """The script has run out. `ways` are the steps that could follow, each with its chance."""

    def __init__(self, ways: Sequence[tuple[Script, Fraction]]) -> None:
        self.ways = ways


class OutcomeKnown(BaseException):
    """The line's outcome is final, so the rest of its rule need not be run."""


def trial_draft(state: State, dice: ChanceSource) -> Draft:
    """For a run that is only for its odds: it says nothing, and lets breaches of the rules pass."""
    return Draft(state.branch(), TRIAL_ENTRY, dice, forced=True, silent=True)


def every_way(run: Callable[[Script, Fraction], T], effort: Effort) -> Iterator[tuple[Script, Fraction, T]]:
    """Each script that sees the run through, with its chance and what the run gave."""
    waiting: deque[tuple[Script, Fraction, int]] = deque([((), Fraction(1), 0)])
    while waiting:
        script, chance, forks = waiting.popleft()
        effort.begin_run(runs_to_come=len(waiting))
        try:
            result = run(script, chance)
        except Fork as fork:
            if forks == MOST_FORKS_IN_A_RUN:
                raise TooHard from None
            waiting.extend((script + steps, chance * share, forks + 1) for steps, share in fork.ways)
        except Refusal as refusal:
            # Such as a chart that has led back to itself twenty times, which is no reason to give no odds.
            if chance < NEGLIGIBLE and not isinstance(refusal, RuleFailure):
                raise TooHard from None
            raise
        else:
            yield script, chance, result


class ScriptedChance(ChanceSource):
    """Dice that a waiting line has `in_hand` fall as they did. With `by_faces` each die forks on its own."""

    def __init__(self, script: Script, in_hand: Mapping[str, Throw], by_faces: bool, tally: Tally) -> None:
        super().__init__()
        self._in_hand, self._by_faces, self._tally = in_hand, by_faces, tally
        self.follow(script)

    def follow(self, script: Script) -> None:
        self._steps = deque(script)
        self._throws = 0

    def next_step(self, ways: Callable[[], Sequence[tuple[Script, Fraction]]]) -> Any:
        if self._steps:
            return self._steps.popleft()
        raise Fork(ways())

    def _note(self, wanted: Throw) -> None:
        self._tally.note_dice(wanted, self._throws)
        self._throws += 1

    def throw(self, wanted: Throw, dice: Dice) -> Fall:
        self._note(wanted)
        known = self._in_hand.get(wanted.key)
        if known is None or known.dice != wanted.dice:
            known = wanted
        if known.total is not None:
            return Fall(from_total(dice, known.total).value)
        if self._by_faces or (known.faces and next_die(dice, known.faces) is None):
            return self._throw_each_die(dice, known.faces)
        return Fall(self.next_step(lambda: self._totals(dice, known.faces)))

    def _totals(self, dice: Dice, known: Sequence[int]) -> list[tuple[Script, Fraction]]:
        found = spread_after(dice, known)
        if not found.exact:
            self._tally.exact = False
        return [((total,), chance) for total, chance in found.chances.items()]

    def _throw_each_die(self, dice: Dice, known: Sequence[int]) -> Fall:
        faces: list[int] = []

        def next_face(die: Die) -> int:
            if len(faces) < len(known):
                faces.append(known[len(faces)])
            else:
                faces.append(self.next_step(lambda: _ways_of(Counter(die.faces))))
            return faces[-1]

        value = throw(dice, next_face).value
        return Fall(value, faces=tuple(faces))

    def draw(self, wanted: Throw, options: Mapping[str, int]) -> str:
        self._note(wanted)
        known = self._in_hand.get(wanted.key)
        if known and known.drawn is not None and known.drawn in options:
            return known.drawn
        return str(self.next_step(lambda: _ways_of(options)))


def _ways_of(counts: Mapping[Any, int]) -> list[tuple[Script, Fraction]]:
    whole = sum(counts.values())
    return [((option,), Fraction(count, whole)) for option, count in counts.items()]
