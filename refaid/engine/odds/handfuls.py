"""The ways that a handful can fall, counted by how many dice have each meaning and not die by die."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import comb, lcm

from refaid.dice.symbols import SymbolDie
from refaid.engine.chance import Face
from refaid.engine.draft import Draft
from refaid.engine.entries import Throw
from refaid.engine.handfuls import Handful
from refaid.engine.odds.effort import MOST_RUNS, TooHard

Way = tuple[tuple[Face, ...], Fraction]


def faces_in_hand(
    handful: Handful, purpose: str, number: int, in_hand: Mapping[str, Throw], draft: Draft
) -> list[Face]:
    """It takes the keys that really throwing the dice would, so that later throws find theirs."""
    throws = number if isinstance(handful.die, SymbolDie) else min(number, 1)
    faces: list[Face] = []
    for _ in range(throws):
        if known := in_hand.get(draft.unique(f"{purpose}@{draft.subject}")):
            faces += known.faces if known.drawn is None else [known.drawn]
    return faces[:number]


def ways_to_fall(handful: Handful, number: int, again: frozenset[Face]) -> list[Way]:
    """One face stands for all those of its meaning."""
    chances = _chances_of_one_die(handful, again)
    if comb(number + len(chances) - 1, number) > MOST_RUNS:
        raise TooHard
    whole = lcm(*(chance.denominator for chance in chances.values()))
    weights = [(face, int(chance * whole)) for face, chance in chances.items()]
    return [(faces, Fraction(ways, whole**number)) for faces, ways in _shared_out(number, weights)]


def _chances_of_one_die(handful: Handful, again: frozenset[Face]) -> dict[Face, Fraction]:
    faces: Sequence[Face] = handful.die.faces
    one_face = Fraction(1, len(faces))
    by_second_throw = one_face * sum(face in again for face in faces) * one_face
    stand_ins: dict[Hashable, Face] = {}
    chances: dict[Face, Fraction] = defaultdict(Fraction)
    for face in faces:
        stand_in = stand_ins.setdefault(handful.meaning(face), face)
        chances[stand_in] += by_second_throw if face in again else by_second_throw + one_face
    return chances


def _shared_out(number: int, weights: Sequence[tuple[Face, int]]) -> Iterator[tuple[tuple[Face, ...], int]]:
    """Each way to share the dice among the faces, with the number of orders and sides that give it."""
    partial: list[tuple[tuple[Face, ...], int]] = [((), 1)]
    *others, (last_face, last_weight) = weights
    for face, weight in others:
        longer = []
        for faces, ways in partial:
            left = number - len(faces)
            for count in range(left + 1):
                longer.append((faces + (face,) * count, ways * comb(left, count) * weight**count))
        partial = longer
    for faces, ways in partial:
        left = number - len(faces)
        yield faces + (last_face,) * left, ways * last_weight**left
