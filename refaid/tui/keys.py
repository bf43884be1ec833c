"""One table of the dashboard's keys. The bindings, the footer, the palette and help all come from it."""

from typing import NamedTuple

from refaid.engine.entries import Call
from refaid.reports.spans import Span, Spans
from refaid.tui.requests import Request, ScreenCommand


class Key(NamedTuple):
    """`word` is what to type in place of the key, and `name` is Textual's. One with a `label` is in the footer."""

    word: str
    name: str
    help: str
    label: str = ""
    for_game: bool = False  # its word is a command of the game's, and not of the screen's

    @property
    def cap(self) -> str:
        return self.name.upper().replace("CTRL+", "^")

    @property
    def request(self) -> Request:
        return Call(self.word) if self.for_game else ScreenCommand(self.word)


_KEYS = (
    Key("help", "f2", "Lists the commands and keys.", "Help"),
    Key("commands", "ctrl+p", "Opens the palette, with a form for every command.", "Commands"),
    Key("undo", "ctrl+z", "Takes back the last line.", "Undo", for_game=True),
    Key("redo", "ctrl+y", "Plays it again.", "Redo", for_game=True),
    Key("view", "f3", "Shows the panels, roster, charts, briefing and losses.", "View"),
    Key("public", "f4", "Turns the dashboard into the players' view, and back.", "Hide"),
    Key("log", "ctrl+l", "Picks an entry of the log to fix or drop.", "Log"),
    Key("roll", "ctrl+r", "Rolls the oldest owed roll.", for_game=True),
    Key("share", "f6", "Shows the game on a web page; share lan reaches the players' phones, share off stops."),
    Key("report", "f7", "Writes the after-action report beside the game."),
    Key("theme", "f8", "Changes between dark, light and high contrast."),
    Key("menu", "ctrl+o", "Leaves for the start screen. The game is saved."),
    Key("quit", "ctrl+q", "Leaves refaid. The game is saved.", "Quit"),
)
KEYS = {key.word: key for key in _KEYS}
OTHER_KEYS = (
    ("Tab", "Completes a word."),
    ("Up", "Recalls the last line."),
    ("Down", "Goes to the armies."),
    ("Left, Right", "Go to the buttons."),
    ("Enter", "Presses the button, or plays the line."),
    ("Esc", "Backs out."),
    ("PageUp, PageDown", "Scroll the log."),
)


def footer(in_public: bool) -> Spans:
    if in_public:
        return _in_footer(KEYS["public"], "Back to the referee's view")
    spans = []
    for key in KEYS.values():
        if key.label:
            spans += _in_footer(key, key.label)
    return spans


def _in_footer(key: Key, label: str) -> Spans:
    return [Span(f" {key.cap}", "accent", key.request), Span(f" {label} ", "dim", key.request)]
