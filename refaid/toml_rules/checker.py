"""What a roll or an effect is given to check itself with."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from refaid.dice.notation import parse
from refaid.refusal import Refusal
from refaid.toml_rules.parties import Party
from refaid.toml_rules.sum_checks import check_look_up, check_party, check_sum
from refaid.toml_validation import Faults, within
from refaid.words import remedy

if TYPE_CHECKING:
    from refaid.toml_rules.contents import Contents
    from refaid.toml_rules.rolls import DeclaredRoll
    from refaid.toml_rules.vocabulary import Vocabulary


@dataclass(frozen=True)
class Checker:
    """It stands at one place in the file, and knows which names a sum may use there.

    `slips` are mistakes that release 1.0.0 let pass. A ruleset that has them still loads.
    """

    contents: Contents
    faults: Faults
    slips: Faults
    vocabulary: Vocabulary
    place: str = ""
    own: Party = "nobody"
    against: Party = "nobody"
    each: Party = "nobody"
    names: Sequence[str] = ()  # besides those of the game and of the parties
    hints: Sequence[str] = ()  # words that are no names, but may have been meant
    words_of: Mapping[str, Sequence[str]] = field(default_factory=dict)  # all that some of `names` can be
    roll: DeclaredRoll | None = None
    no_dice: str = "Dice can be thrown only in a roll."  # why not, or empty if they can

    def __post_init__(self) -> None:
        self.contents.deadline.check()

    def at(self, key: str) -> Checker:
        return replace(self, place=within(self.place, key))

    def at_modifier(self, name: str) -> Checker:
        return replace(self, place=f"{self.place}, modifier {name}")

    def for_parties(self, own: Party, against: Party = "nobody") -> Checker:
        return replace(self, own=own, against=against)

    def with_each(self, each: Party) -> Checker:
        return replace(self, each=each)

    def knowing(self, names: Iterable[str]) -> Checker:
        return replace(self, names=[*names, *self.names])

    def offering(self, hints: Sequence[str]) -> Checker:
        return replace(self, hints=hints)

    def for_slips(self) -> Checker:
        return replace(self, faults=self.slips)

    def fault(self, fault: str) -> None:
        self.faults.add(self.place, fault)

    def slip(self, slip: str) -> None:
        self.slips.add(self.place, slip)

    def noting_refusals(self) -> AbstractContextManager[None]:
        return self.faults.at(self.place)

    def exists(self, what: str, name: str, known: Collection[str]) -> bool:
        return check_exists(what, name, known, self.faults, self.place)

    def sum(self, text: str) -> None:
        if text:
            with self.noting_refusals():
                check_sum(self, text, is_a_number=False)

    def number(self, text: str) -> None:
        if text:
            with self.noting_refusals():
                check_sum(self, text, is_a_number=True)

    def party_of(self, path: str) -> Party | None:
        """Whom words such as target.group mean, or None if they are at fault."""
        return check_party(self, path)

    def look_up(self, table: str, headings: Sequence[str]) -> None:
        check_look_up(self, table, headings)

    def dice_for_a_total(self, text: str) -> None:
        with self.noting_refusals():
            if not text or parse(text).test:
                self.fault('Give the dice alone, such as dice = "2d6".')

    def results_of_the_roll(self) -> list[str]:
        """Empty if a fault, reported elsewhere, hides them."""
        with suppress(Refusal):
            return self.contents.paths(self.contents.charts).results(self.roll) if self.roll else []
        return []

    def can_be_owed(self, roll: DeclaredRoll) -> None:
        if roll.keys.for_ == "units" or roll.applies_itself:
            self.fault(f"{roll.name} cannot be owed. Only a roll for one unit, a group, a side or nobody can.")


def check_exists(what: str, name: str, known: Collection[str], faults: Faults, place: str) -> bool:
    if name not in known:
        faults.add(place, f"There is no {what} '{name}', so this leads nowhere. {remedy(name, known)}")
    return name in known
