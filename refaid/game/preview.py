"""What a line will do, said before it is played."""

import os
from collections.abc import Callable

from refaid.commands.actions import Action
from refaid.commands.parsing import Line, parse_line
from refaid.engine.declarations import RuleCommand
from refaid.engine.entries import Amendment, Entry
from refaid.engine.guard import describe
from refaid.engine.seen_rulings import rulings_of
from refaid.engine.wording import text_of
from refaid.files import folders
from refaid.game.amending import Amender
from refaid.game.game_commands import GameCommand
from refaid.game.playing import Game
from refaid.game.results import Preview
from refaid.refusal import Refusal
from refaid.reports.clock import has_just_run_out, moment

_CORRECTIONS: dict[str, Callable[..., Amendment]] = {
    "fix": Amender.fix,
    "late": Amender.late,
    "overrule": Amender.overrule,
    "drop": Amender.drop,
}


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
    if isinstance(command, GameCommand) and command.name in _CORRECTIONS:
        return _preview_correction(game, line)
    if isinstance(command, GameCommand):
        return command.preview(game, line) if command.preview else Preview(command.help)
    entry = game.trial(line)
    if entry.waiting and not line.faces:
        return Preview("", rolls=line)
    said = text_of(entry, game.view())
    totals = [throw for throw in entry.dice if throw.total is not None]
    if totals and len(line.faces) == 1:
        said = f"As the total of {totals[0].dice}: {said}"
    return Preview(said, verdict=_only_verdict(entry, game))


def _only_verdict(entry: Entry, game: Game) -> str:
    rulings = rulings_of(entry, game.view())
    return rulings[0].verdict if len(rulings) == 1 else ""


def _preview_correction(game: Game, line: Line) -> Preview:
    """What the entry would become. No die is thrown for it."""
    amender = Amender(game.rulebook, game.history, random_for=lambda _: None)
    amendment = _CORRECTIONS[line.call.command](amender, line, **line.call.args)
    if line.call.command == "drop":
        return Preview(amendment.summary)
    if amendment.entry.waiting:
        return Preview("More dice will be wanted.")
    return Preview(text_of(amendment.entry, game.view()), verdict=_only_verdict(amendment.entry, game))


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
    """A few words for a game that has just been opened. The screen shows the position itself."""
    if len(game.history.entries) == 1:
        return "Every line is saved as you go."
    view = game.view()
    resumed = f"Resumed {moment(view).lower()}." if has_just_run_out(view) else f"Resumed at {moment(view)}."
    if game.history.proposal:
        return f"{resumed} A correction is waiting for your answer."
    if os.path.lexists(folders.how_shared(game.header.id)):
        return f"{resumed} Press F6 to share it again."
    return resumed


def if_forced(game: Game, line: Line) -> Line | None:
    """The refused line as the referee's ruling, if force would let it through."""
    if not isinstance(game.rulebook.commands[line.call.command], RuleCommand):
        return None
    return None if preview(game, line.forced()).refused else line.forced()
