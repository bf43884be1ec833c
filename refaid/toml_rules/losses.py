"""Destroying units, with the owner's choice of which, and the defeat of a side."""

from refaid import api
from refaid.engine.entries import Provenance
from refaid.engine.owing import distinct
from refaid.toml_rules.parties import units_of

LOSS = "loss"


def declare_loss_question(rules: api.Ruleset, provenance: Provenance) -> None:
    rules.question(LOSS, _choices, provenance=provenance)(_take_loss)


def can_be_lost(position: api.Position, holder: api.Holder) -> list[api.Unit]:
    """A type that does not count is lost only when it is itself the target."""
    if isinstance(holder, api.Unit):
        return [holder] if position.status(holder) == api.ACTIVE else []
    return [unit for unit in units_of(position, holder) if position.counts(unit)]


def destroy(table: api.Table, units: list[api.Unit]) -> None:
    for unit in units:
        table.destroy(unit)
    if units:
        table.announce(units, " destroyed.")


def inflict_losses(table: api.Table, holder: api.Holder, count: int) -> None:
    """A side or a group chooses its own losses, unless it loses everything."""
    if count <= 0:
        return
    units = can_be_lost(table, holder)
    if count >= len(units):
        destroy(table, units)
    elif len(distinct(units, table)) == 1:
        destroy(table, units[:count])
        _use_up_question_numbers(table, count)
    else:
        table.ask(table.rulebook.questions[LOSS], "Which unit is lost?", holder, left=count - 1)


def _use_up_question_numbers(table: api.Table, count: int) -> None:
    """Stored answers name their questions by number, and every loss takes one, even with nothing to choose."""
    for _ in range(count):
        table.draft.next_question_id()


def _choices(position: api.Position, owed: api.Owed) -> list[api.Unit]:
    return can_be_lost(position, position.holder_of(owed))


def _take_loss(table: api.Table, owed: api.Owed, unit: api.Unit) -> None:
    destroy(table, [unit])
    inflict_losses(table, table.holder_of(owed), owed.data["left"])


def defeat(table: api.Table, side: str, how: str) -> None:
    """`how` follows the side's name. Only a game of two sides is decided by it."""
    if table.get(api.WINNER) or len(table.sides) != 2:
        return
    winner = table.enemy(side)
    table.set(api.WINNER, None, winner)
    table.announce(f"{table.label(winner).upper()} VICTORY: the {table.label(side)} side {how}.")
