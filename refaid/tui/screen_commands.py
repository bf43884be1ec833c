"""What the dashboard carries out itself, since it opens a screen or changes how this one looks."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from refaid import limits
from refaid.commands.actions import Action
from refaid.commands.parsing import Line
from refaid.engine.entries import Call
from refaid.engine.kinds import choose
from refaid.engine.position import PUBLIC
from refaid.engine.wording import text_of
from refaid.files import disk, folders
from refaid.refusal import Refusal
from refaid.reports.pages import Page, page_named, pages
from refaid.reports.spans import Span, Spans
from refaid.tui import themes
from refaid.tui.dialogs import Pages, PickDialog
from refaid.tui.form import Form
from refaid.tui.help import HelpScreen
from refaid.tui.keys import KEYS
from refaid.tui.lines import told
from refaid.tui.palette import Palette
from refaid.tui.requests import BeginLine, InPublic, OpenEntry, OpenPage, Request, ScreenCommand, ScreenRequest
from refaid.words import clean, fold, shorten

if TYPE_CHECKING:
    from refaid.tui.dashboard import Dashboard

MOST_PICKED_FROM = 300
MOST_PASTED_SHOWN = 6


class ScreenCommands:
    def __init__(self, screen: Dashboard) -> None:
        self._screen = screen
        self._app = screen.app
        self._game = screen.game
        # Each takes what was typed after its word.
        self._by_word: dict[str, Callable[[str], None]] = {
            "help": self._help,
            "rule": self._rule,
            "view": self._view,
            "public": lambda _: screen.switch_viewer(),
            "commands": lambda _: self._palette(),
            "log": lambda _: self._log(),
            "entry": self._entry,
            "theme": self._theme,
            "share": self._share,
            "report": lambda _: self._report(),
            "menu": lambda _: self._menu(),
            "quit": lambda _: self._app.exit(),
        }

    def typed(self, text: str) -> ScreenCommand | None:
        """None if the line is the game's."""
        word, _, rest = text.strip().partition(" ")
        word = fold(word).replace("?", "help")
        return ScreenCommand(word, rest.strip()) if self._owns(word) else None

    def _owns(self, word: str) -> bool:
        return word in self._by_word and word not in self._game.rulebook.own_commands

    def about(self, text: str) -> str:
        """What to say in place of a preview."""
        command = self.typed(text)
        if command and command.word in KEYS:
            return KEYS[command.word].help
        return ""

    def carry_out(self, request: ScreenRequest) -> None:
        self._screen.say([])
        if isinstance(request, OpenPage):
            self._open_page(request.title)
        elif isinstance(request, OpenEntry):
            self._open_entry(request.number)
        elif isinstance(request, BeginLine):
            self._screen.line.put(request.text)
        else:
            self._by_word[request.word](request.rest)

    def _refuse_in_public(self) -> None:
        if self._screen.viewer == PUBLIC:
            raise InPublic("That would show the referee's secrets. Press F4 first.")

    def _help(self, word: str, tab: str = "Now") -> None:
        help_screen = HelpScreen(self._game.view(self._screen.viewer), word=word, tab=tab)
        self._app.push_screen(help_screen, self._chosen_from_palette)

    def _rule(self, word: str) -> None:
        self._help(word, tab="Rules")

    def _pages(self) -> list[Page]:
        return pages(self._game.view(self._screen.viewer), self._game.history.entries)

    def _view(self, word: str) -> None:
        self._open_page(page_named(word, self._pages()).title)

    def _open_page(self, title: str) -> None:
        dialog = Pages(self._game.rulebook.setup.title, self._pages(), first_title=title)
        self._app.push_screen(dialog, self._screen.chosen)

    def _palette(self) -> None:
        self._refuse_in_public()
        self._app.push_screen(Palette(self._game.view()), self._chosen_from_palette)

    def _chosen_from_palette(self, request: Request | None) -> None:
        if not isinstance(request, Action):
            self._screen.chosen(request)
        elif request.command.name in KEYS and self._owns(request.command.name):
            # Help and view open on pages to turn through, so they need no form.
            self._screen.chosen(ScreenCommand(request.command.name))
        elif request.command.args and not request.owed:
            self._app.push_screen(Form(self._game, request), self._filled_in)
        else:
            self._screen.chosen(request)

    def _filled_in(self, line: Line | None) -> None:
        if line and line.call.command == "rule" and self._owns("rule"):
            self._screen.chosen(ScreenCommand("rule", line.call.args.get("word", "")))
        else:
            self._screen.chosen(line)

    def _log(self) -> None:
        self._refuse_in_public()
        view = self._game.view()
        entries = [entry for entry in self._game.history.entries[-MOST_PICKED_FROM:] if entry.call]
        if not entries:
            raise Refusal("The log has nothing to correct yet. Play a line first.")
        options = [(f"{entry.n:>4}  {shorten(text_of(entry, view), 64)}", OpenEntry(entry.n)) for entry in entries]
        self._app.push_screen(PickDialog("Correct which entry?", options, start=-1), self._screen.chosen)

    def _entry(self, word: str) -> None:
        self._refuse_in_public()
        if not word.isdecimal() or len(word) > limits.DIGITS:
            raise _no_such_entry(word)
        self._open_entry(int(word))

    def _open_entry(self, number: int) -> None:
        self._refuse_in_public()
        place = self._game.history.place_of(number)
        if place is None:
            raise _no_such_entry(str(number))
        entry = self._game.history.entries[place]
        options: list[tuple[str, Request]] = [
            (f"Fix it: edit the line   (fix {number} LINE)", BeginLine(f"fix {number} {entry.line}")),
            (f"Drop it   (drop {number})", Call("drop", {"entry": number})),
            ("Book something in the previous turn or period   (late LINE)", BeginLine("late ")),
        ]
        about = shorten(text_of(entry, self._game.view()), 400)
        self._app.push_screen(PickDialog(f"Entry {number}", options, about), self._screen.chosen)

    def _theme(self, word: str) -> None:
        names = list(themes.LOOKS)
        if word:
            name = choose(word, names, "theme")
        else:
            name = names[(names.index(self._app.theme) + 1) % len(names)]
        self._app.theme = name
        themes.prefer(name)

    def _share(self, word: str) -> None:
        from refaid.web.server import Share

        self._refuse_in_public()
        screen = self._screen
        mode = choose(word, ("here", "lan", "off"), "share") if word else ""
        if screen.sharing and mode:
            screen.sharing.stop()
            screen.sharing = None
        if mode == "off" or self._game.path is None:
            screen.say(told("The game is not being shared."))
            return
        if screen.sharing is None:
            screen.sharing = Share(self._game.path, lan=mode == "lan").start()
        sheets = []
        for viewer, address in screen.sharing.addresses().items():
            sheets.append(Page(viewer, partial(_address_lines, address, screen.sharing.lan)))
        self._app.push_screen(Pages("The players' screen", sheets))

    def _report(self) -> None:
        from refaid.reports.after_action import render_report

        game = self._game
        viewer = self._screen.viewer
        if game.path is None:
            raise InPublic("This game has no file, so there is nowhere to put its report.")
        path = folders.unused(game.path.parent, f"{game.path.stem} {viewer}", ".html")
        disk.write_new(path, render_report(".html", game.view(viewer), game.history.entries))
        which = "public" if viewer == PUBLIC else "full"
        self._screen.say(told(f"The {which} report is in {clean(str(path))}"))

    def _menu(self) -> None:
        self._app.call_later(self._app.run_action, "menu")

    def offer_block(self, lines: list[str]) -> None:
        """Nothing pasted is played until the referee says so."""

        def answered(play: bool | None) -> None:
            if play:
                self._play_block(lines)

        shown = [shorten(clean(line), 70) for line in lines[:MOST_PASTED_SHOWN]]
        if len(lines) > MOST_PASTED_SHOWN:
            shown.append("…")
        options = [("Play nothing", False), (f"Play all {len(lines)}, stopping at any that is refused", True)]
        self._app.push_screen(PickDialog(f"{len(lines)} lines were pasted", options, "\n".join(shown)), answered)

    def _play_block(self, lines: list[str]) -> None:
        """It stops at a screen command too, which would open a dialog over the rest."""
        for line in lines:
            if self.typed(line) or not self._screen.play(line):
                self._screen.line.put(line.strip())
                return


def _no_such_entry(word: str) -> Refusal:
    return Refusal(f"There is no entry '{shorten(word)}'. Type log to pick one.")


def _address_lines(address: str, lan: bool) -> list[Spans]:
    from refaid.web.server import qr_lines

    reach = "" if lan else "This computer only: share lan reaches phones on your network."
    lines = [[Span(address, "accent")], [Span(reach, "dim")]]
    return lines + [[Span(row, "code")] for row in qr_lines(address)]
