"""Reading and writing whole files, with failures put in a referee's words."""

import os
import re
import stat
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from refaid import limits
from refaid.files.text_encodings import decode
from refaid.refusal import Refusal

_TOML_HINTS = (
    ("twice|overwrite|redefine", "A name is given twice. Keep one, or write [[double brackets]] for a list of tables."),
    ("immutable", "That table is already whole, between { and }. Put this inside it, or give it a [heading] instead."),
    ("[“”‘’„]", 'Use straight "quotes".'),
    (r"= *(True|False|TRUE|FALSE|yes|no)\b", "Write true or false, in small letters."),
    (r"\{[^}]*$", "Keep a { table } on one line, or give it a [heading] of its own."),
    ("Invalid value", 'Text needs "quotes" round it.'),
)


@contextmanager
def trying(action: str, path: Path, remedy: str = "Check the path and its permissions.") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"Cannot {action} {path}: {(error.strerror or str(error)).lower()}. {remedy}") from error


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    with trying("read", path):
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Refusal(f"{path} is a folder or a device, not a file. Name a file.")
        if status.st_size > limit:
            raise Refusal(f"{path} is {status.st_size:,} bytes, and the limit is {limit:,}. Use a smaller file.")
        return path.read_bytes()


def read_text(path: Path) -> str:
    """Text in whatever encoding an editor or a spreadsheet saved it."""
    return decode(read_bytes(path), str(path)).text


def parse_toml(text: str, name: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text.replace("\N{NO-BREAK SPACE}", " "))
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)
        raise Refusal(f"{name} is not valid TOML: {cause}. {_toml_hint(cause, text)}") from error


def _toml_hint(cause: str, text: str) -> str:
    """The first hint whose pattern is found in the parser's complaint, or in the line that it names."""
    line = ""
    if line_number := re.search(r"at line ([0-9]+)", cause):
        line = text.split("\n")[int(line_number[1]) - 1]
    for pattern, hint in _TOML_HINTS:
        if re.search(pattern, f"{cause} {line}"):
            return hint
    return "Look there for a missing quote, comma or bracket."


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


def replace_file(path: Path, data: bytes) -> None:
    """The old file stays whole until the new one is."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    with trying("write", path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def write_through(descriptor: int, data: bytes) -> None:
    while data:
        written = os.write(descriptor, data)
        data = data[written:]
    os.fsync(descriptor)
