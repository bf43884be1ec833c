"""Where the clock stands once the sides or the sequence have been changed in mid-game."""

from edited_rules import edit, house_game
from table import Play


def test_a_side_joins_where_the_sides_move_together():
    game = Play("basic", "add red line", "nn", "set sides=Red,Blue,Green", player_turns="no")
    clock = game.show()["clock"]
    assert (list(game.show()["sides"]), clock["turn"], clock["side"]) == (["red", "blue", "green"], 2, None)


def test_a_side_left_out_in_its_own_player_turn_hands_that_to_the_first_side():
    game = Play("basic", "add a line", "nn", "nn", sides="a,b,c")
    assert game.show()["clock"]["side"] == "c"
    game.play("set sides=a,b")
    assert (game.show()["clock"]["turn"], game.show()["clock"]["side"]) == (1, "a")


def test_a_period_that_is_renamed_along_with_its_steps_keeps_the_clock():
    with house_game() as game:
        edit(("[counters.order]", '[[sequence]]\nname = "night"\nsteps = ["supply"]\n[counters.order]'))
        for line in ("reload", "nn", "nn"):
            game.play(line)
        assert game.view().clock.period == "night"
        edit(('"night"', '"dusk"'), ('"supply"', '"forage"'))
        game.play("reload")
        clock = game.view().clock
    assert (clock.turn, clock.period, clock.step) == (1, "dusk", "forage")
