"""What a line will do, said before it is played."""

from refaid.commands.actions import Action
from refaid.commands.parsing import Line, parse_line
from refaid.engine.guard import describe
from refaid.engine.waiting import listed_due
from refaid.engine.wording import text_of
from refaid.game.game_commands import GameCommand
from refaid.game.playing import Game
from refaid.game.results import Preview
from refaid.refusal import Refusal
from refaid.reports.clock import moment
from refaid.words import listing, shorten


def preview(game: Game, line: str | Line) -> Preview:
    """Never raises: it runs on every key, and no fault in it is worth the referee's screen."""
    try:
        return _preview(game, parse_line(line, game.view()) if isinstance(line, str) else line)
    except Refusal as refusal:
        return Preview(str(refusal).partition("\n")[0], refused=True)
    except Exception as error:
        return Preview(f"That line cannot be previewed ({describe(error)}).", refused=True)


def _preview(game: Game, line: Line) -> Preview:
    command = game.command_for(line)
    if isinstance(command, GameCommand):
        return command.preview(game, line) if command.preview else Preview(command.help)
    entry = game.trial(line)
    if entry.waiting and not line.faces:
        return Preview("", rolls=line)
    return Preview(text_of(entry, game.view()))


def why_not(game: Game, action: Action) -> str | None:
    """Why an action would be refused as it stands. It runs the rule, so ask only about those on show."""
    if action.wanted:
        return None
    try:
        said = preview(game, action.line(game.view()))
    except Refusal as refusal:
        return str(refusal)
    return said.text if said.refused else None


def recap(game: Game) -> str:
    """Where a resumed game stands, or how to begin a new one."""
    view = game.view()
    if len(game.history.entries) == 1:
        start = "Type view briefing, or F2 for help." if view.rulebook.setup.briefing else "F2 for help."
        return f"Every line is saved as you go. {start}"
    if game.history.proposal:
        return f"Resumed with a correction waiting. {' '.join(game.history.proposal.differences)}"
    losses = ", ".join(f"{view.label(side)} {view.lost(side)}/{view.total(side)}" for side in view.sides)
    owed = listing((each.title.rstrip(".?") for each in listed_due(view)), most=3) or "nothing"
    last = shorten(text_of(game.history.entries[-1], view), 120)
    return f"Resumed at {moment(view)}. Lost: {losses}. Owed: {owed}. Last: {last}"
