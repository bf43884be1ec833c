"""Puts a roll on the owed list, and takes it off."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from refaid import api
from refaid.engine.entries import EVERYONE
from refaid.engine.state import SEEN_BY, side_holding
from refaid.toml_rules.parties import is_defeated

if TYPE_CHECKING:
    from refaid.toml_rules.rolls import DeclaredRoll

CARRIED = "carried"


def owe(
    table: api.Table,
    roll: DeclaredRoll,
    holder: api.Holder,
    carried: Mapping[str, Any] | None = None,
    audience: str | None = EVERYONE,
) -> None:
    """`audience` is whoever knows of the roll that led to it."""
    title = roll.title
    if holder is not None:
        title += f", {table.label(holder) if isinstance(holder, str) else holder}"
    data: dict[str, Any] = {CARRIED: dict(carried)} if carried else {}
    if audience != EVERYONE:
        data[SEEN_BY] = audience
    table.owe(table.rulebook.rolls[roll.name], title, holder, **data)


def settle_if_owed(table: api.Table, name: str, holder: api.Holder) -> Mapping[str, Any]:
    """Typing a roll that is owed does the work of its oldest item. Returns what was handed on to that."""
    for owed in table.due:
        if owed.rule == name and table.holder_of(owed) == holder:
            table.settle(owed)
            return carried_by(owed)
    return {}


def carried_by(owed: api.Owed) -> Mapping[str, Any]:
    carried: Mapping[str, Any] = owed.data.get(CARRIED, {})
    return carried


def lapse_reason(position: api.Position, owed: api.Owed) -> str | None:
    holder = position.holder_of(owed)
    if isinstance(holder, api.Unit) and holder.status != api.ACTIVE:
        return f"it is {holder.status}"
    if isinstance(holder, api.Group) and not position.units(holder):
        return "it has no unit left"
    if is_defeated(position, side_holding(holder)):
        return "its side is out of the game"
    return None
