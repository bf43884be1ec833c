"""The start screen: resume a game or begin one."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from textual import events

from refaid import __version__
from refaid.engine.ruleset import Ruleset
from refaid.files import journal, plugins
from refaid.files.house_games import HouseGame
from refaid.files.outside_files import outside_notice, read_from_outside
from refaid.files.scenarios import Scenario, empty_scenario
from refaid.files.sources import Source
from refaid.game import deleted_games, saved_games
from refaid.game.guide import Guide
from refaid.game.playing import Game
from refaid.game.saved_games import Recent
from refaid.game.summaries import summary_of
from refaid.refusal import Refusal
from refaid.reports.spans import Span, Spans, apart, button, fit
from refaid.tui.dialogs.ask import Ask
from refaid.tui.dialogs.pick import PickDialog
from refaid.tui.setting_up import SettingUp
from refaid.tui.starting.menu_screen import MenuScreen
from refaid.tui.starting.new_games import NewGame, NewGames, open_ruleset
from refaid.tui.starting.previews import saved_game_sheet
from refaid.tui.starting.saved_list import KEYS, SavedList
from refaid.tui.starting.sheet_pane import Press, Sheet, SheetPane, press
from refaid.words import clean, shorten

_LOOK_EVERY = 1.0  # seconds between looks at the files of the games in sight
_ROOMY = 36  # from this many rows of screen, things are set out in full


class Begin(Protocol):
    def __call__(self, game: Game, guide: Guide | None = None) -> None: ...


class Start(MenuScreen[None]):
    KEY_HELP = (
        ("↑ ↓", "Choose a saved game or a new one, and show it"),
        ("← → Enter", "Choose one of the buttons at the bottom, and press it"),
        ("A click", "Shows a row. A second click opens it"),
        ("1 to 9, a to z", "Opens the row that has that key"),
        ("Tab", "Jumps between the saved games and the new ones"),
        ("PgUp PgDn", "Move ten rows. Home and End go to the first and the last"),
        ("Paste", "Starts a game from a roster, an army list or a chart. So does dragging its file here"),
        ("^R", "Renames the saved game"),
        ("Delete or ^D", "Moves the saved game to the bin"),
        ("^Z", "Brings back the game just deleted"),
        ("^B", "Shows the bin, from which any game can be brought back. Esc leaves it"),
    )

    def __init__(self, begin: Begin) -> None:
        super().__init__()
        self._begin = begin
        self._saved = SavedList()
        self._new = NewGames(self)
        self._saved_pane = SheetPane("saved-games", lambda cells: self._saved.sheet(self.selected, cells))
        self._just_deleted: list[Path] = []
        self._wanted = asyncio.Event()
        self.selected = self.rows()[0]

    def panes(self) -> Iterable[SheetPane]:
        self.reading = SheetPane("preview", self._preview)
        return [self._saved_pane, SheetPane("new-games", self._new_games), self.reading]

    def heading(self, cells: int) -> list[Spans]:
        name = [Span(" refaid", "accent"), Span("  a play aid for wargame referees")]
        return [apart(name, [Span(f"{__version__} ", "dim")], cells)]

    def rows(self) -> Sequence[object]:
        return [*self._saved.games, *self._new.items]

    def _new_games(self, cells: int) -> Sheet:
        return self._new.sheet(self.selected, cells, self.size.height >= _ROOMY)

    def _preview(self, cells: int) -> Sheet:
        roomy = self.size.height >= _ROOMY
        if isinstance(self.selected, NewGame):
            return self.selected.preview(cells, roomy)
        assert isinstance(self.selected, Recent)
        return saved_game_sheet(self.selected, self._saved.summaries.get(self.selected.path), cells, roomy)

    def buttons(self) -> tuple[Spans, Spans]:
        row = self.selected
        left = []
        if isinstance(row, NewGame):
            left = [button(row.verb, row.go)]
        elif isinstance(row, Recent) and self._saved.in_bin:
            left = [button("Bring it back", press(self._bring_back, row.path))]
        elif isinstance(row, Recent):
            left = [
                button("Resume", press(self._resume, row.path)),
                button("Rename…", press(self._rename, row)),
                button("Delete", press(self._delete, row)),
            ]
        right = []
        if self._just_deleted and not self._saved.in_bin:
            right.append(button("Undo delete", press(self._bring_back, self._just_deleted[-1])))
        if self._saved.games:
            right.append(button("New game" if isinstance(row, Recent) else "Saved games", press(self._other_list)))
        if self._saved.binned:
            label = "Leave the bin" if self._saved.in_bin else f"Bin: {len(self._saved.binned)}"
            right.append(button(label, press(self._show_bin, not self._saved.in_bin)))
        return left, right

    def shortcuts(self) -> Mapping[str, Press]:
        keys = {item.key: press(self.open_row, item) for item in self._new.items if item.key}
        keys["tab"] = keys["shift+tab"] = press(self._other_list)
        keys["ctrl+b"] = press(self._show_bin, not self._saved.in_bin)
        if self._just_deleted:
            keys["ctrl+z"] = press(self._bring_back, self._just_deleted[-1])
        if self._saved.in_bin:
            return keys | {"escape": press(self._show_bin, False)}
        keys |= {key: press(self.open_row, game) for key, game in zip(KEYS, self._saved.games, strict=False)}
        if isinstance(self.selected, Recent):
            keys["ctrl+r"] = press(self._rename, self.selected)
            keys["delete"] = keys["ctrl+d"] = press(self._delete, self.selected)
        return keys

    # Reading the saved games, once the screen is up.

    def on_mount(self) -> None:
        self.call_after_refresh(self.run_worker, self._read_games)

    def redraw(self, follow: bool = False) -> None:
        self._saved_pane.display = bool(self._saved.games)
        super().redraw(follow)

    def on_sheet_pane_scrolled(self) -> None:
        self._wanted.set()

    async def _read_games(self) -> None:
        while True:
            self._wanted.clear()
            for path in self._paths_in_sight():
                known = self._saved.summaries.get(path)
                summary = await asyncio.to_thread(summary_of, path, known)
                if summary != known:
                    self._saved.summaries[path] = summary
                    self.redraw()
                if path not in self._paths_in_sight():
                    break
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wanted.wait(), _LOOK_EVERY)

    def _paths_in_sight(self) -> list[Path]:
        paths = self._saved.paths_in(self._saved_pane.window.in_sight)
        return [self.selected.path, *paths] if isinstance(self.selected, Recent) else paths

    # Saved games.

    def _other_list(self) -> None:
        self.select(self._new.items[0] if isinstance(self.selected, Recent) else self.rows()[0])

    def _show_bin(self, shown: bool) -> None:
        self._saved.in_bin = shown
        self._saved.look_again()
        self.select(self.rows()[0])
        if shown and not self._saved.binned:
            self.say("The bin is empty.")

    def _title(self, path: Path) -> str:
        return summary_of(path, self._saved.summaries.get(path)).title

    def _resume(self, path: Path) -> None:
        try:
            self._begin(Game.open(path))
        except journal.Damage as damage:
            options = [
                ("Play a copy of what can be read", press(self._resume_copy, path)),
                ("Leave it", press(self.redraw)),
            ]
            self.app.push_screen(PickDialog("A damaged game", options, clean(str(damage))), self.attempt)

    def _resume_copy(self, damaged: Path) -> None:
        copy, _ = journal.recover(damaged, None)
        self._resume(copy)

    def _rename(self, game: Recent) -> None:
        def accept(typed: dict[str, str]) -> Press:
            title = saved_games.rename(game.path, typed["New name"])
            return press(self._renamed, game, title)

        summary = summary_of(game.path, self._saved.summaries.get(game.path))
        if summary.trouble and not summary.trouble.can_be_renamed:
            raise Refusal(f"This game cannot be renamed. {summary.trouble.text}")
        hints = {"New name": "such as Club night, first game"}
        about = f"It is now called {shorten(clean(summary.title), 120)}."
        self.app.push_screen(Ask("Rename the game", {"New name": ""}, accept, about, hints), self.attempt)

    def _renamed(self, game: Recent, title: str) -> None:
        self.select(game)
        self.say(f"The game is now called {title}.")
        self._wanted.set()

    def _delete(self, game: Recent) -> None:
        if game not in self._saved.games:
            return
        title = self._title(game.path)
        place = self._saved.games.index(game)
        if game.path.exists():
            self._just_deleted.append(deleted_games.delete(game.path))
            self.say(f"{shorten(title)} is in the bin.")
        else:
            self.say(f"The file of {shorten(title)} had already gone.")
        self._saved.look_again()
        self.select(self.rows()[max(0, min(place, len(self._saved.games) - 1))])

    def _bring_back(self, binned: Path) -> None:
        title = self._title(binned)
        self._just_deleted = [each for each in self._just_deleted if each != binned]
        path = deleted_games.bring_back(binned)
        self._show_bin(False)
        self.select(self._saved.at(path) or self.selected)
        self.say(f"{shorten(title)} is back among the saved games.")

    # New games.

    def _started(self, game: Game | None) -> None:
        if game:
            self._begin(game)

    def start_guided(self) -> None:
        guide = Guide()
        self._begin(saved_games.start(guide.scenario(), {}), guide)

    def improvise(self, rules: Ruleset, bringing: Source | None = None) -> None:
        from refaid.game import club_games

        with club_games.open_draft(rules) as draft:
            unfinished = club_games.usual_title(draft.view()) if club_games.is_begun(draft) else ""
        if not unfinished:
            self._set_up_club_game(rules, bringing, is_afresh=False)
            return
        options = [
            (f"Go on with {unfinished}", press(self._set_up_club_game, rules, bringing, False)),
            ("Throw it away, and start afresh", press(self._set_up_club_game, rules, bringing, True)),
        ]
        self.app.push_screen(PickDialog("You have a set-up that is not finished", options), self.attempt)

    def _set_up_club_game(self, rules: Ruleset, bringing: Source | None, is_afresh: bool) -> None:
        from refaid.game import club_games
        from refaid.tui.club_set_up import ClubSetUp

        if is_afresh:
            club_games.discard(club_games.open_draft(rules))
        self.app.push_screen(ClubSetUp(club_games.open_draft(rules), True, bringing), self._built)

    def bring_in(self, rules: Ruleset) -> None:
        from refaid.tui.importing import FileChooser

        def chosen(source: Source | None) -> None:
            if source:
                self.improvise(rules, source)

        self.app.push_screen(FileChooser(), chosen)

    def on_paste(self, event: events.Paste) -> None:
        self.attempt(press(self._bring_in_pasted, event.text))

    def _bring_in_pasted(self, text: str) -> None:
        from refaid.tui.editors.opening import importable

        if rules := open_ruleset(plugins.installed()[0]):
            self.improvise(rules, importable(text))

    def build(self, rules: Ruleset) -> None:
        from refaid.tui.builder import Builder

        self.app.push_screen(Builder(rules), self._built)

    def _built(self, game: Game | None) -> None:
        # Its scenario may have been saved without being started.
        self._new = NewGames(self)
        self.select(self._new.items[0])
        self._started(game)

    def read_scenarios_again(self) -> None:
        self._new = NewGames(self)
        self.select(self._new.items[-1])

    def pick_ruleset(self, rulesets: list[Ruleset], house_games: list[HouseGame]) -> None:
        options = []
        for rules in rulesets:
            label = f"{fit(clean(rules.name), 18)} {clean(rules.title)}"
            options.append((label, press(self.set_up, empty_scenario(rules))))
        for game in house_games:
            label = f"{fit(game.name, 18)} {game.ruleset_title()} [house]"
            options.append((label, press(self._set_up_house_rules, game)))
        self.app.push_screen(PickDialog("Ruleset", options), self.attempt)

    def _set_up_house_rules(self, game: HouseGame) -> None:
        self.set_up(empty_scenario(game.rules()))

    def set_up(self, scenario: Scenario) -> None:
        outside = read_from_outside(scenario)
        if not outside:
            self._open_set_up(scenario)
            return
        options = [
            ("Do not start it", press(self.redraw)),
            ("Set it up all the same", press(self._open_set_up, scenario)),
        ]
        self.app.push_screen(PickDialog(clean(scenario.title), options, outside_notice(outside)), self.attempt)

    def _open_set_up(self, scenario: Scenario) -> None:
        self.app.push_screen(SettingUp(scenario), self._started)
