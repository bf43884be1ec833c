"""What the dashboard has to say, as paragraphs of spans."""

from refaid.refusal import Refusal
from refaid.reports.spans import Span, Spans
from refaid.words import clean


def told(text: str) -> list[Spans]:
    return [[Span(f" {clean(line)}", "accent")] for line in text.split("\n")]


def warned(warnings: list[str]) -> list[Spans]:
    return [[Span(f" ! {clean(warning)}", "alert")] for warning in warnings]


def refused(refusal: Refusal | str) -> list[Spans]:
    return [[Span(f" ✗ {clean(line)}", "alert")] for line in str(refusal).splitlines()]
