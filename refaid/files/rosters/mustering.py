"""Puts an imported roster into the game, from what its call has stored."""

from collections.abc import Mapping, Sequence
from typing import Any

from refaid.commands.roster import enlist
from refaid.engine.arranging import set_sides
from refaid.engine.facts import COMMANDER_NAME, FOG
from refaid.engine.formations import spelt_like
from refaid.engine.state import Group, Unit
from refaid.engine.table import Table
from refaid.refusal import Refusal
from refaid.words import counted, fold, listing

MOST_ROWS_LISTED = 12


def muster(table: Table, stored: Mapping[str, Any]) -> list[Unit]:
    if sides := stored.get("sides"):
        _take_sides(table, sides)
    units = [unit for row in stored["rows"] for unit in enlist(table, **row)]
    by_name = {(unit.side, fold(unit.name)): unit for unit in table.units(status=None)}
    for record in stored.get("formations", ()):
        _link_formation(table, record, by_name)
    return units


def _take_sides(table: Table, labels: Sequence[str]) -> None:
    # In a correction, a side that the roster replaced may have come to have units.
    for side in table.sides:
        if fold(table.label(side)) not in map(fold, labels) and table.units(side, status=None):
            raise Refusal(
                f"The roster would replace the side {table.label(side)}, which now has units. "
                "Give those units to another side, or import the roster again."
            )
    set_sides(table, labels)


def _link_formation(table: Table, record: Mapping[str, str], by_name: Mapping[tuple[str, str], Unit]) -> None:
    asked = Group(record["side"], record["name"])
    group = spelt_like(table.draft, asked) or asked
    if parent := record.get("parent"):
        table.set_parent(group, parent)
    if name := record.get("commander"):
        if commander := by_name.get((group.side, fold(name))):
            table.set_commander(group, commander)
        elif table.rulebook.has(COMMANDER_NAME):
            table.set(COMMANDER_NAME, group, name)
    player = table.rulebook.facts.get(("group", "player"))
    if player and "player" in record:
        table.set(player, group, record["player"])


def tell_of(table: Table, units: list[Unit], stored: Mapping[str, Any]) -> None:
    if stored.get("sides"):
        table.announce(f"The sides are now {listing(map(table.label, table.sides))}.")
    if len(stored["rows"]) <= MOST_ROWS_LISTED:
        table.announce(units, " added.")
    else:
        _sum_up(table, units)
    if stored["notes"]:
        table.confide(None, f"Columns not used: {', '.join(stored['notes'])}.")
    for remark in stored.get("remarks", ()):
        table.confide(None, remark)


def _sum_up(table: Table, units: Sequence[Unit]) -> None:
    for side in table.sides:
        own = [unit for unit in units if unit.side == side]
        if not own:
            continue
        groups = {unit.group for unit in own if unit.group}
        within = f" in {counted(len(groups), 'formation')}" if groups else ""
        sentence = f"{table.label(side)}: {counted(len(own), 'unit')}{within} added."
        if table.get(FOG) or any(unit.hidden for unit in own):
            table.confide(side, sentence)
        else:
            table.announce(sentence)
