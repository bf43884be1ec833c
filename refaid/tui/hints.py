"""What the dashboard says round the command line: what a line or a button would do, and what could be typed."""

from contextlib import suppress
from typing import NamedTuple

from refaid.commands.actions import Action
from refaid.commands.briefest import briefest_line
from refaid.commands.filling import Filling
from refaid.commands.parsing import Line
from refaid.commands.writing import line_of
from refaid.engine.entries import Call
from refaid.engine.facts import NOTES
from refaid.engine.position import Position
from refaid.engine.state import Owed
from refaid.game.playing import Game
from refaid.game.preview import preview
from refaid.refusal import Refusal
from refaid.reports.pointing import Fold, Point, PointAtEntry
from refaid.reports.spans import Span, Spans
from refaid.tui.hand import Hand
from refaid.tui.matter import Matter, Throwing
from refaid.tui.requests import GiveFace, GiveWords, Open, OpenForm, Press
from refaid.words import clean


class Hint(NamedTuple):
    """If dice will decide it, `rolls` is the line, and its odds can be put after the words."""

    words: Spans
    rolls: Line | None = None


NO_HINT = Hint([])


def hint_for_typing(text: str, hand: Hand, game: Game) -> Hint:
    try:
        meant = hand.read(text)
        if isinstance(meant, Filling):
            if meant.asking:
                return Hint([Span(f" → {meant.action.short_line(game.view())} …", "accent")])
            meant = meant.line(game.view())
    except Refusal as refusal:
        return Hint([Span(" " + clean(str(refusal).partition("\n")[0]), "dim")])
    return _outcome(meant, game, [])


def _outcome(line: Line, game: Game, lead: Spans) -> Hint:
    said = preview(game, line)
    if said.refused:
        return Hint([*lead, Span(f" {clean(said.text)}", "dim")])
    if said.verdict:
        # It comes first, since the row may be too short for the working.
        return Hint([*lead, Span(f" → {clean(said.verdict)} ", "accent"), Span(clean(f" {said.text}"), "dim")])
    return Hint([*lead, Span(f" → {clean(said.text)}", "accent")], said.rolls)


def hint_for_click(click: object, hand: Hand, game: Game) -> Hint:
    """An action gives the short line that it stands for, so that clicking teaches typing."""
    view = game.view()
    if isinstance(click, Press | Open):
        return Hint([Span(f" {click.value}", "dim")])
    if isinstance(click, GiveFace) and isinstance(hand.matter, Throwing) and hand.matter.wanted.deck:
        return Hint([Span(" Or type ", "dim"), Span(clean(f"= {click.face}"), "strong"), Span(" and Enter.", "dim")])
    if isinstance(click, GiveFace):
        return Hint([Span(" Faces can be typed too: ", "dim"), Span("5 4", "strong"), Span(" and Enter.", "dim")])
    with suppress(Refusal):
        matter = hand.matter if isinstance(click, GiveWords) else None
        if isinstance(click, GiveWords) and isinstance(matter, Filling):
            click = matter.given_option(click.words, view)
        if isinstance(click, Filling | OpenForm):
            action = click.action
            if isinstance(click, OpenForm) or click.asking:
                return Hint([*_to_type(action.call, game), Span(f" {clean(action.command.help)}", "dim")])
            click = action
        if isinstance(click, Action):
            return _outcome(click.line(view), game, _to_type(click.call, game))
        if isinstance(click, Call):
            return _outcome(line_of(click, view), game, _to_type(click, game))
    return NO_HINT


def _to_type(call: Call, game: Game) -> Spans:
    return [Span(" Or type ", "dim"), Span(clean(briefest_line(call, game.view())), "strong"), Span(" ")]


def notes_on(selected: Point | None, view: Position) -> Hint:
    """A unit's row seldom has room for them."""
    unit = view.unit(selected.unit) if selected else None
    notes = unit.facts.get(NOTES.name) if unit else None
    return Hint([Span(" Notes ", "accent"), Span(clean(str(notes)))]) if notes else NO_HINT


def hint_for_cursor(click: object, is_choosing: bool) -> Hint:
    """What the keys do, where the cursor is on something that is not a button."""
    if isinstance(click, Point):
        enter = "chooses it" if is_choosing else "its actions"
    elif isinstance(click, Fold):
        enter = "folds it" if click.folded else "opens it"
    elif isinstance(click, PointAtEntry):
        enter = "its working, with Fix and Drop"
    else:
        enter = "presses it"
    words = []
    for key, does in (("↑↓←→", "move"), ("Enter", enter), ("Esc", "back")):
        words += [Span(f" {key}", "accent"), Span(f" {does}  ", "dim")]
    return Hint(words)


def placeholder(matter: Matter, selected_name: str, last_clicked: str) -> str:
    """For the empty command line. `last_clicked` is the short line of what has just been done by pointing."""
    if isinstance(matter, Filling) and matter.asking:
        return f"{matter.asking_label}? Click it or type it. Esc cancels"
    if isinstance(matter, Throwing) and matter.wanted.deck and (matter.filling or not selected_name):
        return "Type what was drawn, or any line. Ctrl+R has the aid draw"
    if isinstance(matter, Throwing) and (matter.filling or not selected_name):
        return "Type the faces, or any line. Ctrl+R has the aid throw them"
    if last_clicked:
        return f"To do that by typing: {last_clicked}"
    if selected_name:
        return f"A line with no unit in it applies to {selected_name}"
    if isinstance(matter, Owed):
        return "Type the answer or its number, or any line"
    return "Type a line, or click. ↓ goes to the armies, ← and → to the buttons"
