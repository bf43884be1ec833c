"""Reading and writing whole files, with failures put in a referee's words."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple, TypeVar

from refaid import limits
from refaid.files.text_encodings import decode
from refaid.refusal import Refusal

T = TypeVar("T")
# A virus scanner or a sync tool lets go of a file within moments.
SECONDS_BETWEEN_TRIES = (0.02, 0.05, 0.1, 0.2, 0.3, 0.4)
_REMEDIES = {
    errno.ENOENT: "Check its name and its folder.",
    errno.ENOSPC: "Free some space on the disk.",
    errno.EDQUOT: "Free some space on the disk.",
    errno.EROFS: "Use a disk that can be written to.",
    errno.EACCES: "Check that it is not read-only, and that you may use its folder.",
    errno.EPERM: "Check that it is not read-only, and that you may use its folder.",
}


class HeldOpen(Refusal):
    """Another program has the file open, and will not share it."""


class Stamp(NamedTuple):
    """What changes when a file is written to or replaced."""

    device: int
    inode: int
    size: int
    modified: int
    changed: int

    def is_same_file_as(self, other: "Stamp") -> bool:
        # Some network drives number every file 0.
        return self.inode != 0 and (self.device, self.inode) == (other.device, other.inode)


def stamp_of(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp(status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@contextmanager
def trying(action: str, path: Path, remedy: str = "") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if _is_held(error, path):
            raise HeldOpen(
                f"Cannot {action} {path}: another program, such as Excel or a backup tool, has it open. "
                "Close it there, and try again."
            ) from error
        remedy = remedy or _REMEDIES.get(error.errno or 0, "Check its name and its folder.")
        # Windows has words of its own for the same faults.
        cause = (os.strerror(error.errno) if error.errno else str(error)).lower().rstrip(".")
        raise Refusal(f"Cannot {action} {path}: {cause}. {remedy}") from error


def _is_held(error: OSError, path: Path) -> bool:
    """Windows only says that permission is denied, though nothing about the file forbids it."""
    if not isinstance(error, PermissionError) and error.errno != errno.EBUSY:
        return False
    with suppress(OSError):
        return path.is_file() and os.access(path, os.R_OK | os.W_OK) and os.access(path.parent, os.W_OK)
    return False


def patiently(path: Path, attempt: Callable[[], T]) -> T:
    """Tries for about a second while another program holds the file."""
    for seconds in SECONDS_BETWEEN_TRIES:
        try:
            return attempt()
        except OSError as error:
            if not _is_held(error, path):
                raise
        time.sleep(seconds)
    return attempt()


def open_patiently(path: Path, mode: Literal["rb", "r+b"]) -> BinaryIO:
    # What is written is not buffered, so that a failure is met while it can still be taken back.
    return patiently(path, lambda: path.open(mode, buffering=-1 if mode == "rb" else 0))


def is_file(path: Path) -> bool:
    with trying("read", path):
        return path.is_file()


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    if "\0" in str(path):
        raise Refusal(f"No file can be called {str(path)!r}. Check its name.")
    with trying("read", path):
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Refusal(f"{path} is a folder or a device, not a file. Name a file.")
        if status.st_size > limit:
            raise Refusal(f"{path} is {status.st_size:,} bytes, and the limit is {limit:,}. Use a smaller file.")
        with open_patiently(path, "rb") as file:
            return file.read()


def read_text(path: Path) -> str:
    """Text in whatever encoding an editor or a spreadsheet saved it."""
    return decode(read_bytes(path), str(path)).text


def write_new(path: Path, data: bytes, make_folder: bool = False) -> None:
    """Never overwrites, and leaves no half-written file."""
    with trying("write", path):
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            file = path.open("xb", buffering=0)
        except FileExistsError:
            raise Refusal(f"{path} already exists, and is never overwritten. Choose another name.") from None
        try:
            with file:
                write_through(file.fileno(), data)
        except OSError:
            path.unlink(missing_ok=True)
            raise


def write_afresh(path: Path, data: bytes) -> None:
    """For our own hidden files. One that came in someone's folder may be a link, which is never followed."""
    path.unlink(missing_ok=True)
    with path.open("xb") as file:
        file.write(data)


def replace_file(path: Path, data: bytes) -> None:
    """The old file stays whole until the new one is."""
    if not path.name:
        raise Refusal(f"{path} is a folder, not a file. Name a file.")
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    with trying("write", path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_afresh(draft, data)
            patiently(path, lambda: draft.replace(path))
        finally:
            draft.unlink(missing_ok=True)


def write_through(descriptor: int, data: bytes) -> None:
    while data:
        written = os.write(descriptor, data)
        data = data[written:]
    if sys.platform == "darwin":
        import fcntl

        # A Mac's fsync leaves the data in the drive's own memory. Network drives have nothing better.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)
