from collections import Counter
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from refaid.dice.weights import Budget, TooMuchWork, add

WAYS = st.sampled_from([1, 2, 255, 256, 2**64 - 1])
# Enough totals, close together, for long integers to be the quicker way to add them.
CROWDED = st.dictionaries(st.integers(-20, 20), WAYS, min_size=25)
SCATTERED = st.dictionaries(st.integers(-(10**12), 10**12), WAYS, min_size=1)


@given(CROWDED, CROWDED | SCATTERED)
def test_adding_two_throws_counts_every_pair(first, second):
    expected = Counter()
    for first_total, first_ways in first.items():
        for second_total, second_ways in second.items():
            expected[first_total + second_total] += first_ways * second_ways
    assert add(first, second, Budget(inf)) == dict(expected)


def test_many_small_sums_use_a_budget_up():
    die, budget = {1: 1, 2: 1}, Budget(1_000)
    assert add(die, die, budget) == {2: 1, 3: 2, 4: 1}
    with pytest.raises(TooMuchWork):
        for _ in range(100):
            add(die, die, budget)
