"""The start screen: resume a game or begin one."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple, Protocol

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
from refaid.tui.pick_list import PickList
from refaid.tui.setting_up import SettingUp
from refaid.words import clean

MOST_RESUMED = 4
_IMPROVISED_LABELS = (("First side's name", "First side's units"), ("Second side's name", "Second side's units"))


class Item(NamedTuple):
    """A line of the menu."""

    name: str
    about: str
    go: Callable[[], None]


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
        yield PickList(id="menu", classes="box")
        yield Lines("said")
        yield Lines("keys")

    def on_mount(self) -> None:
        heading = [Span(" refaid ", "accent"), Span(f"{__version__} · a play aid for wargame referees", "dim")]
        self.query_one("#heading", Lines).show([heading])
        keys = [Span(" Press a line's key, or click it.  ", "dim"), Span("^Q", "accent"), Span(" Quit", "dim")]
        self.query_one("#keys", Lines).show([keys])

        scenarios, problems = all_scenarios()
        letters = iter(ascii_lowercase)
        self._add_section("Resume", self._games_to_resume(), iter("123456789"))
        self._add_section("Start", self._ways_to_start(), letters)
        self._add_section("Scenarios", self._scenario_items(scenarios), letters)
        self.query_one(OptionList).highlighted = 1
        self._say("\n".join(problems))

    def _add_section(self, heading: str, items: Sequence[Item], keys: Iterator[str]) -> None:
        menu = self.query_one(OptionList)
        if items:
            menu.add_option(Option(Content.styled(heading, "bold $primary"), disabled=True))
        for item in items:
            key = next(keys, "")
            # Once the keys run out, a line can still be clicked.
            id = key or f"#{menu.option_count}"
            self._by_key[id] = item.go
            row = Content.assemble((f" {key:1}  ", "bold"), fit(clean(item.name), 31), (f" {clean(item.about)}", "dim"))
            menu.add_option(Option(row, id=id))

    def _games_to_resume(self) -> list[Item]:
        items = []
        for game in saved_games.recent():
            changed = f"{datetime.fromtimestamp(game.changed):%d %b %H:%M}"
            items.append(Item(game.path.stem, changed, partial(self._resume, game.path)))
        if len(items) <= MOST_RESUMED:
            return items
        newest = items[: MOST_RESUMED - 1]
        older = items[MOST_RESUMED - 1 :]
        return [*newest, Item("Older games…", "", partial(self._pick, "Resume", older))]

    def _ways_to_start(self) -> list[Item]:
        rulesets, _ = plugins.installed()
        items = [Item("Guided game", "New here? Learn the aid in two minutes", self._guided)]
        if bare_rules := next(filter(_is_bare, rulesets), None):
            items.append(Item("Improvised game", "Two names and two unit counts", partial(self._improvise, bare_rules)))
        for rules in rulesets:
            if rules.pricing:
                items.append(Item("Build two forces", rules.title, partial(self._build, rules)))
        empty = [Item(rules.name, rules.title, partial(self._set_up, empty_scenario(rules))) for rules in rulesets]
        items.append(Item("Empty sides…", "Any ruleset; you add the forces", partial(self._pick, "Ruleset", empty)))
        return items

    def _scenario_items(self, scenarios: Sequence[Scenario]) -> list[Item]:
        """The printed ones come first."""
        items = []
        for scenario in sorted(scenarios, key=lambda scenario: scenario.file.house):
            name = f"{scenario.title} [house]" if scenario.file.house else scenario.title
            items.append(Item(name, scenario.rules.title, partial(self._set_up, scenario)))
        return items

    def _say(self, problem: Refusal | str) -> None:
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
        options = [(f"{fit(clean(item.name), 28)} {clean(item.about)}", item.go) for item in items]
        self.app.push_screen(PickDialog(title, options), self._try)

    def _resume(self, path: Path) -> None:
        try:
            self._begin(Game.open(path))
        except journal.Damage as damage:
            options = [
                ("Play a copy of what can be read", lambda: self._resume_copy(path)),
                ("Leave it", lambda: None),
            ]
            self.app.push_screen(PickDialog("A damaged game", options, clean(str(damage))), self._try)

    def _resume_copy(self, damaged: Path) -> None:
        copy = journal.recover(damaged, None)[0]
        self._resume(copy)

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
        fields = {}
        for name_label, count_label in _IMPROVISED_LABELS:
            fields[name_label] = ""
            fields[count_label] = ""
        about = "Losses, dice and charts for any rules."
        self.app.push_screen(Ask("Improvised game", fields, partial(_improvised_game, rules), about), self._started)


def _improvised_game(rules: Ruleset, typed: dict[str, str]) -> Game:
    scenario = empty_scenario(rules)
    names = []
    for side, (name_label, count_label) in zip(rules.sides, _IMPROVISED_LABELS, strict=True):
        count = Number(1, limits.UNITS).read(typed[count_label], blank_table(rules), count_label)
        scenario.file.units.append(UnitRow(side.name, "unit", str(count)))
        name = typed[name_label] or side.label
        scenario.file.settings[f"{side.name}.name"] = name
        names.append(name)
    if names[0].lower() == names[1].lower():
        raise Refusal("Both sides have one name. Give each its own.")
    scenario.file.title = " against ".join(names)
    return saved_games.start(scenario._replace(name=scenario.file.title), {})


def _is_bare(rules: Ruleset) -> bool:
    """Two sides and no rules of its own, so that it suits any game."""
    return len(rules.sides) == 2 and not (rules.types or rules.declared.commands or rules.declared.rolls)
