"""The refaid command itself, and the list of its subcommands."""

from typing import Any

import click

from refaid import __version__
from refaid.cli import authoring, dice, games, library, players
from refaid.cli.shared import need_terminal, say, show_screens
from refaid.refusal import Refusal


class RefusingGroup(click.Group):
    """Prints a refusal as a message, with exit status 1, and not as a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            say(str(refusal), error=True)
            ctx.exit(1)


@click.group(cls=RefusingGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="refaid %(version)s")
@click.pass_context
def refaid(context: click.Context) -> None:
    """A play aid for tabletop wargame referees. With no command, opens the start screen."""
    if context.invoked_subcommand is None:
        need_terminal()
        from refaid.tui.app import RefaidApp

        show_screens(RefaidApp())


refaid.add_command(games.new)
refaid.add_command(games.play)
refaid.add_command(games.run)
refaid.add_command(games.show)
refaid.add_command(games.log)
refaid.add_command(games.recover)

refaid.add_command(dice.roll)
refaid.add_command(dice.odds)

refaid.add_command(players.watch)
refaid.add_command(players.share)
refaid.add_command(players.report)

refaid.add_command(library.rulesets)
refaid.add_command(library.scenarios)
refaid.add_command(library.where)

refaid.add_command(authoring.check)
refaid.add_command(authoring.new_ruleset)
refaid.add_command(authoring.schema)
refaid.add_command(authoring.export)
