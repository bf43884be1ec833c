"""Something that happens by itself, to whom, and on what condition."""

from collections.abc import Callable
from typing import NamedTuple

from refaid import api
from refaid.engine.state import Holder
from refaid.toml_rules.parties import Party
from refaid.toml_rules.sums.names import Lacking, Names

Act = Callable[[api.Table, Holder, api.Position | None], None]


class Trigger(NamedTuple):
    """With no `moment`, it acts when its condition comes true."""

    party: Party
    moment: str
    condition: str
    both_sides: bool
    act: Act
    is_a_rule: bool = False

    def is_about(self, position: api.Position, holder: Holder) -> bool:
        """A general owes no roll that is for every unit, but a rule may be about him."""
        return self.is_a_rule or not isinstance(holder, api.Unit) or position.counts(holder)

    def holds(self, names: Names, holder: Holder) -> bool:
        """It does not for whoever lacks a value that it asks about."""
        names.own = holder
        try:
            return names.holds(self.condition)
        except Lacking:
            return False
