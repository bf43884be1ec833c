"""A game's sides and sequence, and what of them the referee has changed since it began."""

from collections.abc import Sequence

from msgspec import Struct


class Side(Struct, frozen=True):
    name: str
    label: str
    aliases: Sequence[str] = ()


class Period(Struct, frozen=True):
    """A Player Turn (no name, and a side) or a named part of the turn, with its steps in order."""

    steps: Sequence[str]
    side: str | None = None
    name: str | None = None


class NamedRoll(Struct, frozen=True):
    """Dice that the referee throws often, and what they do to a target."""

    name: str
    dice: str
    effect: str


class Arrangement(Struct, frozen=True, omit_defaults=True):
    """Once a position has one, it stands in place of the set-up's sides, periods and length."""

    sides: tuple[Side, ...]
    periods: tuple[Period, ...]
    turns: int | None
    rolls: tuple[NamedRoll, ...] = ()
    source: str | None = None  # the text of a TOML ruleset, once an edited one has been taken up

    def __post_init__(self) -> None:
        if not self.sides or not self.periods or not all(period.steps for period in self.periods):
            raise ValueError("it has no sides or no sequence of play")
