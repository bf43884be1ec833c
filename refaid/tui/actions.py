"""One table of what the dashboard itself does. Keys, the footer, the palette and help all come from it."""

from typing import NamedTuple

from refaid.refusal import Refusal


class InPublic(Refusal):
    """A refusal that gives nothing away, and so may be shown in the public view."""


class Action(NamedTuple):
    """`word` is what to type in place of the key. One with a `label` is in the footer."""

    word: str
    key: str
    help: str
    label: str = ""

    @property
    def cap(self) -> str:
        return self.key.upper().replace("CTRL+", "^")


ACTIONS = (
    Action("help", "f2", "Lists the commands and keys.", "Help"),
    Action("commands", "ctrl+p", "Opens the palette, with a form for every command.", "Commands"),
    Action("undo", "ctrl+z", "Takes back the last line.", "Undo"),
    Action("redo", "ctrl+y", "Plays it again.", "Redo"),
    Action("view", "f3", "Shows the panels, roster, charts, briefing and losses.", "View"),
    Action("public", "f4", "Turns the dashboard into the players' view, and back.", "Hide"),
    Action("log", "ctrl+l", "Picks an entry of the log to fix or drop.", "Log"),
    Action("roll", "ctrl+r", "Rolls the oldest owed roll."),
    Action("share", "f6", "Shows the game on a web page; share lan reaches the players' phones, share off stops."),
    Action("report", "f7", "Writes the after-action report beside the game."),
    Action("theme", "f8", "Changes between dark, light and high contrast."),
    Action("menu", "ctrl+o", "Leaves for the start screen. The game is saved."),
    Action("quit", "ctrl+q", "Leaves refaid. The game is saved.", "Quit"),
)
OTHER_KEYS = "Tab completes a word, Up and Down recall lines, Esc clears the line, PageUp and PageDown scroll the log."
