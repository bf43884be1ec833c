"""The referee's card: draws the matter in hand, and adds the buttons that act on it."""

from collections.abc import Collection, Sequence

from refaid.commands.actions import action_for, actions_settling
from refaid.commands.answers import questions_in
from refaid.commands.filling import Filling
from refaid.engine.entries import Call, Entry, Proposed
from refaid.engine.position import Position
from refaid.engine.state import Owed
from refaid.game.last_roll import last_outcomes
from refaid.game.playing import Game
from refaid.reports.ending import Ending
from refaid.reports.latest_ruling import followers_of, has_ruling, latest_ruling
from refaid.reports.spans import Span, Spans, button, width
from refaid.tui.card import Card
from refaid.tui.cards.asking import asking_card
from refaid.tui.cards.buttons import button_rows, owed_on_edge, side_by_side
from refaid.tui.cards.correction import correction_card
from refaid.tui.cards.ending import ending_card
from refaid.tui.cards.question import question_rows, undecided_card
from refaid.tui.cards.ruling import ruling_card, ruling_row
from refaid.tui.cards.spectator import resting_card
from refaid.tui.cards.tray import tray_card
from refaid.tui.cards.working import working_card
from refaid.tui.matter import Matter, Throwing, Undecided, owed_in_order
from refaid.tui.odds import TrayOdds
from refaid.tui.requests import FixEntry, Open, Press, ScreenCommand, TakeUp
from refaid.words import clean, quote

RULING_ROWS = 3
MOST_FACES_RECALLED = 4


def referees_card(matter: Matter, game: Game, odds: TrayOdds, places: Collection[str], cells: int, rows: int) -> Card:
    view = game.view()
    if isinstance(matter, Throwing):
        card = tray_card(matter, odds, view, cells, rows)
        return _among_the_owed(_with_last_ruling(card, game, cells), matter.owed, game, cells) if matter.owed else card
    if isinstance(matter, Filling):
        return asking_card(matter, game, places, cells)
    if isinstance(matter, Undecided):
        return _among_the_owed(undecided_card(matter, view, cells), matter.owed, game, cells)
    if isinstance(matter, Owed):
        return _among_the_owed(_question_card(matter, game, cells, rows), matter, game, cells)
    if isinstance(matter, Proposed):
        answers = actions_settling(questions_in(view)[0], view)
        buttons = [button(answer.label.title(), answer) for answer in answers]
        return _with_buttons(correction_card(matter, view, cells), buttons)
    if isinstance(matter, Entry):
        return _with_buttons(working_card(matter, view, cells), _ways_to_correct(matter, game))
    if isinstance(matter, Ending):
        return _ending(matter, game, cells)
    return resting_card(view, game.history.entries, cells, rows)


def _ending(ending: Ending, game: Game, cells: int) -> Card:
    view = game.view()
    card = ending_card(ending, view, cells)
    if ending.winner is None and "set" not in view.rulebook.own_commands:
        card = card._replace(rows=[*button_rows(_verdicts(view), cells), *card.rows])
    if due := owed_in_order(view):
        card = card._replace(note=[Span(f"{len(due)} still owed", "choice", TakeUp(due[0].id))])
    buttons = [
        button("Report", ScreenCommand("report")),
        button("Next battle", Open.NEXT_BATTLE),
        button("Carry on", Press.CARRY_ON),
    ]
    return _with_buttons(card, buttons)


def _verdicts(view: Position) -> list[Span]:
    """For a game whose rules leave the result to the referee."""
    change = action_for(view.rulebook.commands["set"], view)
    winners = {f"{clean(view.label(side))} victory": side for side in view.sides} | {"A draw": "draw"}
    return [
        button(label, change.given_words("assignments", f"winner={quote(winner)}", view))
        for label, winner in winners.items()
    ]


def _with_buttons(card: Card, buttons: Sequence[Span]) -> Card:
    """They go in the bottom edge, where they stay in sight however long the card is."""
    return card._replace(foot=side_by_side(buttons), tone="accent")


def _among_the_owed(card: Card, owed: Owed, game: Game, cells: int) -> Card:
    view = game.view()
    due = owed_in_order(view)
    others = [each for each in due if each.id != owed.id]
    place = [each.id for each in due].index(owed.id) + 1
    note = card.note or [Span(f"owed {place} of {len(due)}" if others else "owed", "dim")]
    return card._replace(note=note, foot=owed_on_edge("Then", others, view, cells), tone="accent")


def _with_last_ruling(card: Card, game: Game, cells: int) -> Card:
    """One owed roll may follow another, and the players still want to know what the last one did."""
    last = game.history.entries[-1]
    view = game.view()
    if not has_ruling(last, view):
        return card
    row: Spans = [Span("Last: ", "dim")]
    faces = [face for throw in last.dice if not throw.unused for face in throw.as_called]
    if 0 < len(faces) <= MOST_FACES_RECALLED:
        row.append(Span(clean("".join(f"[{face}] " for face in faces)), "strong"))
    row += ruling_row(last, view, max(1, cells - width(row)))
    return card._replace(rows=[*card.rows, row])


def _question_card(owed: Owed, game: Game, cells: int, rows: int) -> Card:
    """A question that the latest ruling has raised is asked beneath that ruling."""
    view = game.view()
    entries = game.history.entries
    asked = question_rows(owed, view, cells)
    if ruling := latest_ruling(entries, view):
        followers = followers_of(ruling, entries)
        if owed.entry in [entry.n for entry in (ruling, *followers)]:
            card = ruling_card(ruling, view, cells, max(RULING_ROWS, rows - len(asked)), followers=followers)
            return card._replace(rows=[*card.rows, *asked])
    return Card([Span("A question", "accent")], asked)


def _ways_to_correct(entry: Entry, game: Game) -> list[Span]:
    view = game.view()
    buttons = []
    if entry.call:
        buttons += [button("Fix…", FixEntry(entry.n)), button("Drop", Call("drop", {"entry": entry.n}))]
    latest = latest_ruling(game.history.entries, view)
    if latest and latest.n == entry.n:
        if entry.dice and "reroll" not in view.rulebook.own_commands:
            buttons.append(button("Reroll", Call("reroll")))
        if entry.decisions and "overrule" not in view.rulebook.own_commands:
            outcomes = {outcome: outcome.replace("-", " ") for outcome in last_outcomes(game)}
            overrule = action_for(view.rulebook.commands["overrule"], view)
            buttons.append(button("Overrule…", Filling(overrule, "outcome", suggested=outcomes)))
    return [*buttons, button("Close", Press.CANCEL)]
