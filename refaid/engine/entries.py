"""What one line leaves behind: its dice, its rulings and its changes."""

from typing import Any, Literal

from msgspec import Struct

from refaid.engine.changes import Change
from refaid.engine.state import Clock

Provenance = Literal["printed", "reading", "house", "referee"]
EVERYONE = "*"


class Named(Struct, frozen=True, array_like=True, gc=False):
    """A unit as a sentence spoke of it."""

    id: str
    side: str
    label: str
    hidden: bool = False


class Mention(Struct, frozen=True, array_like=True, tag="units"):
    """Units in a sentence. Each viewer reads only of those they may see."""

    units: tuple[Named, ...]
    with_side: bool = True


class Aside(Struct, frozen=True, array_like=True, tag="aside"):
    """Words within a sentence that are one side's own business while there is fog."""

    side: str
    text: str


class Part(Struct, frozen=True, omit_defaults=True):
    """One sentence of an entry. `to` is a side or EVERYONE; unmarked means the referee alone."""

    words: tuple[str | Mention | Aside, ...]
    to: str | None = None
    provenance: Provenance = "printed"


class Throw(Struct, frozen=True, omit_defaults=True):
    """Dice thrown for one purpose. `value` is None while faces are still wanted."""

    key: str
    dice: str
    faces: tuple[int, ...] = ()
    total: int | None = None  # called out in place of the faces
    at_table: bool = False
    value: int | None = None
    side: str | None = None
    good: Literal["high", "low"] | None = None
    unused: bool = False


class Call(Struct, frozen=True, omit_defaults=True):
    """A line as it was understood."""

    command: str
    args: dict[str, Any] = {}
    force: bool = False


class Entry(Struct, frozen=True, omit_defaults=True):
    """One line of the log. Decisions and pins are keyed by subject; '' is the line's own."""

    n: int
    line: str
    clock: Clock
    call: Call | None = None
    parts: tuple[Part, ...] = ()
    changes: tuple[Change, ...] = ()
    dice: tuple[Throw, ...] = ()
    outcome: str | None = None
    values: dict[str, Any] | None = None
    decisions: dict[str, str] | None = None
    pins: dict[str, str] | None = None
    picks: tuple[str, ...] = ()
    follows: int | None = None  # the entry whose question or missing dice this one completes
    cell: tuple[str, int, int] | None = None  # the chart, row and column last read
    was: tuple[str, ...] = ()  # what it said before each correction
    struck: bool = False
    kept: bool = False  # its ruling stands as stored, so it is never run again

    @property
    def waiting(self) -> bool:
        return any(throw.value is None and not throw.unused for throw in self.dice)


class Amendment(Struct, frozen=True, omit_defaults=True):
    """A correction as asked for: `entry` replaces its namesake, or goes in before `before`."""

    line: str
    summary: str
    entry: Entry
    before: int | None = None


class Played(Struct, frozen=True, tag="entry", tag_field="is"):
    entry: Entry


class Corrected(Struct, frozen=True, omit_defaults=True, tag="correction", tag_field="is"):
    """Holds only the entries that differ; a new one goes in before `before`."""

    note: Entry
    entries: tuple[Entry, ...]
    before: int | None = None


class Proposed(Struct, frozen=True, tag="proposal", tag_field="is"):
    """A correction waiting for its answer. Any later record ends the wait."""

    amendment: Amendment
    differences: tuple[str, ...]


class Cancelled(Struct, frozen=True, tag="cancel", tag_field="is"):
    pass


class Undone(Struct, frozen=True, tag="undo", tag_field="is"):
    pass


class Redone(Struct, frozen=True, tag="redo", tag_field="is"):
    pass


Record = Played | Corrected | Proposed | Cancelled | Undone | Redone
