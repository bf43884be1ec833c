"""One table of the dashboard's keys. The bindings, the footer, the palette and help all come from it."""

from typing import NamedTuple

from refaid.engine.entries import Call
from refaid.reports.spans import Span, Spans, width
from refaid.tui.requests import Request, ScreenCommand


class Key(NamedTuple):
    """`word` is what to type in place of the key. `name` is Textual's, and may be several with commas between."""

    word: str
    name: str
    help: str
    label: str = ""
    for_game: bool = False  # its word is a command of the game's, and not of the screen's

    @property
    def caps(self) -> list[str]:
        return self.name.upper().replace("CTRL+", "^").split(",")

    @property
    def cap(self) -> str:
        return " or ".join(self.caps)

    @property
    def request(self) -> Request:
        return Call(self.word) if self.for_game else ScreenCommand(self.word)


_KEYS = (
    Key("help", "f2", "Opens the help, on what applies now.", "Help"),
    Key("commands", "ctrl+p", "Lists every command, with a form for each.", "Commands"),
    Key("undo", "ctrl+z", "Takes back the last line.", "Undo", for_game=True),
    Key("redo", "ctrl+y", "Plays it again.", "Redo", for_game=True),
    Key("public", "ctrl+g,f4", "Turns the dashboard into the players' view, and back.", "Hide"),
    Key("log", "ctrl+l", "Opens the log, to read an entry's working or to fix or drop it.", "Log"),
    Key("map", "ctrl+t,f5", "Shows the map in place of the armies, and back.", "Map"),
    Key("view", "f3", "Shows the panels, roster, charts, briefing and losses.", "View"),
    Key("roll", "ctrl+r", "Has the aid throw the dice that are wanted.", for_game=True),
    Key("share", "f6", "Shows the game on the players' phones or a projector, and lets phones send requests.", "Share"),
    Key("report", "f7", "Writes your after-action report and opens it. Type report public for one to post.", "Report"),
    Key("setup", "ctrl+n", "Changes the sides, turn, forces, break points, charts and named rolls.", "Set-up"),
    Key("theme", "f8", "Changes between dark, light and high contrast.", "Theme"),
    Key("menu", "ctrl+o", "Leaves for the start screen. The game is saved.", "Games"),
    Key("quit", "ctrl+q", "Leaves refaid. The game is saved.", "Quit"),
)
# The footer leaves these out, in this order, until it fits.
_LEFT_OUT_FIRST = (
    "theme", "report", "share", "view", "setup", "redo", "log", "public", "map", "menu", "commands", "undo",
)  # fmt: skip
KEYS = {key.word: key for key in _KEYS}
OTHER_KEYS = (
    ("Tab", "Completes a word."),
    ("Up", "Recalls the last line."),
    ("Down", "Goes to the armies."),
    ("Left, Right", "Go to the card's buttons if it wants something, and otherwise to those below it."),
    ("Enter", "Presses the button, or plays the line."),
    ("Esc", "Backs out."),
    ("PageUp, PageDown", "Scroll the log."),
    ("Ctrl+A, Ctrl+D", "Accept or decline a request from a phone. You can type accept or decline too."),
)


def footer(in_public: bool, cells: int, has_map: bool) -> Spans:
    """`has_map` is whether there is one to bring up."""
    if in_public:
        spans = _in_footer(KEYS["public"], "Back to the referee's view")
        return spans + _in_footer(KEYS["map"], "Map") if has_map else spans
    shown = {key.word: _in_footer(key, key.label) for key in _KEYS if key.label and (has_map or key.word != "map")}
    for word in _LEFT_OUT_FIRST:
        if sum(map(width, shown.values())) > cells:
            shown.pop(word, None)
    return [span for spans in shown.values() for span in spans]


def _in_footer(key: Key, label: str) -> Spans:
    return footer_key(key.caps[0], label, key.request)


def footer_key(cap: str, label: str, click: object) -> Spans:
    return [Span(" "), Span(cap, "accent", click), Span(f" {label}", "dim", click), Span(" ")]
