from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from refaid.dice.notation import parse
from refaid.dice.spread import spread
from refaid.dice.throwing import throw
from table import Play


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("2D6 + 1 = 3 4", 8),
        ("d10−1 = 0", 9),
        ("d10-d10 = 3 8", -5),
        ("2d6x10 = 7", 70),
        ("2d6+1 = 12", 13),
        ("d% = 0", 100),
        ("d66 = 35", 35),
        ("d66 = 3 5", 35),
        ("2d66 = 35 1 2", 47),
        ("2dav = 2 5", 7),
        ("d{-1,0,1} = -1", -1),
        ("4d6kh3 = 1 6 4 3", 13),
        ("2d6kl1 = 5 2", 2),
        ("2d6! = 6 2 6 1", 15),
        ("3d6r1 = 1 4 5 1", 10),
        ("4d6+1 4+ = 1 2 3 6", 2),
        ("3d6 2- = 1 2 3", 2),
        ("2d6! 5+ = 6 1 5", 2),
        ("10-d6 = 4", 6),
    ],
)
def test_table_dice_come_to_their_total(line, total):
    assert Play("basic").play(line)["values"]["total"] == total


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("d6 = 7", "no face 7"),
        ("dav = 1", "no face 1"),
        ("2d6 = 1", "cannot come to 1"),
        ("d66 = 17", "cannot come to 17"),
        ("2d{0,5} = 7", "cannot come to 7"),
        ("2d6 = 1 2 3", "too many"),
        ("2d6 = x", "no face"),
        ("d1!", "cannot end"),
        ("d0", "no faces"),
        ("0d6", "no dice"),
        ("1001d6", "limit is 1,000"),
        ("10d6>=4", "10d6 4+"),
        ("d66=17", "cannot succeed"),
        ("2d6>12", "cannot succeed"),
        ("2d6kh3", "cannot keep"),
        ("2d6+", "cannot read"),
        ("2d6q", "cannot read"),
    ],
)
def test_impossible_dice_are_refused(line, cause):
    Play("basic").refuses(line, cause)


def test_the_log_says_how_the_line_was_read():
    text = Play("basic").text("4d6kh3+1 Stärke check = 1 6 4 3")
    assert text.startswith(
        "Stärke check, 4d6kh3+1 (4 dice of 6 sides, keeping the highest 3 plus 1): 6+4+3 (dropped 1) +1"
    )


def test_equals_joined_to_the_dice_is_a_comparison():
    assert Play("basic").odds("2d6=7") == {"yes": "1/6", "no": "5/6"}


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


def test_a_seed_repeats_the_dice_but_undo_rolls_afresh():
    one, other = Play("basic", seed=5), Play("basic", "secret x", seed=5)
    first = one.text("20d6")
    assert other.text("20d6") == first
    assert one.text("undo", "20d6") != first


def test_a_line_waits_for_the_rest_of_its_dice_and_undoes_as_one():
    game = Play("basic", "3d6 = 2 5")
    assert game.due() == ["dice"]
    assert game.play("roll 6")["values"]["total"] == 13
    game.play("undo")
    assert game.due() == []


def test_with_table_dice_the_aid_always_asks():
    game = Play("basic", "2d6", dice="table")
    game.refuses("roll", "force roll")
    assert game.play("roll 3", "roll 4")["values"]["total"] == 7


def test_the_oldest_waiting_line_is_fed_until_it_is_done():
    game = Play("basic", "3d6 first", "3d6 second", "r 1", dice="table")
    assert game.text("r 2 3").startswith("first")


def test_naming_the_rule_goes_on_with_its_waiting_dice():
    assert Play("hedgehog", "r 6").outcome("r superiority 1") == "german"
