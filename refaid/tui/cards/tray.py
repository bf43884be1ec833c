"""The dice tray: whose dice are wanted, what for, the odds, and a button for each face."""

from collections.abc import Sequence
from itertools import zip_longest

from refaid.commands.actions import actions_settling, line_settling
from refaid.commands.filling import Filling
from refaid.engine.entries import DRAW
from refaid.engine.kinds import Ticks
from refaid.engine.position import Position
from refaid.engine.state import Owed
from refaid.game.dice_wanted import DiceWanted
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, button, exactly, width, wrap
from refaid.reports.toned_words import joined
from refaid.tui.card import Card
from refaid.tui.cards.asking import extras_buttons, title_of
from refaid.tui.cards.buttons import button_rows, side_by_side
from refaid.tui.cards.card_buttons import card_button, card_button_rows
from refaid.tui.cards.chart_columns import column_rows
from refaid.tui.cards.dice_boxes import BOX_ROWS, DieBox, dice_boxes, full_boxes
from refaid.tui.matter import Throwing
from refaid.tui.odds import TrayOdds
from refaid.tui.requests import GiveFace, Press
from refaid.words import clean

TALL_ENOUGH_FOR_BOXES = 7
MOST_FOUND_ROWS = 2
GAP = 2
LEAST_WORDS = 34  # cells beside the dice
MOST_FACES = 100


def tray_card(throwing: Throwing, odds: TrayOdds, view: Position, cells: int, rows: int) -> Card:
    """The buttons keep their place from one die to the next, so whatever comes and goes is put below them."""
    wanted = throwing.wanted
    buttons = _button_rows(throwing, view, cells)
    dice = _boxes(throwing, view)
    whose = _whose(wanted, view)
    if boxes := full_boxes(dice, cells - LEAST_WORDS - GAP, BOX_ROWS):
        odds_row, more_odds = _odds_rows(odds, cells - width(boxes[0]) - GAP, cells)
        lines = _beside_the_dice(boxes, whose, odds_row, buttons, cells)
    else:
        box_rows = BOX_ROWS if rows >= TALL_ENOUGH_FOR_BOXES else 1
        lines = dice_boxes(dice, cells, box_rows, _next_place(wanted))
        odds_row, more_odds = _odds_rows(odds, cells, cells)
        lines += [exactly(whose, cells), exactly(odds_row, cells), *buttons]
    if throwing.filling and not throwing.faces:
        lines += column_rows(throwing.filling, view, cells)
        lines += button_rows(extras_buttons(throwing.filling, view), cells)
    elif throwing.owed and not throwing.faces:
        lines += button_rows(_extras_of_owed(throwing.owed, view), cells)
    lines += more_odds
    if wanted.found:
        found = wrap([Span("So far: ", "dim"), Span(clean(" ".join(wanted.found[-2:])))], cells)
        lines += found[:MOST_FOUND_ROWS]
    return Card(_title(throwing, view), lines, tone="accent")


def _extras_of_owed(owed: Owed, view: Position) -> list[Span]:
    """Only where its line has ticks, so that a plain roll keeps its plain tray."""
    line = line_settling(owed, view)
    if line is None or line.wanted or not any(isinstance(kind, Ticks) for kind in line.command.args.values()):
        return []
    filling = Filling.of(line)
    return [button(f"{clean(filling.label_of(name))}…", filling.ask_for(name)) for name in filling.extras]


def _button_rows(throwing: Throwing, view: Position, cells: int) -> list[Spans]:
    wanted = throwing.wanted
    if wanted.deck:
        faces = [card_button(str(card)) for card in wanted.choices]
    else:
        faces = [button(clean(str(face)), GiveFace(face)) for face in wanted.choices[:MOST_FACES]]
    others = _other_buttons(throwing, view)
    one_row = [*side_by_side(faces), Span("   "), *side_by_side(others)]
    if width(one_row) <= cells:
        return [one_row]
    if wanted.deck:
        return card_button_rows(others, [str(card) for card in wanted.choices], cells)
    return button_rows([*faces, *others], cells)


def _odds_rows(odds: TrayOdds, room: int, cells: int) -> tuple[Spans, list[Spans]]:
    """The odds come a moment after the buttons, so they have one row above them, and any more below."""
    needs = [Span(clean(odds.needs))] if odds.needs else []
    chances = [Span(clean(odds.chances), "strong")] if odds.chances else []
    for above, below in ((joined([needs, chances]), []), (chances, needs), (needs, chances)):
        if width(above) <= room:
            return above, wrap(below, cells) if below else []
    return [], [*wrap(chances, cells), *wrap(needs, cells)]


def _beside_the_dice(boxes: list[Spans], whose: Spans, odds: Spans, buttons: list[Spans], cells: int) -> list[Spans]:
    boxes_cells = width(boxes[0]) + GAP
    room = cells - boxes_cells
    beside = wrap(whose, room)
    if len(beside) > 2:
        beside = [beside[0], [span for row in beside[1:] for span in row]]
    beside.append(odds)
    if len(beside) < BOX_ROWS and len(buttons) == 1 and width(buttons[0]) <= room:
        beside, buttons = [*beside, *buttons], []
    pairs = zip_longest(boxes, beside, fillvalue=())
    lines = [[*exactly(left, boxes_cells), *exactly(right, room)] for left, right in pairs]
    return [*lines, *buttons]


def _title(throwing: Throwing, view: Position) -> Spans:
    wanted = throwing.wanted
    if throwing.filling and not wanted.is_titled:
        return title_of(throwing.filling, view)
    title = [Span(clean(wanted.title).rstrip("."), "accent")]
    if wanted.cite and wanted.cite.lower() not in wanted.title.lower():
        title.append(Span(f" {clean(wanted.cite)}", "dim"))
    return title


def _is_a_batch(wanted: DiceWanted) -> bool:
    return len({slot.label for slot in wanted.slots}) > 1


def _next_place(wanted: DiceWanted) -> int:
    return next((place for place, slot in enumerate(wanted.slots) if slot.face is None), -1)


def _boxes(throwing: Throwing, view: Position) -> Sequence[DieBox]:
    boxes = []
    next_place = _next_place(throwing.wanted)
    purposes = [slot.purpose for slot in throwing.wanted.slots if slot.label]
    first_purpose = purposes[0] if purposes else ""
    for place, slot in enumerate(throwing.wanted.slots):
        # A unit's several dice go under one label.
        is_first_for_it = (
            place == 0 or throwing.wanted.slots[place - 1].label != slot.label or slot.purpose == first_purpose
        )
        label = slot.label if is_first_for_it and _is_a_batch(throwing.wanted) else ""
        face = throwing.last_face if place == next_place else slot.face
        if face is not None:
            boxes.append(DieBox(clean(str(face)), side_tone(view, slot.side), label))
        elif place == next_place:
            boxes.append(DieBox("_", "accent", label))
        else:
            boxes.append(DieBox(" ", side_tone(view, slot.side) or "dim", label))
    return boxes


def _whose(wanted: DiceWanted, view: Position) -> Spans:
    """Such as: German to throw 2d6, +1 for two lost."""
    what = f"throw {clean(wanted.symbol_die or wanted.dice)}"
    if wanted.dice == DRAW and not wanted.symbol_die:
        what = f"draw from {clean(wanted.deck)}" if wanted.deck else "draw"
    if wanted.side:
        spans = [Span(clean(view.label(wanted.side)), f"{side_tone(view, wanted.side)} strong"), Span(f" to {what}")]
    else:
        spans = [Span(what[0].upper() + what[1:])]
    purposes = {slot.purpose for slot in wanted.slots}
    reasons = [wanted.subject if _is_a_batch(wanted) else ""]
    # A purpose is a rule's own name for a throw, and worth saying only where it tells one from another.
    if (len(purposes) > 1 or wanted.found) and wanted.purpose not in (*view.sides, wanted.deck):
        # The side that throws has just been named.
        purpose = wanted.purpose.removesuffix(f" {wanted.side}").removesuffix(" opposed" if wanted.side else "")
        reasons.insert(0, purpose.removesuffix(f" {wanted.dice}").replace("-", " "))
    if any(reasons):
        spans.append(Span(clean(f" for {', '.join(filter(None, reasons))}")))
    for amount, reason in wanted.modifiers:
        spans += [Span(", "), Span(f"{amount:+}", "strong"), Span(clean(f" {reason}").rstrip())]
    return spans


def _other_buttons(throwing: Throwing, view: Position) -> list[Span]:
    buttons = [button("Draw it" if throwing.wanted.deck else "Roll it", Press.ROLL_IT)]
    if throwing.faces:
        buttons.append(button("Oops", Press.TAKE_BACK_FACE))
    elif throwing.owed:
        buttons.append(button("Skip", actions_settling(throwing.owed, view)[-1]))
    else:
        buttons.append(button("Cancel", Press.CANCEL))
    return buttons
