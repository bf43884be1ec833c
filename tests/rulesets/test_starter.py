import pytest

from table import Play, shell


@pytest.fixture
def game():
    shell("new-ruleset", "mine", "--from", "python")
    return Play("mine", "add red foot name=Guards", "shoot Guards = 4", "next rally")


def test_it_is_sound(game):
    assert "sound" in shell("check", "mine")


def test_a_hit_owes_a_rally_which_is_a_ruling(game):
    (ruling,) = game.play("roll 4 4")["rulings"]
    assert (ruling["title"], ruling["verdict"], game.side("red")["lost"]) == ("Rally, Guards", "RUNS", 1)


def test_the_rally_lapses_with_its_unit(game):
    assert "the unit is gone" in game.text("kill Guards")
    assert game.due() == []
