"""The entry being made: all that a line has said, decided and changed so far."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from refaid.engine.amounts import Reckoning
from refaid.engine.chance import ChanceSource
from refaid.engine.changes import Change, apply
from refaid.engine.entries import Part, Provenance
from refaid.engine.state import State

LINE = ""  # the subject of whatever a line throws and decides outside a batch


class PickHints(NamedTuple):
    """In a correction: the units that a line took before, and those that later lines name outright."""

    taken_before: Collection[str] = ()
    named_later: Collection[str] = ()


NO_HINTS = PickHints()


class CardDrawn(NamedTuple):
    deck: str
    card: str
    secret: bool


@dataclass(eq=False)
class Draft:
    """Commands of every game work on this directly. A ruleset reaches it only through the table."""

    state: State  # the position with `changes` applied; the draft's own from `State.branch`
    n: int
    dice: ChanceSource
    pins: Mapping[str, str] = field(default_factory=dict)  # outcomes that the referee has ruled, by subject
    hints: PickHints = NO_HINTS
    forced: bool = False
    silent: bool = False  # run for its odds, so nothing need be put into words

    # What the rule now running has declared, and whom it is running for.
    outcomes: Sequence[str] = ()
    provenance: Provenance = "printed"
    subject: str = LINE
    decides_once: bool = False  # the subject is in a batch that is final

    # What goes into the entry.
    changes: list[Change] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    outcome: str | None = None
    decisions: dict[str, str] = field(default_factory=dict)
    chain: dict[str, str] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)
    picks: list[str] = field(default_factory=list)
    follows: int | None = None
    cell: tuple[str, int, int] | None = None

    # Bookkeeping.
    reckoning: Reckoning = field(default_factory=Reckoning)
    sent_on_to: str | None = None  # where a rule has sent the clock, once the rest of the line is done
    owns_state: bool = False
    closed: set[str] = field(default_factory=set)  # subjects whose outcome is final
    batch_subjects: list[tuple[str, str]] = field(default_factory=list)  # each one's key and name
    thrown_at_table: bool = False  # true of the last throw
    open_titles: list[Sequence[Any]] = field(default_factory=list)  # of rulings begun and not yet given
    ruled_on: set[str] = field(default_factory=set)  # throws that belong to a ruling
    card_drawn: CardDrawn | None = None  # the latest
    serials: Counter[str] = field(default_factory=Counter)
    taken_names: set[tuple[str, str]] | None = None
    group_spellings: dict[tuple[str, str], str] | None = None

    def change(self, change: Change) -> None:
        if not self.owns_state:
            self.state.detach()
            self.owns_state = True
        self.changes.append(change)
        apply(self.state, [change])

    def snapshot(self) -> State:
        """The state as it stands, which later changes leave alone."""
        self.owns_state = False
        return self.state.branch()

    def close(self) -> None:
        """The rule promises that the outcome of its present subject is final."""
        self.closed.add(self.subject)
        self.dice.outcome_is_final(self)

    def check_open(self) -> None:
        if self.subject in self.closed:
            raise ValueError("the outcome was declared final, so nothing more can be decided")

    def next_serial(self, series: str) -> int:
        self.serials[series] += 1
        return self.serials[series]

    def next_question_id(self) -> str:
        return self.unique(f"question:{self.n}")

    def unique(self, key: str) -> str:
        """The key, numbered if this entry has used it before."""
        serial = self.next_serial(key)
        return key if serial == 1 else f"{key}#{serial}"

    def note_who_threw(self, at_table: bool) -> str:
        """Words to follow the faces. Who threw is said when it changes, and not for each die of a batch."""
        if at_table == self.thrown_at_table:
            return ""
        self.thrown_at_table = at_table
        return " thrown at the table" if at_table else " rolled by the aid"
