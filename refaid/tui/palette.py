"""The palette: every command and key, narrowed as you type.

Textual's own searches in the background, so a quick Enter takes a stale match, and a doubled one
closes the screen beneath. This one decides from what has been typed, when Enter is pressed.
"""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList

from refaid.commands.argument_reader import usage
from refaid.engine.rulebook import Rulebook
from refaid.tui.actions import ACTIONS
from refaid.tui.command_line import Field
from refaid.tui.dialogs import Dialog
from refaid.words import fold


class Palette(Dialog[str]):
    """Its result is a command's name."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, f"move({rows})") for key, rows in {"down": 1, "up": -1, "pagedown": 6, "pageup": -6}.items()
    ]

    def __init__(self, rulebook: Rulebook) -> None:
        super().__init__()
        # Those with a letter are the commonest, so they come first.
        self._entries = {
            name: (usage(each) + f"   (short: {each.letter})" * bool(each.letter), each.help)
            for name, each in sorted(rulebook.commands.items(), key=lambda pair: not pair[1].letter)
        }
        for action in ACTIONS:
            self._entries.setdefault(action.word, (f"{action.word}   ({action.cap})", action.help))
        self._query: str | None = None
        self._names: list[str] = []
        self._field, self._list = Field(placeholder="Find a command"), OptionList(id="found", compact=True)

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
        if wanted == self._query:
            return

        def closeness(name: str) -> tuple[bool, ...]:
            return name == wanted, name.startswith(wanted), wanted in name, wanted in fold(self._entries[name][1])

        self._query = wanted
        self._names = sorted((name for name in self._entries if any(closeness(name))), key=closeness, reverse=True)
        entries = (self._entries[name] for name in self._names)
        self._list.set_options(Content.assemble((shown, "bold"), f"\n  {about}") for shown, about in entries)
        self._list.highlighted = 0 if self._names else None

    def action_move(self, rows: int) -> None:
        if self._names:
            self._list.highlighted = max(0, min(len(self._names) - 1, (self._list.highlighted or 0) + rows))

    def entered(self, field: Field) -> None:
        self._narrow()
        if self._names:
            self.finish(self._names[self._list.highlighted or 0])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish(self._names[event.option_index])
