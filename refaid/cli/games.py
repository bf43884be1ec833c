"""Shell commands that make, play and read a game."""

import gc
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from refaid.cli.shared import (
    PATH,
    game_argument,
    json_option,
    need_terminal,
    open_for_reading,
    say,
    say_json,
    seed_option,
    set_option,
    show_screens,
    viewer_option,
)
from refaid.refusal import Refusal

if TYPE_CHECKING:
    from refaid.game.playing import Game


@click.command()
@click.argument("scenario")
@game_argument
@set_option
@seed_option
def new(scenario: str, game: Path, settings: dict[str, str], seed: int | None) -> None:
    """Make the game file GAME from a scenario, a scenario file or a ruleset."""
    from refaid.files.outside_files import outside_notice, read_from_outside
    from refaid.files.ruleset_files import note_file
    from refaid.files.scenarios import find_scenario
    from refaid.game.playing import create

    found = find_scenario(scenario, settings.pop("ruleset", ""))
    header = create(game, found, settings, seed)
    note_file(header.id, found.rules.declared.file)
    say(f"{found.title}: made {game}.")
    if outside := read_from_outside(found):
        say(outside_notice(outside), error=True)


@click.command()
@click.argument("name", metavar="SCENARIO|GAME")
@set_option
@seed_option
def play(name: str, settings: dict[str, str], seed: int | None) -> None:
    """Open the dashboard on a new game or a saved one."""
    # Starting makes a great many objects and no garbage. The app turns collection back on once it has painted.
    gc.disable()
    from refaid.game.saved_games import open_or_start

    game = open_or_start(name, settings, seed, before_saving=need_terminal, agree=_agree_to_start)
    with game:
        from refaid.tui.app import RefaidApp

        show_screens(RefaidApp(game))
    _tell_file_news(game)
    say(f"Saved in {game.path}.")


def _agree_to_start(warning: str) -> None:
    say(warning)
    if not click.confirm("Start the game all the same?", default=False):
        raise Refusal("The game was not started, and nothing has been copied.")


def _tell_file_news(game: "Game") -> None:
    if news := game.take_file_news():
        say(news, error=True)


def _typed_lines() -> Iterator[str]:
    """The lines of standard input, without blanks and comments."""
    from refaid.files.piped_lines import piped_lines

    if sys.stdin is None:
        raise Refusal('There is no line to play. Put one after the game\'s name, as in: refaid run GAME "2d6"')
    for line in piped_lines(sys.stdin.buffer, lambda notice: say(notice, error=True)):
        text = line.strip()
        if text and not text.startswith("#"):
            yield line


@click.command()
@game_argument
@click.argument("lines", nargs=-1, metavar="[LINE]...")
@json_option
def run(game: Path, lines: tuple[str, ...], as_json: bool) -> None:
    """Play table lines with no dashboard. With no LINE, reads them from standard input."""
    from refaid.game.playing import Game

    opened = Game.open(game)
    try:
        for line in lines or _typed_lines():
            _play_and_print(opened, line, as_json)
    finally:
        opened.close()
        _tell_file_news(opened)


def _play_and_print(game: "Game", line: str, as_json: bool) -> None:
    from refaid.commands.sequence import reminders

    result = game.play(line)
    _tell_file_news(game)
    if as_json:
        say_json(result.as_json())
        return
    say(result.text)
    if result.command in ("next", "nn"):
        for reminder in reminders(game.view()):
            say(f"  Remember: {reminder}")


@click.command()
@game_argument
@json_option
@viewer_option
def show(game: Path, as_json: bool, viewer: str | None) -> None:
    """Print the position."""
    from refaid.reports.position import position_json, position_text

    _, view = open_for_reading(game, viewer)
    if as_json:
        say_json(position_json(view))
    else:
        say(position_text(view))


@click.command()
@game_argument
@json_option
@viewer_option
def log(game: Path, as_json: bool, viewer: str | None) -> None:
    """Print the log."""
    from refaid.engine.views import log_of
    from refaid.reports.position import log_json, log_text

    followed, view = open_for_reading(game, viewer)
    entries = log_of(followed.history.entries, view)
    if as_json:
        say_json(log_json(entries, view))
    else:
        say(log_text(entries, view))


@click.command()
@game_argument
@click.option("-o", "output", type=PATH, metavar="FILE", help="Where to put the copy.")
def recover(game: Path, output: Path | None) -> None:
    """Copy what can be read of a damaged game. The game's own file is left as it is."""
    from refaid.files import journal

    copy, reader = journal.recover(game, output)
    say(f"{reader.damage or 'No damage was found.'} Copied {reader.lines} lines to {copy}.")
