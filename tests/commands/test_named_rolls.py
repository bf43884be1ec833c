import pytest

from refaid.commands.actions import actions
from table import Play, game_of


def with_volley(*lines):
    return Play("basic", "add blue foot name=Buffs strength=6", "action Volley: 4d6 4+, hits on the target", *lines)


def test_a_named_roll_takes_its_hits_off_the_target():
    game = with_volley()
    text = game.text("volley buffs = 6 5 4 2")
    assert text.startswith("Volley at Buffs")
    assert text.endswith("3 HITS. Buffs loses 3: 3 left.")
    game.play("overrule 1")
    assert game.unit("Buffs")["strength"] == 5
    game.refuses("overrule many", "number of hits")


def test_its_odds_are_of_the_hits():
    assert with_volley().odds("volley buffs dice=2") == {"0": "1/4", "1": "1/2", "2": "1/4"}


def test_a_modifier_goes_on_each_die_of_a_handful():
    assert with_volley().outcome("volley buffs -1 dice=3 = 4 5 6") == "2"
    assert with_volley("action Volley 3d6+1 4+ hits").outcome("volley buffs +1 = 1 2 3") == "2"


def test_a_roll_can_destroy_its_target_or_have_none():
    game = with_volley('action "Long Shot" 2d6>=9 destroys', "action Morale 2d6<=7", "action Scatter d6+1")
    assert game.outcome("morale +1 = 3 4") == "no"
    assert game.outcome("scatter = 3") == "4"
    assert game.outcome("long-shot buffs = 4 4") == "no-effect"
    game.play("long-shot buffs +1 = 4 4")
    assert game.unit("Buffs")["status"] == "destroyed"


def test_a_target_with_no_strength_is_warned_of():
    assert "no strength" in with_volley("add red gun").text("volley gun = 6 6 6 6")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("action Kill d6", "already has"),
        ("action k d6", "already has"),
        ("action Log d6", "already has"),
        ("action d6 d6", "taken for dice"),
        ("action Shot 2d6 destroys", "score to reach"),
        ("action Shot many", "dice"),
    ],
)
def test_what_could_not_be_played_is_refused(line, cause):
    with_volley().refuses(line, cause)


def test_it_is_an_action_in_any_game_until_undone_or_removed():
    game = game_of("hedgehog", "action Scatter 2d6")
    assert "Scatter" in [action.label for action in actions(game.view())]
    game.play("unaction scatter")
    assert "scatter" not in game.rulebook.commands
    game.play("undo")
    assert game.play("scatter = 1 2").outcome == "3"


def test_mending_the_roll_mends_what_was_rolled_with_it():
    game = with_volley("volley buffs = 6 5 4 2", "fix 2 action Volley 4d6 5+ hits", "apply")
    assert game.unit("Buffs")["strength"] == 4
