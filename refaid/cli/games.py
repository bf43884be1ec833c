"""Shell commands that make, play and read a game."""

import gc
import sys
from collections.abc import Iterator
from pathlib import Path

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


@click.command()
@click.argument("scenario")
@game_argument
@set_option
@seed_option
def new(scenario: str, game: Path, settings: dict[str, str], seed: int | None) -> None:
    """Make the game file GAME from a scenario, a scenario file or a ruleset."""
    from refaid.files.ruleset_files import note_file
    from refaid.files.scenarios import find_scenario
    from refaid.game.playing import create

    found = find_scenario(scenario, settings.pop("ruleset", ""))
    header = create(game, found, settings, seed)
    note_file(header.id, found.rules.declared.file)
    say(f"{found.title}: made {game}.")


@click.command()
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
    """The lines of standard input, without blanks and comments."""
    from refaid.files.piped_lines import piped_lines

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
    from refaid.commands.sequence import reminders
    from refaid.game.playing import Game

    with Game.open(game) as opened:
        for line in lines or _typed_lines():
            result = opened.play(line)
            if as_json:
                say_json(result.as_json())
                continue
            say(result.text)
            if result.command in ("next", "nn"):
                for reminder in reminders(opened.view()):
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
