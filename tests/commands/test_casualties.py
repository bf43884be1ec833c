import pytest

from refaid.files.export import survivors
from table import Play, game_of


def strengths(game):
    return [unit["strength"] for unit in game.units()]


def test_hits_stop_at_the_last_man_and_healing_at_the_first():
    game = Play("basic", "add red line name='28th Foot' strength=6", "l 28th", "lose 28th foot 2", "heal 28th")
    assert strengths(game) == [4]
    assert game.text("heal 28th 9") == "28th Foot regains 2: now 6."
    game.refuses("heal 28th", "no casualties")
    assert game.text("l 28th 10").startswith("28th Foot loses 6: destroyed.")
    assert game.text("restore 28th") == "Red 28th Foot restored, with a strength of 1. Red losses 0/1."
    game.play("heal 28th 9")
    assert (strengths(game), game.unit("28th Foot")["casualties"]) == ([6], 0)


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("lose inf 2", [3, 5]),
        ("lose red 2", [3, 5]),
        ("lose inf 2 3", [5, 2]),
        ('lose "inf 2"', [5, 4]),
        ("l ri2", [5, 4]),
        ("l red inf", [4, 5]),
        ("lose inf 2 men=3", [5, 2]),
    ],
)
def test_a_last_number_is_the_hits_as_it_always_was(line, left):
    assert strengths(Play("basic", "add red inf x2 strength=5", line)) == left


def test_a_last_number_ends_the_name_if_nothing_else_will_do():
    game = Play("basic", "add red gun name='Battery 1' strength=5", "add red gun name='Battery 2' strength=5")
    game.play("l battery 2")
    assert strengths(game) == [5, 4]
    game.refuses("l battery 1 0", "from 1 up")
    game.refuses("l red battry", "did you mean")


def test_heal_takes_the_counter_that_is_hurt():
    assert strengths(Play("basic", "add red inf x2 strength=5", "lose inf 2 3", "heal inf")) == [5, 3]


def test_restore_takes_the_latest_of_identical_losses():
    game = Play("basic", "add red inf x3")
    game.refuses("restore red inf", "No Red Inf is destroyed")
    game.play("k ri", "k ri3", "restore ri")
    assert [unit["status"] for unit in game.units()] == ["destroyed", "active", "active"]
    game.refuses("restore ri2", "still in play")


def test_a_unit_that_left_comes_back_as_it_was():
    game = Play("basic", "add red inf x2 strength=5 group=First", "l inf 2", "exit First", "restore First")
    assert (strengths(game), len(game.units(status="active"))) == ([3, 5], 2)


def test_a_hidden_units_wounds_stay_secret():
    game = Play("basic", "add red inf name=Scouts strength=3 hidden=yes")
    before = game.log("blue"), game.show("blue")
    game.play("l scouts 2", "heal scouts", "l scouts 5", "restore scouts")
    assert (game.log("blue"), game.show("blue")) == before


def test_a_restored_unit_fights_the_next_battle():
    game = game_of("basic", "add red inf name=Guards strength=6", "l guards 6", "restore guards", "heal guards 2")
    assert "strength = 3" in survivors(game.view())


def test_restoring_a_loss_pauses_the_morale_checks():
    game = Play("hedgehog", "k gi x4")
    assert "checks pause until loss 4" in game.text("restore gi")
    game.play("nn")
    assert game.due("morale") == []


def test_a_restored_vehicle_comes_back_without_its_riders():
    game = Play("stalins-tanks", "add soviet t34b", "add soviet inf", "mount si st34b", "k st34b", "restore st34b")
    assert [unit["status"] for unit in game.units()] == ["active", "destroyed"]
    game.play("restore si", "k st34b")
    assert [unit["status"] for unit in game.units()] == ["destroyed", "active"]


def test_a_brigade_that_has_been_filled_has_no_room_for_a_restored_stand():
    game = Play("tractor-factory", "k g1 tank", "add german tank group=g1")
    game.refuses("restore g1 tank", "A brigade has")
