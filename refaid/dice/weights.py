"""Arithmetic on the number of ways to throw each total, within a budget of work."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from math import ceil, comb, gcd

# For each total, the number of ways to throw it. A total that cannot be thrown is left out.
Weights = dict[int, int]


class TooMuchWork(Exception):
    pass


class Budget:
    """Work is counted and not timed, so that the same dice have the same odds on every machine.

    A step is about one turn of a plain loop, or a tenth of a microsecond.
    """

    def __init__(self, steps: float) -> None:
        self._steps_left = steps

    def spend(self, steps: float) -> None:
        """Called before the work is done."""
        self._steps_left -= steps
        if self._steps_left < 0:
            raise TooMuchWork


def steps_to_multiply(first_bits: float, second_bits: float) -> float:
    """Python multiplies long integers by Karatsuba's method, 30 bits at a time."""
    shorter, longer = sorted((1 + first_bits / 30, 1 + second_bits / 30))
    return 1 + longer * float(shorter**0.585) / 15


def bits_in(weights: Weights) -> int:
    """The size of the number of ways to throw anything at all."""
    return sum(weights.values()).bit_length()


def in_lowest_terms(weights: Weights) -> Weights:
    factor = gcd(*weights.values())
    return {total: ways // factor for total, ways in weights.items()}


def add(first: Weights, second: Weights, budget: Budget) -> Weights:
    """The sum of two separate throws."""
    first_bits, second_bits = bits_in(first), bits_in(second)
    first_span, second_span = _span(first), _span(second)
    pairs = len(first) * len(second)
    most_totals = min(pairs, first_span + second_span)
    budget.spend(100 + 5 * most_totals)
    steps_by_pairs = pairs * (1 + steps_to_multiply(first_bits, second_bits))
    slot_bits = first_bits + second_bits
    steps_packed = steps_to_multiply(first_span * slot_bits, second_span * slot_bits) + 5 * (first_span + second_span)
    budget.spend(min(steps_by_pairs, steps_packed))
    if steps_by_pairs <= steps_packed:
        return _add_by_pairs(first, second)
    return _add_packed(first, second, slot_bytes=ceil(slot_bits / 8))


def _span(weights: Weights) -> int:
    return max(weights) - min(weights) + 1


def _add_by_pairs(first: Weights, second: Weights) -> Weights:
    totals: Weights = defaultdict(int)
    for first_total, first_ways in first.items():
        for second_total, second_ways in second.items():
            totals[first_total + second_total] += first_ways * second_ways
    return dict(totals)


def _add_packed(first: Weights, second: Weights, slot_bytes: int) -> Weights:
    """Kronecker substitution: write each throw as one long integer, with a slot for each total.

    Multiplying the two then adds up every pair at once, provided that no slot overflows.
    """
    product = _pack(first, slot_bytes) * _pack(second, slot_bytes)
    possible = range(min(first) + min(second), max(first) + max(second) + 1)
    slots = product.to_bytes(len(possible) * slot_bytes, "little")
    totals = {}
    for place, total in enumerate(possible):
        ways = int.from_bytes(slots[place * slot_bytes : (place + 1) * slot_bytes], "little")
        if ways:
            totals[total] = ways
    return totals


def _pack(weights: Weights, slot_bytes: int) -> int:
    possible = range(min(weights), max(weights) + 1)
    slots = b"".join(weights.get(total, 0).to_bytes(slot_bytes, "little") for total in possible)
    return int.from_bytes(slots, "little")


def add_all(throws: Sequence[Weights], budget: Budget) -> Weights:
    """Adding by halves leaves only the last few sums large."""
    if len(throws) == 1:
        return throws[0]
    middle = len(throws) // 2
    return add(add_all(throws[:middle], budget), add_all(throws[middle:], budget), budget)


def repeat(die: Weights, number: int, budget: Budget) -> Weights:
    """The sum of so many of one die."""
    if number == 1:
        return die
    if len(die) == 2:
        return _repeat_two_scores(die, number, budget)
    half = repeat(die, number // 2, budget)
    totals = add(half, half, budget)
    if number % 2:
        totals = add(totals, die, budget)
    return totals


def _repeat_two_scores(die: Weights, number: int, budget: Budget) -> Weights:
    """Counting hits is the commonest use of a great many dice, and has a formula."""
    (miss, miss_ways), (hit, hit_ways) = die.items()
    budget.spend(number * _steps_for_a_term(number, bits_in(die)))
    terms = enumerate(_binomial_terms(number, hit_ways, miss_ways))
    return {hits * hit + (number - hits) * miss: ways for hits, ways in terms}


def _binomial_terms(number: int, hit_ways: int, miss_ways: int) -> Iterator[int]:
    """The ways for so many dice to give no hits, one hit, two and so on. Each follows from the one before."""
    ways = miss_ways**number
    for hits in range(number + 1):
        yield ways
        ways = ways * ((number - hits) * hit_ways) // ((hits + 1) * miss_ways)


def _steps_for_a_term(number: int, die_bits: int) -> float:
    return 3 * steps_to_multiply(number * die_bits, die_bits)


def keep_best(die: Weights, number: int, keep: int, budget: Budget) -> Weights:
    """The sum of the best few of so many dice. The die's scores must come best first.

    Every throw has one score that is the worst kept, and fewer than `keep` dice that beat it.
    So count the throws for each such score and each such number of dice.
    """
    totals: Weights = defaultdict(int)
    better: Weights = {}
    worse_ways = sum(die.values())
    die_bits = bits_in(die)
    throw_bits = number * die_bits
    for score, score_ways in die.items():
        worse_ways -= score_ways
        better_totals = {0: 1}
        for beating in range(keep if better else 1):
            if beating:
                better_totals = add(better_totals, better, budget)
            level = keep - beating  # kept dice that show the score itself
            budget.spend(50 + steps_to_multiply(throw_bits, throw_bits))
            budget.spend(level * _steps_for_a_term(number, die_bits))
            budget.spend(2 * len(better_totals) * steps_to_multiply(throw_bits, beating * die_bits))
            rest = comb(number, beating) * _ways_to_show(level, number - beating, score_ways, worse_ways)
            for total, ways in better_totals.items():
                totals[total + level * score] += ways * rest
        better[score] = score_ways
    return dict(totals)


def _ways_to_show(at_least: int, number: int, score_ways: int, worse_ways: int) -> int:
    """The ways for at least so many of a number of dice to show one score, and the others worse."""
    all_ways: int = (score_ways + worse_ways) ** number
    if not worse_ways:
        return all_ways
    too_few = islice(_binomial_terms(number, score_ways, worse_ways), at_least)
    return all_ways - sum(too_few)
