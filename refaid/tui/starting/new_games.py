"""The start screen's ways to begin a game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from string import ascii_lowercase
from typing import Protocol

from refaid.engine.position import Position
from refaid.engine.ruleset import Ruleset
from refaid.files import plugins
from refaid.files.house_games import HouseGame, house_games_beside
from refaid.files.scenarios import Scenario, house_games_on_offer, installed_scenarios, read_scenario
from refaid.game.new_game import set_up
from refaid.refusal import Refusal
from refaid.reports.spans import Span, Spans, fit
from refaid.tui.starting.previews import fault_rows, scenario_sheet, text_sheet
from refaid.tui.starting.sheet_pane import Press, Sheet, cursor_row, press
from refaid.tui.starting.welcome import welcome_sheet
from refaid.words import clean, counted

_NAME_CELLS = 26
_HOUSE_SECTION = "House scenarios"
_IMPROVISED = (
    "Set up whatever rules are on the table: the sides, the steps of a turn, the forces, break points, "
    "victory points and charts. Every part can be skipped.\n\nThe set-up can be saved for next week."
)
_IMPORTED = (
    "Start from a roster spreadsheet, a BattleScribe or New Recruit file, an army list as text, or a chart.\n\n"
    "Choose its file, drag the file onto this window, or paste it. You see what was understood before anything is kept."
)
_BUILDER = (
    "Buy both sides' units against a budget of points, for {}.\n\nThe forces are saved as a scenario of your own."
)
_EMPTY = "Choose a ruleset, and add the forces once the game has begun. You have:\n\n{}"


class Starter(Protocol):
    def start_guided(self) -> None: ...
    def improvise(self, rules: Ruleset) -> None: ...
    def bring_in(self, rules: Ruleset) -> None: ...
    def build(self, rules: Ruleset) -> None: ...
    def pick_ruleset(self, rulesets: list[Ruleset], house_games: list[HouseGame]) -> None: ...
    def set_up(self, scenario: Scenario) -> None: ...
    def read_scenarios_again(self) -> None: ...


@dataclass(eq=False)
class NewGame:
    """A row of the list. `preview` is given the width, and whether there is room to spare."""

    name: str
    about: str
    verb: str
    go: Press
    preview: Callable[[int, bool], Sheet]
    key: str = ""
    section: str = ""
    tone: str = ""


class NewGames:
    def __init__(self, starter: Starter) -> None:
        scenarios, problems = installed_scenarios()
        printed_first = sorted(scenarios, key=lambda scenario: scenario.file.house)
        self.items = [*_ways_to_start(starter), *(_scenario_item(scenario, starter) for scenario in printed_first)]
        self.items += [_house_game_item(game, starter) for game in house_games_on_offer()]
        for item, letter in zip(self.items, ascii_lowercase, strict=False):
            item.key = letter
        if problems:
            self.items.append(_problems_item(problems, starter))

    def sheet(self, selected: object, cells: int, roomy: bool) -> Sheet:
        rows: list[Spans] = []
        cursor = None
        section = ""
        for item in self.items:
            first_row = len(rows)
            if item.section and item.section != section:
                section = item.section
                if roomy:
                    rows.append([])
                rows.append([Span(section, "strong")])
            rows.append(cursor_row(_row(item, cells), item, item is selected, cells))
            if item is selected:
                cursor = range(first_row, len(rows))
        return Sheet(rows, [Span("New game", "strong")], tone="accent" if cursor else "edge", cursor=cursor)


def _row(item: NewGame, cells: int) -> Spans:
    key = Span(f"{item.key:1} ", "accent")
    if cells < 2 * _NAME_CELLS:
        return [key, Span(clean(item.name), item.tone)]
    return [
        key,
        Span(fit(clean(item.name), max(_NAME_CELLS, cells // 3)), item.tone),
        Span(f" {clean(item.about)}", "dim"),
    ]


def _way(name: str, about: str, verb: str, go: Press, text: str) -> NewGame:
    return NewGame(name, about, verb, go, lambda cells, _: text_sheet(name.rstrip("…"), text, cells))


def open_ruleset(rulesets: Sequence[Ruleset]) -> Ruleset | None:
    """The one that suits any game."""
    return next((rules for rules in rulesets if rules.is_open), None)


def _ways_to_start(starter: Starter) -> list[NewGame]:
    rulesets, _ = plugins.installed()
    guided = press(starter.start_guided)
    ways = [NewGame("Guided game", "New here? Learn the aid in two minutes", "Start", guided, welcome_sheet)]
    if any_rules := open_ruleset(rulesets):
        go = press(starter.improvise, any_rules)
        ways.append(_way("Improvised game", "Any rules, in five minutes", "Set up…", go, _IMPROVISED))
        go = press(starter.bring_in, any_rules)
        ways.append(_way("Import a roster…", "A spreadsheet or an army list", "Choose a file…", go, _IMPORTED))
    for rules in rulesets:
        if rules.pricing:
            text = _BUILDER.format(rules.title)
            ways.append(_way("Build two forces", rules.title, "Build…", press(starter.build, rules), text))
    if rulesets:
        ways.append(_empty_sides_item(rulesets, starter))
    return ways


def _empty_sides_item(rulesets: list[Ruleset], starter: Starter) -> NewGame:
    house_games = house_games_beside(rulesets)

    def preview(cells: int, roomy: bool) -> Sheet:
        titles = [rules.title for rules in rulesets] + [f"{game.ruleset_title()} [house]" for game in house_games]
        return text_sheet("Empty sides", _EMPTY.format("\n\n".join(titles)), cells)

    go = press(starter.pick_ruleset, rulesets, house_games)
    return NewGame("Empty sides…", "Any ruleset; you add the forces", "Choose rules…", go, preview)


def _scenario_item(scenario: Scenario, starter: Starter) -> NewGame:
    opening = cache(partial(_opening, scenario))

    def preview(cells: int, roomy: bool) -> Sheet:
        return scenario_sheet(scenario, opening(), cells, roomy)

    section = _HOUSE_SECTION if scenario.file.house else "Scenarios"
    go = press(starter.set_up, scenario)
    return NewGame(scenario.title, scenario.rules.title, "Set up…", go, preview, section=section)


def _house_game_item(game: HouseGame, starter: Starter) -> NewGame:
    """Its rules are compiled only when the cursor reaches it."""

    @cache
    def item() -> NewGame:
        return _scenario_item(read_scenario(game.scenario_file), starter)

    def preview(cells: int, roomy: bool) -> Sheet:
        return item().preview(cells, roomy)

    go = press(lambda: starter.set_up(read_scenario(game.scenario_file)))
    return NewGame(game.scenario_title(), game.ruleset_title(), "Set up…", go, preview, section=_HOUSE_SECTION)


def _opening(scenario: Scenario) -> Position | Refusal:
    try:
        return set_up(scenario, {})
    except Refusal as refusal:
        return refusal


def _problems_item(problems: list[str], starter: Starter) -> NewGame:
    name = f"{counted(len(problems), 'file')} with faults"

    def preview(cells: int, roomy: bool) -> Sheet:
        return Sheet(fault_rows("\n".join(problems), cells), [Span(name, "strong")], subject=name)

    return NewGame(
        name, "Not offered until mended", "Read again", press(starter.read_scenarios_again), preview, tone="loss"
    )
