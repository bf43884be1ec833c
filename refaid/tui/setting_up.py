"""The set-up screen: a scenario's briefing, and every optional rule and disputed reading."""

from collections.abc import Iterable, Mapping, Sequence

from rich.cells import cell_len

from refaid.engine.kinds import Number
from refaid.files.scenarios import Scenario
from refaid.game import saved_games
from refaid.game.playing import Game
from refaid.reports.spans import Span, Spans, apart, button, fit, flow, wrap
from refaid.tui.dialogs.ask import Ask
from refaid.tui.requests import Scroll
from refaid.tui.starting.menu_screen import MenuScreen
from refaid.tui.starting.previews import briefing_sheet, terms_of
from refaid.tui.starting.settings import Agreement, Setting
from refaid.tui.starting.sheet_pane import Press, Select, Sheet, SheetPane, cursor_row, press
from refaid.words import clean, counted

# The rows that are not settings.
BAR = "the bar of buttons"
MORE = "more settings"
_AIRY = 30  # from this many rows of screen, an empty row parts the settings


class SettingUp(MenuScreen[Game]):
    HINT = "↑↓ choose   ←→ change   S start   Esc back"
    KEY_HELP = (
        ("↑ ↓", "Choose a setting. Past the first or the last are the buttons"),
        ("← →", "Change the setting, or move along the buttons"),
        ("Enter", "Takes the next choice, asks for a value, or presses the lit button"),
        ("A click", "Takes that choice. A * marks what you have changed"),
        ("M", "Shows or hides the settings under More"),
        ("S", "Starts the game"),
        ("Esc", "Goes back"),
    )

    def __init__(self, scenario: Scenario) -> None:
        super().__init__()
        self._scenario = scenario
        self._agreement = Agreement(scenario)
        self._common = [setting for setting in self._agreement.settings if not setting.rare]
        self._rare = [setting for setting in self._agreement.settings if setting.rare]
        self._more_shown = False
        self.selected = BAR

    def panes(self) -> Iterable[SheetPane]:
        self.reading = SheetPane("briefing", self._briefing)
        return [self.reading, SheetPane("settings", self._settings)]

    def heading(self, cells: int) -> list[Spans]:
        title = [
            Span(f" {clean(self._scenario.title)}", "accent"),
            Span(f"  {terms_of(self._agreement.position)}", "dim"),
        ]
        return [apart(title, [Span("Set-up ", "strong")], cells)]

    def rows(self) -> Sequence[object]:
        rows: list[object] = [BAR, *self._common]
        if self._rare:
            rows.append(MORE)
        if self._more_shown:
            rows += self._rare
        return rows

    def buttons(self) -> tuple[Spans, Spans]:
        left = [button("Start the game ►", press(self._start)), button("◄ Back", press(self.go_back))]
        right = [button("Fewer settings" if self._more_shown else "More settings", self._fold())] if self._rare else []
        return left, right

    def shortcuts(self) -> Mapping[str, Press]:
        return {
            "escape": press(self.go_back),
            "s": press(self._start),
            "m": self._fold(),
            "space": press(self.enter),
            "tab": press(self.step, 1),
            "shift+tab": press(self.step, -1),
        }

    def pointed(self) -> Press | Scroll:
        if isinstance(self.selected, Setting):
            return press(self._change, self.selected)
        if self.selected == MORE:
            return self._fold()
        return super().pointed()

    def step_across(self, by: int) -> None:
        if isinstance(self.selected, Setting):
            self._agreement.step(self.selected, by)
        elif self.selected == MORE:
            self._show_more(by > 0)
        else:
            super().step_across(by)

    def _briefing(self, cells: int) -> Sheet:
        return briefing_sheet(self._scenario, self._agreement.position, cells)

    def _settings(self, cells: int) -> Sheet:
        longest = max(cell_len(setting.label) for setting in self._agreement.settings)
        label_cells = max(1, min(longest + 4, cells // 2))
        rows: list[Spans] = []
        cursor = None
        for row in self.rows()[1:]:
            drawn = self._field(row, label_cells, cells) if isinstance(row, Setting) else [self._more_row(cells)]
            if row == self.selected:
                cursor = range(len(rows), len(rows) + len(drawn))
            rows += drawn
            if self.size.height >= _AIRY:
                rows.append([])
        if cursor and self.selected == MORE:
            # What it has just unfolded comes into sight with it.
            cursor = range(cursor.start, len(rows))
        note = []
        if self._agreement.chosen:
            note = [Span(f"* {len(self._agreement.chosen)} changed", "dim")]
        return Sheet(rows, [Span("Settings", "strong")], note, "accent" if cursor else "edge", cursor)

    def _more_row(self, cells: int) -> Spans:
        mark = "▼ More" if self._more_shown else "► More"
        spans = [
            button(mark, self._fold()),
            Span(f" {counted(len(self._rare), 'setting')} that few games change", "dim"),
        ]
        return cursor_row(spans, MORE, self.selected == MORE, cells)

    def _field(self, setting: Setting, label_cells: int, cells: int) -> list[Spans]:
        """Its label and its choices, and beneath them what it means."""
        label = Span(setting.label, "strong")
        if setting.key in self._agreement.chosen:
            label = Span(f"{setting.label} *", "accent")
        selected = setting is self.selected
        first, *others = flow(self._controls(setting), cells - label_cells - 2)
        rows = [cursor_row([label._replace(text=fit(label.text, label_cells)), *first], setting, selected, cells)]
        for other in others:
            rows.append(cursor_row([Span(" " * label_cells), *other], setting, selected, cells))
        if setting.about and setting.about != setting.label:
            rows += wrap([Span(f"    {setting.about}", "dim", Select(setting))], cells, indent=4)
        return rows

    def _controls(self, setting: Setting) -> list[Spans]:
        value = self._agreement.value(setting)
        if setting.choices:
            choices = []
            for word, label in setting.choices.items():
                choose = press(self._choose, setting, word)
                choices.append(
                    [Span(f"● {label}", "accent", choose) if word == value else Span(f"○ {label}", "", choose)]
                )
            return choices
        shown = Span(fit(clean(value), 30).rstrip(), "accent") if value else Span("not set", "dim")
        controls = [[button("Type…", press(self._ask, setting))]]
        if isinstance(setting.kind, Number):
            less, more = press(self._step, setting, -1), press(self._step, setting, 1)
            # The width is kept, so that the buttons stay under the pointer.
            shown = shown._replace(text=f" {shown.text:^7} ")
            controls.insert(0, [button("-", less), shown, button("+", more)])
        else:
            controls.insert(0, [shown])
        return [*controls, [Span(clean(setting.example), "dim")]] if setting.example else controls

    def _choose(self, setting: Setting, word: str) -> None:
        self.select(setting)
        self._agreement.choose(setting, word)

    def _step(self, setting: Setting, by: int) -> None:
        self.select(setting)
        self._agreement.step(setting, by)

    def _change(self, setting: Setting) -> None:
        if setting.choices:
            self._step(setting, 1)
        else:
            self._ask(setting)

    def _ask(self, setting: Setting) -> None:
        def accept(typed: dict[str, str]) -> None:
            self._agreement.choose(setting, typed[setting.label])

        self.select(setting)
        fields = {setting.label: self._agreement.value(setting)}
        about = "Left empty, it is as the scenario has it."
        if setting.about:
            about = f"{setting.about.rstrip('.')}. {about}"
        self.app.push_screen(Ask(setting.label, fields, accept, about, {setting.label: setting.example}))

    def _fold(self) -> Press:
        return press(self._show_more, not self._more_shown)

    def _show_more(self, shown: bool) -> None:
        if self._rare:
            self._more_shown = shown
            self.select(MORE)

    def _start(self) -> None:
        self.dismiss(saved_games.start(self._scenario, self._agreement.chosen))
