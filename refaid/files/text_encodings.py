"""Turns a file's bytes into text, in the encoding that was chosen or else the likeliest."""

import codecs
from contextlib import suppress
from typing import NamedTuple

from refaid.refusal import Refusal
from refaid.words import bare, listing

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European (Windows)",
    "cp1250": "Central European (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "mac-roman": "Western European (old Mac)",
    "cp1253": "Greek (Windows)",
    "cp932": "Japanese (Windows)",
    "gb18030": "Chinese (Windows)",
}

# The first word of each is the one that a refusal offers.
_WORDS_FOR = {
    "utf-8": ("utf-8", "unicode"),
    "utf-16": ("utf-16",),
    "cp1252": ("western", "windows-1252", "1252", "latin-1", "iso-8859-1", "ansi", "french", "german", "spanish"),
    "cp1250": ("central", "windows-1250", "1250", "central-european", "polish", "czech", "hungarian"),
    "cp1251": ("cyrillic", "windows-1251", "1251", "russian", "ukrainian"),
    "mac-roman": ("mac", "macintosh"),
    "cp1253": ("greek", "windows-1253", "1253"),
    "cp932": ("japanese", "shift-jis"),
    "gb18030": ("chinese", "gbk", "gb2312"),
}


class Decoded(NamedTuple):
    """`encoding` is a key of ENCODINGS. When it `is_guess`, the referee should be told."""

    text: str
    encoding: str
    is_guess: bool


def encoding_named(word: str) -> str:
    """The key of ENCODINGS that a word such as cp1250, polish or windows-1250 means."""
    for codec, words in _WORDS_FOR.items():
        if bare(word) in map(bare, (codec, ENCODINGS[codec], *words)):
            return codec
    choices = listing((words[0] for words in _WORDS_FOR.values()), "or")
    raise Refusal(f"There is no encoding called '{word}'. Use {choices}, as in encoding=cyrillic.")


def guess_notice(encoding: str) -> str:
    """What to tell the referee when an encoding was a guess."""
    other = "central" if encoding == "cp1252" else "western"
    return (
        f"Its letters were read as {ENCODINGS[encoding]}, which is a guess. "
        f"If they look wrong, undo and give another encoding, as in encoding={other}."
    )


def decode(data: bytes, name: str, encoding: str = "") -> Decoded:
    """Text with Unix line ends. `name` is what a refusal calls the file."""
    decoded = _as_chosen(data, name, encoding_named(encoding)) if encoding else _as_likeliest(data)
    if "\0" in decoded.text:
        raise Refusal(f"{name} is not a text file. Save it as CSV, xlsx or plain text.")
    text = decoded.text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a")
    return decoded._replace(text=text)


def wide_codec(data: bytes) -> str | None:
    """The codec for text that takes two or four bytes a letter, if this is such text."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # UTF-16 with no mark shows itself by a zero byte beside each plain letter.
    if data.count(0) > len(data) // 5:
        zeros_come_second = data[1::2].count(0) > data[::2].count(0)
        return "utf-16-le" if zeros_come_second else "utf-16-be"
    return None


def _as_chosen(data: bytes, name: str, encoding: str) -> Decoded:
    codec = encoding
    if encoding == "utf-16":
        codec = wide_codec(data) or encoding
    try:
        return Decoded(data.decode(codec), encoding, is_guess=False)
    except UnicodeDecodeError as error:
        raise Refusal(
            f"{name} is not in {ENCODINGS[encoding]}. Choose another encoding, or leave it out to let refaid guess."
        ) from error


def _as_likeliest(data: bytes) -> Decoded:
    if codec := wide_codec(data):
        with suppress(UnicodeDecodeError):
            return Decoded(data.decode(codec), "utf-16", is_guess=False)
    with suppress(UnicodeDecodeError):
        return Decoded(data.decode("utf-8"), "utf-8", is_guess=False)
    # Imported late, as its patterns are slow to compile and most files are UTF-8.
    from refaid.files.encoding_guess import likeliest_encoding

    encoding = likeliest_encoding(data)
    return Decoded(data.decode(encoding, errors="replace"), encoding, is_guess=True)
