"""Shell commands for the players: a second screen, a web page and the report."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from refaid.cli.shared import PATH, game_argument, need_terminal, open_for_reading, say, show_screens, viewer_option
from refaid.refusal import Refusal
from refaid.words import listing

if TYPE_CHECKING:
    from refaid.web.server import Share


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
@click.option("--lan", is_flag=True, help="Let phones on your network connect.")
@click.option("--address", metavar="IP", help="As --lan, with the one of this computer's addresses that you choose.")
@click.option("--new", "changed", metavar="SIDE|public", help="Give that page a new address. The old one stops.")
def share(game: Path, port: int | None, lan: bool, address: str | None, changed: str | None) -> None:
    """Show a game on a web page for phones or a projector, and print its addresses."""
    from refaid.web.server import Share, page_named

    shared = Share(game, port, lan or address is not None)
    if address is not None:
        shared.choose_host(address)
    if changed is not None:
        shared.change_address(page_named(changed, shared.site.game.view()))

    def tell_of_other_game() -> None:
        say(f"{game} is now a different game. The old addresses have stopped, and these are the new ones.")
        _print_addresses(shared)

    shared.site.on_other_game = tell_of_other_game
    _print_addresses(shared)
    shared.run()


def _print_addresses(shared: Share) -> None:
    from refaid.web.addresses import qr_lines
    from refaid.web.network import NO_NETWORK

    for viewer, address in shared.addresses().items():
        say(f"{viewer}: {address}")
        if shared.hosts:
            click.secho("\n".join(qr_lines(address)), fg="bright_white", bg="black")
    others = [f"{host.address} ({host.adapter})" for host in shared.hosts if host.address != shared.host]
    if not shared.lan:
        say("Only this computer can connect. Add --lan for phones, and for their QR codes.")
    elif not shared.hosts:
        say(f"{NO_NETWORK} Then share the game again.", error=True)
    elif others:
        say(f"If phones cannot connect, this computer is also at {listing(others)}. Choose one with --address.")
    if shared.warning:
        say(shared.warning, error=True)
    say("Ctrl+C stops.")


@click.command()
@game_argument
@click.option("-o", "output", type=PATH, required=True, metavar="FILE.html|.md|.csv")
@viewer_option
def report(game: Path, output: Path, viewer: str | None) -> None:
    """Write the after-action report."""
    from refaid.engine.position import REFEREE
    from refaid.files import disk
    from refaid.reports.after_action import render_report

    followed, view = open_for_reading(game, viewer)
    if output.resolve() == game.resolve():
        raise Refusal(f"{output} is the game itself. Choose another name.")
    disk.replace_file(output, render_report(output.suffix.lower(), view, followed.history.entries))
    say(f"Wrote {output}.")
    if view.viewer == REFEREE:
        say("It is the referee's copy, with every side's secrets. For one to post, add --as public.", error=True)
