import pytest

from recorded_games import PLAYTHROUGHS, STARTERS, name_of, recorded
from refaid.engine.facts import DICE, FOG, STRENGTH, WINNER
from refaid.files import folders
from refaid.game.next_battle import next_battle
from refaid.game.reading import FollowedGame
from refaid.refusal import Refusal
from table import game_of


def test_survivors_and_settings_go_into_a_new_saved_game():
    game = game_of(
        "basic",
        "add red foot name=Guards strength=6",
        "add blue foot x2",
        "lose Guards 2",
        "kill blue foot",
        "set dice=table fog=yes red.name=French winner=red",
    )
    with next_battle(game) as second:
        view = FollowedGame(second.path).view()
    assert [unit.side for unit in view.units(status=None)] == ["red", "blue"]
    assert view.get(STRENGTH, view.named("Guards", "red")) == 4
    assert (view.get(DICE), view.get(FOG), view.label("red"), view.get(WINNER)) == ("table", True, "French", None)
    assert game.view().get(WINNER) == "red"


def test_each_battle_is_numbered():
    with next_battle(game_of("hedgehog")) as second, next_battle(second) as third:
        assert third.rulebook.setup.title == "Hedgehog Defense, part 3"


@pytest.mark.parametrize("path", [*PLAYTHROUGHS, *STARTERS], ids=name_of)
def test_any_game_can_be_followed_by_another(path):
    with next_battle(recorded(path)) as second:
        assert second.view().units()
        second.play("nn")


def test_with_nobody_left_it_is_refused_and_nothing_is_saved():
    with pytest.raises(Refusal, match="No unit is left"):
        next_battle(game_of("basic", "add red foot", "kill red foot"))
    assert list(folders.games().glob("*")) == []
