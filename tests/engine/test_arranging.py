from pathlib import Path

import pytest

from refaid.api import Refusal
from table import Play, shell, shown


def test_sides_steps_and_length_are_chosen_at_set_up():
    game = Play("basic", sides="French,British,prussian", steps="Move, Close Combat, HQ orders", turns=2)
    assert list(game.show()["sides"]) == ["french", "british", "prussian"]
    assert game.text("add prussian line") == "Prussian Line added."
    assert game.text("n") == "Close Combat."
    assert game.text("n") == "HQ Orders."
    assert game.text("n") == "Turn 1, British Player Turn begins."
    assert "last turn is over" in game.text(*["nn"] * 5)


@pytest.mark.parametrize(
    ("pair", "cause"),
    [
        ("sides=French", "from 2 to 6 sides"),
        ("sides=a,b,c,d,e,f,g", "not 7"),
        ("sides=French,french", "two sides are called"),
        ("sides=French,Public", "cannot be called"),
        ("sides=French,*", "cannot be called"),
        ("steps=,", "at least one step"),
        ("steps=move,turn", "cannot be called"),
        ("steps=move,fire,Move", "Move 1, Move 2"),
        ("turns=0", "from 1"),
    ],
)
def test_what_makes_no_game_is_refused(pair, cause):
    Play("basic").refuses(f"set {pair}", cause)
    key, _, value = pair.partition("=")
    with pytest.raises(Refusal, match=f"(?i){cause}"):
        Play("basic", **{key: value})


def test_closed_rules_keep_their_sides():
    Play("hedgehog").refuses("set sides=a,b", "'sides' cannot be set")


def test_a_side_joins_in_mid_game_and_the_clock_stays_put():
    game = Play("basic", "add red line x2", "nn", "nn", "nn", "kill red line", "set sides=Red,Blue,Prussian")
    assert (game.show()["clock"]["turn"], game.show()["clock"]["side"]) == (2, "blue")
    assert "Turn 2, Prussian" in game.text("add prussian line", "nn")
    assert "Turn 2" in game.text("view losses")
    game.play("undo", "undo", "undo")
    assert list(game.show()["sides"]) == ["red", "blue"]
    assert "Turn 3, Red" in game.text("nn")


def test_a_late_line_goes_before_the_player_turn_in_which_a_side_joined():
    game = Play("basic", "add red line x2", "nn", "nn", "note early", "set sides=Red,Blue,Green")
    assert "Blue 1" in game.text("late kill red line")


def test_a_side_with_units_keeps_its_key_and_an_empty_one_hands_on_its_facts():
    game = Play("basic", "add red line", "set blue colour=green", "set sides=French,British")
    assert list(game.show()["sides"]) == ["red", "british"]
    assert game.side("british")["colour"] == "green"
    assert game.text("kill french line").startswith("French Line destroyed")
    game.refuses("add norland line", "There is no side called norland. The sides are French and British.")


def test_a_side_with_units_cannot_be_left_out():
    game = Play("basic", "add c line", sides="a,b,c")
    game.refuses("set sides=a,b", "would remove C", "units")
    game.play("set sides=a,c")
    assert list(game.show()["sides"]) == ["a", "c"]


def test_new_steps_in_mid_game_keep_the_step_where_they_can():
    game = Play("basic", "n", "back", "n", "set steps=orders,move,fire", steps="move,fire")
    assert game.show()["clock"]["step"] == "fire"
    game.play("set steps=a1,b2")
    assert game.show()["clock"]["step"] == "a1"


def test_the_sides_can_go_through_the_steps_together():
    game = Play("basic", "n", "n", steps="move,fire", player_turns="no")
    assert (game.show()["clock"]["turn"], game.show()["clock"]["side"]) == (2, None)


def test_a_side_of_several_words():
    game = Play("basic", "add army line x3 group=Left", "add rebel line group=Left", sides="Army of the North,Rebels")
    assert game.text('kill "army of the north" left line').startswith("Army of the North Line of Left destroyed")
    assert game.side("army of the north")["lost"] == 1


def test_dropping_the_line_that_brought_a_side_strikes_out_its_units():
    game = Play("basic", "set sides=Red,Blue,Green", "add green line", "set green colour=teal", "drop 1", "apply")
    assert (list(game.show()["sides"]), game.units()) == (["red", "blue"], [])


def test_it_all_outlasts_closing_the_game():
    shell("new", "basic", "g.refaid", "--set", "sides=French,British")
    shell("run", "g.refaid", "set sides=French,British,Dutch turns=3", "add dutch line hidden=yes")
    assert list(shown(Path("g.refaid"), "--as", "dutch")["sides"]) == ["french", "british", "dutch"]
    assert shown(Path("g.refaid"), "--as", "french")["units"] == []


def test_a_late_line_where_the_sides_move_together_and_one_has_the_initiative():
    game = Play("basic", "add red line x2", "nn", "note early", "set side=blue", player_turns="no")
    assert "Booked late in Turn 1" in game.text("late kill red line")
