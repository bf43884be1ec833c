"""The top of the board: the title, the turn, and the strip of steps."""

from collections.abc import Sequence

from refaid.engine.entries import Call
from refaid.engine.position import PUBLIC, Position
from refaid.engine.setup import as_heading
from refaid.reports.clock import clock_words, verdict
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, exactly, fit, width
from refaid.tui.requests import OpenPage
from refaid.words import shorten


def heading_rows(view: Position, cells: int) -> list[Spans]:
    """One row where the steps fit beside the title, and otherwise two."""
    title = Span(f" {view.rulebook.setup.title}", "accent", OpenPage("Briefing"))
    turn = _turn(view)
    steps = view.rulebook.setup.steps_at(view.clock)
    strip = _strip(steps, view.clock.step) if len(steps) > 1 else []
    if width([title, *turn, *strip]) + 5 <= cells:
        left = exactly([title, Span("   "), *turn], cells - width(strip))
        return [left + strip]
    title = title._replace(text=fit(title.text, max(8, cells - width(turn) - 2)))
    rows = [[title, Span(" "), *turn]]
    if strip:
        rows.append(_fitted_strip(steps, view.clock.step, cells))
    return rows


def _turn(view: Position) -> Spans:
    clock = view.clock
    spans = [Span(clock_words(view), "strong")]
    if clock.period:
        spans.append(Span(f" {as_heading(clock.period)}", "strong"))
    if clock.side:
        side = shorten(view.label(clock.side), 20).upper()
        spans.append(Span(f"  {side}", side_tone(view, clock.side), Call("next", {"step": "turn"})))
    if verdict(view):
        spans += [Span("  "), Span(f" {verdict(view)} ", "lit")]
    if view.viewer == PUBLIC:
        spans += [Span("  "), Span(" PUBLIC VIEW ", "lit")]
    return spans


def _strip(steps: Sequence[str], now: str) -> Spans:
    spans = []
    for step in steps:
        if step == now:
            spans.append(Span(f"[{as_heading(step)}]", "lit", Call("next")))
        else:
            spans.append(Span(f" {as_heading(step)} ", "dim", Call("next", {"step": step})))
    return spans


def _fitted_strip(steps: Sequence[str], now: str, cells: int) -> Spans:
    """A long sequence drops its first steps until it fits, but keeps the one before this."""
    place = steps.index(now) if now in steps else 0
    strip = _strip(steps, now)
    for first in range(1, place):
        if width(strip) <= cells:
            break
        strip = [Span("… ", "dim"), *_strip(steps[first:], now)]
    return exactly(strip, cells)
