"""The chance of each total that some dice can give."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from random import Random
from typing import Any

from refaid.dice.notation import Dice, Pool
from refaid.dice.throwing import throw

EXPLOSIONS_FOLLOWED = 7
# Past these sizes exact odds would take seconds, so they are sampled.
MOST_TOTALS = 2_000
MOST_KEPT_WORK = 4_000
SAMPLED_DICE = 300_000


@dataclass
class Spread:
    chances: dict[int, Fraction]
    exact: bool

    @cached_property
    def mean(self) -> Fraction:
        return sum((total * chance for total, chance in self.chances.items()), Fraction())

    @cached_property
    def variance(self) -> Fraction:
        return sum(((total - self.mean) ** 2 * chance for total, chance in self.chances.items()), Fraction())


@lru_cache(maxsize=256)
def spread(dice: Dice) -> Spread:
    if _too_large(dice):
        return _sampled(dice)
    pools = [_pool(dice, pool) for pool in dice.pools]
    die = sum(pools[1:], pools[0]) + (0 if dice.hits else dice.plus)
    whole = die.denominator()
    chances = {int(total): Fraction(ways, whole) for total, ways in die.items() if ways}
    return Spread(chances, exact=not any(pool.explodes for pool in dice.pools))


def _pool(dice: Dice, pool: Pool) -> Any:
    import icepool

    def score(face: int) -> int:
        return int(dice.is_hit(face)) if dice.hits else face

    die: Any = icepool.Die(pool.die.faces)
    if pool.rerolls is not None:
        die = die.reroll([face for face in pool.die.faces if face <= pool.rerolls], depth=1)
    if pool.keep:
        handful = die.pool(pool.number)
        kept = handful.highest(pool.keep) if pool.keep > 0 else handful.lowest(-pool.keep)
        return kept.sum({face: score(face) for face in pool.die.faces}) * pool.times
    one, top = die.map(score), max(pool.die.faces)
    for _ in range(EXPLOSIONS_FOLLOWED * pool.explodes):
        one = die.map({face: score(face) + (one if face == top else 0) for face in pool.die.faces})
    return _several(one, pool.number) * pool.times


def _several(die: Any, number: int) -> Any:
    # icepool's own `number @ die` recurses once a die, and overflows the stack at a thousand.
    if number == 1:
        return die
    half = _several(die, number // 2)
    return half + half + die if number % 2 else half + half


def _too_large(dice: Dice) -> bool:
    span, combinations = 0, 1
    for pool in dice.pools:
        faces = pool.die.faces
        if pool.keep and pool.number * abs(pool.keep) * len(faces) > MOST_KEPT_WORK:
            return True
        reach = 1 if dice.hits else max(faces) - min(faces)
        reach *= (abs(pool.keep) or pool.number) * (1 + EXPLOSIONS_FOLLOWED * pool.explodes)
        span += reach * abs(pool.times)
        combinations *= len(faces) if pool.number == 1 and not pool.explodes else reach + 1
    return min(span, combinations) > MOST_TOTALS


def _sampled(dice: Dice) -> Spread:
    random = Random(dice.text)
    trials = min(20_000, SAMPLED_DICE // sum(pool.number for pool in dice.pools))
    totals = Counter(throw(dice, lambda die: random.choice(die.faces)).value for _ in range(trials))
    return Spread({total: Fraction(totals[total], trials) for total in sorted(totals)}, exact=False)
