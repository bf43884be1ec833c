"""The application: its themes, its style sheet, and the way between its screens."""

import gc
from typing import Any, ClassVar, Protocol, runtime_checkable

from textual import events
from textual.binding import Binding, BindingType
from textual.reactive import Reactive
from textual.screen import Screen
from textual.theme import Theme

from refaid.game import saved_games
from refaid.game.guide import Guide
from refaid.game.playing import Game
from refaid.tui import themes
from refaid.tui.dashboard import Dashboard
from refaid.tui.terminal.ordered_app import OrderedApp

_THEMES = {name: themes.theme_of(name) for name in themes.LOOKS}


@runtime_checkable
class KeepsWork(Protocol):
    """A screen that holds typing, which quitting must not lose."""

    def keep_work(self) -> None: ...


def _collect_again() -> None:
    """Garbage collection is off while the program starts. What starting has made is never looked at again."""
    gc.freeze()
    # One line in a large game makes thousands of short-lived objects, and collecting among them only delays it.
    gc.set_threshold(50_000)
    gc.enable()


class Themed(OrderedApp):
    TITLE = "refaid"
    CSS_PATH = "refaid.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    # Short, so that a referee can click briskly through the steps.
    CLICK_CHAIN_TIME_THRESHOLD = 0.3
    # With priority, or a field would take it to mean copy.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]
    CSS = """
    ToastRack { dock: top; align: center top; margin: 0; overflow: hidden hidden; }
    ToastHolder { align-horizontal: center; }
    Toast { width: auto; max-width: 100%; padding: 0 2; background: $background; border: round $primary; }
    """

    # Beginning in the right theme, and not changing to it, spares reading every style sheet twice.
    theme: Reactive[str] = Reactive(themes.preferred, init=False)

    def __init__(self) -> None:
        super().__init__()
        for theme in _THEMES.values():
            self.register_theme(theme)
        self.animation_level = "none"

    def get_theme(self, theme_name: str) -> Theme | None:
        # Textual asks for the theme before there is a chance to register it.
        return _THEMES.get(theme_name) or super().get_theme(theme_name)

    def action_interrupt(self) -> None:
        self.clear_notifications()
        self.notify("To quit, press Ctrl+Q. A game is saved as it is played.", timeout=3, markup=False)


class RefaidApp(Themed):
    def __init__(self, game: Game | None = None) -> None:
        super().__init__()
        self.game = game

    def on_mount(self) -> None:
        if self.game:
            self.referee(self.game)
        else:
            self.action_menu()

    def on_ready(self, event: events.Ready) -> None:
        if not gc.isenabled():
            self.set_timer(0.2, _collect_again)

    def referee(self, game: Game, guide: Guide | None = None) -> None:
        self.game = game
        self._switch_to(Dashboard(game, guide))
        if game.path:
            saved_games.remember(game.path)

    def on_dashboard_next_game(self, event: Dashboard.NextGame) -> None:
        self.referee(event.game)

    def exit(self, *args: Any, **how: Any) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, KeepsWork):
                screen.keep_work()
        super().exit(*args, **how)

    def action_menu(self) -> None:
        from refaid.tui.start import Start

        news = self._settle_game_file()
        start = Start(self.referee)
        if news:
            start.say(news)
        self._switch_to(start)

    def _settle_game_file(self) -> str:
        """The list of games is made before the dashboard closes, and must have the file that the game ended in."""
        game = self.game
        if game is None or game.path is None:
            return ""
        game.look_at_file(at_once=True)
        saved_games.remember(game.path)
        return game.take_file_news()

    def _switch_to(self, screen: Screen[Any]) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(screen)
