"""The key rules of the four house games, each in its own scenario."""

import pytest

from table import Play


def strength(game, name):
    return game.unit(name)["strength"]


# Patrols


def test_the_bag_has_a_die_for_each_team_and_is_refilled_each_turn():
    game = Play("pump-house", "draw bag = green", "kill Ivo")
    assert game.odds("next-die") == {"green": "5/11", "brown": "5/11", "white": "1/11"}
    game.play("n", "nobody", "n")
    assert game.odds("next-die") == {"green": "1/2", "brown": "5/12", "white": "1/12"}


@pytest.mark.parametrize(
    ("shot", "left"), [("rifle 5 open", 3), ("rifle 5 hedge", 4), ("rifle 5 wall", 5), ("grenades 5 wall", 3)]
)
def test_cover_saves_but_not_from_grenades(shot, left):
    game = Play("pump-house", f"shoot hart ivo {shot} = 3 3 3  4 4 4  4 5 6")
    assert strength(game, "Ivo") == left


def test_a_weapon_has_a_range_and_is_worse_beyond_half_of_it():
    game = Play("pump-house")
    game.refuses("shoot hart ivo grenades 7 open", "out of range")
    assert game.outcome("shoot hart ivo rifle 13 open = 3 3 3") == "miss"
    assert "3 HITS" in game.text("shoot novak abbot rifle 12 open = 3 3 3  1 1 1")


def test_a_pinned_team_can_only_rally_and_a_lull_eases_both_sides():
    game = Play("pump-house", "set Abbot stress=3", "set Ivo stress=2")
    game.refuses("run abbot", "pinned")
    game.refuses("shoot abbot ivo rifle 5 open", "pinned")
    game.play("draw bag = white")
    assert (game.unit("Abbot")["stress"], game.unit("Ivo")["stress"]) == (2, 1)
    game.play("rally abbot = 5 1 1 1 1")
    assert game.unit("Abbot")["stress"] == 0


def test_a_team_acts_once_in_each_turn():
    game = Play("pump-house", "shoot hart ivo rifle 5 open = 1 1 1")
    game.refuses("run hart", "has acted")
    assert "acted" in game.text("n", "nobody", "n", "run hart")


def test_the_objective_is_worth_two_teams():
    game = Play("pump-house", "kill Abbot", "set turn=6", "n", "green", "n")
    assert game.fact("winner") == "green"


# Brigades


def test_orders_go_by_the_commander():
    game = Play("heron-ford")
    assert game.due() == ["order"] * 3
    assert game.odds("order Vanguard")["brisk"] == "25/36"
    assert game.odds("order Vanguard scattered")["brisk"] == "4/9"
    game.play("kill Ashby")
    assert game.odds("order Vanguard")["brisk"] == "1/9"


def test_the_loser_of_a_charge_suffers_and_risks_its_own_commander():
    game = Play("heron-ford", "charge fusiliers burghers = 4 1 1  4 4 4  1")
    assert (strength(game, "Fusiliers"), strength(game, "Burghers")) == (3, 6)
    assert (game.unit("Ashby")["status"], game.unit("Voss")["status"]) == ("destroyed", "active")


def test_a_worn_unit_throws_a_die_fewer_and_can_rally():
    game = Play("heron-ford", "lose marines 2")
    game.refuses("rally marines", "half strength")
    assert "2d6" in game.text("lose marines", "fire marines miners")
    game.play("rally marines = 5")
    assert strength(game, "Marines") == 4


def test_brigades_and_then_the_army_break_with_no_die():
    game = Play("heron-ford", "kill Hussars", "kill Burghers")
    assert not game.group("Riders")["broken"]
    game.play("lose Lancers 2")
    assert game.group("Riders")["broken"]
    game.refuses("charge lancers dragoons", "broken")
    assert not game.fact("winner")
    game.play("kill Weavers")
    assert game.fact("winner") == "crown"


# Divisions


def test_the_winner_of_the_initiative_moves_first():
    assert Play("three-towns", "roll 2 5").show()["clock"]["side"] == "south"


def test_a_stack_adds_up_and_weakens_step_by_step():
    game = Play("three-towns")
    assert "column 4-1" in game.text("attack 1st 2nd against alder = 1 1")
    assert "column 3-1" in game.text("lose 1st 2", "attack 1st 2nd against alder = 1 2")
    assert "column 1-1" in game.text("mark 2nd cut-off", "attack 2nd against brill = 2 3")


def test_modifiers_are_capped_and_a_barrage_uses_a_shell():
    game = Play("three-towns", "set north shells=1")
    assert game.odds("attack 1st against hill barrage pincer") == game.odds("attack 1st against hill +2")
    game.play("attack 1st against hill barrage = 1 2")
    game.refuses("attack 2nd against hill barrage", "no shells")


@pytest.mark.parametrize(("answer", "left"), [("stand", 2), ("retreat", 3)])
def test_a_pressed_defender_chooses(answer, left):
    game = Play("three-towns", "roll 5 2", "attack 1st against hill = 5 5", answer)
    assert strength(game, "Hill Foot") == left


@pytest.mark.parametrize(("answer", "held"), [("0", 0), ("1", 1), ("2", 2), ("3", 3)])
def test_each_town_scores_each_night(answer, held):
    game = Play("three-towns", "roll 5 2", "nn", "nn", "n", f"answer {answer}")
    assert (game.side("north")["vp"], game.side("south")["vp"]) == (held, 3 - held)


# Warbands


def test_mist_costs_a_die_until_the_second_dusk_ends_the_turn():
    game = Play("cattle-raid", "draw saga = mist", "draw saga = dusk")
    assert "2 battle dice" in game.text("shoot hunters whalers")
    assert "Turn 2 begins" in game.text("draw saga = dusk")
    assert "3 battle dice" in game.text("shoot fowlers drovers")


def test_the_last_dusk_ends_the_game_on_glory():
    game = Play("cattle-raid", "plunder whalers", "set turn=5", "draw saga = dusk", "draw saga = dusk")
    assert game.fact("winner") == "shore"


def test_the_horn_gives_fury_to_spend_on_dice():
    game = Play("cattle-raid")
    game.refuses("fight drovers whalers furious", "fury")
    assert "5 battle dice" in game.text("draw saga = horn", "fight drovers whalers furious = shield b b b b")
    assert (game.side("hill")["fury"], game.side("shore")["fury"]) == (0, 1)


def test_mail_stops_an_axe_and_a_shield_stops_the_answer():
    game = Play("cattle-raid", "fight drovers ingrith = axe-axe axe shield")
    assert (strength(game, "Ingrith"), strength(game, "Drovers"), game.due()) == (3, 4, [])


def test_two_howls_cow_a_band_until_it_rallies():
    game = Play("cattle-raid", "fight drovers whalers = howl howl blank")
    game.refuses("fight whalers drovers", "cowed")
    assert game.outcome("rally whalers = axe axe blank") == "cowers"
    assert game.outcome("rally whalers = shield axe blank") == "rallies"


def test_ten_glory_wins():
    game = Play("cattle-raid", "kill Ingrith", "kill Whalers", "plunder drovers")
    assert (game.side("hill")["glory"], game.side("shore")["fury"], game.fact("winner")) == (8, 2, None)
    game.play("plunder drovers")
    assert game.fact("winner") == "hill"
