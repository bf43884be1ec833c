"""What the dashboard carries out itself, since it opens a screen or changes how this one looks."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from textual.screen import Screen

from refaid import limits
from refaid.commands.actions import Action
from refaid.commands.answers import offers
from refaid.commands.parsing import Line
from refaid.commands.tokens import split
from refaid.engine.declarations import RuleCommand
from refaid.engine.entries import Entry
from refaid.engine.kinds import choose
from refaid.engine.position import PUBLIC, REFEREE
from refaid.engine.state import Holder
from refaid.engine.views import viewer_named
from refaid.files import disk, folders
from refaid.files.browser import open_in_browser
from refaid.refusal import Refusal
from refaid.reports.maps import map_rows
from refaid.reports.pages import Page, page_named, pages
from refaid.reports.pointing import PointAtEntry
from refaid.tui import themes
from refaid.tui.dialogs.forms.form import Form
from refaid.tui.dialogs.help import HelpScreen
from refaid.tui.dialogs.pages import Pages
from refaid.tui.dialogs.palette import Palette
from refaid.tui.editing import Editing
from refaid.tui.keys import KEYS
from refaid.tui.offers import click_for
from refaid.tui.requests import (
    Decide,
    FixEntry,
    InPublic,
    Open,
    OpenForm,
    OpenPage,
    Press,
    ScreenCommand,
    ScreenRequest,
    TakeUp,
)
from refaid.words import fold, shorten

if TYPE_CHECKING:
    from refaid.tui.dashboard import Dashboard

T = TypeVar("T")
WIDEST_MAP = 90
_EDITORS_HELP = {
    "forces": "Opens the roster editor.",
    "import": "Asks for a roster, an army list or a chart, and shows it before it is added.",
}
_DECISIONS = ("accept", "decline")
PAGE_EDGES = 8  # cells or rows that a page's frame and tabs take


class ScreenCommands:
    def __init__(self, screen: Dashboard) -> None:
        self._screen = screen
        self._app = screen.app
        self._game = screen.game
        self._refereeing = screen.refereeing
        self.editing = Editing(screen)
        # Each takes what was typed after its word.
        self._by_word: dict[str, Callable[[str], None]] = {
            "help": self._help,
            "rule": self._rule,
            "view": self._view,
            "public": lambda _: screen.switch_viewer(),
            "commands": lambda _: self._palette(),
            "log": lambda _: self._log(),
            "map": lambda _: self._map(),
            "entry": self._entry,
            "theme": self._theme,
            "share": self._share,
            "report": self._report,
            "accept": lambda _: self._decide_shown(accepts=True),
            "decline": lambda _: self._decide_shown(accepts=False),
            "setup": lambda _: self.editing.set_up(),
            "forces": self.editing.edit_forces,
            "import": lambda _: self.editing.editors().bring_in(),
            "menu": lambda _: self._menu(),
            "quit": lambda _: self._app.exit(),
        }

    @property
    def words(self) -> list[str]:
        return list(self._by_word)

    def typed(self, text: str) -> ScreenCommand | None:
        """None if the line is the game's."""
        word, _, rest = text.strip().partition(" ")
        word = fold(word).replace("?", "help")
        if word == "import" and rest.strip():
            # With a file's name it is the game's own line, which asks nothing.
            return None
        return ScreenCommand(word, rest.strip()) if self._owns(word) else None

    def _owns(self, word: str) -> bool:
        if word == "map" and self._screen.board.map is None:
            return False
        if word in _DECISIONS and not self._is_about_a_phone(word):
            return False
        return word in self._by_word and word not in self._game.rulebook.own_commands

    def _is_about_a_phone(self, word: str) -> bool:
        """A question may have the same word for an answer."""
        sharing = self._screen.sharing
        return sharing is not None and sharing.inbox.is_open and not offers(split(word), self._game.view())

    def about(self, text: str) -> str:
        """What to say in place of a preview."""
        command = self.typed(text)
        if command and command.word in KEYS:
            return KEYS[command.word].help
        if command and command.word in _DECISIONS:
            return f"{command.word.capitalize()}s the request that is shown above the buttons."
        if command and command.word == "entry":
            return "Shows that entry's working, with Fix and Drop."
        if command and command.word in _EDITORS_HELP:
            return _EDITORS_HELP[command.word]
        return ""

    def carry_out(self, request: ScreenRequest) -> None:
        if isinstance(request, OpenPage):
            self._open_page(request.title)
        elif isinstance(request, OpenForm):
            self._open_form(request.action)
        elif isinstance(request, FixEntry):
            self._open(Form.fixing(self._game, self._entry_numbered(request.number)), self._screen.carry_out)
        elif isinstance(request, Decide):
            if self._screen.sharing:
                self._screen.sharing.desk.decide(request)
        elif request is Open.MORE:
            self._open(Palette(self._game.view(), self._selected()), self._chosen_from_more)
        elif request is Open.NEXT_BATTLE:
            self._next_battle()
        else:
            self._by_word[request.word](request.rest)

    def _open(self, dialog: Screen[T | None], take_answer: Callable[[T | None], None]) -> None:
        def answered(answer: T | None) -> None:
            take_answer(answer)
            self._screen.arrows.follow_dialog()

        self._app.push_screen(dialog, answered)

    def _selected(self) -> Holder:
        selected = self._screen.attention.selected
        return selected.holder(self._refereeing.view) if selected else None

    def _help(self, word: str, tab: str = "Now") -> None:
        self._open(HelpScreen(self._refereeing.view, self._selected(), word, tab), self._chosen_from_palette)

    def _rule(self, word: str) -> None:
        self._help(word, tab="Rules")

    def _pages(self) -> list[Page]:
        view, box = self._refereeing.view, self._screen.board.map
        found = pages(view, self._game.history.entries)
        if box is None or box.map is None:
            return found
        # The shell's page for a map is plain text. Here it can be drawn.
        size = self._app.size
        draw = partial(map_rows, view, box.map, min(WIDEST_MAP, size.width - PAGE_EDGES), size.height - PAGE_EDGES)
        return [page._replace(draw=draw) if page.name == box.name else page for page in found]

    def _view(self, word: str) -> None:
        self._open_page(page_named(word, self._pages()).title)

    def _open_page(self, title: str) -> None:
        self._open(Pages(self._game.rulebook.setup.title, self._pages(), first_title=title), self._chosen_from_page)

    def _chosen_from_page(self, request: object) -> None:
        if isinstance(request, Action) and request.owed:
            # It goes to the card, where the players can give their own dice.
            request = TakeUp(request.owed.id)
        if not self._refereeing.is_public:
            self._screen.carry_out(request)

    def _map(self) -> None:
        if self._screen.board.map is None:
            raise InPublic("This game has no map.")
        self._screen.attention.turn_map()

    def _palette(self) -> None:
        self._refereeing.refuse_in_public()
        self._open(Palette(self._game.view()), self._chosen_from_palette)

    def _chosen_from_palette(self, request: object) -> None:
        if not isinstance(request, Action) or request.owed:
            self._screen.carry_out(request)
        elif request.command.name in (*KEYS, *_EDITORS_HELP) and self._owns(request.command.name):
            # Each of these opens a screen of its own, so it needs no form.
            self._screen.carry_out(ScreenCommand(request.command.name))
        elif request.command.name == "chart add" and not self._refereeing.is_public:
            self.editing.editors().chart()
        elif request.command.args:
            self._screen.carry_out(OpenForm(request))
        else:
            self._screen.carry_out(request)

    def _chosen_from_more(self, request: object) -> None:
        """As if it had been a button of the action bar."""
        if isinstance(request, Action) and request.command.name in ("chart add", *_EDITORS_HELP):
            self._chosen_from_palette(request)
        elif isinstance(request, Action) and isinstance(request.command, RuleCommand) and not request.owed:
            self._screen.carry_out(click_for(request, self._game.view()))
        else:
            self._chosen_from_palette(request)

    def _open_form(self, action: Action) -> None:
        self._refereeing.refuse_in_public()
        self._open(Form(self._game, action), self._filled_in)

    def _filled_in(self, line: Line | None) -> None:
        if line and line.call.command == "rule" and self._owns("rule"):
            self._screen.carry_out(ScreenCommand("rule", line.call.args.get("word", "")))
        else:
            self._screen.carry_out(line)

    def _log(self) -> None:
        self._refereeing.refuse_in_public()
        screen = self._screen
        if screen.attention.enlarged == "log":
            screen.carry_out(Press.CANCEL)
            screen.arrows.cursor.to_line()
            return
        screen.attention.enlarged = "log"
        screen.redraw()
        screen.arrows.cursor.to_log()
        screen.carry_out(screen.arrows.cursor.click)

    def _entry(self, word: str) -> None:
        self._refereeing.refuse_in_public()
        if not word.isdecimal() or len(word) > limits.DIGITS:
            raise _no_such_entry(word)
        self._screen.carry_out(PointAtEntry(self._entry_numbered(int(word)).n))

    def _entry_numbered(self, number: int) -> Entry:
        place = self._game.history.place_of(number)
        if place is None:
            raise _no_such_entry(str(number))
        return self._game.history.entries[place]

    def _next_battle(self) -> None:
        from refaid.game.next_battle import next_battle

        self._screen.post_message(self._screen.NextGame(next_battle(self._game)))

    def _theme(self, word: str) -> None:
        names = list(themes.LOOKS)
        if word:
            name = choose(word, names, "theme")
        else:
            name = names[(names.index(self._app.theme) + 1) % len(names)]
        self._app.theme = name
        themes.prefer(name)

    def _share(self, words: str) -> None:
        from refaid.tui.sharing.sharing import Sharing

        self._refereeing.refuse_in_public()
        if self._game.path is None:
            raise Refusal("This game has no file, so it cannot be shared.")
        if self._screen.sharing is None:
            self._screen.sharing = Sharing(self._screen, self._game.path)
        self._screen.sharing.carry_out(words)

    def _decide_shown(self, accepts: bool) -> None:
        if self._screen.sharing:
            self._screen.sharing.desk.decide_shown(accepts)

    def _report(self, word: str) -> None:
        from refaid.reports.after_action import render_report

        game = self._game
        viewer = viewer_named(word, self._refereeing.view) if word else self._refereeing.viewer
        if viewer != PUBLIC:
            self._refereeing.refuse_in_public()
        if game.path is None:
            raise InPublic("This game has no file, so there is nowhere to put its report.")
        path = folders.unused(folders.reports(game.path), f"{game.path.stem} {viewer}", ".html")
        disk.write_new(path, render_report(".html", game.view(viewer), game.history.entries), make_folder=True)
        where = "opening in the browser. Its file is" if open_in_browser(path.resolve().as_uri()) else "in"
        if viewer == PUBLIC:
            self._screen.say(f"The public report is {where} {path}")
        else:
            whose = "referee's" if viewer == REFEREE else f"{game.view().label(viewer)} side's"
            self._screen.say(
                f"The {whose} copy is {where} {path}\nIt has secrets. For one to post, type report public."
            )

    def _menu(self) -> None:
        self._app.call_later(self._app.run_action, "menu")


def _no_such_entry(word: str) -> Refusal:
    return Refusal(f"There is no entry '{shorten(word)}'. Type log to pick one.")
