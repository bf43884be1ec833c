"""Unguessable addresses that stay the same when the game or the server restarts, until the referee changes one."""

import base64
import hmac
import io
import os
import secrets
from contextlib import suppress
from typing import Annotated

import msgspec
import segno
from msgspec.structs import replace

from refaid.files import disk, folders
from refaid.refusal import Refusal

KEY_BYTES = 32
TOKEN_BYTES = 18


class Remembered(msgspec.Struct, frozen=True, omit_defaults=True):
    """How one game was last shared from this computer."""

    port: Annotated[int, msgspec.Meta(ge=1, le=65535)] | None = None
    host: str | None = None  # if the referee chose one
    salts: dict[str, str] = {}  # of the viewers whose addresses have been changed


class AddressBook:
    """For one game. Its file is read afresh each time, since another refaid may be sharing that game too."""

    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
        self._key = own_key()
        self._path = folders.how_shared(game_id)
        self.remembered = Remembered()
        self.read_again()

    def read_again(self) -> None:
        with suppress(OSError, ValueError):
            self.remembered = msgspec.json.decode(self._path.read_bytes(), type=Remembered)

    def token(self, viewer: str) -> str:
        words = f"{self.game_id}/{viewer}"
        if salt := self.remembered.salts.get(viewer):
            words += f"/{salt}"
        digest = hmac.digest(self._key, words.encode(), "sha256")
        return base64.urlsafe_b64encode(digest[:TOKEN_BYTES]).decode()

    def change(self, viewer: str) -> None:
        """Refused if it cannot be saved, as the old address would then work again after a restart."""
        self.read_again()
        self._save(replace(self.remembered, salts=self.remembered.salts | {viewer: secrets.token_hex(8)}))

    def remember(self, port: int | None = None, host: str | None = None) -> None:
        self.read_again()
        with suppress(Refusal):
            self._save(replace(self.remembered, port=port or self.remembered.port, host=host or self.remembered.host))

    def _save(self, remembered: Remembered) -> None:
        disk.replace_file(self._path, msgspec.json.encode(remembered))
        self.remembered = remembered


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


def qr_lines(address: str) -> list[str]:
    """To be drawn light on dark."""
    text = io.StringIO()
    segno.make(address, error="l", boost_error=False).terminal(text, border=1, compact=True)
    return text.getvalue().splitlines()
