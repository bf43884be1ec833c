from collections import Counter
from itertools import product

import pytest

from table import Play

SUPERIORITY = {
    1941: "1 5 9 11 4 3 2 1 0 0 0",
    1942: "0 1 5 9 6 5 4 5 1 0 0",
    1943: "0 0 3 7 5 6 5 7 3 0 0",
    1944: "0 0 1 5 4 5 6 9 5 1 0",
    1945: "0 0 0 1 2 3 4 11 9 5 1",
}


@pytest.mark.parametrize("year", SUPERIORITY)
def test_superiority_for_every_pair_of_dice(year):
    game, results = Play("stalins-tanks", year=year), Counter()
    for german, soviet in product(range(1, 7), repeat=2):
        holder = game.outcome(f"r {german} {soviet}")
        results[holder, 0 if holder == "tie" else game.side(holder)["sorties"]] += 1
        game.play("undo")
    order = [*(("german", n) for n in range(4, -1, -1)), ("tie", 0), *(("soviet", n) for n in range(5))]
    assert " ".join(str(results[each]) for each in order) == SUPERIORITY[year]


def flying(load, *lines, **settings):
    return Play("hedgehog", "r 1 6", f"force sortie {load}", *lines, **settings)


def test_hits_add_up_and_two_end_the_sortie_with_its_player_turn():
    game = flying("bombs", "a 1", "attack bombs", "nn", "nn", "a 1")
    assert game.fact("sortie") | {"pass": 2, "hits": 2, "modifier": 5, "scatter": -2, "leaving": True} == game.fact(
        "sortie"
    )
    game.refuses("attack bombs", "26.33")
    game.refuses("attack cannon", "carries no cannon")
    game.play("attack mg", "nn")
    assert game.fact("sortie") is None


def test_the_other_reading_resets_hits_each_pass():
    assert flying("mg", "a 1", "nn", "nn", aa_hits="pass").fact("sortie")["modifier"] == 3


def test_a_third_hit_shoots_it_down_and_the_next_sortie_waits_a_turn():
    game = flying("mg", "a 3")
    assert (game.fact("sortie"), game.fact("shot_down"), game.side("soviet")["lost"]) == (None, 1, 0)
    game.refuses("s mg", "26.2")
    game.play("nn", "nn", "s mg", "s end", "nn", "nn")
    game.refuses("s mg", "no sortie left")


def test_loads_by_side_and_year():
    Play("stalins-tanks", "r 6 1", year=1941).refuses("s cannon", "26.32")
    Play("stalins-tanks", "r 6 1", year=1944).refuses("s rockets", "26.34")
    Play("stalins-tanks", "r 1 6", year=1945).refuses("s cannon", "26.32")
    assert Play("stalins-tanks", "r 1 6", "s c", year=1945, soviet_cannon="yes").fact("sortie")["load"] == "cannon"


@pytest.mark.parametrize(
    ("weapon", "target", "factors"),
    [
        ("cannon", "234/1", "AT 10 against class K (I lowered by 2)"),
        ("rockets", "marder", "AT 25 against class K (H lowered by 3)"),
        ("cannon", "afv armor=C", "against class E"),
        ("cannon", "pz3", "its Armor Class lowered by 2"),
        ("mg", "truck", "AT 4 against class K"),
        ("mg", "234/1", "no effect"),
        ("rockets", "truck", "light barrage with no scatter"),
        ("mg", "75", "AP 6"),
    ],
)
def test_weapons_against_targets(weapon, target, factors):
    assert factors in flying(weapon, f"add german {target} name=Mark").text(f"attack {weapon} Mark")


@pytest.mark.parametrize(("dice", "chance"), [("1d6", "2/3"), ("2d6", "1/6")])
def test_bombs_against_armor(dice, chance):
    game = flying("bombs", "add german pz3", bomb_dice=dice)
    assert game.odds("attack bombs pz3")["destroyed"] == chance
    game.play("attack bombs pz3 = 5")
    assert game.unit("Pz III 1")["markers"] == ["disrupted"]


def test_flak_rolls_the_quad_twice_and_a_shaken_side_tests_first():
    game = flying("mg", "add german 20q", "add german 88pak")
    assert "MG x2 and 20mm Quad." in game.text("aa")
    assert game.play("flak d6<=2 = 1 6 2 5")["values"]["hits"] == 2
    game.play("undo", "set german shaken=yes")
    assert game.play("flak d6<=2 quad = 3 1 1")["values"]["hits"] == 2
    assert game.outcome("flak d6<=2 quad = 4") == "no-fire"
    game.refuses("flak d6<=2 88pak", "26.4")
