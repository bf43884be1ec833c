from collections import Counter
from fractions import Fraction
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from refaid.dice.notation import parse
from refaid.dice.spread import spread
from refaid.dice.throwing import throw
from table import Play


def test_odds_that_cannot_be_exact_say_so():
    for line in ("3d6!", "1000d100"):
        result = Play("basic").play(f"odds {line}")
        assert not result["exact"]
        assert result["text"].startswith("Approximate")
        assert sum(map(Fraction, result["odds"].values())) == 1


POOLS = st.builds(
    lambda number, die, keep, times: f"{number}d{die}{keep and keep + str(max(1, number - 1))}{times}",
    st.integers(1, 3),
    st.sampled_from(["3", "4", "av", "{0,0,2}"]),
    st.sampled_from(["", "kh", "kl"]),
    st.sampled_from(["", "x3"]),
)


@given(POOLS, st.sampled_from(["", "+2", "-1", "-d3"]))
def test_odds_match_throwing_every_face(pool, tail):
    dice = parse(pool + tail)
    ways = list(product(*(each.die.faces for each in dice.pools for _ in range(each.number))))
    totals = Counter(throw(dice, lambda die, faces=iter(way): next(faces)).value for way in ways)  # noqa: B008
    assert spread(dice).chances == {total: Fraction(count, len(ways)) for total, count in totals.items()}


def test_rerolled_and_counted_odds():
    assert Play("basic").odds("d6r1")["1"] == "1/36"
    assert Play("basic").odds("2d6+1 4+") == {"0": "1/9", "1": "4/9", "2": "4/9"}
