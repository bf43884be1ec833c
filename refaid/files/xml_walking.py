"""Walks through XML and keeps no tree of it, since a tree takes many times the room of its text."""

from typing import NoReturn
from xml.parsers import expat

from refaid.refusal import Refusal

MOST_TAGS = 1_500_000
DEEPEST = 100
LONGEST_TAG = 1_000_000  # bytes
_PIECE = 100_000  # bytes


class BrokenXml(ValueError):
    def __init__(self, line: int) -> None:
        super().__init__(f"The XML is broken at line {line}.")
        self.line = line


class Visitor:
    """Is told of each element in turn. Tags come without their prefixes, and attributes as they are written."""

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        pass

    def end(self, tag: str, text: str) -> None:
        """`text` is whatever has come since the last tag."""


class XmlWalker:
    """For all the XML in the file with this `name`. `remedy` is what to tell the referee if it is refused."""

    def __init__(self, name: str, remedy: str) -> None:
        self._name, self._remedy = name, remedy
        self._tags = 0
        self._depth = 0
        self._text: list[str] = []
        self._visitor = Visitor()

    def walk(self, data: bytes, visitor: Visitor, encoding: str | None = None) -> None:
        """An `encoding` overrides the one that the XML declares."""
        self._visitor = visitor
        parser = expat.ParserCreate(encoding)
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text.append
        parser.StartDoctypeDeclHandler = self._check_doctype
        try:
            for start in range(0, len(data), _PIECE):
                parser.Parse(data[start : start + _PIECE])
                # The parser holds a tag back until it is whole, and then makes all its attributes at once.
                if start - parser.CurrentByteIndex > LONGEST_TAG:
                    self._refuse("has an entry that is too long to read")
            parser.Parse(b"", True)
        except expat.ExpatError as error:
            raise BrokenXml(error.lineno) from error

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._tags += 1
        self._depth += 1
        if self._tags > MOST_TAGS:
            self._refuse(f"has more than {MOST_TAGS:,} pieces of data and formatting")
        if self._depth > DEEPEST:
            self._refuse(f"has entries nested more than {DEEPEST} deep")
        self._text.clear()
        self._visitor.start(tag.rpartition(":")[2], attributes)

    def _end(self, tag: str) -> None:
        self._depth -= 1
        self._visitor.end(tag.rpartition(":")[2], "".join(self._text))
        self._text.clear()

    def _check_doctype(self, _name: str, _system: str | None, _public: str | None, has_definitions: bool) -> None:
        # A few lines of definitions can stand for gigabytes, or name another file.
        if has_definitions:
            self._refuse("has shorthand of its own (XML entities), which is not safe to read")

    def _refuse(self, cause: str) -> NoReturn:
        raise Refusal(f"{self._name} {cause}. {self._remedy}")
