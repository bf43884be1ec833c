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
from refaid.words import clean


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
        self._scenario, self._options = scenario, options_of(scenario)
        self._chosen: dict[str, str] = {}

    def compose(self) -> ComposeResult:
        yield Lines("heading")
        yield Lines("brief")
        yield OptionList(
            Content.styled("▶ Start the game", "bold"),
            *map(self._row, self._options),
            id="options",
            classes="box",
        )
        yield Lines("said")
        yield Lines("keys")

    def on_mount(self) -> None:
        scenario = self._scenario
        heading = [
            Span(f" {scenario.title}", "accent"),
            Span(f"{' [house]' * scenario.file.house}  {scenario.rules.title}", "dim"),
        ]
        self.query_one("#heading", Lines).show([heading])
        texts = (scenario.file.briefing or scenario.rules.credit).split("\n\n")
        self.query_one("#brief", Lines).show_wrapped(
            [[Span(" ".join(text.split()))] for text in texts], most=self.app.size.height // 3 + 1
        )
        self.query_one("#keys", Lines).show([[Span(" ↑↓ choose   Enter or ←→ change   S start   Esc back", "dim")]])
        self.query_one(OptionList).highlighted = 0

    def _row(self, option: Option) -> Content:
        value = self._chosen.get(option.key, option.value)
        shown = f"{clean(value) or '-'}{'*' * (value != option.value)}"
        keys = max(len(each.key) for each in self._options)
        return Content.assemble(
            f"{clean(option.key):<{keys}} ", (f"{shown:<10}", "bold"), (f" {clean(option.about)}", "dim")
        )

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_change(1) if event.option_index else self.action_start()

    def action_change(self, step: int) -> None:
        place = self.query_one(OptionList).highlighted
        if not place or self.app.screen is not self:
            return
        option = self._options[place - 1]
        value, choices = self._chosen.get(option.key, option.value), list(option.choices)

        def choose(word: str) -> None:
            chosen = {key: each for key, each in (self._chosen | {option.key: word}).items() if each}
            set_up(self._scenario, chosen)
            self._chosen = chosen
            self.query_one(OptionList).replace_option_prompt_at_index(place, self._row(option))

        if value not in choices:
            self.app.push_screen(Ask(option.about, {option.key: value}, lambda typed: choose(typed[option.key])))
            return
        try:
            choose(choices[(choices.index(value) + step) % len(choices)])
        except Refusal as refusal:
            self.query_one("#said", Lines).show_wrapped(refused(refusal), most=4)

    def action_start(self) -> None:
        try:
            if self.app.screen is self:
                self.dismiss(saved_games.start(self._scenario, self._chosen))
        except Refusal as refusal:
            self.query_one("#said", Lines).show_wrapped(refused(refusal), most=4)
