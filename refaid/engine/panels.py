"""What a ruleset wants shown, as data. The dashboard, the players' screen and reports draw it."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from refaid.engine.state import Group, Holder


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


class Label(Struct, frozen=True):
    """Words in the colour of a side, or of a unit's or formation's side. A click selects that unit or formation."""

    text: str
    of: Holder


class Cell(Struct, frozen=True):
    text: str
    side: str | None = None


class Grid(Struct, frozen=True):
    cells: Sequence[Sequence[Cell]]


class Place(Struct, frozen=True):
    """Rows run north to south and columns west to east. `key` marks a place that matters most."""

    name: str
    row: int
    column: int
    holder: str | None = None
    formations: Sequence[Group] = ()
    key: bool = False


class Map(Struct, frozen=True):
    """`east` and `west` are a few signs that are repeated down that edge, such as ≈≈ for a river."""

    places: Sequence[Place]
    east: str = ""
    west: str = ""


Row = str | Sequence[str | Pips | Alert | Chance | Label]


class Panel(Struct, frozen=True):
    """One row is drawn as a strip, and more as a box. The `subtitle` is left off where there is no room.

    On the dashboard a `note` takes the subtitle's place.
    """

    title: str
    rows: Sequence[Row | Grid | Map]
    subtitle: str = ""
    note: Row = ""


class ScoreItem(Struct, frozen=True):
    """One line of the final score. A side that has no figure in it is left out."""

    label: str
    figures: Mapping[str, float | str]


class Score(Struct, frozen=True):
    """The final score, itemised. `why` is one sentence on why the winner won."""

    items: Sequence[ScoreItem]
    total: ScoreItem | None = None
    why: str = ""
    with_losses: bool = False  # each side's losses are given first


class Gauge(Struct, frozen=True):
    """What a side's gauge measures, where that is not units lost. It has a line at `mark`."""

    label: str
    count: int
    total: int
    mark: int | None = None


class Remark(Struct, frozen=True):
    """Dim words on a row of the order of battle, and a figure at its right-hand end.

    A formation may have a `gauge` of its own in place of its plain losses, and a `state` that catches the eye.
    `with_details` keeps the words that the row would have had with no remark.
    """

    text: str = ""
    figure: str = ""
    gauge: Gauge | None = None
    state: str = ""
    with_details: bool = False


class Standing(Struct, frozen=True):
    """A ruleset's share of a side's panel. `mark` is the loss at which its gauge has a line.

    The dashboard shows `dashboard_rows`, if given, in place of `rows`: its order of battle may already say the rest.
    It sets `figure`, such as 2 VP, into the edge of the side's frame.
    """

    subtitle: str = ""
    mark: int | None = None
    state: str | Alert = ""
    rows: Sequence[Row] = ()
    gauge: Gauge | None = None
    dashboard_rows: Sequence[Row] | None = None
    figure: Row = ""
