"""Rows that several dialogs have, such as tabs and buttons, and what a click on each means."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from refaid.reports.spans import Span, Spans, apart, button, flow, width
from refaid.tui.panes.pane import as_selected
from refaid.words import clean

MOST_TAB_ROWS = 3


@dataclass(frozen=True)
class TurnTo:
    """A click on a page's tab."""

    place: int


@dataclass(frozen=True)
class Item:
    """A click on one of a list's options, or on one of several fields."""

    place: int


@dataclass(frozen=True)
class Close:
    """A click on Close or Cancel."""


def tab_rows(names: Sequence[str], current: int | None, cells: int) -> list[Spans]:
    """If they take too many rows, those round the current tab are shown."""
    tabs = []
    for place, name in enumerate(map(clean, names)):
        if place == current:
            tabs.append([Span(f"[{name}]", "lit", TurnTo(place))])
        else:
            tabs.append([Span(f" {name} ", "dim", TurnTo(place))])
    rows = flow(tabs, cells, gap="")
    lit_row = next((y for y, row in enumerate(rows) if any(span.tone == "lit" for span in row)), 0)
    first = max(0, min(lit_row - 1, len(rows) - MOST_TAB_ROWS))
    return rows[first : first + MOST_TAB_ROWS]


def list_row(span: Span) -> Span:
    """How a span looks under the cursor, where whole rows are picked."""
    if isinstance(span.click, TurnTo):
        return span
    if span.tone == "button":
        return span._replace(tone="cursor")
    return as_selected(span)


def button_row(hint: str, buttons: Sequence[Span], cells: int) -> Spans:
    """A dialog's last row. The hint is left out if there is no room for it."""
    right = [span for each in buttons for span in (Span(" "), each)][1:]
    fits = len(hint) + width(right) < cells
    return apart([Span(hint if fits else "", "dim")], right, cells)


def close_row(hint: str, cells: int, label: str = "Close") -> Spans:
    return button_row(hint, [button(label, Close())], cells)


def step_buttons(sizes: Iterable[int], click_for: Callable[[int], object]) -> list[Spans]:
    """A pair for each size, such as [−10] [+10]."""
    return [[button(f"−{size}", click_for(-size)), Span(" "), button(f"+{size}", click_for(size))] for size in sizes]


def rule(cells: int) -> Spans:
    return [Span("─" * cells, "edge")]
