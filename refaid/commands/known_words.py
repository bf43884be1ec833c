"""A correction can take an edited ruleset away, and with it the steps, sides, types and keys that later lines name."""

from refaid.commands.arguments import TypeName
from refaid.commands.assignments import Assignments
from refaid.commands.roster import Details
from refaid.commands.writing import could_be_typed
from refaid.engine.entries import Call
from refaid.engine.kinds import Choice, SideName
from refaid.engine.position import Position
from refaid.refusal import Refusal

_OF_THE_RULES = (Choice, SideName, TypeName, Details, Assignments)


def check_words(call: Call, position: Position) -> None:
    """Refuses a stored call that could not be typed under the position's TOML ruleset."""
    command = position.rulebook.commands.get(call.command)
    if command is None or position.rulebook.setup.source is None:
        return
    for name, kind in command.args.items():
        is_given = isinstance(kind, _OF_THE_RULES) and call.args.get(name)
        if is_given and not could_be_typed(name, kind, call.args, position):
            raise Refusal(f"These rules have no {kind.write(call.args[name], position)}.")
