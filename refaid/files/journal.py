"""A game's file: JSON Lines, only ever appended to. docs/saving.md describes the format."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from refaid import limits
from refaid.engine.entries import Entry, Record
from refaid.engine.history import History
from refaid.engine.setup import Setup
from refaid.files import disk, folders
from refaid.files.locks import GameLock
from refaid.refusal import Refusal
from refaid.words import clean, quote

FORMAT = 2
_BAD_JSON = (ValueError, RecursionError)


class Header(msgspec.Struct, frozen=True):
    """The first line. `opening` is entry 0, which holds the settings, the forces and the charts."""

    refaid: int
    id: str
    seed: int | None
    setup: Setup
    opening: Entry


class Upgraded(msgspec.Struct, frozen=True, tag="upgrade", tag_field="is"):
    """The lines after this one are in a later format than the header gives."""

    refaid: int


class Retitled(msgspec.Struct, frozen=True, tag="title", tag_field="is"):
    """The game has this title, in place of the header's. It is no move, so undo passes over it."""

    title: str


_LINE: msgspec.json.Decoder[Record | Upgraded | Retitled] = msgspec.json.Decoder(Record | Upgraded | Retitled)


class NotAGame(Refusal):
    """The file is of some other kind."""


class Damage(Refusal):
    """A line in the middle of the file cannot be read."""


def encode(item: Header | Record | Upgraded | Retitled) -> bytes:
    return msgspec.json.encode(item) + b"\n"


class Reader:
    """Takes no lock and stops at the last whole line, so it is safe beside a writer."""

    def __init__(self, path: Path) -> None:
        self.path = path
        data = disk.read_bytes(path, limits.GAME_BYTES)
        self.first_line = data[: data.find(b"\n") + 1] or data
        self.header = _header(self.first_line, path)
        self.format = self.header.refaid
        self.history = History(self.header.opening)
        self.end, self.lines = len(self.first_line), 1
        self.tail = b""
        self.damage: str | None = None
        self._take(data, self.end)
        # An editor may drop the last newline. That line is whole, and so it counts.
        with suppress(*_BAD_JSON, LookupError):
            if not self.damage:
                self._take_line(self.tail)
                self.end, self.tail = self.end + len(self.tail), b""

    def _take(self, data: bytes, start: int) -> None:
        while (stop := data.find(b"\n", start) + 1) and not self.damage:
            line = data[start:stop]
            try:
                if line.strip():
                    self._take_line(line)
            except (*_BAD_JSON, LookupError) as error:
                cause = str(error) if isinstance(error, ValueError) else "it does not follow from the lines before"
                # A power cut can leave a last line full of zeros, newline and all: that is a torn tail.
                if data[stop:].strip() or b"\0" not in line:
                    self.damage = f"{self.path} is damaged at line {self.lines + 1} ({clean(cause)})."
                break
            self.end, self.lines, start = self.end + len(line), self.lines + 1, stop
        self.tail = data[start:]

    def _take_line(self, line: bytes) -> None:
        record = _LINE.decode(line)
        if isinstance(record, Retitled):
            self.header = replace(self.header, setup=replace(self.header.setup, title=clean(record.title)))
        elif not isinstance(record, Upgraded):
            self.history.take(record)
        elif record.refaid > FORMAT:
            raise _too_new(self.path, str(record.refaid))
        else:
            self.format = record.refaid

    def sound(self) -> "Reader":
        if self.damage:
            raise Damage(
                f"{self.damage} The file has been left as it is. "
                f"For a copy of everything before that line: refaid recover {quote(str(self.path))}"
            )
        return self

    def catch_up(self) -> bool:
        """Reads what has been added. False if the file is no longer the one that was opened."""
        with disk.trying("read", self.path), self.path.open("rb") as file:
            if file.read(len(self.first_line)) != self.first_line or file.seek(0, os.SEEK_END) < self.end:
                return False
            file.seek(self.end)
            self._take(file.read(limits.GAME_BYTES), 0)
        return True


def _too_new(path: Path, version: str) -> Refusal:
    return Refusal(f"{path} is in format {version[:9]}, newer than this refaid's {FORMAT}. Upgrade refaid.")


def _header(line: bytes, path: Path) -> Header:
    line = line.removeprefix(b"\xef\xbb\xbf")
    found: Any = None
    with suppress(*_BAD_JSON):
        found = msgspec.json.decode(line, type=dict[str, msgspec.Raw]).get("refaid")
    version = bytes(found).decode() if found else ""
    if not version.isdecimal() and not line.startswith(b'{"refaid"'):
        raise NotAGame(f"{path} is not a refaid game. Make one with refaid new, or name another file.")
    if version.isdecimal() and (len(version) > limits.DIGITS or int(version) > FORMAT):
        raise _too_new(path, version)
    try:
        header = msgspec.json.decode(line, type=Header)
        setup = header.setup
        if not setup.sides or not setup.periods or not all(period.steps for period in setup.periods):
            raise ValueError("it has no sides or no sequence of play")
    except _BAD_JSON as error:
        raise Refusal(f"{path} is damaged at line 1 ({clean(str(error))}). Restore it from a copy.") from error
    return header


def recover(path: Path, copy: Path | None) -> tuple[Path, Reader]:
    """Copies the lines before any damage to a new file."""
    reader = Reader(path)
    copy = copy or folders.unused(path.parent, f"{path.stem} recovered", ".refaid")
    disk.write_new(copy, disk.read_bytes(path, limits.GAME_BYTES)[: reader.end])
    return copy, reader


class Writer:
    """The one process that may append."""

    def __init__(self, path: Path) -> None:
        _header(_first_line(path), path)
        self.path = path
        self._lock = GameLock(path)
        self._lock.take()
        try:
            self.reader = Reader(path).sound()
        except BaseException:
            self.close()
            raise

    def append(self, record: Record | Retitled) -> None:
        """Returns once the record is on disk; otherwise the file is as it was."""
        line, reader = encode(record), self.reader
        if reader.format < FORMAT:
            # An older game is upgraded only when it is played on, and its own lines stay as they are.
            line = encode(Upgraded(FORMAT)) + line
        remedy = "The line was not played. Free some space or mend the folder, then type it again."
        with disk.trying("save to", self.path, remedy), self.path.open("r+b", buffering=0) as file:
            if file.seek(0, os.SEEK_END) not in range(reader.end, reader.end + len(reader.tail) + 1):
                raise Refusal(f"{self.path} was changed by something else. Quit and open it again.")
            if reader.end + len(line) > limits.GAME_BYTES:
                raise Refusal(f"{self.path} has reached the limit of {limits.GAME_BYTES:,} bytes. Export it.")
            try:
                file.truncate(reader.end)
                file.seek(reader.end - 1)
                if file.read(1) != b"\n":
                    line = b"\n" + line
                disk.write_through(file.fileno(), line)
            except OSError:
                reader.tail = line
                file.truncate(reader.end)
                raise
        reader.end, reader.tail, reader.format = reader.end + len(line), b"", FORMAT

    def close(self) -> None:
        self._lock.release()


def _first_line(path: Path) -> bytes:
    if not path.is_file():
        disk.read_bytes(path)
    with disk.trying("read", path), path.open("rb") as file:
        return file.readline(limits.GAME_BYTES)
