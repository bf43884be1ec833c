"""Unguessable addresses that stay the same when the game or the server restarts."""

import base64
import hmac
import ipaddress
import os
import secrets
from contextlib import suppress

from refaid.files import folders

LOOPBACK = "127.0.0.1"
KEY_BYTES = 32
TOKEN_BYTES = 18


def own_key() -> bytes:
    """Kept apart from games, so that someone given a game's file cannot work its addresses out."""
    path = folders.state() / "share.key"
    with suppress(OSError):
        stored = path.read_bytes()
        if len(stored) == KEY_BYTES:
            return stored
    fresh = secrets.token_bytes(KEY_BYTES)
    # A key that cannot be saved still serves until the server stops.
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "wb", opener=_open_for_owner_alone) as file:
            file.write(fresh)
    return fresh


def _open_for_owner_alone(name: str, flags: int) -> int:
    return os.open(name, flags, 0o600)


def token(key: bytes, game_id: str, viewer: str) -> str:
    digest = hmac.digest(key, f"{game_id}/{viewer}".encode(), "sha256")
    return base64.urlsafe_b64encode(digest[:TOKEN_BYTES]).decode()


def lan_host() -> str:
    """This computer's likeliest address on a home or club network."""
    hosts = _reachable_hosts()
    for prefix in ("192.168.", "10."):
        for host in hosts:
            if host.startswith(prefix):
                return host
    return hosts[0] if hosts else LOOPBACK


def _reachable_hosts() -> list[str]:
    import ifaddr

    hosts = []
    for adapter in ifaddr.get_adapters():
        for assigned in adapter.ips:
            # ifaddr gives an IPv4 address as text, and an IPv6 one as a tuple.
            if not isinstance(assigned.ip, str):
                continue
            address = ipaddress.IPv4Address(assigned.ip)
            if not address.is_loopback and not address.is_link_local:
                hosts.append(str(address))
    return hosts
