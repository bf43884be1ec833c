"""The rows of a document whose tables are drawn: with bars, as in Markdown, org and rst, or in HTML.

Each line of prose becomes a row of one cell, set apart by empty rows, so that it can serve as a table's title.
"""

import re
from functools import cache, lru_cache
from html.parser import HTMLParser

from markdown_it import MarkdownIt

from refaid import limits
from refaid.files import sheet_limits
from refaid.refusal import Refusal

Rows = list[list[str]]

_BAR = re.compile(r"(?<!\\)[|│┃║]")
_RULE = re.compile(r"[-=:+|\s\u2500-\u257f]*")
_DASHES = re.compile("---|:-|-:|===|[─━═]")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]]*\]\[|[^\[\]|]*\|)?([^\[\]]*)\]\]")
_FOOTNOTE = re.compile(r"\[\^[^\[\]]*\]")
_TAG = re.compile(r"</?(br|p|li|ul|ol|div|b|i|u|em|strong|span|a|sup|sub|small|center|font|img|code)\b", re.I)
_MARK = re.compile(r"[*_`\[<&\\]")
_WIDEST_SPAN = 50
_MOST_MARKS = 50  # in one cell or line


def is_rule(line: str) -> bool:
    """A line drawn across a table, or under a title."""
    return bool(_RULE.fullmatch(line) and (_DASHES.search(line) or re.fullmatch(r"[\s|]*-+( ?\| ?-+)+[\s|]*", line)))


def barred_rows(text: str) -> Rows:
    # In an rst grid a row may take several lines, and only a rule ends it.
    lines_of_rows: list[Rows] = []
    is_in_grid = False
    for line in text.split("\n"):
        line = re.sub(r"^[\s>]*>(?=\s*\|)", "", line).strip()
        if line and is_rule(line):
            is_in_grid = line.startswith(("+", "├", "┌"))
        elif _BAR.search(line):
            cells = _cells_between_bars(line)
            if is_in_grid and lines_of_rows and not cells[0] and len(cells) == len(lines_of_rows[-1][0]):
                lines_of_rows[-1].append(cells)
            else:
                lines_of_rows.append([cells])
        else:
            lines_of_rows += [[[]], [[prose(line)]], [[]]]
    return [[" ".join(pieces) for pieces in zip(*lines, strict=True)] for lines in lines_of_rows]


def _cells_between_bars(line: str) -> list[str]:
    cells = _BAR.split(_WIKI_LINK.sub(r"\1", line))
    if not cells[0]:
        del cells[0]
    if cells and not cells[-1]:
        del cells[-1]
    return [without_markup(cell.replace("\\|", "|").strip()) for cell in cells] or [""]


def prose(line: str) -> str:
    """A heading, however it was marked, comes to begin with #."""
    line = line.strip()
    if marks := re.match(r"(?:#+|\*+|=+) +", line):
        heading = line[marks.end() :]
        return f"# {without_markup(heading.rstrip(' #=') or heading[0])}"
    return without_markup(re.sub(r"^#\+(caption|name):\s*", "", line, flags=re.I))


def without_markup(text: str) -> str:
    """The words alone, without emphasis, links or tags."""
    # Markdown is slow to read, and text that is thick with marks is no cell or title of a real table.
    if len(text) > limits.LINE_LENGTH or not 0 < len(_MARK.findall(text)) <= _MOST_MARKS:
        return text
    return _words_of_markdown(text)


@lru_cache(maxsize=sheet_limits.DOCUMENT_LINES)
def _words_of_markdown(text: str) -> str:
    words = []
    for token in _markdown().parseInline(_FOOTNOTE.sub("", text))[0].children or []:
        if token.type != "html_inline" or not _TAG.match(token.content):
            words.append(token.content)
        elif re.match(r"</?(br|p|li|div)\b", token.content, re.I):
            words.append(" ")
    return "".join(words)


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark")


def with_html_tables_barred(text: str, name: str) -> str:
    """Markdown may have tables of both kinds, so those in HTML are written again with bars."""
    if "</table>" not in text.lower():
        return text
    reader = _HtmlTables(name)
    # The parser fails an assertion on a marked section that it does not know, and on a vast character number.
    text = re.sub(r"&(?=#[0-9]{20})", "&amp;", text.replace("<![", "&lt;![")) + "\n"
    # It stops at a tag or a comment that never ends. Closing it would make it try again from every later <.
    reader.feed(text)
    line, column = reader.getpos()
    unread = text.split("\n", line - 1)[-1][column:]
    if reader.is_in_table and unread.strip():
        raise Refusal(
            f"{name} has a table that breaks off at line {line:,}, where a < is never closed. "
            "Correct it, or copy the table from the page instead."
        )
    return "".join(reader.pieces) + unread


class _HtmlTables(HTMLParser):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name
        self._spanned = 0  # characters
        self._is_in_code = False
        self.pieces: list[str] = []
        self._cell: list[str] | None = None
        self._span = 1
        self.is_in_table = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_in_code = tag in ("script", "style")
        if tag in ("td", "th"):
            self._end_cell()
            span = dict(attrs).get("colspan") or ""
            self._cell = []
            self._span = min(int(span), _WIDEST_SPAN) if re.fullmatch("[1-9][0-9]?", span) else 1
        elif tag == "tr":
            self._end_cell()
            self.pieces.append("\n|")
        elif tag == "table":
            self.is_in_table = True
            self.pieces.append("\n\n")
        elif self._cell is not None:
            self._cell.append(" " if tag in ("br", "p", "li", "div") else "")
        elif re.fullmatch("h[1-6]|caption", tag):
            self.pieces.append("\n# ")
        elif tag in ("p", "br", "div"):
            self.pieces.append("\n")

    def handle_endtag(self, tag: str) -> None:
        self._is_in_code = False
        if tag in ("td", "th", "table"):
            self._end_cell()
        if tag == "table":
            self.is_in_table = False
            self.pieces.append("\n|---|\n\n")
        elif re.fullmatch("h[1-6]", tag) and self._cell is None:
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        if self._is_in_code:
            return
        if self._cell is not None:
            self._cell.append(data)
        elif data.strip() or not self.is_in_table:
            self.pieces.append(data)

    def _end_cell(self) -> None:
        if self._cell is None:
            return
        words = " ".join("".join(self._cell).split()).replace("|", "\\|")
        # A result that spans columns belongs to each. A title, which begins its row, stays one cell.
        repeated = "" if self.pieces[-1:] == ["\n|"] else words
        self._spanned += (self._span - 1) * len(f" {repeated} |")
        if self._spanned > sheet_limits.DOCUMENT_CHARACTERS:
            raise Refusal(f"{self._name} has too many merged cells to read. {sheet_limits.COPY_THE_TABLE}")
        self.pieces.append(f" {words} |")
        self.pieces.extend(f" {repeated} |" for _ in range(1, self._span))
        self._cell = None
