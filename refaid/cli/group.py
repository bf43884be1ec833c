"""The refaid command itself, and what its subcommands share."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from refaid import __version__
from refaid.refusal import Refusal
from refaid.words import clean

if TYPE_CHECKING:
    from textual.app import App


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            say(str(refusal), error=True)
            ctx.exit(1)


@click.group(cls=Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="refaid %(version)s")
@click.pass_context
def refaid(context: click.Context) -> None:
    """A play aid for tabletop wargame referees. With no command, opens the start screen."""
    if context.invoked_subcommand is None:
        need_terminal()
        from refaid.tui.app import RefaidApp

        show_screens(RefaidApp())


def need_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("This screen needs a terminal. From a script, use refaid new, run and show.")


def show_screens(app: "App[None]") -> None:
    app.run()
    if app.return_code:
        sys.exit(app.return_code)


def say(text: str, error: bool = False) -> None:
    click.echo("\n".join(map(clean, text.split("\n"))), err=error)


def say_json(data: object) -> None:
    say(json.dumps(data, ensure_ascii=False, default=str))


def _pairs(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    for each in given:
        if "=" not in each:
            raise click.BadParameter(f"'{clean(each)}' is not KEY=VALUE.")
    return {key.strip(): value.strip() for key, _, value in (each.partition("=") for each in given)}


PATH = click.Path(path_type=Path, readable=False)
game_argument = click.argument("game", type=PATH)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
viewer_option = click.option("--as", "viewer", metavar="SIDE|public", help="Only what that viewer may know.")
set_option = click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", callback=_pairs, help="A setting.")
seed_option = click.option(
    "--seed", type=click.IntRange(-(2**63), 2**63 - 1), metavar="N", help="Make the aid's dice repeatable."
)
