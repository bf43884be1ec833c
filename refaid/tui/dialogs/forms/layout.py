"""Draws a form's fields: a label, a box or a row of options, and a line on what it means."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from rich.cells import cell_len

from refaid.engine.kinds import Count, Modifier
from refaid.reports.spans import Span, Spans, button, exactly, fit, flow, width, wrap
from refaid.tui.dialogs.forms.fields import FormField, Option, chosen_in, number_in
from refaid.tui.dialogs.rows import step_buttons
from refaid.tui.dialogs.typed_text import TypedText
from refaid.tui.panes.pane import SELECTION_MARK
from refaid.words import bare, clean

NUMBER_CELLS = 8
WORD_CELLS = 40
ROWS_OF_A_HEADING = 3
MOST_OPTIONS = 600


@dataclass(frozen=True)
class Edit:
    """A click on a field's label or its box."""

    key: str


@dataclass(frozen=True)
class Choose:
    key: str
    option: Option


@dataclass(frozen=True)
class Step:
    """A click on + or −."""

    key: str
    by: int


@dataclass(frozen=True)
class Clear:
    key: str


@dataclass(frozen=True)
class ShowAll:
    """A click that shows the options for which there was no room."""

    key: str
    heading: str


FieldClick = Edit | Choose | Step | Clear | ShowAll


@dataclass(frozen=True)
class FieldState:
    text: TypedText
    has_caret: bool
    is_typed: bool  # rather than clicked or given
    is_refused: bool
    shows_all: bool
    is_brief: bool  # it is filled in and the cursor is elsewhere, so a long list of options would be in the way


def label_width(fields: Sequence[FormField], cells: int) -> int:
    longest = max((cell_len(field.label) for field in fields), default=0)
    return min(max(longest, 9) + 4, cells * 2 // 5)


def field_rows(field: FormField, state: FieldState, label_cells: int, cells: int) -> list[Spans]:
    room = cells - label_cells
    rows = _value_rows(field, state, room)
    if field.about:
        rows += wrap([Span(clean(field.about), "dim")], room)

    mark, tone = "  ", "strong"
    if state.is_refused:
        mark, tone = "✗ ", "alert"
    elif state.has_caret:
        mark, tone = f"{SELECTION_MARK} ", "accent"
    first, *others = wrap([Span(clean(field.label), tone)], max(2, label_cells - 3))
    labels = [[span._replace(click=Edit(field.key)) for span in exactly([Span(mark, tone), *first], label_cells)]]
    labels += [exactly([Span("  "), *row], label_cells) for row in others]
    rows += [[]] * (len(labels) - len(rows))
    labels += [[Span(" " * label_cells)]] * (len(rows) - len(labels))
    return [[*label, *row] for label, row in zip(labels, rows, strict=True)]


def _value_rows(field: FormField, state: FieldState, room: int) -> list[Spans]:
    words = state.text.text.strip()
    chosen = chosen_in(field, words)
    is_stray = bool(words) and not chosen
    if field.is_closed and not (is_stray or (state.is_typed and state.has_caret)):
        return flow(([_radio(field, option, chosen, room)] for option in field.options), room, gap=" ")

    buttons = _buttons(field, words)
    box_cells = room - (width(buttons[0]) + 1 if len(buttons) == 1 else 0)
    if not field.is_prose and field.picking != "units":
        box_cells = min(
            box_cells, max(NUMBER_CELLS if field.number else WORD_CELLS, len(field.hint) + 2, len(words) + 5)
        )
    hint = field.hint or ("" if field.is_required or field.number else "optional")
    box = state.text.box(box_cells, state.has_caret, hint, Edit(field.key))
    return [*flow([box, *buttons], room, gap=" "), *_option_rows(field, state, chosen, room)]


def _buttons(field: FormField, words: str) -> list[Spans]:
    if field.picking in ("units", "series") and words:
        return [[button("Clear", Clear(field.key))]]
    if field.number is None:
        return []
    sizes = [1]
    if not isinstance(field.number, Modifier | Count) and (field.number.high or 100) > 20:
        sizes.append(10)
        if abs(number_in(words) or 0) >= 20 and (field.number.high or 1000) > 100:
            sizes.append(100)
    return step_buttons(sizes, partial(Step, field.key))


def _radio(field: FormField, option: Option, chosen: dict[str, int], room: int) -> Span:
    off, on = "□■" if field.picking == "ticks" else "○●"
    label = fit(clean(option.label), min(cell_len(option.label), max(2, room - 4)))
    if option.words in chosen:
        return Span(f" {on} {label} ", "lit", Choose(field.key, option))
    return Span(f" {off} {label} ", f"button {option.tone}", Choose(field.key, option))


def _option_rows(field: FormField, state: FieldState, chosen: dict[str, int], room: int) -> list[Spans]:
    options = _narrowed(field, state, chosen)
    heading_cells = min(
        room // 3, max((cell_len(option.heading) + 1 for option in options if option.heading), default=0)
    )
    rows = []
    for heading, group in groupby(options, key=lambda option: option.heading):
        own = list(group)
        own_room = room - heading_cells if heading else room
        most_rows = 1 if state.is_brief else ROWS_OF_A_HEADING
        if state.shows_all:
            most_rows = MOST_OPTIONS
        shown = _as_many_as_fit(field, own, chosen, own_room, most_rows)
        for y, row in enumerate(shown):
            lead = Span(fit("" if y else clean(heading), heading_cells - 1) + " ", own[0].tone or "dim")
            rows.append([lead, *row] if heading and heading_cells > 1 else row)
    return rows


def _narrowed(field: FormField, state: FieldState, chosen: dict[str, int]) -> Sequence[Option]:
    """A long list keeps to what has been typed."""
    if not state.is_typed or len(field.options) < 12 or field.picking != "one":
        return field.options
    typed = [bare(word) for word in state.text.text.split()]
    found = [option for option in field.options if all(word in bare(option.words + option.label) for word in typed)]
    return found or field.options


def _as_many_as_fit(
    field: FormField, options: Sequence[Option], chosen: dict[str, int], room: int, most_rows: int
) -> list[Spans]:
    pieces = [[_option_button(field, option, chosen, room)] for option in options[: min(MOST_OPTIONS, most_rows * 30)]]
    rows = flow(pieces, room, gap=" ")
    if len(rows) <= most_rows and len(pieces) == len(options):
        return rows
    pieces = pieces[: sum(span.click is not None for row in rows[:most_rows] for span in row)]
    while True:
        more = Span(f"[{len(options) - len(pieces)} more…]", "button dim", ShowAll(field.key, options[0].heading))
        if most_rows == MOST_OPTIONS:
            more = Span(f"and {len(options) - len(pieces)} more: type a name", "dim")
        rows = flow([*pieces, [more]], room, gap=" ")
        if len(rows) <= most_rows or len(pieces) <= 1:
            return rows
        pieces.pop()


def _option_button(field: FormField, option: Option, chosen: dict[str, int], room: int) -> Span:
    label = fit(clean(option.label), min(cell_len(option.label), max(2, room - 2)))
    count = chosen.get(option.words, 0)
    # The box above says the same in words, so the button need not change its width.
    tone = "lit" if count else f"button {'' if option.heading else option.tone}"
    return Span(f"[{label}]", tone, Choose(field.key, option))
