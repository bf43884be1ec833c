from refaid.reports.clock import clock_words, moment
from table import Play, game_of


def test_no_turn_past_the_last_has_its_number():
    game = game_of("sunken-road", *["nn"] * 11)
    assert clock_words(game.view()) == "Turn 6 of 6"
    game.play("nn")
    assert moment(game.view()) == "After turn 6"
    game.play("n")
    assert moment(game.view()) == "Extra turn 1, Allied, Vehicle Move"


def test_the_log_speaks_of_extra_turns():
    game = Play("sunken-road", *["nn"] * 11)
    assert game.text("nn").endswith("The scenario's last turn is over.")
    assert game.text("nn") == "Extra turn 1, Central Player Turn begins."
    assert "Turn 7" not in game.text("view losses")
