"""A referee who clicks at random, but only on what the screen offers, in every kind of ruleset."""

import os
from pathlib import Path
from random import Random

import pytest

from pilot import at, game_after
from refaid.engine.state import Owed
from refaid.files.house_games import STARTERS
from refaid.files.scenarios import all_scenarios, find_scenario
from refaid.game.playing import in_memory
from refaid.game.random_play import RandomReferee
from refaid.reports.spans import width
from refaid.tui.matter import Throwing
from refaid.tui.requests import GiveFace, ScreenRequest, Scroll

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


async def settle_the_card(referee, face):
    """Gives that face, or the first answer, until nothing is wanted."""
    for _ in range(100):
        matter = referee.app.screen.matter
        if isinstance(matter, Owed):
            await referee.click("[1: ", last=True)
        elif isinstance(matter, Throwing):
            await click_face(referee, min(face, len(matter.wanted.choices)))
        else:
            return
    raise AssertionError(referee.on_screen())


async def click_face(referee, face):
    card = referee.app.screen.board.card
    stop = card.stop_for(GiveFace(face))
    await referee.pilot.click(card, offset=(stop.x, stop.y))
    await referee.pilot.pause()


async def go_on(referee, button="[Next "):
    await referee.click(button, last=button == "[Next ")
    await settle_the_card(referee, 4)


@at(game_after("tractor-factory", dice="table"))
async def test_a_stalingrad_day_by_mouse_on_the_players_dice(referee):
    await referee.clicks("[Artillery…]", "s3 ", "[10] ")
    await settle_the_card(referee, 1)
    await go_on(referee)
    await referee.clicks("g1 ", "[Move…]", "Settlement")
    await go_on(referee)
    await referee.clicks("s3 ", "[Fire…]", "g1 ", "[9] ")
    await settle_the_card(referee, 2)
    await go_on(referee)
    await go_on(referee)
    await referee.clicks("g2 ", "[Assault…]", "s3 ", "[10] ")
    await settle_the_card(referee, 1)
    for side in ("GERMAN", "SOVIET", "GERMAN", "SOVIET"):
        await go_on(referee, side)
    await go_on(referee)
    await go_on(referee)
    game = referee.app.game
    assert game.view().clock.turn == 2
    played = [entry.call.command for entry in game.history.entries[1:]]
    assert {"artillery", "move", "fire", "assault", "answer", "roll"} <= set(played)
    assert all(throw.at_table for entry in game.history.entries for throw in entry.dice)
    assert not game.view().due


@at(game_after("airfield", dice="table"))
async def test_airfield_raid_by_mouse_to_its_ending(referee):
    await referee.clicks("20mm Quad", "[Destroy]", "[Next ")
    await referee.click("SOVIET")
    await referee.clicks("[Sortie…]", "[bombs]", "Defensive Fire", "[AA hits…]", "[1]")
    await referee.clicks("T-34c", *["[Destroy]"] * 6, "Cav", "[Destroy]", "[Destroy]")
    for _ in range(12):
        if "[Carry on]" not in referee.on_screen():
            await go_on(referee, referee.app.game.view().clock.side.upper())
    await referee.sees("GERMAN VICTORY")
    assert any(throw.at_table for entry in referee.app.game.history.entries for throw in entry.dice)
