"""What the shell commands share: their options, their ways of printing, and opening a game to read."""

from __future__ import annotations

import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import click

from refaid.refusal import Refusal
from refaid.words import clean

if TYPE_CHECKING:
    from textual.app import App

    from refaid.engine.position import Position
    from refaid.game.reading import FollowedGame


def need_terminal() -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise Refusal("This screen needs a terminal. From a script, use refaid new, run and show.")


def show_screens(app: App[None]) -> None:
    from refaid.tui.terminal.guard import guarding

    with guarding(app):
        app.run()
    if app.return_code:
        sys.exit(app.return_code)


def say(text: str, error: bool = False) -> None:
    try:
        click.echo("\n".join(map(clean, text.split("\n"))), err=error)
    except BrokenPipeError:
        # The reader has had all that it wants, and click ends quietly.
        raise
    except OSError as failure:
        _abandon(sys.stderr if error else sys.stdout)
        cause = (failure.strerror or str(failure)).lower()
        raise Refusal(f"Cannot print the result: {cause}. Any line that was played has been saved.") from failure


def _abandon(stream: TextIO) -> None:
    """Otherwise Python would try to write what is left once more as it ends, and complain."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def say_json(data: object) -> None:
    say(json.dumps(data, ensure_ascii=False, default=str))


def open_for_reading(path: Path, viewer: str | None) -> tuple[FollowedGame, Position]:
    """The game, and its position as that viewer sees it. With no viewer, as the referee does."""
    from refaid.engine.views import viewer_named
    from refaid.game.reading import FollowedGame

    game = FollowedGame(path)
    if game.torn_notice:
        say(game.torn_notice, error=True)
    if game.missing:
        say(f"Showing stored facts only. {game.missing}", error=True)
    referees_view = game.view()
    if viewer is None:
        return game, referees_view
    return game, game.view(viewer_named(viewer, referees_view))


def _read_settings(_context: click.Context, _parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    settings = {}
    for pair in pairs:
        if "=" not in pair:
            raise click.BadParameter(f"'{clean(pair)}' is not KEY=VALUE. Write a setting like dice=table.")
        key, _, value = pair.partition("=")
        settings[key.strip()] = value.strip()
    return settings


PATH = click.Path(path_type=Path, readable=False)
game_argument = click.argument("game", type=PATH)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
viewer_option = click.option("--as", "viewer", metavar="SIDE|public", help="Only what that viewer may know.")
set_option = click.option(
    "--set", "settings", multiple=True, metavar="KEY=VALUE", callback=_read_settings, help="A setting."
)
seed_option = click.option(
    "--seed", type=click.IntRange(-(2**63), 2**63 - 1), metavar="N", help="Make the aid's dice repeatable."
)
