"""Shell commands for the players: a second screen, a web page and the report."""

from pathlib import Path

import click

from refaid.cli.shared import PATH, game_argument, need_terminal, open_for_reading, say, show_screens, viewer_option
from refaid.refusal import Refusal


@click.command()
@game_argument
@viewer_option
def watch(game: Path, viewer: str | None) -> None:
    """Follow a game in this terminal, as the public sees it unless --as says otherwise."""
    followed, view = open_for_reading(game, viewer or "public")
    need_terminal()
    from refaid.tui.watching import WatchApp

    show_screens(WatchApp(followed, view.viewer))


@click.command()
@game_argument
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="0 takes any free port.")
@click.option("--lan", is_flag=True, help="Let other devices on your network connect.")
def share(game: Path, port: int | None, lan: bool) -> None:
    """Show a game on a web page for phones or a projector, and print its addresses."""
    from refaid.web.server import Share, qr_lines

    shared = Share(game, port, lan)
    for viewer, address in shared.addresses().items():
        say(f"{viewer}: {address}")
        click.secho("\n".join(qr_lines(address)), fg="bright_white", bg="black")
    if lan:
        say("Ctrl+C stops.")
    else:
        say("Only this computer can connect; --lan reaches phones. Ctrl+C stops.")
    shared.run()


@click.command()
@game_argument
@click.option("-o", "output", type=PATH, required=True, metavar="FILE.html|.md|.csv")
@viewer_option
def report(game: Path, output: Path, viewer: str | None) -> None:
    """Write the after-action report."""
    from refaid.files import disk
    from refaid.reports.after_action import render_report

    followed, view = open_for_reading(game, viewer)
    if output.resolve() == game.resolve():
        raise Refusal(f"{output} is the game itself. Choose another name.")
    disk.replace_file(output, render_report(output.suffix.lower(), view, followed.history.entries))
    say(f"Wrote {output}.")
