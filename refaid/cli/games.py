"""Shell commands that make, play and read a game."""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from refaid import limits
from refaid.cli.group import (
    PATH,
    game_argument,
    json_option,
    need_terminal,
    refaid,
    say,
    say_json,
    seed_option,
    set_option,
    show_screens,
    viewer_option,
)
from refaid.refusal import Refusal

if TYPE_CHECKING:
    from refaid.engine.position import Position
    from refaid.game.reading import FollowedGame


@refaid.command()
@click.argument("scenario")
@game_argument
@set_option
@seed_option
def new(scenario: str, game: Path, settings: dict[str, str], seed: int | None) -> None:
    """Make the game file GAME from a scenario, a scenario file or a ruleset."""
    from refaid.files.scenarios import find_scenario
    from refaid.game.playing import create

    found = find_scenario(scenario, settings.pop("ruleset", ""))
    create(game, found, settings, seed)
    say(f"{found.title}: made {game}.")


@refaid.command()
@click.argument("name", metavar="SCENARIO|GAME")
@set_option
@seed_option
def play(name: str, settings: dict[str, str], seed: int | None) -> None:
    """Open the dashboard on a new game or a saved one."""
    # Starting makes a great many objects and no garbage. The app turns collection back on once it has painted.
    gc.disable()
    from refaid.game.saved_games import open_or_start

    game = open_or_start(name, settings, seed, before_saving=need_terminal)
    with game:
        from refaid.tui.app import RefaidApp

        show_screens(RefaidApp(game))
    say(f"Saved in {game.path}.")


def _typed_lines() -> Iterator[str]:
    while line := sys.stdin.readline(limits.LINE_LENGTH + 3):
        if (text := line.strip().lstrip("\ufeff")) and not text.startswith("#"):
            yield line.rstrip("\r\n")


@refaid.command()
@game_argument
@click.argument("lines", nargs=-1, metavar="[LINE]...")
@json_option
def run(game: Path, lines: tuple[str, ...], as_json: bool) -> None:
    """Play table lines with no dashboard. With no LINE, reads them from standard input."""
    from refaid.commands.sequence import reminders
    from refaid.game.playing import Game

    with Game.open(game) as opened:
        for line in lines or _typed_lines():
            result = opened.play(line)
            if as_json:
                say_json(result.as_json())
                continue
            say(result.text)
            for reminder in reminders(opened.view()) if result.command in ("next", "nn") else ():
                say(f"  Remember: {reminder}")


def viewed(game: Path, viewer: str | None) -> tuple[FollowedGame, Position]:
    from refaid.engine.views import viewer_named
    from refaid.game.reading import FollowedGame

    reading = FollowedGame(game)
    if reading.missing:
        say(f"Showing stored facts only. {reading.missing}", error=True)
    return reading, reading.view(viewer_named(viewer, reading.view())) if viewer is not None else reading.view()


@refaid.command()
@game_argument
@json_option
@viewer_option
def show(game: Path, as_json: bool, viewer: str | None) -> None:
    """Print the position."""
    from refaid.reports.position import position_json, position_text

    _, view = viewed(game, viewer)
    say_json(position_json(view)) if as_json else say(position_text(view))


@refaid.command()
@game_argument
@json_option
@viewer_option
def log(game: Path, as_json: bool, viewer: str | None) -> None:
    """Print the log."""
    from refaid.engine.views import log_of
    from refaid.reports.position import log_json, log_text

    reading, view = viewed(game, viewer)
    entries = log_of(reading.history.entries, view)
    say_json(log_json(entries, view)) if as_json else say(log_text(entries, view))


@refaid.command()
@game_argument
@click.option("-o", "output", type=PATH, metavar="FILE", help="Where to put the copy.")
def recover(game: Path, output: Path | None) -> None:
    """Copy what can be read of a damaged game. The game's own file is left as it is."""
    from refaid.files import journal

    copy, reader = journal.recover(game, output)
    say(f"{reader.damage or 'No damage was found.'} Copied {reader.lines} lines to {copy}.")


def _dice_line(words: tuple[str, ...], odds: bool, seed: int | None, as_json: bool) -> None:
    from refaid.dice.notation import EXAMPLES, looks_like_dice
    from refaid.game.saved_games import scratch_game

    text = " ".join(words)
    if not looks_like_dice(text):
        raise Refusal(f"'{text[:40]}' is not dice. {EXAMPLES}")
    game = scratch_game(seed)
    result = game.play(f"{'odds ' * odds}{text}")
    if game.state.due:
        raise Refusal(f"Too few faces for {text.partition(' = ')[0]}. Give them all, or leave off the =.")
    say_json(result.as_json() | {"entry": None}) if as_json else say(result.text)


_EXPRESSION = {"ignore_unknown_options": True}


@refaid.command(context_settings=_EXPRESSION)
@click.argument("expr", nargs=-1, required=True)
@seed_option
@json_option
def roll(expr: tuple[str, ...], seed: int | None, as_json: bool) -> None:
    """Throw dice with no game."""
    _dice_line(expr, False, seed, as_json)


@refaid.command(context_settings=_EXPRESSION)
@click.argument("expr", nargs=-1, required=True)
@json_option
def odds(expr: tuple[str, ...], as_json: bool) -> None:
    """Give the exact odds of some dice."""
    _dice_line(expr, True, None, as_json)
