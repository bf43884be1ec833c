"""Which one thing the card is for, of all that the game wants and the referee has begun."""

from typing import NamedTuple

from refaid.commands.actions import actions_settling
from refaid.commands.filling import Filling
from refaid.commands.owed import CORRECTION
from refaid.commands.parsing import Line
from refaid.engine.chance import Face
from refaid.engine.declarations import RuleCommand
from refaid.engine.entries import PLAIN_THROWS, Entry, Proposed
from refaid.engine.position import Position
from refaid.engine.state import Owed
from refaid.engine.waiting import listed_due
from refaid.game.dice_wanted import DiceWanted, dice_wanted
from refaid.game.playing import Game
from refaid.refusal import Refusal
from refaid.reports.ending import Ending, ending_of
from refaid.reports.latest_ruling import has_ruling
from refaid.tui.attention import Attention

# A bare number goes to the oldest question, and bare faces to a waiting line, so those head the list.
_ORDER = ("question", "dice", "roll")
# Of the commands of every game, only these are played for the sake of their dice.
_THROWING = (*PLAIN_THROWS, "chart", "draw")


class Throwing(NamedTuple):
    """A line that wants dice. `wanted` is for `faces`; `last_face` has been typed, and would finish it."""

    line: Line
    wanted: DiceWanted
    faces: tuple[Face, ...]
    last_face: Face | None = None
    owed: Owed | None = None
    filling: Filling | None = None


class Undecided(NamedTuple):
    """An owed roll that wants no dice, or that cannot be made, and why not."""

    owed: Owed
    problem: str


# An Owed is a question, and an Entry is one whose working is open. With None, it is the latest ruling.
Matter = Throwing | Filling | Undecided | Owed | Proposed | Entry | Ending | None


def matter_in_hand(game: Game, attention: Attention) -> Matter:
    view = game.view()
    entries = game.history.entries
    if attention.filling:
        return _filling_or_its_dice(game, attention.filling, attention)
    if attention.entry is not None and (place := game.history.place_of(attention.entry)) is not None:
        return entries[place]
    if game.history.proposal:
        return game.history.proposal
    due = owed_in_order(view)
    chosen = next((owed for owed in due if owed.id == attention.owed), None)
    if chosen is None:
        if not attention.is_carrying_on and (ending := ending_of(view, entries)):
            return ending
        if not due or (_has_ruled_on_something_else(entries[-1], due, view) and not attention.typed_faces):
            return None
        chosen = due[0]
    return chosen if chosen.kind == "question" else _owed_roll(game, chosen, attention)


def owed_in_order(view: Position) -> list[Owed]:
    due = [owed for owed in listed_due(view) if owed.rule != CORRECTION]
    return sorted(due, key=lambda owed: _ORDER.index(owed.kind))


def _has_ruled_on_something_else(last: Entry, due: list[Owed], view: Position) -> bool:
    """The referee has left what is owed for later, so his ruling should not be pushed off the card by it."""
    if last.call is None or last.call.command in ("roll", "answer"):
        return False
    return has_ruling(last, view) and all(owed.entry != last.n for owed in due)


def is_played_for_dice(filling: Filling, view: Position) -> bool:
    command = filling.action.command
    is_own = command.name in view.rulebook.own_commands
    return isinstance(command, RuleCommand) and (is_own or command.name in _THROWING)


def _filling_or_its_dice(game: Game, filling: Filling, attention: Attention) -> Matter:
    view = game.view()
    if filling.asking or not is_played_for_dice(filling, view):
        return filling
    try:
        throwing = _throwing(game, filling.line(view), attention)
    except Refusal:
        return filling
    return throwing._replace(filling=filling) if throwing else filling


def _owed_roll(game: Game, owed: Owed, attention: Attention) -> Matter:
    view = game.view()
    try:
        throwing = _throwing(game, actions_settling(owed, view)[0].line(view), attention)
    except Refusal as refusal:
        return Undecided(owed, str(refusal))
    return throwing._replace(owed=owed) if throwing else Undecided(owed, "")


def _throwing(game: Game, line: Line, attention: Attention) -> Throwing | None:
    """Faces that are being typed show in the tray, so long as they could be played."""
    if attention.typed_faces:
        faces = (*attention.faces, *attention.typed_faces)
        try:
            if wanted := dice_wanted(game, line, faces):
                return Throwing(line, wanted, faces)
            if wanted := dice_wanted(game, line, faces[:-1]):
                return Throwing(line, wanted, faces[:-1], last_face=faces[-1])
        except Refusal:
            pass
    wanted = dice_wanted(game, line, attention.faces)
    return Throwing(line, wanted, attention.faces) if wanted else None
