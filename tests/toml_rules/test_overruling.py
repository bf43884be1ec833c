from refaid.game.last_roll import last_outcomes
from table import game_of, write
from toml_games import SIDES, game_with

ORDERS = """
    types.foot.strength = 6
    charts.blunder.grid = "d6,r\\n1-2,shoots\\n3-6,panics"
    [rolls.order]
    for = "unit"
    dice = "2d6"
    at_most = 9
    outcomes.blunder = "natural == 12"
    results.pass = [{ mark = "ordered" }, { then = "mishap", times = 2, when = "doubles" }]
    results.blunder.then = "blunder"
    [rolls.mishap]
    for = "unit"
    dice = "d6"
    bands = { "1" = "explodes", "2-6" = "nothing" }
    results.explodes.lose = 3
"""


def test_an_earlier_roll_of_a_chain_is_overruled_and_has_its_own_effects():
    game = game_with(ORDERS, "add red foot", "order foot = 6 6 1", "overrule fail")
    assert "Ruled fail, though the dice give blunder" in game.log()
    assert "SHOOTS" not in game.log("public")
    game.play("overrule pass")
    assert game.unit("Foot 1")["markers"] == ["ordered"]


def test_the_last_roll_that_could_have_gone_that_way_is_overruled_and_earlier_rulings_stand():
    game = game_with(ORDERS, "add red foot", "order foot = 2 2 1 1")
    strengths = [game.play("overrule nothing") and game.unit("Foot 1")["strength"] for _ in range(2)]
    assert strengths == [3, 6]
    game.refuses("overrule nothing", "nothing already")


def test_a_correction_keeps_what_was_ruled_within_a_chain():
    game = game_with(
        ORDERS, "add red foot", "order foot = 2 2 1 4", "overrule nothing", "fix 1 add red foot strength=4"
    )
    assert game.unit("Foot 1")["strength"] == 4


def test_the_results_of_every_roll_of_the_chain_are_offered():
    game = game_of(str(write("r.toml", SIDES + ORDERS)), "add red foot", "order foot = 2 2 1 1")
    assert {"fail", "blunder", "nothing"} <= set(last_outcomes(game))
