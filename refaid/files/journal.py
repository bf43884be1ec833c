"""A game's file: JSON Lines, only ever appended to. docs/saving.md describes the format."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from refaid import limits
from refaid.engine.entries import Entry, Record
from refaid.engine.history import History
from refaid.engine.setup import Setup
from refaid.files import disk, folders
from refaid.files.journal_checks import Inspector, Unsound, check_position
from refaid.files.journal_size import GameSize
from refaid.refusal import Refusal
from refaid.words import clean, quote, shorten

FORMAT = 2
_DAMAGE = (ValueError, RecursionError, LookupError)
_ASCII = bytes(range(128))
# What words.clean takes out, but for tabs and line breaks, as JSON spells it either way.
_UNSAFE = re.compile(
    rb"(?P<backslash>\\\\)|\\[bfr]|\\u(?i:000[0-8b-f]|00[189][0-9a-f]|007f|202[89a-e]|206[6-9]|feff)"
    rb"|\x7f|\xc2[\x80-\x9f]|\xe2\x80[\xa8-\xae]|\xe2\x81[\xa6-\xa9]|\xef\xbb\xbf"
)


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
        self.stamp = disk.stamp_of(path)
        self._size = GameSize(path)
        check_it_is_a_game(path)
        self._size.check_bytes(self.stamp.size if self.stamp else 0)
        # The whole lines are kept as they are, so that the game can be saved again if its file is taken away.
        self.saved = bytearray(disk.read_bytes(path, limits.HUGE_GAME_BYTES))
        self._size.add(self.saved)
        self._needs_cleaning = _may_need_cleaning(self.saved)

        first_line_end = self.saved.find(b"\n") + 1 or len(self.saved)
        self.header, self._inspector = _header(self._line_between(0, first_line_end), path)
        self.format = self.header.refaid
        self.history = History(self.header.opening)
        self.lines = 1
        self.tail = b""  # what follows the whole lines
        self.damage: str | None = None
        self._check_work()
        self._take_lines_from(first_line_end)
        self._take_unended_line()
        try:
            check_position(self.history.state)
        except Unsound as error:
            raise Refusal(f"{path} cannot be opened: {error}.") from error

    def _line_between(self, start: int, stop: int) -> bytes | bytearray:
        line = self.saved[start:stop]
        return _cleaned(line) if self._needs_cleaning else line

    def _take_lines_from(self, start: int) -> None:
        """Whatever is left over moves from `saved` to `tail`."""
        while stop := self.saved.find(b"\n", start) + 1:
            line = self._line_between(start, stop)
            try:
                if not line.isspace():
                    self._take_line(line)
            except _DAMAGE as error:
                # A power cut can leave a last line full of zeros, newline and all: that is a torn tail.
                if self.saved[stop:].strip() or b"\0" not in line:
                    self.damage = _damaged(self.path, self.lines + 1, error)
                break
            self.lines += 1
            start = stop
        self.tail = bytes(self.saved[start:])
        del self.saved[start:]

    def _take_unended_line(self) -> None:
        """An editor may drop the last newline. That line is whole, and so it counts."""
        if self.tail and not self.damage:
            with suppress(*_DAMAGE):
                self._take_line(_cleaned(self.tail))
                self.saved += self.tail
                self.tail = b""

    def _take_line(self, line: bytes | bytearray) -> None:
        record = _LINE.decode(line)
        if isinstance(record, Retitled):
            title = shorten(clean(record.title), limits.LABEL_LENGTH)
            self.header = replace(self.header, setup=replace(self.header.setup, title=title))
        elif not isinstance(record, Upgraded):
            self._inspector.check(record)
            self.history.take(record)
            self._check_work()
        elif record.refaid > FORMAT:
            raise _too_new(self.path, str(record.refaid))
        else:
            self.format = record.refaid

    def _check_work(self) -> None:
        if (work := self._inspector.work + self.history.work) > limits.GAME_STEPS:
            self._size.check_work(work)

    @property
    def torn_notice(self) -> str:
        if self.damage or not self.tail.strip():
            return ""
        return (
            f"{self.path.name} ends in the middle of an entry, which is left out. "
            "If the file was copied or sent to you, more may be missing."
        )

    def sound(self) -> "Reader":
        if self.damage:
            raise Damage(
                f"{self.damage} The file has been left as it is. "
                f"For a copy of everything before that line: refaid recover {quote(str(self.path))}"
            )
        return self

    def catch_up(self) -> bool:
        """Reads what has been added. False if the file is no longer the one that was opened."""
        stamp = disk.stamp_of(self.path)
        if stamp and stamp == self.stamp:
            return True
        self._size.check_bytes(stamp.size if stamp else 0)
        data = disk.read_bytes(self.path, limits.HUGE_GAME_BYTES)
        if not data.startswith(self.saved):
            return False
        start = len(self.saved)
        added = data[start:]
        self._size.add(added)
        self._needs_cleaning = _may_need_cleaning(added)
        self.saved += added
        self._take_lines_from(start)
        self.stamp = stamp
        return True

    def check_it_could_read(self, lines: bytes) -> None:
        """Lines that would keep the game from opening again are never written."""
        self._size.check_room_for(lines)
        try:
            for line in lines.strip().split(b"\n"):
                record = _LINE.decode(line)
                if not isinstance(record, Upgraded | Retitled):
                    self._inspector.check(record)
        except _DAMAGE as error:
            raise Refusal(f"The line was not played, because it could not be saved: {clean(str(error))}.") from error

    def note_written(self, lines: bytes) -> None:
        self._size.add(lines)
        self.saved += lines
        self.tail = b""
        self.format = FORMAT


def _may_need_cleaning(data: bytes | bytearray) -> bool:
    """Far quicker than cleaning, and hardly any game does."""
    if b"\x7f" in data or (b"\\" in data and re.search(rb"\\[bfru]", data)):
        return True
    return _UNSAFE.search(data.translate(None, _ASCII)) is not None


def _cleaned(line: bytes | bytearray) -> bytes:
    return _UNSAFE.sub(lambda found: found["backslash"] or b"", line)


def _cause(error: Exception) -> str:
    if isinstance(error, Unsound):
        return clean(str(error))
    if isinstance(error, LookupError):
        return "it does not follow from the lines before it"
    return "that part of the file is not as refaid wrote it"


def _damaged(path: Path, line_number: int, error: Exception) -> str:
    return f"{path} is damaged at line {line_number}: {_cause(error)}."


def _too_new(path: Path, version: str) -> Refusal:
    return Refusal(f"{path} is in format {version[:9]}, newer than this refaid's {FORMAT}. Upgrade refaid.")


def check_it_is_a_game(path: Path) -> None:
    """Only the start of the file is read, so that no lock is made beside a file of some other kind."""
    if not disk.is_file(path):
        disk.read_bytes(path)
    with disk.trying("read", path), disk.open_patiently(path, "rb") as file:
        start = file.readline(limits.FILE_BYTES).removeprefix(BOM_UTF8)
    if start.startswith((BOM_UTF16_LE + b'{\0"\0r\0e\0f', BOM_UTF16_BE + b'\0{\0"\0r\0e\0f')):
        raise Refusal(f"{path} has been saved by a text editor as UTF-16. Open it there, and save it as UTF-8.")
    version = re.search(rb'"refaid"\s*:\s*([0-9]*)', start) if start.lstrip().startswith(b"{") else None
    if version is None:
        raise NotAGame(f"{path} is not a refaid game. Make one with refaid new, or name another file.")
    if len(version[1]) > limits.DIGITS or int(version[1] or 0) > FORMAT:
        raise _too_new(path, version[1].decode())


def _header(line: bytes | bytearray, path: Path) -> tuple[Header, Inspector]:
    try:
        header = msgspec.json.decode(line, type=Header)
        return header, Inspector(header.setup, header.opening)
    except _DAMAGE as error:
        raise Refusal(f"{_damaged(path, 1, error)} Use another copy of the game.") from error


def first_line_of(header: Header) -> bytes:
    """Refused if the game could not be opened afterwards."""
    line = encode(header)
    GameSize(Path(header.setup.ruleset)).add(line)
    try:
        saved = msgspec.json.decode(line, type=Header)
        Inspector(saved.setup, saved.opening)
        check_position(History(saved.opening).state)
    except _DAMAGE as error:
        raise Refusal(f"The game cannot be started: {clean(str(error))}.") from error
    return line


def recover(path: Path, copy: Path | None) -> tuple[Path, Reader]:
    """Copies the lines before any damage to a new file."""
    reader = Reader(path)
    copy = copy or folders.unused(path.parent, f"{path.stem} recovered", ".refaid")
    disk.write_new(copy, bytes(reader.saved))
    return copy, reader
