import pytest

from refaid.commands.actions import action_for
from refaid.commands.examples import example_line, options_in
from refaid.game.preview import preview
from table import game_of


@pytest.mark.parametrize(
    ("scenario", "command"),
    [("border-war", "lose"), ("airfield", "mount"), ("sunken-road", "mission"), ("tractor-factory", "assault")],
)
def test_an_example_is_a_line_that_would_be_played(scenario, command):
    game = game_of(scenario)
    example = example_line(action_for(game.rulebook.commands[command], game.view()), game.view())
    said = preview(game, example)
    assert not said.refused, f"{example}: {said.text}"


def test_a_command_that_cannot_be_played_now_still_has_an_example():
    game = game_of("hedgehog")
    assert example_line(action_for(game.rulebook.commands["lose"], game.view()), game.view()) == "lose german inf"


def test_only_vehicles_are_suggested_to_ride_on():
    game = game_of("airfield")
    vehicle = game.rulebook.commands["mount"].args["vehicle"]
    assert options_in(game.view(), vehicle) == ["soviet ba32", "soviet t34b", "soviet t34c"]
