"""The HTML templates. Everything put into them is escaped."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from refaid.reports.spans import Span


def spans_html(spans: Iterable[Span]) -> Markup:
    pieces = [
        f'<span class="{escape(span.tone)}">{escape(span.text)}</span>' if span.tone else escape(span.text)
        for span in spans
    ]
    return Markup("".join(pieces))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("refaid.reports.web_pages"),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["spans"] = spans_html
    return environment


def render_template(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)
