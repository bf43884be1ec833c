"""Typed keys to what a game remembers, and the facts that every game has."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from msgspec import Struct

from refaid import limits
from refaid.engine.kinds import Choice, Flag, Kind, Number, SideName, Word
from refaid.engine.state import Scope
from refaid.refusal import Refusal
from refaid.words import fold

if TYPE_CHECKING:
    from refaid.engine.position import Position

T = TypeVar("T")
# "side" is the holder's own side; "fog" is that side too, and everyone while there is no fog.
Seen = Literal["all", "fog", "side", "referee"]


class Link(Struct, frozen=True):
    """Marks a fact whose value is a unit. `Chapter.link` explains the fields."""

    inverse: str = ""
    tells_apart: bool = True


class Fact(Struct, Generic[T], frozen=True, eq=False):
    """A fact with no `kind` is bookkeeping: it cannot be typed, and is listed only if derived."""

    name: str
    of: Scope
    default: T
    kind: Kind | None = None
    about: str = ""
    seen: Seen = "referee"
    setting: bool = False
    derive: Callable[[Position, Any], T] | None = None
    passing: bool = False  # ends with the battle, so it is not exported
    link: Link | None = None
    label: str = ""  # what a form calls it
    rare: bool = False  # a setting that set-up keeps under "More"

    def read(self, word: str, position: Position) -> Any:
        if self.kind is None:
            raise Refusal(f"{self.name} follows from play, and cannot be set. To correct it, use undo, fix or drop.")
        if self.default is None and fold(word) == "none":
            # A derived fact always has a value, so for it the word may be one of its own choices.
            return "none" if self.derive and "none" in self.kind.options(position) else None
        return self.kind.read(word, position, self.name)


class Winner(SideName):
    def read(self, word: str, position: Position, name: str) -> Any:
        return "draw" if fold(word) == "draw" else super().read(word, position, name)

    def options(self, position: Position) -> Sequence[str]:
        return [*position.sides, "draw"]


# In the order that sides are given them.
COLOURS = ("blue", "red", "green", "purple", "orange", "teal", "yellow", "pink", "brown", "grey", "white")
COLOUR_SPELLINGS = {"gray": "grey"}


class Colour(Choice):
    def read(self, word: str, position: Position, name: str) -> Any:
        return super().read(COLOUR_SPELLINGS.get(fold(word), word), position, name)


class Prose(Kind):
    """Any words at all."""

    def read(self, word: str, position: Position, name: str) -> Any:
        limits.within(len(word), limits.LINE_LENGTH, f"characters in {name}")
        return word.strip() or None


COLOUR: Fact[str | None] = Fact(
    "colour",
    "side",
    None,
    Colour(*COLOURS, example="green"),
    "What the side is drawn in",
    "all",
    setting=True,
    label="Colour",
    rare=True,
)
DICE = Fact(
    "dice",
    "game",
    "aid",
    Choice("aid", "table", captions={"aid": "The aid", "table": "The players"}),
    "Who throws the dice",
    "all",
    setting=True,
    label="Dice",
)
FOG = Fact(
    "fog",
    "game",
    False,
    Flag(),
    "A side's totals are its own business",
    "all",
    setting=True,
    label="Fog of war",
    rare=True,
)
WINNER: Fact[str | None] = Fact("winner", "game", None, Winner(), "A side, or draw", "all", label="Winner")
SIDE_NAME: Fact[str | None] = Fact(
    "name", "side", None, Word(), "What the side is called", "all", setting=True, label="Name", rare=True
)
HIDDEN = Fact("hidden", "unit", False, Flag(), "Seen only by its own side", "all", passing=True, label="Hidden")
STRENGTH: Fact[int | None] = Fact("strength", "unit", None, Number(0), "Men or figures left", "all", label="Strength")
CASUALTIES = Fact("casualties", "unit", 0, Number(0), "Men or figures lost", "all", passing=True, label="Casualties")
MARKERS: Fact[list[str]] = Fact("markers", "unit", [], seen="all")
REMINDERS: Fact[list[list[Any]]] = Fact("reminders", "game", [])
# While the referee has gone back: the furthest that the clock has been, as a Clock's fields.
BACK_FROM: Fact[list[Any] | None] = Fact("back from", "game", None)
# The decks that the scenario or the referee has added, each with its `cards` and whether it `reshuffles`.
OWN_DECKS: Fact[dict[str, dict[str, Any]]] = Fact("own decks", "game", {}, seen="all")

NOTES: Fact[str | None] = Fact("notes", "unit", None, Prose(), "Anything worth noting", "side", label="Notes")
COMMANDER_NAME: Fact[str | None] = Fact(
    "commander_name", "group", None, Word(), "A commander who is no unit", "all", label="Commander's name"
)

# A game has each of these only if its ruleset has no fact of that name.
LATER_FACTS: tuple[Fact[Any], ...] = (COLOUR, NOTES, COMMANDER_NAME)
COMMON_FACTS: tuple[Fact[Any], ...] = (
    DICE,
    FOG,
    WINNER,
    SIDE_NAME,
    HIDDEN,
    STRENGTH,
    CASUALTIES,
    MARKERS,
    REMINDERS,
    BACK_FROM,
    OWN_DECKS,
)
