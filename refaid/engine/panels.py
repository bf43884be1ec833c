"""What a ruleset wants shown, as data. The dashboard, the players' screen and reports draw it."""

from collections.abc import Sequence

from msgspec import Struct


class Pips(Struct, frozen=True):
    """`on` filled pips out of `total`."""

    label: str
    on: int
    total: int


class Alert(Struct, frozen=True):
    """Words that should catch the eye."""

    text: str


class Chance(Struct, frozen=True):
    """The chance that some dice come to at least a number, worked out when it is drawn."""

    dice: str
    at_least: int


class Cell(Struct, frozen=True):
    text: str
    side: str | None = None


class Grid(Struct, frozen=True):
    cells: Sequence[Sequence[Cell]]


Row = str | Sequence[str | Pips | Alert | Chance]


class Panel(Struct, frozen=True):
    """One row is drawn as a strip, and more as a box. The `subtitle` is left off where there is no room."""

    title: str
    rows: Sequence[Row | Grid]
    subtitle: str = ""


class Standing(Struct, frozen=True):
    """A ruleset's share of a side's panel. `mark` is the loss at which its gauge has a line."""

    subtitle: str = ""
    mark: int | None = None
    state: str | Alert = ""
    rows: Sequence[Row] = ()
