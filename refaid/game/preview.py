"""What a line will do, said before it is played."""

from typing import NamedTuple

from refaid.commands.owed import CORRECTION
from refaid.commands.parsing import Line, parse_line
from refaid.engine.waiting import listed_due
from refaid.engine.wording import text_of
from refaid.game.amending import CORRECTIONS
from refaid.game.playing import LOOKUPS, Game
from refaid.refusal import Refusal
from refaid.reports.panels import moment
from refaid.words import listing, shorten


class Preview(NamedTuple):
    """`rolls` is the line, if dice will decide it and so its odds are worth showing."""

    text: str
    refused: bool = False
    rolls: Line | None = None


def preview(game: Game, text: str) -> Preview:
    view = game.view()
    try:
        line = parse_line(text, view)
        command = line.call.command
        if command == "odds":
            return Preview("", rolls=parse_line(line.call.args["line"], view))
        if command in ("undo", "redo"):
            entries = game.history.to_redo() if command == "redo" else filter(None, [game.history.to_undo()])
            said = " ".join(text_of(entry, view) for entry in entries)
            return Preview(f"{command.title()}: {said}" if said else f"Nothing to {command}.", refused=not said)
        if command in (*LOOKUPS, *CORRECTIONS):
            return Preview(view.rulebook.commands[command].help)
        if command == "answer" and line.call.args["value"]["owed"] == CORRECTION:
            return Preview(f"{line.call.args['value']['choice'].title()}.")
        entry = game.trial(line)
    except Refusal as refusal:
        return Preview(str(refusal).splitlines()[0], refused=True)
    if entry.waiting and not line.faces:
        return Preview("", rolls=line)
    return Preview(text_of(entry, view))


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
