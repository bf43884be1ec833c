"""Parses TOML from anyone, with its faults put in a referee's words."""

import re
import tomllib
from pathlib import Path
from typing import Any

from refaid import limits
from refaid.files import disk
from refaid.files.toml_sizes import check_sizes, long_number, too_deep
from refaid.refusal import Refusal
from refaid.words import clean, shorten

_HINTS = (
    ("twice|overwrite|redefine", "A name is given twice. Keep one, or write [[double brackets]] for a list of tables."),
    ("immutable", "That table is already whole, between { and }. Put this inside it, or give it a [heading] instead."),
    (
        r'hex value|Unescaped|"[A-Za-z]:\\',
        'A \\ has a special meaning between "quotes". In a file\'s name, write / instead.',
    ),
    ("[“”‘’„]", 'Use straight "quotes".'),
    (r"= *(True|False|TRUE|FALSE|yes|no)\b", "Write true or false, in small letters."),
    (r"\{[^}]*$", "Keep a { table } on one line, or give it a [heading] of its own."),
    ("Invalid value", 'Text needs "quotes" round it.'),
)
# Text that is never closed runs to the end of its line or of the file, so that nothing is searched twice.
_TEXT_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.?|"(?!""))*+(?:"{3,5})?'
    r"|'''(?:[^']++|'(?!''))*+(?:'{3,5})?"
    r'|"(?:[^"\\\n]++|\\[^\n]?)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{limits.NESTING}}}")


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(disk.read_text(path), str(path))


def parse_toml(text: str, name: str) -> dict[str, Any]:
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    _check_before_parsing(text, name)
    try:
        data = tomllib.loads(text)
    except RecursionError as error:
        raise too_deep(name) from error
    except tomllib.TOMLDecodeError as error:
        cause = shorten(clean(str(error)), 300)
        raise Refusal(f"{name} is not valid TOML: {cause}. {_hint(str(error), text)}") from error
    except ValueError as error:
        raise long_number(name) from error
    check_sizes(data, name)
    return data


def _check_before_parsing(text: str, name: str) -> None:
    """The parser's work grows with the square of a dotted key's length, and is slow for each value."""
    limits.within(len(text), limits.FILE_BYTES, f"characters in {name}")
    outline = _TEXT_OR_COMMENT.sub("x", text)
    if _DEEP_KEY.search(outline):
        raise too_deep(name)
    values = sum(map(outline.count, "=,[."))
    if values > limits.TOML_VALUES:
        raise Refusal(f"{name} has more than {limits.TOML_VALUES:,} keys and values, which is the limit. Shorten it.")


def _hint(cause: str, text: str) -> str:
    """The first hint whose pattern is found in the parser's complaint, or in the line that it names."""
    line = ""
    if line_number := re.search(r"\(at line ([0-9]+), column [0-9]+\)$", cause):
        line = text.split("\n")[int(line_number[1]) - 1]
    for pattern, hint in _HINTS:
        if re.search(pattern, f"{cause[:200]} {line[: limits.LINE_LENGTH]}"):
            return hint
    return "Look there for a missing quote, comma or bracket."
