"""What one line leaves behind: its dice, its rulings and its changes."""

from typing import Any, Literal

from msgspec import Struct

from refaid.engine.changes import Change, MoveClock
from refaid.engine.playing_cards import card_label
from refaid.engine.state import Clock

Provenance = Literal["printed", "reading", "house", "referee"]
EVERYONE = "*"
DRAW = "draw"
SYMBOL_DICE = "symbol dice"
PLAIN_THROWS = ("dice", SYMBOL_DICE)  # the commands whose dice alone will do for a line
WARNING = "Mind: "  # opens a sentence that warns the referee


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


StoredWords = tuple[str | Mention | Aside, ...]


class StoredRuling(Struct, frozen=True, omit_defaults=True):
    """`throws` are the keys of its dice, among those of its entry."""

    title: StoredWords = ()
    throws: tuple[str, ...] = ()
    working: StoredWords = ()
    verdict: str = ""
    remark: StoredWords = ()
    brief: bool = False  # its sentence leaves the working out


class Part(Struct, frozen=True, omit_defaults=True):
    """One sentence of an entry, as words or as a ruling. `to` is a side or EVERYONE; None is the referee alone."""

    words: StoredWords
    to: str | None = None
    provenance: Provenance = "printed"
    ruling: StoredRuling | None = None


class Throw(Struct, frozen=True, omit_defaults=True):
    """Dice thrown, or one thing drawn. Its key is purpose@subject, with #2 and so on for repeats."""

    key: str
    dice: str  # their notation, or DRAW
    faces: tuple[int, ...] = ()
    total: int | None = None  # called out in place of the faces
    at_table: bool = False
    value: int | None = None  # what the dice come to, before the modifiers
    side: str | None = None
    good: Literal["high", "low"] | None = None
    unused: bool = False
    modifiers: tuple[tuple[int, str], ...] = ()
    drawn: str | None = None
    options: tuple[str, ...] = ()  # what could be drawn, kept only while the draw is wanted
    die: str = ""  # the name of a symbol die, where the draw is a throw of one
    deck: str = ""  # where it is a card

    @property
    def purpose(self) -> str:
        return self.key.rpartition("@")[0]

    @property
    def subject(self) -> str:
        """Within a batch, a unit's id, or ~ and any other subject."""
        return self.key.rpartition("@")[2].partition("#")[0]

    @property
    def is_for_a_unit(self) -> bool:
        return self.subject != "" and not self.subject.startswith("~")

    @property
    def what(self) -> str:
        """Such as 2d6, a battle die, a draw from bag, or a draw."""
        if self.deck:
            return f"a draw from {self.deck}"
        if self.die:
            return f"{'an' if self.die[0] in 'aeiou' else 'a'} {self.die} die"
        return "a draw" if self.dice == DRAW else self.dice

    @property
    def drawn_in_words(self) -> str:
        """A playing card has the sign of its suit."""
        drawn = self.drawn or ""
        return card_label(drawn) if self.deck else drawn

    @property
    def wanted(self) -> bool:
        return self.value is None and self.drawn is None and not self.unused

    @property
    def as_called(self) -> tuple[int | str, ...]:
        """What would follow = in a line, to throw it again."""
        if self.drawn is not None:
            return (self.drawn,)
        return self.faces if self.total is None else (self.total,)

    def is_in_handful_with(self, other: "Throw") -> bool:
        """Whether both are symbol dice that are thrown together."""
        return bool(self.die) and (self.die, self.purpose, self.subject) == (other.die, other.purpose, other.subject)


class Call(Struct, frozen=True, omit_defaults=True):
    """A line as it was understood."""

    command: str
    args: dict[str, Any] = {}
    force: bool = False


class Sent(Struct, frozen=True):
    """The side whose phone asked for a line, and the id that the phone gave to its request."""

    side: str
    id: str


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
    chain: dict[str, str] | None = None  # the result of each of several rolls, under the key that would pin it
    picks: tuple[str, ...] = ()
    follows: int | None = None  # the entry whose question or missing dice this one completes
    cell: tuple[str, int, int] | None = None  # the chart, row and column last read
    was: tuple[str, ...] = ()  # what it said before each correction
    struck: bool = False
    kept: bool = False  # its ruling stands as stored, so it is never run again
    corrects: int | None = None  # of a correction's own entry, the one that it was aimed at
    sent: Sent | None = None

    @property
    def waiting(self) -> bool:
        return any(throw.wanted for throw in self.dice)

    @property
    def moves_clock(self) -> bool:
        return any(isinstance(change, MoveClock) for change in self.changes)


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


class Revision(Struct, frozen=True):
    """An entry before and after a correction. A line booked late has no before."""

    before: Entry | None
    after: Entry


class Proposed(Struct, frozen=True, omit_defaults=True, tag="proposal", tag_field="is"):
    """A correction waiting for its answer. Any later record ends the wait. Format 1 has only the sentences."""

    amendment: Amendment
    differences: tuple[str, ...]
    revisions: tuple[Revision, ...] = ()  # the amendment's own, and then each later entry that it changes
    winners: tuple[str | None, str | None] | None = None  # before and after, if they differ


class Cancelled(Struct, frozen=True, tag="cancel", tag_field="is"):
    pass


class Undone(Struct, frozen=True, tag="undo", tag_field="is"):
    pass


class Redone(Struct, frozen=True, tag="redo", tag_field="is"):
    pass


Record = Played | Corrected | Proposed | Cancelled | Undone | Redone
