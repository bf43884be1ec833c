"""What a click, a key or a dialog can ask of the dashboard. Actions and calls go on to the game."""

from enum import Enum

from msgspec import Struct
from textual.message import Message

from refaid.commands.actions import Action
from refaid.commands.parsing import Line
from refaid.engine.chance import Face
from refaid.engine.entries import Call, Sent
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


class OpenForm(Struct, frozen=True):
    action: Action


class FixEntry(Struct, frozen=True):
    number: int


class Decide(Struct, frozen=True):
    """The referee's answer to a request from a phone."""

    sent: Sent
    accepts: bool
    forces: bool = False


class PhoneNews(Message):
    """From the server's thread: a request has come, or a page has been opened or closed."""


class Scroll(Struct, frozen=True):
    """The pane that was clicked sees to this itself."""

    rows: int


class GiveFace(Struct, frozen=True):
    face: Face


class GiveWords(Struct, frozen=True):
    """For the argument that the card is asking for."""

    words: str


class AskFor(Struct, frozen=True):
    argument: str


class TakeUp(Struct, frozen=True):
    """Puts an owed item on the card, out of its turn."""

    owed: str


class Press(Enum):
    """Buttons that need say no more than which they are. Each value is its hint."""

    ROLL_IT = "The aid throws whatever dice are still wanted."
    TAKE_BACK_FACE = "Takes back the last face that you gave."
    GO_ON = "Goes on with what you have chosen."
    CANCEL = "Leaves it. Nothing is played."
    DESELECT = "Selects nothing, so that the buttons are those of this step."
    ENDING = "Shows how the game ended."
    CARRY_ON = "Puts the result away, so that you can play on."


class Open(Enum):
    MORE = "Lists everything that can be done."
    NEXT_BATTLE = "Starts a new game with the survivors. This one stays saved."


ScreenRequest = ScreenCommand | OpenPage | OpenForm | FixEntry | Decide | Open
# A Line is a form's: an action that has been filled in, with any faces.
Request = Action | Call | Line | ScreenRequest


class NotWanted(Refusal):
    """A click that is no use to the action in hand, which stays as it was."""


class InPublic(Refusal):
    """A refusal that gives nothing away, and so may be shown in the public view."""
