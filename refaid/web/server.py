"""Starts and stops the sharing of one game, and gives its addresses."""

import asyncio
import threading
from contextlib import suppress
from pathlib import Path
from socket import socket
from typing import Self

import uvicorn

from refaid.engine.kinds import SideName
from refaid.engine.position import PUBLIC, Position
from refaid.phones.inbox import Inbox
from refaid.refusal import Refusal
from refaid.web import network
from refaid.web.routes import app_for
from refaid.web.site import Site
from refaid.words import fold, listing, shorten


def page_named(word: str, view: Position) -> str:
    """The viewer whose page that is."""
    return PUBLIC if fold(word) == PUBLIC else str(SideName().read(word, view, "side"))


class Share:
    """Phones can act only through an `inbox` that whoever writes the journal has opened."""

    def __init__(self, path: Path, port: int | None = None, lan: bool = False, inbox: Inbox | None = None) -> None:
        self.lan = lan
        self.site = Site(path, inbox or Inbox())
        self.hosts: list[network.Host] = []
        self.host = network.LOOPBACK
        self.look_for_networks()

        self.warning = ""
        interface = network.EVERY_NETWORK if lan else network.LOOPBACK
        self._socket = self._listen_as_before(interface) if port is None else network.listen_on(interface, port)
        self.port: int = self._socket.getsockname()[1]

        config = uvicorn.Config(
            app_for(self.site),
            log_config=None,
            log_level="critical",
            lifespan="off",
            ws="none",
            server_header=False,
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self.run, daemon=True)

    def _listen_as_before(self, interface: str) -> socket:
        """Pages that are still open will look for the game where it was."""
        before = self.site.addresses.remembered.port
        listening = network.listen_on_first_free(interface, filter(None, [before, *network.USUAL_PORTS]))
        port = listening.getsockname()[1]
        if before not in (None, port):
            self.warning = (
                f"Another program has port {before}, so the addresses have changed. Players must open theirs again."
            )
        self.site.addresses.remember(port=port)
        return listening

    def look_for_networks(self) -> None:
        """The server listens on them all, so one that is joined later serves without a restart."""
        self.hosts = network.lan_hosts() if self.lan else []
        addresses = [host.address for host in self.hosts]
        preferred = [self.site.addresses.remembered.host, *addresses]
        self.host = next((address for address in preferred if address and address in addresses), network.LOOPBACK)

    def choose_host(self, address: str) -> None:
        addresses = [host.address for host in self.hosts]
        if address not in addresses:
            known = f"It has {listing(addresses)}." if addresses else "It is on no network."
            raise Refusal(f"This computer has no address {shorten(address)}. {known}")
        self.host = address
        self.site.addresses.remember(host=address)

    def address(self, viewer: str, host: str | None = None) -> str:
        return f"http://{host or self.host}:{self.port}/{self.site.addresses.token(viewer)}"

    def addresses(self) -> dict[str, str]:
        return {viewer: self.address(viewer) for viewer in (PUBLIC, *self.site.game.rulebook.sides)}

    def change_address(self, viewer: str) -> None:
        """Whatever was sent from the old one goes with it."""
        self.site.addresses.change(viewer)
        self.site.inbox.decline_all(viewer)

    def run(self) -> None:
        # Windows's usual loop stops listening for good when a phone resets a connection as it is being accepted.
        runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        with self._socket, suppress(KeyboardInterrupt), runner:
            runner.run(self._server.serve([self._socket]))

    def start(self) -> Self:
        self._thread.start()
        return self

    def stop(self) -> None:
        self.site.is_closing = self._server.should_exit = True
        if self._thread.is_alive():
            self._thread.join(3)
        self._socket.close()
