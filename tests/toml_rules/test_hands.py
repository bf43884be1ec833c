from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from refaid.api import Refusal
from toml_games import amount, game_with

SYMBOLS = """
    dice.attack.faces = ["hit", "hit-hit", "focus", "blank"]
    dice.defence.faces = ["evade", "focus", "blank"]
"""


def score_of(keys, line, before=""):
    game = game_with(f'{before}\ncounters.x = {{ of = "game", min = -99 }}\n[rolls.t]\n{keys}', line)
    assert "Unused" not in game.log()
    return game.fact("x")


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("total", 19), ("natural", 17), ("highest", 6), ("lowest", 1), ("best(2)", 11), ("fives", 2), ("thrown", 4),
        ("faces(1, 6)", 2), ("matches", 2), ("doubles", 1), ("score", 19),
    ],
)  # fmt: skip
def test_a_sum_can_read_the_faces(written, expected):
    assert score_of(f'dice = "4d6"\ndo.set.x = "{written}"', "t +2 = 5 1 6 5") == expected


@pytest.mark.parametrize(
    ("keys", "line", "hits"),
    [
        ("hits_up_to = 2", "t = 1 2 3", 2),
        ("hits_up_to = 2", "t +1 = 1 2 3", 1),
        ("hits_up_to = 2\nalways_hits = 1", "t +3 = 1 2 3", 1),
        ("hits_up_to = 7\nalways_misses = 6", "t = 6 5 1", 2),
        ("hits_on = 6\nalways_hits = 6", "t -2 = 6 5 1", 1),
        ("hits_on = 2\nalways_misses = 1", "t +3 = 1 1 2", 1),
        ('hits_on = 4\nreroll = "hits"', "t = 4 5 1  6 1", 1),
        ("hits_on = 4\nreroll = [1, 2]", "t = 1 2 3  1 6", 1),
        ('hits_on = 4\nreroll = "miss"', "t = 1 2 3  4 5 6", 3),
        ('hits_on = 4\nscore = "hits - ones"', "t = 1 1 4", 0),
    ],
)
def test_which_dice_hit(keys, line, hits):
    assert score_of(f'dice = "d6"\nnumber = 3\n{keys}\ndo.set.x = "hits"', line) == hits


@pytest.mark.parametrize(
    ("keys", "line", "total"),
    [
        ('dice = "d6+1"\nnumber = 2', "t = 3 4", 9),
        ('dice = "d6kh1"\nnumber = 3', "t = 1 3 4", 4),
        ('dice = "d6"\nnumber = 0', "t +2", 2),
        ("dice = { d8 = 2, d6 = 1 }\nreroll = 1", "t +1 = 1 8 7 2", 18),
        ("dice = \"'d8' if turn == 1 else 'd6'\"", "t = 8", 8),
    ],
)
def test_dice_that_are_added_up(keys, line, total):
    assert score_of(f'{keys}\ndo.set.x = "total"', line) == total


def test_exploding_dice_can_be_counted():
    assert score_of('dice = "d6!"\nnumber = 2\nhits_on = 4\ndo.set.x = "hits"', "t = 6 1 5") == 2


def test_the_odds_of_a_handful_are_those_of_every_way_that_it_can_fall():
    game = game_with("""
        counters.x = { of = "game" }
        [rolls.t]
        dice = "d6"
        number = 2
        hits_on = 4
        reroll = [1, 2]
        score = "hits + 2 * sixes + (1 if faces(3) else 0)"
        do.count.x = "hits"
    """)
    ways = Counter()
    for first, again in product(product(range(1, 7), repeat=2), repeat=2):
        faces = [second if face <= 2 else face for face, second in zip(first, again, strict=True)]
        ways[sum(face >= 4 for face in faces) + 2 * faces.count(6) + (3 in faces)] += 1
    assert amount(game, "t", "x gained") == {size: Fraction(count, 6**4) for size, count in ways.items()}


def test_the_best_dice_of_two_hands_are_compared():
    game = game_with("""
        [rolls.t]
        dice = "3d6"
        opposed_by = "2d6"
        let.wins = "(highest > opposing_highest) + (best(2) - highest > opposing_lowest)"
        outcomes = { both = "wins == 2", one = "wins == 1", none = "otherwise" }
    """)
    assert game.odds("t") == {"both": "1445/3888", "one": "2611/7776", "none": "2275/7776"}


def test_symbol_dice_against_symbol_dice():
    keys = """dice = "attack"\nnumber = 2\nscore = "hit + focus"\nopposed_by = "defence"\nopposing_hits_on = "evade"
        do.set.x = "margin" """
    assert score_of(keys, "t = hit-hit focus evade", SYMBOLS) == 2


def test_several_kinds_of_symbol_dice_make_one_throw_whose_blanks_can_be_thrown_again():
    keys = 'dice = { attack = 1, defence = 2 }\nreroll = "blank"\ndo.set.x = "10 * focus + evade"'
    assert score_of(keys, "t = blank focus focus evade", SYMBOLS) == 21


def test_symbol_dice_with_no_result_have_odds_of_each_symbol():
    game = game_with(f'{SYMBOLS}rolls.t = {{ dice = "attack" }}')
    assert amount(game, "t", "hit") == {0: Fraction(1, 2), 1: Fraction(1, 4), 2: Fraction(1, 4)}
    assert game.text("throw attack 2 = hit-hit focus").endswith("2 HIT, 1 FOCUS.")


def test_a_units_value_can_choose_its_symbol_die():
    game = game_with(f"""{SYMBOLS}
        types.ship = {{ gun = "attack" }}
        rolls.t = {{ for = "unit", dice = "unit.gun", score = "hit" }}
    """)
    game.play("add red ship")
    assert game.odds("t ship") == {"miss": "1/2", "hit": "1/2"}


def test_named_dice_in_a_sum_are_thrown_once_and_only_if_wanted():
    keys = 'dice = "d6"\nat_least = 4\nlet.damage = "d3"\nresults.pass.count.x = "damage + damage"'
    assert (score_of(keys, "t = 4 3"), score_of(keys, "t = 3")) == (6, 0)
    assert score_of('dice = "d6"\ndo.set.x = "throw(total, 2d6)"', "t = 2  1 2 3 4") == 10


def test_a_later_score_gives_way_to_the_rulesets_own_name():
    assert score_of('dice = "d6"\ndo.set.x = "score"', "t = 4", "settings.score.default = 9") == 9


def test_dice_that_a_sum_gives_are_multiplied_and_must_be_plain_to_be_counted():
    keys = 'let.gun = "\'{}\'"\ndice = "gun"\nnumber = 2\nhits_on = 4\ndo.set.x = "10 * thrown + hits"'
    assert score_of(keys.format("2d6"), "t = 1 4 5 6") == 43
    with pytest.raises(Refusal, match="cannot be counted on 2d6"):
        score_of(keys.format("d6+1"), "t")


def test_dice_between_two_numbers_settle_a_burst():
    game = game_with("""
        counters.x.of = "game"
        rolls.t = { dice = "2d4", opposed_by = "d4", do.count.x = "between(opposing_highest + 1, 3)" }
    """)
    assert amount(game, "t", "x gained")[2] == Fraction(4 + 1, 64)


def test_a_value_that_names_dice_is_compared_as_a_word():
    keys = 'dice = "d6"\ndo.set.x = "(die < \'d8\') + 10 * (die == 0) + 100 * (d4 > d4)"'
    assert score_of(keys, "t = 1 3 2", 'settings.die.default = "d6"') == 101
