"""Each recipe gives the figures that are worked out here by hand, and takes its part in everything else."""

import re
from fractions import Fraction

import pytest

from refaid.files.toml_rulesets import ruleset_from_file
from refaid.testing import check_conformance
from table import write
from toml_games import amount, mean, recipe, recipes

FIREFIGHT = ("add red rangers", "add blue raiders")
HEXES = ("add red armour", "add red infantry", "add blue armour", "add blue infantry")


@pytest.mark.parametrize("name", recipes())
def test_every_recipe_conforms_and_has_no_fake_die(name):
    rules = ruleset_from_file(write(f"{name}.toml", recipes()[name]))
    assert list(rules.declared.slips) == []
    assert not re.search(r"\bd1\b|d\{1\}", recipes()[name])
    check_conformance(rules)


def test_hit_wound_save_gives_the_odds_of_casualties():
    game = recipe("firefight", *FIREFIGHT)
    casualties = amount(game, "shoot rangers raiders rifle")
    assert (casualties[0], mean(casualties)) == (Fraction(7, 9) ** 10, Fraction(20, 9))
    assert "hit" not in game.text("odds shoot rangers raiders rifle")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("rifle aimed", 10 * (Fraction(2, 3) + Fraction(1, 6) * Fraction(2, 3)) * Fraction(1, 2) * Fraction(2, 3)),
        ("flamer", 5 * Fraction(8, 9) * Fraction(2, 3) * Fraction(2, 3)),
        ("lance", 5 * Fraction(5, 6) * Fraction(2, 3)),
        ("rifle +4", 10 * Fraction(5, 6) * Fraction(1, 2) * Fraction(2, 3)),
    ],
)
def test_rerolls_sixes_and_weapons_change_the_mean(line, expected):
    assert mean(amount(recipe("firefight", *FIREFIGHT), f"shoot rangers raiders {line}")) == expected


def test_the_players_throw_a_chain_a_handful_at_a_time_and_it_can_be_corrected():
    game = recipe("firefight", *FIREFIGHT, "shoot rangers raiders lance", dice="table")
    game.play("roll 6 3 1 1 1")
    assert mean(amount(game, "roll")) == 2
    game.play("roll 3 3 1", "roll 6 6")
    assert game.unit("Raiders 1")["strength"] == 8
    game.play("undo", "shoot rangers raiders lance = 3 1 1 1 1 4 2")
    assert game.unit("Raiders 1")["strength"] == 9
    game.play(f"fix {game.last_entry().n} shoot rangers raiders lance cover")
    assert game.unit("Raiders 1")["strength"] == 10


def test_order_dice_follow_the_units_and_come_back_each_turn():
    game = recipe("orders", "add red squad x4", "add blue squad x5")
    assert game.odds("order")["red"] == "4/9"
    game.play("draw bag = red")
    assert (game.odds("draw bag")["red"], game.show()["clock"]["side"]) == ("3/8", "red")
    game.play("kill blue squad")
    assert game.odds("order")["red"] == "3/7"
    game.play("nn")
    assert game.odds("order")["red"] == "1/2"


def test_a_typed_card_activates_brings_an_event_or_ends_the_turn():
    game = recipe("cards", "draw pack = blue")
    assert game.show()["clock"]["side"] == "blue"
    game.play("draw pack = joker")
    assert game.due() == ["surprise"]
    game.play("draw pack = dusk")
    assert (game.show()["clock"]["turn"], game.odds("draw pack")["dusk"]) == (2, "1/9")
    game.play("undo")
    assert (game.show()["clock"]["turn"], game.odds("draw pack")["dusk"]) == (1, "1/7")


def test_a_card_that_the_referee_overrules_has_its_own_effects():
    game = recipe("cards", "draw pack = blue", "overrule red")
    assert (game.show()["clock"]["side"], game.odds("draw pack")["blue"]) == ("red", "3/8")


def test_playing_cards_have_ranks_and_colours():
    game = recipe("cards")
    assert game.odds("fortune") == {"wild": "1/27", "court": "8/27", "plain": "2/3"}
    assert (game.outcome("fortune = 10s"), game.show()["clock"]["side"]) == ("plain", "blue")


def test_symbol_dice_give_hits_and_retreats_in_one_throw():
    game = recipe("banners", "add red spearmen", "add blue slingers")
    assert game.odds("fight spearmen slingers melee")["miss"] == "16/81"
    assert game.odds("fight spearmen slingers")["miss"] == "625/1296"
    assert mean(amount(game, "fight spearmen slingers uphill", "flag")) == Fraction(1, 2)
    assert "falls back 2" in game.text("fight spearmen slingers = sword light flag flag")
    assert game.unit("Slingers 1")["strength"] == 3


def test_opposed_scores_tell_beaten_from_doubled():
    game = recipe("lines", "add red knights", "add blue spears")
    odds = game.odds("combat knights spears")
    assert (odds["tie"], odds["doubles"], odds["doubled"]) == ("1/6", "1/18", "1/18")
    assert game.outcome("combat knights spears overlapped overlapped their-uphill = 5 3") == "beaten"
    assert game.side("red")["lost"] == 0
    game.refuses("combat knights spears overlapped overlapped overlapped", "2 times at most")
    assert (game.outcome("combat knights spears uphill = 3 3"), game.side("blue")["lost"]) == ("beats", 1)


def test_brigades_and_the_army_break_with_no_die():
    groups = [f"add red foot x4 group={name}" for name in ("Left", "Centre", "Right")]
    game = recipe("brigades", *groups, "add red general name=Grey rating=7", "set Left commander=Grey")
    assert game.odds("order Left") == {"blunder": "1/36", "pass": "7/12", "fail": "7/18"}
    game.refuses("order Right", "Right has no commander")
    game.play("kill Left foot")
    assert not game.group("Left")["broken"]
    game.play("mark Left foot shaken")
    assert (game.group("Left")["broken"], game.fact("winner"), game.last_entry().dice) == (True, None, ())
    game.refuses("order Left", "takes no orders")
    game.play("kill Right foot x2")
    assert (game.fact("winner"), game.last_entry().dice) == ("blue", ())


def test_attackers_are_summed_by_their_present_step_and_the_modifier_is_capped():
    game = recipe("hexes", *HEXES)
    line = "attack red armour red infantry blue infantry"
    assert (
        "column 2-1 (from 2.67): 1 thrown at the table, +2 air, +2 surrounded, -1 for the cap of +3 = 4"
        in game.text(f"{line} air surrounded = 1")
    )
    game.play("retreat", "lose red armour")
    assert "column 1-1 (from 1.67)" in game.text(f"{line} = 3")


def test_the_owner_chooses_to_stand_and_picks_the_steps():
    game = recipe("hexes", *HEXES, "attack red armour and red infantry against blue armour and blue infantry = 5")
    assert [(owed["side"], owed["rule"]) for owed in game.show()["due"]] == [("blue", "question")]
    game.play("stand", "answer infantry", "answer infantry")
    assert [(unit["type"], unit["strength"]) for unit in game.units(side="blue")] == [("armour", 2), ("infantry", 0)]
    assert game.due() == []


def test_initiative_orders_the_turn_and_ties_are_thrown_again():
    game = recipe("dusk")
    assert game.play("odds roll")["exact"]
    assert game.odds("roll") == {"red": "1/2", "blue": "1/2"}
    order = []
    for line in ("roll 3 3 2 5", "nn", "nn", "roll 6 1", "nn"):
        game.play(line)
        order.append((game.show()["clock"]["turn"], game.show()["clock"]["side"]))
    assert order == [(1, "blue"), (1, "red"), (2, "blue"), (2, "red"), (2, "blue")]


def test_from_turn_five_a_die_may_end_the_game_on_points():
    game = recipe("dusk", "add red foot", "kill red foot", *["nn"] * 9)
    assert game.due("nightfall") == []
    game.play("nn")
    assert game.odds("roll nightfall")["pass"] == "1/2"
    game.play("roll nightfall 4")
    assert game.fact("winner") == "blue"


def test_an_empty_quiver_is_refused_unless_forced_and_a_step_refills_it():
    game = recipe(
        "quivers", "add red archers", "add blue horse x2", "shoot archers horse = 1", "shoot archers horse = 6"
    )
    assert (game.unit("Archers 1")["arrows"], game.side("blue")["lost"]) == (0, 1)
    game.refuses("shoot archers horse", "quivers are empty")
    game.play("force shoot archers horse = 1", "next")
    assert (game.unit("Archers 1")["arrows"], game.unit("Archers 1")["fatigue"], game.due()) == (1, 0, [])
    game.play("next rest", "next rest", "next rest", "next rest")
    assert game.unit("Archers 1")["arrows"] == 2


def test_a_morale_pool_starts_as_a_sum_and_falls_once_for_each_cause():
    game = recipe("nerve", "add red guard", "add red levy x3")
    pool = [game.side("red")["morale"]]
    for line in ("lose guard 3", "lose guard", "lose guard", "lose guard", "kill levy", "undo"):
        game.play(line)
        pool.append(game.side("red")["morale"])
    assert pool == [6, 6, 5, 5, 2, 1, 2]


def test_under_fog_the_enemy_does_not_learn_the_pool():
    game = recipe("nerve", "add red guard", "add red levy x3", "kill guard", fog="yes")
    assert "morale" in game.log("red")
    assert "morale" not in game.log("blue") + str(game.show("blue")["sides"]["red"]).lower()


def test_a_score_that_is_a_sum():
    game = recipe("hordes", "add red warband", "add blue warband strength=5")
    assert game.odds("melee red warband blue warband") == {"lose": "29/100", "tie": "1/100", "win": "7/10"}


def test_a_defeated_side_drops_out_and_the_last_one_wins():
    game = recipe("kings", "add north warriors x2", "add south king", "add isles warriors x2", "kill king")
    sides = [game.play("nn") and game.show()["clock"]["side"] for _ in range(3)]
    assert (sides, game.fact("winner")) == (["isles", "north", "isles"], None)
    game.play("back")
    assert game.show()["clock"]["side"] == "north"
    game.play("kill isles warriors")
    assert game.fact("winner") == "north"


def test_damage_carries_inward_to_a_critical_and_is_shown():
    game = recipe("walkers", "add red walker", "hit walker 10 = 1 3")
    assert "Arm ○○○○  Legs ●●●●●  Hull ○○○○○○  Core ●●●●" in game.shown()
    assert amount(game, "hit walker 1", "destroyed")[1] == Fraction(26, 36) * Fraction(1, 6)
    game.play("hit walker 1 = 3 4 5")
    assert (game.unit("Walker 1")["core"], game.unit("Walker 1")["markers"]) == (3, ["stalled"])
    game.play("hit walker 3 = 3 4")
    assert game.side("red")["lost"] == 1


def test_dice_by_quality_a_failure_thrown_again_and_striking_back():
    game = recipe("brawl", "add red veteran", "add blue recruit")
    assert mean(amount(game, "strike veteran recruit")) == Fraction(84, 100) * 2
    game.play("strike recruit veteran = 2 7 3")
    assert game.unit("Recruit 1")["strength"] == 1


def test_command_points_are_spent_by_a_typed_rule():
    game = recipe("pips", "add red spears", "roll 3", "move spears far")
    game.refuses("move spears far", "not enough pips")
    game.play("move spears near")
    assert game.side("red")["pips"] == 0
