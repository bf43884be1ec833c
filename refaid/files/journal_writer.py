"""Appends to a game's file, and finds the game another file when something else has taken that one away."""

from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from refaid.engine.entries import Record
from refaid.files import disk, folders
from refaid.files.journal import FORMAT, Reader, Retitled, Upgraded, check_it_is_a_game, encode
from refaid.files.locks import GameLock
from refaid.refusal import Refusal

# A file's times can be too coarse to show a change, so this much of its end is compared before every line.
BYTES_ALWAYS_COMPARED = 65_536


class _NotOurs(Exception):
    """The file holds something other than the game as it was last saved."""


class Writer:
    """The one process that may append. It never writes to a file that holds anything but its own lines."""

    def __init__(self, path: Path) -> None:
        check_it_is_a_game(path)
        self.path = path
        self._lock = GameLock(path)
        self._lock.take()
        try:
            self.reader = Reader(path).sound()
        except BaseException:
            self._lock.release()
            raise
        self._stamp = self._stamp_at_last_look = self.reader.stamp
        self._stamp_given_up_on = self._stamp  # between lines, a file that cannot be mended is tried only once
        self._was_held = False
        self._news = [self.reader.torn_notice] if self.reader.torn_notice else []

    def take_news(self) -> str:
        """What has become of the file since this was last asked, in words for the referee."""
        news, self._news = self._news, []
        return " ".join(news)

    def append(self, record: Record | Retitled) -> None:
        """Returns once the record is on disk; otherwise the game is as it was."""
        line = encode(record)
        if self.reader.format < FORMAT:
            # An older game is upgraded only when it is played on, and its own lines stay as they are.
            line = encode(Upgraded(FORMAT)) + line
        if not self.reader.saved.endswith(b"\n"):
            line = b"\n" + line
        self.reader.check_it_could_read(line)
        try:
            with disk.trying("save to", self.path):
                self._make_sure_of_file()
                self._write(line)
        except disk.HeldOpen as held:
            self._get_past(held)
            self.append(record)
        except Refusal as refusal:
            raise Refusal(f"{refusal} The line was not played, so enter it again afterwards.") from refusal
        self._was_held = False

    def _get_past(self, held: disk.HeldOpen) -> None:
        """Such a hold seldom lasts, so the game moves to another file only at the second try."""
        if not self._was_held:
            self._was_held = True
            raise Refusal(
                f"Another program, such as a backup tool, has {self.path.name} open, so the line was not played. "
                "Enter it again. If the file is still held then, the game will carry on in a copy."
            ) from held
        self._was_held = False
        before = self.path
        self._move_to_new_file(self._copy_beside())
        self._news.append(
            f"Another program still has {before.name} open, so the game carries on {self._place_beside(before)}."
        )

    def _write(self, line: bytes) -> None:
        reader = self.reader
        with disk.open_patiently(self.path, "r+b") as file:
            try:
                file.truncate(len(reader.saved))
                file.seek(len(reader.saved))
                disk.write_through(file.fileno(), line)
            except OSError:
                reader.tail = line
                file.truncate(len(reader.saved))
                raise
        reader.note_written(line)
        self._stamp = disk.stamp_of(self.path)

    def look(self, at_once: bool = False) -> None:
        """For calling every second or so. A file that is still changing is left until its copier has finished."""
        stamp = disk.stamp_of(self.path)
        has_settled = stamp == self._stamp_at_last_look
        self._stamp_at_last_look = stamp
        if at_once or (has_settled and stamp not in (self._stamp, self._stamp_given_up_on)):
            self._make_sure_or_tell()

    def close(self) -> None:
        self._make_sure_or_tell()
        self._lock.release()

    def _make_sure_or_tell(self) -> None:
        if not self._lock.is_taken:
            return
        try:
            with disk.trying("save to", self.path):
                self._make_sure_of_file()
        except Refusal as refusal:
            if not isinstance(refusal, disk.HeldOpen):
                self._news.append(str(refusal))
            self._stamp_given_up_on = disk.stamp_of(self.path)

    def _make_sure_of_file(self) -> None:
        """Afterwards `path` holds the whole game, and nothing else."""
        stamp = disk.stamp_of(self.path)
        try:
            if stamp and not self.path.is_file():
                raise _NotOurs
            with disk.open_patiently(self.path, "rb") as file:
                self._compare(file, whole=stamp != self._stamp)
            self._stamp = stamp
        except (FileNotFoundError, NotADirectoryError):
            self._replace_missing_file()
        except _NotOurs:
            self._leave_other_copy()

    def _compare(self, file: BinaryIO, whole: bool) -> None:
        saved, torn_line = self.reader.saved, self.reader.tail
        start = 0 if whole else max(0, len(saved) - BYTES_ALWAYS_COMPARED)
        file.seek(start)
        if file.read(len(saved) - start) != saved[start:] or not torn_line.startswith(file.read(len(torn_line) + 1)):
            raise _NotOurs

    def _replace_missing_file(self) -> None:
        gone = self.path
        if self._follow_new_name():
            self._news.append(f"{gone.name} has been renamed {self.path.name}, and the game carries on there.")
            return
        self._move_to_new_file(gone)
        if self.path == gone:
            self._news.append(f"{gone.name} was moved or deleted. Nothing is lost: refaid has made the file again.")
        else:
            self._news.append(
                f"{gone.name} has gone, and its folder can no longer be used. Nothing is lost: the whole game is "
                f"now {self._place_beside(gone)}."
            )

    def _place_beside(self, before: Path) -> str:
        """A whole path would be too long for the dashboard's few rows."""
        folder = "the same folder" if self.path.parent == before.parent else "refaid's own games folder"
        return f"in {self.path.name}, in {folder}"

    def _follow_new_name(self) -> bool:
        with suppress(OSError, Refusal, _NotOurs):
            for path in self.path.parent.glob("*.refaid"):
                stamp = disk.stamp_of(path)
                if stamp and self._stamp and stamp.is_same_file_as(self._stamp):
                    with path.open("rb") as file:
                        self._compare(file, whole=True)
                    self._take_up(path)
                    return True
        return False

    def _leave_other_copy(self) -> None:
        before = self.path
        self._move_to_new_file(self._copy_beside())
        self._news.append(
            f"Another program, such as a sync tool, has changed {before.name}. That file is left as it is. "
            f"Your game carries on, with all of your entries, {self._place_beside(before)}."
        )

    def _copy_beside(self) -> Path:
        return folders.unused(self.path.parent, f"{self.path.stem.removesuffix('-continued')} continued", ".refaid")

    def _move_to_new_file(self, wanted: Path) -> None:
        """The games folder serves if the file's own has gone, as with a memory stick that has been pulled out."""
        game = bytes(self.reader.saved)
        try:
            disk.write_new(wanted, game)
        except Refusal:
            wanted = folders.unused(folders.games(), wanted.stem, ".refaid")
            try:
                disk.write_new(wanted, game, make_folder=True)
            except Refusal as refusal:
                raise Refusal(f"{self.path.name} no longer holds this game, so do not quit yet. {refusal}") from refusal
        self.reader.tail = b""
        self._take_up(wanted)

    def _take_up(self, path: Path) -> None:
        # The lock is taken afresh even for the same name, since its file may have gone with the game's.
        if path == self.path:
            self._lock.release()
        lock = GameLock(path)
        lock.take()
        if path != self.path:
            self._lock.release()
        self.path, self._lock, self._stamp = path, lock, disk.stamp_of(path)
