"""One making of one roll: what a kind of roll or an effect is given to run itself with."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from refaid.commands.tokens import key_word
from refaid.engine.roll import Adjustment
from refaid.engine.state import Holder, side_holding
from refaid.engine.table import Table
from refaid.toml_rules.modifiers import applying
from refaid.toml_rules.names import Names
from refaid.toml_rules.parties import widened

if TYPE_CHECKING:
    from refaid.toml_rules.contents import Contents
    from refaid.toml_rules.rolls import DeclaredRoll

CARRIED_SCORES = ("hits", "margin")  # a roll that follows from another can read these


@dataclass(frozen=True)
class Particulars:
    """What the line gives, besides who rolls and at whom."""

    ticks: Sequence[str] = ()
    modifier: int = 0
    shift: int = 0
    column: str | None = None
    numbers: Mapping[str, float] = field(default_factory=dict)


class Occasion:
    def __init__(
        self,
        table: Table,
        contents: Contents,
        roll: DeclaredRoll,
        own: Holder,
        target: Holder,
        particulars: Particulars,
    ) -> None:
        self.table = table
        self.contents = contents
        self.roll = roll
        self.own = own
        self.target = target
        self.particulars = particulars
        ticked = {key_word(tick) for tick in particulars.ticks}
        ticks = {key_word(tick): key_word(tick) in ticked for tick in roll.ticks}
        self.names = Names(table, own, target, {**ticks, **particulars.numbers})

    @property
    def side(self) -> str | None:
        """Whose dice they are."""
        return side_holding(self.own)

    def modifiers(self) -> list[Adjustment]:
        return [*applying(self.roll.keys.modifiers, self.names), (self.particulars.modifier, "by the referee")]

    def note_score(self, name: str, score: int) -> None:
        """Gives it to the sums that follow, and to scripts."""
        self.names.given[name] = score
        self.table.report(**{name: score})

    def affected(self, on: str) -> Holder:
        if on == "self" or self.target is None:
            return self.own
        return self.target

    def leading_to(self, roll: DeclaredRoll, affected: Holder) -> Occasion:
        """A roll against someone keeps both parties. Any other is made by whoever the result fell on."""
        numbers = dict(self.particulars.numbers)
        for score in CARRIED_SCORES:
            if score in self.names.given:
                numbers[score] = self.names.given[score]
        particulars = replace(self.particulars, modifier=0, numbers=numbers)
        if roll.keys.against != "nobody":
            return Occasion(self.table, self.contents, roll, self.own, self.target, particulars)
        return Occasion(self.table, self.contents, roll, widened(affected, roll.keys.for_), None, particulars)
