"""Effects on the game as a whole: its decks, its turn and its end."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from msgspec.structs import replace

from refaid.engine.changes import MoveClock
from refaid.toml_rules.effects.base import Effect
from refaid.toml_rules.parties import Party, Subject, side_of
from refaid.toml_rules.spelling import as_title, as_typed, spaced
from refaid.toml_rules.turn_order import PLACES_TO_GO
from refaid.toml_rules.victory import defeat, finish, win

if TYPE_CHECKING:
    from refaid.toml_rules.checker import Checker
    from refaid.toml_rules.occasion import Occasion


@dataclass
class Shuffle(Effect):
    NEEDS_SOMEONE = False

    shuffle: list[str] = field(default_factory=list)

    def check(self, checker: Checker, party: Party) -> None:
        for deck in self.shuffle:
            checker.exists("deck", as_typed(deck), checker.contents.decks)

    def run(self, occasion: Occasion, subject: Subject) -> None:
        table = occasion.table
        for deck in map(as_typed, self.shuffle):
            changes = len(table.draft.changes)
            table.shuffle(deck)
            if len(table.draft.changes) > changes:
                occasion.tell(f"{as_title(deck)}: everything is put back")


@dataclass
class PutBack(Effect):
    """The card that was last drawn from that deck."""

    NEEDS_SOMEONE = False

    put_back: str = ""

    def check(self, checker: Checker, party: Party) -> None:
        checker.exists("deck", as_typed(self.put_back), checker.contents.decks)

    def run(self, occasion: Occasion, subject: Subject) -> None:
        deck = as_typed(self.put_back)
        if card := occasion.table.last_card(deck):
            occasion.table.put_back(deck, card)
            # It is not named, since it may have been drawn in secret.
            occasion.tell(f"{as_title(deck)}: the last one drawn is put back", to=occasion.audience)


@dataclass
class GoFirst(Effect):
    first: bool = False

    def check(self, checker: Checker, party: Party) -> None:
        if not any(turn.of_each is not None for turn in checker.contents.turn_order.places):
            checker.fault('first changes the order of a part of the turn with side = "each", and there is none.')

    def run(self, occasion: Occasion, subject: Subject) -> None:
        if side := side_of(subject):
            occasion.contents.turn_order.let_go_first(occasion.table, side)
            occasion.tell(f"{occasion.table.label(side)} goes first")


@dataclass
class Activate(Effect):
    active: bool = False

    def run(self, occasion: Occasion, subject: Subject) -> None:
        table, side = occasion.table, side_of(subject)
        if side and table.clock.side != side:
            table.draft.change(MoveClock(replace(table.clock, side=side)))
            occasion.tell(f"{table.label(side)} is now active")


@dataclass
class Defeat(Effect):
    defeat: bool = False

    def run(self, occasion: Occasion, subject: Subject) -> None:
        if side := side_of(subject):
            defeat(occasion.table, side, f"is beaten {_cause(occasion)}")


@dataclass
class Win(Effect):
    win: bool = False

    def run(self, occasion: Occasion, subject: Subject) -> None:
        win(occasion.table, side_of(subject), f" {_cause(occasion)}")


def _cause(occasion: Occasion) -> str:
    name = spaced(occasion.roll.name)
    return f"({name})" if occasion.roll.rule_keys else f"by the {name} roll"


@dataclass
class Finish(Effect):
    NEEDS_SOMEONE = False

    finish: bool = False

    def check(self, checker: Checker, party: Party) -> None:
        if checker.contents.file.victory is None:
            checker.fault(
                'finish lets points decide the game. Add [victory], with a sum such as points = "enemy.lost".'
            )

    def run(self, occasion: Occasion, subject: Subject) -> None:
        finish(occasion.table, occasion.contents)


@dataclass
class GoTo(Effect):
    """The clock moves once everything else in the line is done."""

    NEEDS_SOMEONE = False

    go_to: str = ""

    def __post_init__(self) -> None:
        self.go_to = as_typed(self.go_to)

    def check(self, checker: Checker, party: Party) -> None:
        checker.exists("step", self.go_to, [*checker.contents.steps, *PLACES_TO_GO])

    def run(self, occasion: Occasion, subject: Subject) -> None:
        occasion.table.draft.sent_on_to = self.go_to
