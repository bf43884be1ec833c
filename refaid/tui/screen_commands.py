"""Lines that the dashboard carries out itself, since they open a screen or change how it looks."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from refaid.commands.lookup import help_text, rule_text
from refaid.engine.kinds import choose
from refaid.engine.position import PUBLIC, REFEREE
from refaid.engine.wording import text_of
from refaid.files import disk, folders
from refaid.refusal import Refusal
from refaid.reports.pages import page_named, pages
from refaid.reports.spans import Span
from refaid.tui import themes
from refaid.tui.actions import ACTIONS, OTHER_KEYS, InPublic
from refaid.tui.dialogs import Pages, PickDialog
from refaid.tui.form import Form
from refaid.tui.lines import paragraphs
from refaid.tui.palette import Palette
from refaid.words import clean, fold, shorten

if TYPE_CHECKING:
    from refaid.tui.dashboard import Dashboard

MOST_PICKED_FROM = 300


def _screen_command(screen: Dashboard, line: str) -> tuple[str, str] | None:
    word, _, rest = line.strip().partition(" ")
    word = fold(word).replace("?", "help")
    return (word, rest.strip()) if word in _SCREEN_COMMANDS and word not in screen.game.rulebook.own_commands else None


def _read(screen: Dashboard, title: str, text: str) -> None:
    screen.app.push_screen(Pages(title, {title: lambda: paragraphs(text)}))


def _help(screen: Dashboard, word: str) -> None:
    keys = {action.word: f"{action.word} ({action.cap}): {action.help}" for action in ACTIONS}
    view = screen.game.view()
    if word:
        own = fold(word) in keys and fold(word) not in view.rulebook.commands
        _read(screen, f"Help: {word}", keys[fold(word)] if own else help_text(word, view))
        return
    texts = {
        "Commands": help_text("", view),
        "Keys": "\n".join([*keys.values(), "", OTHER_KEYS]),
        "Rules": rule_text("", view),
    }
    screen.app.push_screen(Pages("Help", {name: paragraphs(text).copy for name, text in texts.items()}))


def _rule(screen: Dashboard, word: str) -> None:
    _read(screen, f"Rule {word}".strip(), rule_text(word, screen.game.view()))


def _view(screen: Dashboard, word: str) -> None:
    view, entries = screen.game.view(screen.viewer), screen.game.history.entries
    first = page_named(word, view, entries).title
    screen.app.push_screen(Pages(view.rulebook.setup.title, pages(view, entries), first), screen.play_chosen)


def _public(screen: Dashboard, _: str) -> None:
    screen.viewer = PUBLIC if screen.viewer == REFEREE else REFEREE
    screen.line.watched = screen.viewer == PUBLIC
    screen.line.put("")
    screen.show_keys()
    screen.redraw()


def _private(screen: Dashboard) -> None:
    if screen.viewer == PUBLIC:
        raise InPublic("That would show the referee's secrets. Press F4 first.")


def _commands(screen: Dashboard, _: str) -> None:
    _private(screen)

    def chosen(name: str | None) -> None:
        command = screen.game.rulebook.commands.get(name or "")
        if command and command.args and name not in ("help", "view"):
            screen.app.push_screen(Form(screen.game, command), screen.play_chosen)
        else:
            screen.play_chosen(name)

    screen.app.push_screen(Palette(screen.game.rulebook), chosen)


def _log(screen: Dashboard, _: str) -> None:
    _private(screen)
    view = screen.game.view()
    entries = [entry for entry in screen.game.history.entries[-MOST_PICKED_FROM:] if entry.call]
    if not entries:
        raise Refusal("The log has nothing to correct yet. Play a line first.")
    options = [(f"{entry.n:>4}  {shorten(text_of(entry, view), 64)}", f"entry {entry.n}") for entry in entries]
    screen.app.push_screen(PickDialog("Correct which entry?", options, start=-1), screen.play_chosen)


def _entry(screen: Dashboard, number: str) -> None:
    _private(screen)
    entry = next((each for each in reversed(screen.game.history.entries) if str(each.n) == number), None)
    if entry is None:
        raise Refusal(f"There is no entry '{shorten(number)}'. Type log to pick one.")

    def chosen(line: str | None) -> None:
        if line:
            screen.play_chosen(line) if line.startswith("drop") else screen.line.put(line)

    options = [
        (f"Fix it: edit the line   (fix {entry.n} LINE)", f"fix {entry.n} {entry.line}"),
        (f"Drop it   (drop {entry.n})", f"drop {entry.n}"),
        ("Book something in the previous turn or period   (late LINE)", "late "),
    ]
    screen.app.push_screen(
        PickDialog(f"Entry {entry.n}", options, shorten(text_of(entry, screen.game.view()), 400)), chosen
    )


def _theme(screen: Dashboard, word: str) -> None:
    names = list(themes.LOOKS)
    name = choose(word, names, "theme") if word else names[(names.index(screen.app.theme) + 1) % len(names)]
    screen.app.theme = name
    themes.prefer(name)


def _share(screen: Dashboard, word: str) -> None:
    from refaid.web.server import Share, qr_lines

    _private(screen)
    mode = choose(word, ("here", "lan", "off"), "share") if word else ""
    if screen.sharing and mode:
        screen.sharing.stop()
        screen.sharing = None
    if mode == "off" or screen.game.path is None:
        screen.say([[Span(" The game is not being shared.", "accent")]])
        return
    share = screen.sharing if isinstance(screen.sharing, Share) else Share(screen.game.path, lan=mode == "lan").start()
    screen.sharing = share
    reach = "" if share.lan else "This computer only: share lan reaches phones on your network."
    sheets = {
        viewer: [
            [Span(address, "accent")],
            [Span(reach, "dim")],
            *([Span(row, "code")] for row in qr_lines(address)),
        ].copy
        for viewer, address in share.addresses().items()
    }
    screen.app.push_screen(Pages("The players' screen", sheets))


def _report(screen: Dashboard, _: str) -> None:
    from refaid.reports.after_action import render_report

    game = screen.game
    assert game.path
    path = folders.unused(game.path.parent, f"{game.path.stem} {screen.viewer}", ".html")
    disk.write_new(path, render_report(".html", game.view(screen.viewer), game.history.entries))
    screen.say(
        [[Span(f" The {'public' if screen.viewer == PUBLIC else 'full'} report is in {clean(str(path))}", "accent")]]
    )


def _menu(screen: Dashboard, _: str) -> None:
    screen.app.call_later(screen.app.run_action, "menu")


_SCREEN_COMMANDS: dict[str, Callable[[Dashboard, str], None]] = {
    "help": _help,
    "rule": _rule,
    "view": _view,
    "public": _public,
    "commands": _commands,
    "log": _log,
    "entry": _entry,
    "theme": _theme,
    "share": _share,
    "report": _report,
    "menu": _menu,
    "quit": lambda screen, _: screen.app.exit(),
}


class ScreenCommands:
    def __init__(self, screen: Dashboard) -> None:
        self._screen = screen

    def run(self, line: str) -> bool:
        """False if the line is not one of these, and so is the game's."""
        if errand := _screen_command(self._screen, line):
            self._screen.say([])
            _SCREEN_COMMANDS[errand[0]](self._screen, errand[1])
        return errand is not None

    def about(self, line: str) -> str:
        errand = _screen_command(self._screen, line)
        return next((action.help for action in ACTIONS if errand and action.word == errand[0]), "")

    def offer_block(self, lines: list[str]) -> None:
        """Nothing pasted is played until the referee says so, and then only as far as the first refusal."""
        screen = self._screen

        def chosen(go: bool | None) -> None:
            for line in lines if go else ():
                if _screen_command(screen, line) or not screen.play(line):
                    screen.line.put(line.strip())
                    return

        shown = "\n".join(shorten(clean(line), 70) for line in lines[:6]) + "\n…" * (len(lines) > 6)
        options = [("Play nothing", False), (f"Play all {len(lines)}, stopping at any that is refused", True)]
        screen.app.push_screen(PickDialog(f"{len(lines)} lines were pasted", options, shown), chosen)
