"""The chance of each total that some dice can give."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import log10

from refaid.dice.counting import count_totals
from refaid.dice.notation import Dice
from refaid.dice.sampling import sample_totals
from refaid.dice.weights import Budget, TooMuchWork, Weights, bits_in, steps_to_multiply

# About a fifth of a second, which leaves time for an estimate if counting has to be given up.
MOST_STEPS = 2_000_000
# Python refuses to print an integer of more than 4,300 digits.
MOST_DIGITS = 4_000
# Summing or printing a fraction takes time as the square of its digits. This many take about a tenth of a second.
MOST_SQUARED_DIGITS = 5e9


@dataclass
class Spread:
    """`chances` runs from the lowest total to the highest, and sums to 1."""

    chances: dict[int, Fraction]
    exact: bool

    @cached_property
    def mean(self) -> Fraction:
        return sum((total * chance for total, chance in self.chances.items()), Fraction())

    @cached_property
    def variance(self) -> Fraction:
        mean_square = sum((total**2 * chance for total, chance in self.chances.items()), Fraction())
        return mean_square - self.mean**2


@lru_cache(maxsize=256)
def spread(dice: Dice) -> Spread:
    """Counted where that is quick, and otherwise estimated. The same dice always give the same answer."""
    budget = Budget(MOST_STEPS)
    try:
        totals = count_totals(dice, budget)
        _afford_fractions(totals, budget)
    except TooMuchWork:
        return Spread(_chances(sample_totals(dice)), exact=False)
    return Spread(_chances(totals), exact=not any(pool.explodes for pool in dice.pools))


def _afford_fractions(totals: Weights, budget: Budget) -> None:
    """Whoever asks will go on to sum and print the chances, so they must be neither too long nor too many."""
    digits = log10(sum(totals.values()))
    if digits > MOST_DIGITS or len(totals) * digits**2 > MOST_SQUARED_DIGITS:
        raise TooMuchWork
    bits = bits_in(totals)
    budget.spend(len(totals) * (40 + 2 * steps_to_multiply(bits, bits)))


def _chances(totals: Weights) -> dict[int, Fraction]:
    all_ways = sum(totals.values())
    return {total: Fraction(totals[total], all_ways) for total in sorted(totals)}
