"""A file's name, as it is typed in a line."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from refaid.commands.arguments import Phrase
from refaid.commands.tokens import Token
from refaid.engine.position import Position
from refaid.refusal import Refusal
from refaid.words import quote, shorten

_WINDOWS_PATH = re.compile(r"^[A-Za-z]:|\\\w")


def typed_words(tokens: Sequence[Token]) -> str:
    return " ".join(token.text for token in tokens)


def typed_path(tokens: Sequence[Token]) -> Path:
    path = path_from_text(typed_words(tokens))
    if tokens and tokens[-1].quoted and not _exists(path):
        # The line's parser has taken off the quotes, but not the shell's way of writing an apostrophe inside them.
        return path_from_text(_with_apostrophes(typed_words(tokens)))
    return path


def path_from_text(text: str) -> Path:
    """The file meant by a typed name, or by what a terminal writes when a file is dragged into it."""
    literal = at_home(text)
    if _exists(literal):
        return literal
    text = text.strip()
    unwrapped = _unwrapped(text)
    readings = [at_home(reading) for reading in (unwrapped, _unescaped(unwrapped))]
    for reading in readings:
        if _exists(reading):
            return reading
    # With no such file, a refusal should still name the one that was meant.
    return readings[0] if _WINDOWS_PATH.search(unwrapped) else readings[1]


def named_in_a_file(folder: Path, name: str) -> Path:
    """What a scenario or a ruleset in that folder means. Windows would log in to any computer that it named."""
    path = folder / name
    if path.drive.startswith("\\\\") and path.drive != folder.absolute().drive:
        raise Refusal(f"{shorten(name)} is on another computer. Copy it into {folder.absolute()}, and name it there.")
    return path


def _unwrapped(text: str) -> str:
    """Without quotes, PowerShell's ampersand, or the trappings of a URL."""
    text = re.sub(r"^&\s+", "", text)
    if quoted := re.fullmatch(r"""(['"])(.*)\1|[“„‘](.*)[“”’]""", text):
        text = quoted[2] or quoted[3] or ""
        if quoted[1] == "'":
            text = _with_apostrophes(text)
    if url := re.fullmatch(r"file://(?:localhost)?(.*)", text, re.I):
        from urllib.parse import unquote

        return re.sub(r"^/(?=[A-Za-z]:)", "", unquote(url[1]))
    return text


def _with_apostrophes(text: str) -> str:
    """Undoes how a Unix shell and PowerShell each write an apostrophe inside single quotes."""
    return text.replace("'\\''", "'").replace("''", "'")


def _unescaped(text: str) -> str:
    """A Mac's Terminal puts a backslash before each space and sign, but never before a letter."""
    return re.sub(r"\\([^\w])", r"\1", text)


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        # Such as a pasted paragraph, which is too long to be a name.
        return False


def at_home(text: str) -> Path:
    path = Path(text)
    try:
        return path.expanduser()
    except RuntimeError:
        return path


class FileName(Phrase):
    def write(self, stored: Any, position: Position) -> str:
        return quote(stored.get("path", "FILE"))
