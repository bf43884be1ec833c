from collections import Counter
from fractions import Fraction
from math import comb

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from refaid.dice.notation import parse
from refaid.dice.sampling import sample_totals
from refaid.dice.spread import spread
from refaid.dice.throwing import throw
from table import Play


class OutOfFaces(Exception):
    pass


def by_throwing_every_way(dice, most_faces=99):
    """Throws that want more than the most faces are left out."""
    chances = Counter()
    begun = [((), Fraction(1))]
    while begun:
        faces, chance = begun.pop()
        left = list(faces)

        def draw(die, left=left):
            if not left:
                raise OutOfFaces(die)
            return left.pop(0)

        try:
            chances[throw(dice, draw).value] += chance
        except OutOfFaces as wanted:
            (die,) = wanted.args
            if len(faces) < most_faces:
                for face, count in Counter(die.faces).items():
                    begun.append(((*faces, face), chance * Fraction(count, len(die.faces))))
    return dict(chances)


@st.composite
def small_dice(draw):
    number = draw(st.integers(1, 4))
    die = draw(st.sampled_from(["1", "2", "3", "4", "av", "{0,0,2}", "{5,-1,1000000}"]))
    reroll = draw(st.sampled_from(["", "r1", "r2"]))
    keep = draw(st.sampled_from(["", "kh", "kl"]))
    if keep:
        keep += str(draw(st.integers(1, number)))
    ending = draw(st.sampled_from(["", "x3", "+2", "x2-d3", "-2d2kl1-1", " 2+", "+1 3-", "-1 2+"]))
    return f"{number}d{die}{reroll}{keep}{ending}"


@given(small_dice())
@example("d66+d2")
@example("2d6r6")
@example("5d6kh3")
@example("2d40")
def test_odds_match_throwing_every_face(text):
    dice = parse(text)
    found = spread(dice)
    assert found.exact
    assert list(found.chances.items()) == sorted(by_throwing_every_way(dice).items())


@pytest.mark.parametrize("text", ["d6!", "2d3!+1", "d4r1!", "2d3! 2+", "d3! 1-", "5-d{-1,0,2,2}!x2"])
def test_exploding_odds_are_close_but_not_called_exact(text):
    dice = parse(text)
    found, short_throws = spread(dice), by_throwing_every_way(dice, most_faces=12)
    left_out = 1 - sum(short_throws.values())
    assert not found.exact
    assert sum(found.chances.values()) == 1
    for total, chance in short_throws.items():
        assert abs(found.chances.get(total, 0) - chance) < left_out + 1e-5


def test_a_die_that_nearly_always_explodes_is_followed_far():
    assert float(spread(parse("d{1,1,1,1,1,1,1,1,1,0}!")).mean) == pytest.approx(9, abs=0.001)
    assert float(spread(parse("d{" + "1," * 899 + "0}r0!")).mean) == pytest.approx(900**2, rel=0.05)


@pytest.mark.parametrize(
    ("text", "total", "chance"),
    [
        ("2d1000kh1", 700, Fraction(700**2 - 699**2, 1000**2)),
        ("2d1000", 1001, Fraction(1, 1000)),
        ("300d6", 302, Fraction(300 + comb(300, 2), 6**300)),
        ("20d100", 21, Fraction(20, 100**20)),
        ("1000d6 5+", 333, Fraction(comb(1000, 333) * 2**667, 3**1000)),
        ("500d1000r1 2+", 0, Fraction(1, 1000**1000)),
        ("1000d4r1kh1", 1, Fraction(1, 16**1000)),
        ("100d6kh50", 50, Fraction(1, 6**100)),
        ("+".join(["d6"] * 200), 201, Fraction(200, 6**200)),
    ],
    ids=lambda value: value[:14] if isinstance(value, str) else "",
)
def test_large_dice_are_exact(text, total, chance):
    found = spread(parse(text))
    assert (found.exact, found.chances[total]) == (True, chance)


@pytest.mark.parametrize(
    "text",
    [
        "1000d1000r1 2+",
        "1000d1000r1kh1 999+",
        "1000d1000kh1",
        "1000d1000r500kh500",
        "1000d100",
        "500d6!",
        "d1000x1000+d1000",
        "+".join(f"d2x{2**power}" for power in range(29)),
    ],
    ids=lambda text: text[:20],
)
def test_huge_dice_are_estimated_and_say_so(text):
    result = Play("basic").play(f"odds {text}")
    assert (result["exact"], result["text"].startswith("Approximate")) == (False, True)
    assert sum(map(Fraction, result["odds"].values())) == 1


@pytest.mark.parametrize(
    "text", ["2d6+1", "3d6r2kh2", "3d6kl1x2-dav", "4d6kh2 2-", "4d6kl2 2-", "4d6kl2+1 4+", "2d4r1!", "3d6! 5+"]
)
def test_an_estimate_agrees_with_counting(text):
    dice = parse(text)
    sampled = sample_totals(dice)
    throws = sum(sampled.values())
    for total, chance in spread(dice).chances.items():
        assert sampled.get(total, 0) / throws == pytest.approx(float(chance), abs=0.015)


def test_opposite_questions_are_estimated_from_the_same_throws():
    game = Play("basic")
    for target in (3450, 3500, 3550):
        assert game.odds(f"1000d6>{target}")["yes"] == game.odds(f"1000d6<={target}")["no"]


def test_mean_and_variance():
    found = spread(parse("2d6+1"))
    assert (found.mean, found.variance) == (8, Fraction(35, 6))


def test_rerolled_and_counted_odds():
    assert Play("basic").odds("d6r1")["1"] == "1/36"
    assert Play("basic").odds("2d6+1 4+") == {"0": "1/9", "1": "4/9", "2": "4/9"}
