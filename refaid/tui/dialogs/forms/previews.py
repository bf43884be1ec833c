"""What a form's line would do. Nothing here changes the game, or throws a die."""

import msgspec

from refaid.commands.parsing import Line
from refaid.engine.declarations import RuleCommand
from refaid.engine.wording import text_of
from refaid.game.amending import Amender
from refaid.game.playing import Game
from refaid.game.preview import preview
from refaid.game.results import Preview
from refaid.refusal import Refusal


def form_preview(game: Game, line: Line) -> Preview:
    """A correction is tried too, so that the form stays open on one that would be refused."""
    said = preview(game, line)
    amender = Amender(game.rulebook, game.history, random_for=lambda _: None)
    command, args = line.call.command, line.call.args
    if said.refused or command in game.rulebook.own_commands:
        return said
    try:
        if command == "fix":
            entry = amender.fix(line, **args).entry
        elif command == "late":
            entry = amender.late(line, **args).entry
        elif command == "overrule":
            entry = amender.overrule(line, **args).entry
        elif command == "drop":
            return Preview(amender.drop(line, **args).summary)
        else:
            return said
    except Refusal as refusal:
        return Preview(str(refusal), refused=True)
    return Preview("More dice will be wanted." if entry.waiting else text_of(entry, game.view()))


def forced(game: Game, line: Line) -> Line | None:
    """The refused line as the referee's ruling, if force would let it through."""
    if not isinstance(game.rulebook.commands[line.call.command], RuleCommand):
        return None
    by_force = Line(f"force {line.text}", msgspec.structs.replace(line.call, force=True), line.faces)
    return None if preview(game, by_force).refused else by_force
