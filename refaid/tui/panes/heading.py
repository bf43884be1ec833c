"""The top of the screen: the title, the turn, and the strip of steps."""

from collections.abc import Sequence

from refaid.engine.entries import Call
from refaid.engine.position import REFEREE, Position
from refaid.engine.setup import as_heading
from refaid.reports.clock import clock_words, has_just_run_out, verdict
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, apart, exactly, width
from refaid.tui.requests import OpenPage, Press
from refaid.words import clean, shorten


def heading_rows(view: Position, cells: int) -> list[Spans]:
    """One row where the steps fit beside the title, and otherwise two."""
    title = Span(clean(view.rulebook.setup.title), "accent", OpenPage("Briefing"))
    turn = _turn(view)
    steps = view.rulebook.setup.steps_at(view.clock)
    title_and_turn = apart([Span(" "), title], [*turn, Span(" ")], cells)
    if len(steps) == 1 or has_just_run_out(view):
        return [title_and_turn]
    strip = _strip(steps, view)
    if width([title, *turn, *strip]) + 8 <= cells:
        return [apart([Span(" "), title, Span("   "), *turn], [*strip, Span(" ")], cells)]
    return [title_and_turn, _fitted_strip(steps, view, cells)]


def _turn(view: Position) -> Spans:
    clock = view.clock
    spans = [Span(clock_words(view), "strong")]
    if clock.period and not has_just_run_out(view):
        spans.append(Span(f" · {clean(as_heading(clock.period))}", "strong"))
    if verdict(view):
        spans += [Span("  "), Span(f" {clean(verdict(view))} ", "lit", Press.ENDING)]
    elif has_just_run_out(view):
        spans += [Span("  "), Span(" GAME OVER ", "lit", Press.ENDING)]
    elif clock.side:
        side = shorten(view.label(clock.side), 20).upper()
        spans += [Span("  "), Span(side, f"{side_tone(view, clock.side)} strong", _for_referee(Call("nn"), view))]
    if view.viewer != REFEREE:
        whose = shorten(view.label(view.viewer), 20).upper()
        spans += [Span("  "), Span(f" {whose} VIEW ", "lit")]
    return spans


def _for_referee(call: Call, view: Position) -> Call | None:
    """A ruleset's own command of that name may take other arguments, or mean something else."""
    return call if view.viewer == REFEREE and call.command not in view.rulebook.own_commands else None


def _strip(steps: Sequence[str], view: Position) -> Spans:
    spans = []
    way = "back"
    for step in steps:
        name = clean(as_heading(step))
        if step == view.clock.step:
            spans.append(Span(f"[{name}]", "lit"))
            way = "next"
        else:
            spans += [Span(" "), Span(name, "dim", _for_referee(Call(way, {"step": step}), view)), Span(" ")]
    return spans


def _fitted_strip(steps: Sequence[str], view: Position, cells: int) -> Spans:
    """A long sequence drops its first steps until it fits, but keeps the one before this."""
    place = steps.index(view.clock.step) if view.clock.step in steps else 0
    strip = _strip(steps, view)
    if place == 0:
        strip.insert(0, Span(" "))
    for first in range(1, place):
        if width(strip) <= cells + 1:
            break
        strip = [Span(" …", "dim"), *_strip(steps[first:], view)]
    if strip[-1].text == " ":
        strip.pop()
    return exactly(strip, cells)
