"""What a ruleset wants shown, as data. The dashboard, the players' screen and reports draw it."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Pips:
    """`on` filled pips out of `total`."""

    label: str
    on: int
    total: int


@dataclass(frozen=True)
class Alert:
    """Words that should catch the eye."""

    text: str


@dataclass(frozen=True)
class Chance:
    """The chance that some dice come to at least a number, worked out when it is drawn."""

    dice: str
    at_least: int


@dataclass(frozen=True)
class Cell:
    text: str
    side: str | None = None


@dataclass(frozen=True)
class Grid:
    cells: Sequence[Sequence[Cell]]


Row = str | Sequence[str | Pips | Alert | Chance]


@dataclass(frozen=True)
class Panel:
    """One row is drawn as a strip, and more as a box."""

    title: str
    rows: Sequence[Row | Grid]


@dataclass(frozen=True)
class Standing:
    """A ruleset's share of a side's panel. `mark` is the loss at which its gauge has a line."""

    subtitle: str = ""
    mark: int | None = None
    state: str | Alert = ""
    rows: Sequence[Row] = ()
