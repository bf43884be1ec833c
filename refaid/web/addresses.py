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


def own_key() -> bytes:
    """Kept apart from games, so that someone given a game's file cannot work its addresses out."""
    path, fresh = folders.state() / "share.key", secrets.token_bytes(KEY_BYTES)
    with suppress(OSError):
        if len(key := path.read_bytes()) == KEY_BYTES:
            return key
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(fresh)
    return fresh


def token(key: bytes, game_id: str, viewer: str) -> str:
    return base64.urlsafe_b64encode(hmac.digest(key, f"{game_id}/{viewer}".encode(), "sha256")[:18]).decode()


def lan_host() -> str:
    """This computer's likeliest address on a home or club network."""
    import ifaddr

    found = [
        ipaddress.IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return min(
        usable,
        key=lambda host: (not host.startswith("192.168."), not host.startswith("10.")),
        default=LOOPBACK,
    )
