"""Rolls that go on the owed list by themselves: at a step, or when a condition comes true."""

from dataclasses import dataclass

from refaid import api
from refaid.engine.state import side_holding
from refaid.toml_rules.names import Names
from refaid.toml_rules.parties import Party, all_in_play
from refaid.toml_rules.spelling import as_title, as_typed, mention


@dataclass
class OwedTable:
    step: str = ""
    when: str = ""
    both_sides: bool = False

    def __post_init__(self) -> None:
        self.step = as_typed(self.step)

    def holds_for(self, position: api.Position, holder: api.Holder) -> bool:
        return Names(position, holder).holds(self.when)


def owe(table: api.Table, name: str, holder: api.Holder) -> None:
    title = as_title(name)
    if holder is not None:
        title += f", {mention(table, holder)}"
    table.owe(table.rulebook.rolls[name], title, holder)


def settle_if_owed(table: api.Table, name: str, holder: api.Holder) -> None:
    """Typing a roll that is owed does the work of its oldest item."""
    for owed in table.due:
        if owed.rule == name and table.holder_of(owed) == holder:
            table.settle(owed)
            return


def lapse_reason(position: api.Position, owed: api.Owed) -> str | None:
    holder = position.holder_of(owed)
    if isinstance(holder, api.Unit) and holder.status != api.ACTIVE:
        return f"it is {holder.status}"
    if isinstance(holder, api.Group) and not position.units(holder):
        return "it has no unit left"
    return None


def declare_owing(rules: api.Ruleset, name: str, party: Party, owed: OwedTable) -> None:
    def owe_at_step(table: api.Table) -> None:
        for holder in all_in_play(table, party):
            if (owed.both_sides or _is_on_turn(table, holder)) and owed.holds_for(table, holder):
                owe(table, name, holder)

    def owe_when_it_comes_true(table: api.Table, before: api.Position) -> None:
        former_groups = _former_groups(table, before) if party == "group" else {}
        for holder in all_in_play(table, party):
            if owed.holds_for(table, holder) and not _held_before(owed, before, holder, former_groups):
                owe(table, name, holder)

    if owed.step:
        rules.at_step(owed.step)(owe_at_step)
    else:
        rules.after_line(owe_when_it_comes_true)


def _is_on_turn(position: api.Position, holder: api.Holder) -> bool:
    """The game itself is always on turn, and so is everyone in a part of the turn that is no side's."""
    side = position.clock.side
    return holder is None or side is None or side_holding(holder) == side


def _former_groups(now: api.Position, before: api.Position) -> dict[api.Group, api.Group]:
    """Each formation under the name that it had before the line."""
    by_id = {formation.id: formation.group for formation in before.formations()}
    return {formation.group: by_id.get(formation.id, formation.group) for formation in now.formations()}


def _held_before(
    owed: OwedTable, before: api.Position, holder: api.Holder, former_groups: dict[api.Group, api.Group]
) -> bool:
    if isinstance(holder, api.Unit):
        earlier = before.unit(holder.id)
        return earlier is not None and owed.holds_for(before, earlier)
    if isinstance(holder, api.Group):
        return owed.holds_for(before, former_groups[holder])
    return owed.holds_for(before, holder)
