"""Lines about other lines. They are declared here for help and completion, and played by the game."""

from collections.abc import Sequence

from refaid.commands.arguments import OneUnit, Text
from refaid.engine.declarations import Command
from refaid.engine.kinds import Kind, Number, Word
from refaid.engine.position import Position
from refaid.engine.ruleset import Chapter

chapter = Chapter()


class CommandName(Text):
    def options(self, position: Position) -> Sequence[str]:
        return list(position.rulebook.commands)


class TopicName(Text):
    def options(self, position: Position) -> Sequence[str]:
        return [topic.title for topic in position.rulebook.rules.topics]


def _declare(name: str, help: str, letter: str = "", **args: Kind) -> None:
    chapter.declared.commands[name] = Command(name=name, args=args, help=help, letter=letter)


_declare("undo", "Takes back the last line, with its answers and consequences.", "u")
_declare("redo", "Plays an undone line again, on the same dice.")
_declare("odds", "Gives the exact chance of each outcome of a line, and changes nothing.", line=Text())
_declare("reroll", "Throws the last roll again, as for a cocked die. The log keeps both.")
_declare(
    "overrule",
    "Gives the last roll another outcome; in a batch, name the unit. The log keeps both.",
    outcome=Word(),
    unit=OneUnit(lambda unit: True, default=None),
)
_declare("late", "Books a line at the end of the previous Player Turn or period.", line=Text())
_declare("fix", "Replaces an entry of the log with another line, on the same dice.", entry=Number(0), line=Text())
_declare("drop", "Removes an entry from the log.", entry=Number(0))
_declare("help", "Lists the commands, or explains one.", command=CommandName(default=""))
_declare("rule", "Looks a rule up by its section number or a word.", word=TopicName(default=""))
_declare("view", "Shows a panel, a chart, the roster, the briefing or the losses.", page=Text(default=""))
