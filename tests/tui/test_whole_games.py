"""A referee who clicks at random, but only on what the screen offers, in every kind of ruleset."""

import os
from pathlib import Path
from random import Random

import pytest

from pilot import at
from refaid.files.new_ruleset import STARTERS
from refaid.files.scenarios import all_scenarios, find_scenario
from refaid.game.playing import in_memory
from refaid.game.random_play import RandomReferee
from refaid.reports.spans import width
from refaid.tui.requests import ScreenRequest, Scroll

CLICKS = int(os.environ.get("REFAID_CLICKS", "120"))
TOML_RULESETS = [str(STARTERS / f"{name}.toml") for name in ("duels", "frontier", "starter", "volleys")]
SCENARIOS = [scenario.name for scenario in all_scenarios()[0]] + TOML_RULESETS


def with_forces(scenario):
    game = in_memory(find_scenario(scenario), {}, 1)
    if not game.view().units():
        list(RandomReferee(game, 1).play(3))
    game.play("set dice=table")
    return game


def click_something(screen, random):
    """Mostly on the card and the action bar, as a referee would. Dialogs have tests of their own."""
    board = screen.board
    weights = {board.card: 12, screen.bar: 5, board.panels: 1, board.log: 0.3, board.heading: 0.3}
    weights |= dict.fromkeys(board.armies, 2)
    pane = random.choices(list(weights), list(weights.values()))[0]
    clicks = [stop.click for stop in pane.stops() if not isinstance(stop.click, ScreenRequest | Scroll)]
    if clicks:
        click = random.choice(clicks)
        screen.show_hint(hovered=click)
        screen.carry_out(click)


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: Path(scenario).name)
def test_a_game_goes_on_by_clicks_alone(scenario):
    random = Random(Path(scenario).name)
    size = random.choice([(80, 24), (140, 40)])

    @at(lambda: with_forces(scenario), size=size)
    async def play(referee):
        screen, history = referee.app.screen, referee.app.game.history
        played_before = len(history.entries)
        for _ in range(CLICKS):
            click_something(screen, random)
            framed = [row for pane in (*screen.board.armies, screen.board.card) for row in pane.rows]
            assert all(row[-1].text in "│╮╯─" and width(row) <= size[0] for row in framed)
        assert len(history.entries) - played_before >= 5

    play()
