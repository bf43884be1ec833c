"""An entry's words as spans, with units and sides in their sides' colours, and ways to cut them up."""

import re
from collections.abc import Sequence
from functools import lru_cache

from refaid.engine.entries import StoredWords
from refaid.engine.position import Position
from refaid.engine.wording import phrases_as_seen
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, exactly, width
from refaid.words import clean

CITATION = re.compile(r" \((\d+\.\d+)\)")
WHO_THREW = re.compile(" thrown at the table| rolled by the aid")


def toned(words: StoredWords, view: Position) -> Spans:
    spans = []
    for phrase in phrases_as_seen(words, view) or ():
        if phrase.side:
            spans.append(Span(clean(phrase.text), side_tone(view, phrase.side)))
        else:
            spans += with_sides_toned(phrase.text, view)
    return spans


def with_sides_toned(text: str, view: Position) -> Spans:
    sides = {view.label(side): side for side in view.sides}
    # Splitting at a group leaves the sides' names at the odd places.
    pieces = _any_of(tuple(sides)).split(clean(text))
    return [
        Span(piece, side_tone(view, sides[piece]) if place % 2 else "") for place, piece in enumerate(pieces) if piece
    ]


@lru_cache(maxsize=16)
def _any_of(names: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted(names, key=len, reverse=True)
    return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)")


def text_in(spans: Sequence[Span]) -> str:
    return "".join(span.text for span in spans)


def between(spans: Sequence[Span], start: int, end: int | None = None) -> Spans:
    """A slice of their text, by letters, with its tones."""
    sliced = []
    passed = 0
    for span in spans:
        text = span.text[max(0, start - passed) : None if end is None else max(0, end - passed)]
        if text:
            sliced.append(span._replace(text=text))
        passed += len(span.text)
    return sliced


def without(pattern: re.Pattern[str], spans: Sequence[Span]) -> Spans:
    return [span._replace(text=pattern.sub("", span.text)) for span in spans]


def trimmed(spans: Sequence[Span], letters: str = " ,;:.") -> Spans:
    text = text_in(spans)
    return between(spans, len(text) - len(text.lstrip(letters)), len(text.rstrip(letters)))


def overlaid(spans: Sequence[Span], tone: str) -> Spans:
    return [span._replace(tone=f"{span.tone} {tone}".strip()) for span in spans]


def joined(pieces: Sequence[Sequence[Span]], gap: str = " ") -> Spans:
    spans: Spans = []
    for piece in pieces:
        if spans and piece:
            spans.append(Span(gap))
        spans += piece
    return spans


def at_most(spans: Sequence[Span], cells: int) -> Spans:
    """Cut to a width on screen, but never padded."""
    return list(spans) if width(spans) <= cells else exactly(spans, max(0, cells))


def in_whole_words(spans: Sequence[Span], cells: int) -> Spans:
    """As `at_most`, but no word is cut in two."""
    if width(spans) <= cells or cells < 1:
        return at_most(spans, cells)
    text = text_in(spans)
    kept = text_in(at_most(spans, cells)).removesuffix("…").rstrip()
    if text[len(kept)] not in " ,;:.":
        kept = kept.rpartition(" ")[0]
    return [*between(spans, 0, len(kept.rstrip(" ,;:."))), Span("…")]
