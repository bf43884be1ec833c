"""The start screen: resume a game or begin one."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from string import ascii_lowercase
from typing import Protocol

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from refaid import __version__, limits
from refaid.engine.kinds import Number
from refaid.engine.ruleset import Ruleset
from refaid.files import journal, plugins
from refaid.files.rosters import UnitRow
from refaid.files.scenarios import Scenario, all_scenarios, empty_scenario
from refaid.game import saved_games
from refaid.game.guide import Guide
from refaid.game.new_game import blank_table
from refaid.game.playing import Game
from refaid.refusal import Refusal
from refaid.reports.spans import Span, fit
from refaid.tui.dialogs import MENUS, Ask, PickDialog
from refaid.tui.lines import Lines, refused
from refaid.tui.setting_up import SettingUp
from refaid.words import clean

MOST_RESUMED = 4
Item = tuple[str, str, Callable[[], None]]


class Begin(Protocol):
    def __call__(self, game: Game, guide: Guide | None = None) -> None: ...


class Start(Screen[None]):
    CSS_PATH = MENUS
    SCOPED_CSS = False

    def __init__(self, begin: Begin) -> None:
        super().__init__()
        self._begin = begin
        self._by_key: dict[str, Callable[[], None]] = {}

    def compose(self) -> ComposeResult:
        yield Lines("heading")
        yield OptionList(id="menu", classes="box")
        yield Lines("said")
        yield Lines("keys")

    def on_mount(self) -> None:
        self.query_one("#heading", Lines).show(
            [[Span(" refaid ", "accent"), Span(f"{__version__} · a play aid for wargame referees", "dim")]]
        )
        self.query_one("#keys", Lines).show(
            [[Span(" Press a line's key, or click it.  ", "dim"), Span("^Q", "accent"), Span(" Quit", "dim")]]
        )
        scenarios, broken = all_scenarios()
        rulesets = plugins.installed()[0]
        games = saved_games.recent()
        resumable: list[Item] = [
            (
                each.path.stem,
                f"{datetime.fromtimestamp(each.changed):%d %b %H:%M}",
                partial(self._resume, each.path),
            )
            for each in games
        ]
        if len(resumable) > MOST_RESUMED:
            resumable[MOST_RESUMED - 1 :] = [
                ("Older games…", "", partial(self._pick, "Resume", resumable[MOST_RESUMED - 1 :]))
            ]
        empty: list[Item] = [
            (rules.name, rules.title, partial(self._set_up, empty_scenario(rules))) for rules in rulesets
        ]
        own: list[Item] = [("Guided game", "New here? Learn the aid in two minutes", self._guided)]
        own += [
            ("Improvised game", "Two names and two unit counts", partial(self._improvise, rules))
            for rules in rulesets
            if _is_bare(rules)
        ][:1]
        own += [("Build two forces", rules.title, partial(self._build, rules)) for rules in rulesets if rules.pricing]
        own.append(
            (
                "Empty sides…",
                "Any ruleset; you add the forces",
                partial(self._pick, "Ruleset", empty),
            )
        )
        printed: list[Item] = [
            (each.title + " [house]" * each.file.house, each.rules.title, partial(self._set_up, each))
            for each in sorted(scenarios, key=lambda each: each.file.house)
        ]
        numbers, letters = iter("123456789"), iter(ascii_lowercase)
        menu = self.query_one(OptionList)
        for heading, items, keys in (
            ("Resume", resumable, numbers),
            ("Start", own, letters),
            ("Scenarios", printed, letters),
        ):
            menu.add_options([Option(Content.styled(heading, "bold $primary"), disabled=True)] * bool(items))
            for name, about, go in items:
                key = next(keys, "")
                self._by_key[key or f"#{menu.option_count}"] = go
                row = Content.assemble((f" {key:1}  ", "bold"), fit(clean(name), 31), (f" {clean(about)}", "dim"))
                menu.add_option(Option(row, id=key or f"#{menu.option_count}"))
        menu.highlighted = 1
        self._say("\n".join(broken))

    def _say(self, problem: object) -> None:
        self.query_one("#said", Lines).show_wrapped(refused(problem), most=5)

    def on_key(self, event: events.Key) -> None:
        self._go(event.character or "")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._go(event.option.id or "")

    def _go(self, key: str) -> None:
        if key in self._by_key and self.app.screen is self:
            self._try(self._by_key[key])

    def _try(self, go: Callable[[], None] | None) -> None:
        try:
            if go:
                go()
        except Refusal as refusal:
            self._say(refusal)

    def _pick(self, title: str, items: list[Item]) -> None:
        self.app.push_screen(
            PickDialog(title, [(f"{fit(clean(name), 28)} {clean(about)}", go) for name, about, go in items]),
            self._try,
        )

    def _resume(self, path: Path) -> None:
        try:
            self._begin(Game.open(path))
        except journal.Damage as damage:
            copy = ("Play a copy of what can be read", lambda: self._resume(journal.recover(path, None)[0]))
            self.app.push_screen(
                PickDialog("A damaged game", [copy, ("Leave it", lambda: None)], clean(str(damage))), self._try
            )

    def _started(self, game: Game | None) -> None:
        if game:
            self._begin(game)

    def _set_up(self, scenario: Scenario) -> None:
        self.app.push_screen(SettingUp(scenario), self._started)

    def _build(self, rules: Ruleset) -> None:
        from refaid.tui.builder import Builder

        self.app.push_screen(Builder(rules), self._started)

    def _guided(self) -> None:
        guide = Guide()
        self._begin(saved_games.start(guide.scenario(), {}), guide)

    def _improvise(self, rules: Ruleset) -> None:
        labels = [(f"{order} side's name", f"{order} side's units") for order in ("First", "Second")]

        def accept(typed: dict[str, str]) -> Game:
            scenario, names = empty_scenario(rules), []
            for side, (name, count) in zip(rules.sides, labels, strict=True):
                units = Number(1, limits.UNITS).read(typed[count], blank_table(rules), count)
                scenario.file.units.append(UnitRow(side.name, "unit", str(units)))
                names.append(typed[name] or side.label)
                scenario.file.settings[f"{side.name}.name"] = names[-1]
            if names[0].lower() == names[1].lower():
                raise Refusal("Both sides have one name. Give each its own.")
            scenario.file.title = " against ".join(names)
            return saved_games.start(scenario._replace(name=scenario.file.title), {})

        fields = {label: "" for pair in labels for label in pair}
        self.app.push_screen(
            Ask("Improvised game", fields, accept, "Losses, dice and charts for any rules."), self._started
        )


def _is_bare(rules: Ruleset) -> bool:
    """Two sides and no rules of its own, so that it suits any game."""
    return len(rules.sides) == 2 and not (rules.types or rules.declared.commands or rules.declared.rolls)
