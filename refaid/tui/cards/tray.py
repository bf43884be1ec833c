"""The dice tray: whose dice are wanted, what for, the odds, and a button for each face."""

from collections.abc import Sequence
from itertools import zip_longest

from refaid.commands.actions import actions_settling
from refaid.engine.entries import DRAW
from refaid.engine.position import Position
from refaid.game.dice_wanted import DiceWanted
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, button, exactly, width, wrap
from refaid.tui.card import Card
from refaid.tui.cards.asking import extras_buttons
from refaid.tui.cards.buttons import button_rows, side_by_side
from refaid.tui.cards.dice_boxes import DieBox, dice_boxes
from refaid.tui.matter import Throwing
from refaid.tui.odds import TrayOdds
from refaid.tui.requests import GiveFace, Press
from refaid.words import clean

BOX_ROWS = 3
GAP = 2
LEAST_WORDS = 40  # cells beside the dice
MOST_FACES = 100


def tray_card(throwing: Throwing, odds: TrayOdds, view: Position, cells: int) -> Card:
    """The buttons keep their place from one die to the next, so whatever comes and goes is put below them."""
    wanted = throwing.wanted
    faces = [button(clean(str(face)), GiveFace(face)) for face in wanted.choices[:MOST_FACES]]
    others = _other_buttons(throwing, view)
    in_one_row = [*side_by_side(faces), Span("   "), *side_by_side(others)]

    boxes = dice_boxes(_boxes(throwing, view), max(5, cells - LEAST_WORDS - GAP), BOX_ROWS, _next_place(wanted))
    boxes_cells = max(map(width, boxes), default=0) + GAP
    room = max(10, cells - boxes_cells)
    words = [exactly(row, room) for row in _in_rows(_whose(wanted, view), _odds(odds), room)]
    if width(in_one_row) <= room:
        beside, below = [*words[:2], in_one_row], words[2:]
    elif width(in_one_row) <= cells:
        beside, below = words[:BOX_ROWS], [in_one_row]
    else:
        beside, below = words[:BOX_ROWS], button_rows([*faces, *others], cells)
    rows = [[*exactly(left, boxes_cells), *right] for left, right in zip_longest(boxes, beside, fillvalue=())]
    rows += below
    if throwing.filling and not throwing.faces:
        rows += button_rows(extras_buttons(throwing.filling, view), cells)
    if wanted.found:
        rows += wrap([Span("So far: ", "dim"), Span(clean(" ".join(wanted.found[-3:])))], cells)[:2]
    title = [Span(clean(wanted.title).rstrip("."), "accent")]
    if wanted.cite and wanted.cite.lower() not in wanted.title.lower():
        title.append(Span(f" {clean(wanted.cite)}", "dim"))
    return Card(title, rows, tone="accent")


def _in_rows(whose: Spans, odds: Spans, cells: int) -> list[Spans]:
    """Two rows, or three where either is long."""
    rows = wrap(whose, cells)
    rows += wrap(odds, cells) if len(rows) == 1 else [odds]
    return rows


def _next_place(wanted: DiceWanted) -> int:
    return next((place for place, slot in enumerate(wanted.slots) if slot.face is None), -1)


def _boxes(throwing: Throwing, view: Position) -> Sequence[DieBox]:
    boxes = []
    next_place = _next_place(throwing.wanted)
    for place, slot in enumerate(throwing.wanted.slots):
        face = throwing.last_face if place == next_place else slot.face
        if face is not None:
            boxes.append(DieBox(clean(str(face)), side_tone(view, slot.side), slot.label))
        elif place == next_place:
            boxes.append(DieBox("_", "accent", slot.label))
        else:
            boxes.append(DieBox(" ", side_tone(view, slot.side) or "dim", slot.label))
    return boxes


def _whose(wanted: DiceWanted, view: Position) -> Spans:
    """Such as: The German player throws 2d6, +1 for two lost."""
    what = "draws" if wanted.dice == DRAW else f"throws {wanted.dice}"
    if wanted.side:
        spans = [Span(clean(view.label(wanted.side)), f"{side_tone(view, wanted.side)} strong"), Span(f" {what}")]
    else:
        spans = [Span("Draw" if wanted.dice == DRAW else f"Throw {wanted.dice}")]
    purposes = {slot.purpose for slot in wanted.slots}
    reasons = [wanted.subject]
    # A purpose is a rule's own name for a throw, and worth saying only where it tells one from another.
    if (len(purposes) > 1 or wanted.found) and wanted.purpose not in view.sides:
        reasons.insert(0, wanted.purpose.replace("-", " "))
    if any(reasons):
        spans.append(Span(clean(f" for {', '.join(filter(None, reasons))}")))
    for amount, reason in wanted.modifiers:
        spans += [Span(", "), Span(f"{amount:+}", "strong"), Span(clean(f" {reason}").rstrip())]
    return [*spans, Span(".")]


def _odds(odds: TrayOdds) -> Spans:
    needs = [Span(f"{clean(odds.needs)} ")] if odds.needs else []
    return [*needs, Span(clean(odds.chances), "strong")]


def _other_buttons(throwing: Throwing, view: Position) -> list[Span]:
    buttons = [button("Roll it", Press.ROLL_IT)]
    if throwing.faces:
        buttons.append(button("Oops", Press.TAKE_BACK_FACE))
    elif throwing.owed:
        buttons.append(button("Skip", actions_settling(throwing.owed, view)[-1]))
    else:
        buttons.append(button("Cancel", Press.CANCEL))
    return buttons
