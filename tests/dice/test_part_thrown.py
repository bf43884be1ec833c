from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from refaid.dice.notation import parse
from refaid.dice.part_thrown import spread_after
from refaid.dice.throwing import throw


def value_of(dice, faces):
    left = iter(faces)
    return throw(dice, lambda _: next(left)).value


@pytest.mark.parametrize("text", ["3d4+2", "2d4x10-d4", "4d4+1 4+", "4d4kh2", "2d4r1"])
@pytest.mark.parametrize("first", [(1,), (4,), (1, 3)])
def test_the_spread_is_that_of_every_way_to_finish(text, first):
    dice = parse(text)
    ways = Counter(value_of(dice, first + rest) for rest in product(range(1, 5), repeat=3))
    found = spread_after(dice, first)
    assert found.exact
    assert found.chances == {total: Fraction(number, 64) for total, number in ways.items()}


def test_exploding_dice_are_estimated():
    found = spread_after(parse("2d6!"), [6])
    assert not found.exact
    assert float(found.mean) == pytest.approx(6 + 2 * 4.2, abs=0.3)
