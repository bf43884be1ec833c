"""Parses TOML from anyone, with its faults put in a referee's words."""

import re
import tomllib
from pathlib import Path
from typing import Any

from refaid import limits
from refaid.commands.tokens import key_word
from refaid.files import disk
from refaid.refusal import Refusal
from refaid.words import clean, shorten

_HINTS = (
    ("twice|overwrite|redefine", "A name is given twice. Keep one, or write [[double brackets]] for a list of tables."),
    ("immutable", "That table is already whole, between { and }. Put this inside it, or give it a [heading] instead."),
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
_LONGEST_NUMBER = 10**40  # those between this and the limit of digits are refused later, with their place
_NAMING = (
    *("aliases", "cards", "faces", "group", "label", "markers", "name", "options", "sequence", "side", "sides"),
    *("steps", "tags", "track", "turn_word", "type"),
)
_MAY_BE_LONG = ("charts", "grid", "ruleset_text")


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(disk.read_text(path), str(path))


def parse_toml(text: str, name: str) -> dict[str, Any]:
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    _check_before_parsing(text, name)
    try:
        data = tomllib.loads(text)
    except RecursionError as error:
        raise _too_deep(name) from error
    except tomllib.TOMLDecodeError as error:
        cause = shorten(clean(str(error)), 300)
        raise Refusal(f"{name} is not valid TOML: {cause}. {_hint(str(error), text)}") from error
    except ValueError as error:
        raise _long_number(name, "") from error
    _check_sizes(data, name, "", depth=0)
    return data


def _check_before_parsing(text: str, name: str) -> None:
    """The parser's work grows with the square of a dotted key's length, and is slow for each value."""
    limits.within(len(text), limits.FILE_BYTES, f"characters in {name}")
    outline = _TEXT_OR_COMMENT.sub("x", text)
    if _DEEP_KEY.search(outline):
        raise _too_deep(name)
    values = sum(map(outline.count, "=,[."))
    if values > limits.TOML_VALUES:
        raise Refusal(f"{name} has more than {limits.TOML_VALUES:,} keys and values, which is the limit. Shorten it.")


def _check_sizes(value: object, name: str, place: str, depth: int) -> None:
    if isinstance(value, str):
        _check_text(value, name, place)
    elif isinstance(value, int) and abs(value) >= _LONGEST_NUMBER:
        raise _long_number(name, place)
    elif isinstance(value, dict | list):
        if depth > 2 * limits.NESTING:
            raise _too_deep(name)
        _check_contents(value, name, place, depth + 1)


def _check_contents(value: dict[str, Any] | list[Any], name: str, place: str, depth: int) -> None:
    if isinstance(value, list):
        for item in value:
            _check_sizes(item, name, place, depth)
        return
    for key, item in value.items():
        if len(key) > limits.LABEL_LENGTH:
            raise _too_long(name, key, len(key), limits.LABEL_LENGTH)
        # A scenario's charts are texts under names of its own.
        is_a_chart = key_word(place) == "charts" and isinstance(item, str)
        _check_sizes(item, name, place if is_a_chart else key, depth)


def _check_text(text: str, name: str, key: str) -> None:
    if len(text) <= limits.LABEL_LENGTH or key_word(key) in _MAY_BE_LONG:
        return
    limit = limits.PROSE_LENGTH if key_word(key) not in _NAMING else limits.LABEL_LENGTH
    if len(text) > limit:
        raise _too_long(name, key, len(text), limit)


def _too_long(name: str, key: str, length: int, limit: int) -> Refusal:
    return Refusal(f"{name}, {shorten(clean(key))}: This is {length:,} characters long, and the limit is {limit:,}.")


def _too_deep(name: str) -> Refusal:
    return Refusal(f"{name} is nested too deeply: the limit is {limits.NESTING} tables or lists, one inside another.")


def _long_number(name: str, key: str) -> Refusal:
    where = f"{name}, {shorten(clean(key))}" if key else name
    return Refusal(f"{where}: A number has more than {limits.DIGITS} digits, which is the limit. Use a smaller one.")


def _hint(cause: str, text: str) -> str:
    """The first hint whose pattern is found in the parser's complaint, or in the line that it names."""
    line = ""
    if line_number := re.search(r"\(at line ([0-9]+), column [0-9]+\)$", cause):
        line = text.split("\n")[int(line_number[1]) - 1]
    for pattern, hint in _HINTS:
        if re.search(pattern, f"{cause[:200]} {line[: limits.LINE_LENGTH]}"):
            return hint
    return "Look there for a missing quote, comma or bracket."
