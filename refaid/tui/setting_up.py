"""The set-up screen: a scenario's briefing, and every optional rule and disputed reading."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import OptionList

from refaid.files.scenarios import Scenario
from refaid.game import saved_games
from refaid.game.new_game import Option, options_of, set_up
from refaid.game.playing import Game
from refaid.refusal import Refusal
from refaid.reports.spans import Span
from refaid.tui.dialogs import MENUS, Ask
from refaid.tui.lines import Lines, refused
from refaid.tui.pick_list import PickList
from refaid.words import clean

START_ROW = 0  # the options follow it


class SettingUp(Screen[Game | None]):
    CSS_PATH = MENUS
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("right,space", "change(1)"),
        Binding("left", "change(-1)"),
        Binding("s", "start"),
    ]

    def __init__(self, scenario: Scenario) -> None:
        super().__init__()
        self._scenario = scenario
        self._options = options_of(scenario)
        self._chosen: dict[str, str] = {}

    def compose(self) -> ComposeResult:
        yield Lines("heading")
        yield Lines("brief")
        yield PickList(
            Content.styled("▶ Start the game", "bold"),
            *map(self._row, self._options),
            id="options",
            classes="box",
        )
        yield Lines("said")
        yield Lines("keys")

    def on_mount(self) -> None:
        scenario = self._scenario
        about = f"  {scenario.rules.title}"
        if scenario.file.house:
            about = f" [house]{about}"
        self.query_one("#heading", Lines).show([[Span(f" {scenario.title}", "accent"), Span(about, "dim")]])
        texts = (scenario.file.briefing or scenario.rules.credit).split("\n\n")
        briefing = [[Span(" ".join(text.split()))] for text in texts]
        self.query_one("#brief", Lines).show_wrapped(briefing, most=self.app.size.height // 3 + 1)
        self.query_one("#keys", Lines).show([[Span(" ↑↓ choose   Enter or ←→ change   S start   Esc back", "dim")]])
        self.query_one(OptionList).highlighted = START_ROW

    def _value(self, option: Option) -> str:
        return self._chosen.get(option.key, option.value)

    def _row(self, option: Option) -> Content:
        shown = clean(self._value(option)) or "-"
        if self._value(option) != option.value:
            shown += "*"
        key_width = max(len(each.key) for each in self._options)
        key = clean(option.key).ljust(key_width)
        return Content.assemble(f"{key} ", (f"{shown:<10}", "bold"), (f" {clean(option.about)}", "dim"))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_index == START_ROW:
            self.action_start()
        else:
            self.action_change(1)

    def action_change(self, step: int) -> None:
        """Steps through an option's choices, or asks for its value if it is none of them."""
        row = self.query_one(OptionList).highlighted
        if row is None or row == START_ROW or self.app.screen is not self:
            return
        option = self._options[row - 1]
        value = self._value(option)
        choices = list(option.choices)
        if value not in choices:
            ask = Ask(option.about, {option.key: value}, lambda typed: self._choose(row, typed[option.key]))
            self.app.push_screen(ask)
            return
        try:
            self._choose(row, choices[(choices.index(value) + step) % len(choices)])
        except Refusal as refusal:
            self._say(refusal)

    def _choose(self, row: int, word: str) -> None:
        """An empty word goes back to the scenario's own value."""
        option = self._options[row - 1]
        chosen = self._chosen | {option.key: word}
        if not word:
            del chosen[option.key]
        # This refuses a choice that cannot be played.
        set_up(self._scenario, chosen)
        self._chosen = chosen
        self.query_one(OptionList).replace_option_prompt_at_index(row, self._row(option))

    def action_start(self) -> None:
        try:
            if self.app.screen is self:
                self.dismiss(saved_games.start(self._scenario, self._chosen))
        except Refusal as refusal:
            self._say(refusal)

    def _say(self, refusal: Refusal) -> None:
        self.query_one("#said", Lines).show_wrapped(refused(refusal), most=4)
