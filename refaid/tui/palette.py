"""The palette: every command and key, narrowed as you type.

Textual's own searches in the background, so a quick Enter takes a stale match, and a doubled one
closes the screen beneath. This one decides from what has been typed, when Enter is pressed.
"""

from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList

from refaid.commands.actions import Action, action_for, actions
from refaid.commands.argument_reader import usage
from refaid.engine.position import Position
from refaid.tui.command_line import Field
from refaid.tui.dialogs import Dialog
from refaid.tui.keys import KEYS
from refaid.tui.pick_list import PickList
from refaid.tui.requests import Request
from refaid.words import fold


class Listed(NamedTuple):
    word: str
    heading: str
    help: str
    request: Request

    def closeness(self, wanted: str) -> tuple[bool, ...]:
        """The ways in which it matches, the best first."""
        return self.word == wanted, self.word.startswith(wanted), wanted in self.word, wanted in fold(self.help)


def everything_listed(view: Position) -> list[Listed]:
    listed = []
    for action in _every_command(view):
        command = action.command
        heading = usage(command)
        if command.letter:
            heading += f"   (short: {command.letter})"
        listed.append(Listed(command.name, heading, command.help, action))
    for key in KEYS.values():
        if key.word not in view.rulebook.commands:
            listed.append(Listed(key.word, f"{key.word}   ({key.cap})", key.help, key.request))
    return listed


def _every_command(view: Position) -> list[Action]:
    """What settles something owed, then what is on offer at this step, at other steps, and not at all."""
    on_offer = actions(view)
    offered = {action.command.name for action in on_offer}
    settling = {action.command.name for action in on_offer if action.owed}

    def place(action: Action) -> tuple[bool, ...]:
        name = action.command.name
        # Other things being equal, those with a letter are the commonest.
        return name in settling, name in offered, action.timely, action.command.letter != ""

    every_command = [action_for(command, view) for command in view.rulebook.commands.values()]
    return sorted(every_command, key=place, reverse=True)


class Palette(Dialog[Request]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "move(1)"),
        Binding("up", "move(-1)"),
        Binding("pagedown", "move(6)"),
        Binding("pageup", "move(-6)"),
    ]

    def __init__(self, view: Position) -> None:
        super().__init__()
        self._everything = everything_listed(view)
        self._wanted: str | None = None
        self._found: list[Listed] = []
        self._field = Field(placeholder="Find a command")
        self._list = PickList(id="found", compact=True)

    def compose(self) -> ComposeResult:
        with self.frame("Commands"):
            yield self._field
            yield self._list

    def on_mount(self) -> None:
        self._narrow()

    def on_input_changed(self) -> None:
        self._narrow()

    def _narrow(self) -> None:
        wanted = fold(self._field.value)
        if wanted == self._wanted:
            return
        self._wanted = wanted
        matches = [listed for listed in self._everything if any(listed.closeness(wanted))]
        self._found = sorted(matches, key=lambda listed: listed.closeness(wanted), reverse=True)
        self._list.set_options(Content.assemble((each.heading, "bold"), f"\n  {each.help}") for each in self._found)
        self._list.highlighted = 0 if self._found else None

    def action_move(self, rows: int) -> None:
        if self._found:
            place = (self._list.highlighted or 0) + rows
            self._list.highlighted = max(0, min(len(self._found) - 1, place))

    def entered(self, field: Field) -> None:
        self._narrow()
        if self._found:
            self.finish(self._found[self._list.highlighted or 0].request)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        # The list may have narrowed since the click.
        if event.option_index < len(self._found):
            self.finish(self._found[event.option_index].request)
