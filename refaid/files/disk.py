"""Reading and writing whole files, with failures put in a referee's words."""

import codecs
import os
import re
import stat
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from refaid import limits
from refaid.refusal import Refusal

_TOML_HINTS = (
    ("twice|overwrite|redefine", "A name is given twice. Keep one, or write [[double brackets]] for a list of tables."),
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
    text = _decode(read_bytes(path))
    if "\0" in text:
        raise Refusal(f"{path} is not a text file. Save it as CSV, xlsx or plain text.")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a")


def _decode(data: bytes) -> str:
    for encoding in _likely_encodings(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    # In Western text accented letters stand among plain ones. A detector misjudges such short files,
    # so it is asked only about runs of them, which mean another alphabet.
    if re.search(rb"[\xc0-\xff]{4}", data):
        from charset_normalizer import from_bytes

        if best := from_bytes(data, cp_isolation=["cp1251", "cp1253", "cp932", "gb18030"]).best():
            return str(best)
    return data.decode("cp1252", errors="replace")


def _likely_encodings(data: bytes) -> list[str]:
    encodings = []
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings.append("utf-32")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings.append("utf-16")
    # UTF-16 with no mark shows itself by a zero byte beside each plain letter.
    if data.count(0) > len(data) // 5:
        zeros_come_second = data[1::2].count(0) > data[::2].count(0)
        encodings.append("utf-16-le" if zeros_come_second else "utf-16-be")
    encodings.append("utf-8")
    return encodings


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
