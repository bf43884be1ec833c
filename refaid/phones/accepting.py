"""Turns a request into a line of the game. This is for whoever writes the journal."""

from collections.abc import Callable

from refaid.commands.parsing import Line
from refaid.engine.guard import guarded
from refaid.game.playing import Game
from refaid.game.results import Result
from refaid.phones.inbox import Fate, Inbox, Request
from refaid.phones.seat import Seat
from refaid.phones.wishes import ForAction, ForDice
from refaid.refusal import Breach, Refusal


def is_trusted(request: Request, inbox: Inbox, game: Game) -> bool:
    """Whether it is played without asking the referee."""
    is_from_trusted_side = request.sent.side in inbox.trusted
    return is_from_trusted_side and not request.breaks_a_rule and request.wish.needs_only_trust(game.view())


def accept(request: Request, inbox: Inbox, game: Game, submit: Callable[[Line], Result], force: bool = False) -> None:
    """One that breaks a rule goes on waiting, since the referee may allow it. Any other that is refused is over."""
    try:
        if request.sent.side not in game.rulebook.sides:
            raise Refusal("The side that sent it is no longer in the game.")
        with guarded(game.rulebook):
            line = request.wish.line(Seat(game, request.sent.side))._replace(sent=request.sent)
        result = submit(line.forced() if force else line)
    except Breach:
        request.breaks_a_rule = True
        raise
    except Refusal:
        inbox.settle(request, Fate.OVERTAKEN)
        raise
    has_dice_left = isinstance(request.wish, ForDice) and len(line.faces) < len(request.wish.thrown)
    if has_dice_left:
        fate = Fate.PART_PLAYED
    elif isinstance(request.wish, ForAction) and game.history.entries[-1].waiting:
        fate = Fate.BEGUN
    else:
        fate = Fate.PLAYED
    inbox.settle(request, fate, result.entry)
