"""Tries every way for the dice to fall: a run follows a script, and forks where the script runs out."""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeVar

from refaid.dice.notation import Dice, Die
from refaid.dice.part_thrown import next_die, spread_after
from refaid.dice.throwing import from_total, throw
from refaid.engine.chance import ChanceSource, Face, Fall
from refaid.engine.draft import Draft
from refaid.engine.entries import Throw
from refaid.engine.handfuls import Handful
from refaid.engine.odds.effort import Effort, TooHard
from refaid.engine.odds.handfuls import faces_in_hand, ways_to_fall
from refaid.engine.odds.tally import Tally
from refaid.engine.state import State
from refaid.refusal import Refusal, RuleFailure

T = TypeVar("T")
Script = tuple[Any, ...]  # each step is a total, a face, a card, or a merged batch
# No entry has this number, so a unit that a trial adds cannot take the id of a real one.
TRIAL_ENTRY = -1
PASSED = "passed"  # the step for a waypoint
MOST_FORKS_IN_A_RUN = 60
NEGLIGIBLE = Fraction(1, 1_000)


class Fork(BaseException):
    """The script has run out. `ways` are the steps that could follow, each with its chance."""

    def __init__(self, ways: Sequence[tuple[Script, Fraction]]) -> None:
        self.ways = ways


class Waypoint(BaseException):
    """The script has run out where the rule can say all that matters of how it got there."""

    def __init__(self, standing: Hashable) -> None:
        self.standing = standing


class OutcomeKnown(BaseException):
    """The line's outcome is final, so the rest of its rule need not be run."""


def trial_draft(state: State, dice: ChanceSource) -> Draft:
    """For a run that is only for its odds: it says nothing, and lets breaches of the rules pass."""
    return Draft(state.branch(), TRIAL_ENTRY, dice, forced=True, silent=True)


def every_way(run: Callable[[Script, Fraction], T], effort: Effort) -> Iterator[tuple[Script, Fraction, T]]:
    """Each script that sees the run through, with its chance and what the run gave.

    Scripts that meet at a waypoint go on as one. Those that come straight back to it, as when a tie is thrown
    again, are shared out among the others.
    """
    stages: dict[Hashable, tuple[Script, Fraction]] = {None: ((), Fraction(1))}
    while stages:
        standing = next(iter(stages))
        start, chance = stages.pop(standing)
        ends = _ways_of_stage(run, start, chance, effort, len(stages))
        if standing is not None:
            ends = _without_returns(list(ends), standing, chance)
        for script, share, end in ends:
            if isinstance(end, Waypoint):
                first_script, so_far = stages.get(end.standing, ((*script, PASSED), Fraction()))
                stages[end.standing] = first_script, so_far + share
            else:
                yield script, share, end


def _without_returns(
    ends: Sequence[tuple[Script, Fraction, T | Waypoint]], standing: Hashable, chance: Fraction
) -> Iterator[tuple[Script, Fraction, T | Waypoint]]:
    onward = [each for each in ends if not (isinstance(each[2], Waypoint) and each[2].standing == standing)]
    if not onward:
        raise TooHard
    scale = chance / sum(share for _, share, _ in onward) if len(onward) < len(ends) else 1
    for script, share, end in onward:
        yield script, share * scale, end


def _ways_of_stage(
    run: Callable[[Script, Fraction], T], start: Script, chance: Fraction, effort: Effort, later_stages: int
) -> Iterator[tuple[Script, Fraction, T | Waypoint]]:
    waiting: deque[tuple[Script, Fraction, int]] = deque([(start, chance, 0)])
    while waiting:
        script, chance, forks = waiting.popleft()
        effort.begin_run(runs_to_come=len(waiting) + later_stages)
        try:
            result = run(script, chance)
        except Fork as fork:
            if forks == MOST_FORKS_IN_A_RUN:
                raise TooHard from None
            waiting.extend((script + steps, chance * share, forks + 1) for steps, share in fork.ways)
        except Waypoint as waypoint:
            effort.note_chain()
            yield script, chance, Waypoint(waypoint.standing)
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
        self._has_forked = False

    def next_step(self, ways: Callable[[], Sequence[tuple[Script, Fraction]]]) -> Any:
        if not self._steps:
            raise Fork(ways())
        self._has_forked = True
        return self._steps.popleft()

    def pass_waypoint(self, standing: Callable[[], Hashable]) -> None:
        # Until the first fork there is only one way, and dice in hand may be waiting for it.
        if not self._has_forked:
            return
        if not self._steps:
            raise Waypoint(standing())
        self._steps.popleft()

    def count_handful(self, handful: Handful, draft: Draft) -> list[Face]:
        self._note(Throw("", handful.written(handful.number), modifiers=handful.modifiers))
        first = faces_in_hand(handful, handful.purpose, handful.number, self._in_hand, draft)
        faces = [face for face in first if face not in handful.again]
        number_again = len(first) - len(faces)
        second = faces_in_hand(handful, handful.second_purpose, number_again, self._in_hand, draft)
        faces += second
        faces += self._fall(handful, handful.number - len(first), handful.again)
        faces += self._fall(handful, number_again - len(second), frozenset())
        return faces

    def _fall(self, handful: Handful, number: int, again: frozenset[Face]) -> Sequence[Face]:
        if number == 0:
            return ()
        faces: Sequence[Face] = self.next_step(
            lambda: [((faces,), chance) for faces, chance in ways_to_fall(handful, number, again)]
        )
        return faces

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
