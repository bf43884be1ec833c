"""What a click, a key or a dialog can ask of the dashboard. Actions and calls go on to the game."""

from msgspec import Struct

from refaid.commands.actions import Action
from refaid.commands.parsing import Line
from refaid.engine.entries import Call
from refaid.refusal import Refusal


class ScreenCommand(Struct, frozen=True):
    """One that the dashboard carries out itself, such as theme light. `rest` is what was typed after its word."""

    word: str
    rest: str = ""

    @property
    def short_line(self) -> str:
        return f"{self.word} {self.rest}".strip()


class OpenPage(Struct, frozen=True):
    title: str


class OpenEntry(Struct, frozen=True):
    """Offers to correct an entry of the log."""

    number: int


class BeginLine(Struct, frozen=True):
    """Puts text on the command line, for the referee to finish."""

    text: str


ScreenRequest = ScreenCommand | OpenPage | OpenEntry | BeginLine
# A Line is a form's: an action that has been filled in, with any faces.
Request = Action | Call | Line | ScreenRequest


class InPublic(Refusal):
    """A refusal that gives nothing away, and so may be shown in the public view."""
