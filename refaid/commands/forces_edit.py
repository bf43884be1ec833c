"""Everything that was changed in the roster editor, as one line, so that one undo takes it back."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from refaid.commands.arguments import Phrase
from refaid.commands.parsing import Line
from refaid.commands.roster import enlist, type_and_label, unadd
from refaid.commands.tokens import Token
from refaid.engine.enlisting import edit_unit, give_numbered_name
from refaid.engine.entries import Call
from refaid.engine.facts import CASUALTIES, COMMANDER_NAME, NOTES, STRENGTH
from refaid.engine.formations import spelt_like
from refaid.engine.position import Position
from refaid.engine.ruleset import Chapter
from refaid.engine.state import Group, Unit
from refaid.engine.table import Table
from refaid.refusal import Refusal
from refaid.words import fold

chapter = Chapter()


class NewUnits(Struct, frozen=True):
    """The arguments of an add line. One that `is_numbered` joins others of its name, even alone."""

    side: str
    type: str
    count: int
    details: dict[str, Any]
    is_numbered: bool = False


class UnitChange(Struct, frozen=True):
    """`values` has only what differs, among type, name, batch, group, strength and notes."""

    id: str
    values: dict[str, Any]


class FormationName(Struct, frozen=True):
    side: str
    old: str
    new: str


class Commander(Struct, frozen=True):
    """By name, since the unit may be one that the same edit adds. An empty name means nobody."""

    side: str
    formation: str
    name: str


class ForcesEdit(Struct, omit_defaults=True):
    renamed: list[FormationName] = []
    removed: list[str] = []
    changed: list[UnitChange] = []
    added: list[NewUnits] = []
    commanders: list[Commander] = []

    def line(self) -> Line:
        return Line("forces", Call("forces", {"edit": msgspec.to_builtins(self)}))


class Edit(Phrase):
    takes_nothing = True

    def take(self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any]) -> tuple[Any, int]:
        raise Refusal("The roster editor opens only on the dashboard. From here, use add, set, unadd or import.")

    def write(self, stored: Any, position: Position) -> str:
        return ""

    def usage(self, name: str) -> str:
        return ""

    def load(self, stored: Any, position: Position, args: Mapping[str, Any]) -> ForcesEdit:
        return msgspec.convert(stored, ForcesEdit)


@chapter.command("forces", {"edit": Edit()}, label="Edit the forces")
def edit_forces(table: Table, edit: ForcesEdit) -> None:
    """Opens the roster editor on the dashboard, to add, change and remove units."""
    for side, old, new in map(msgspec.structs.astuple, edit.renamed):
        if table.formation(Group(side, old)):
            table.rename(Group(side, old), new)
            table.announce(f"{old} is now called ", Group(side, new), ".")
    if removed := [unit for id in edit.removed if (unit := table.unit(id))]:
        unadd(table, removed)

    # A correction may have taken some of them out of the game since.
    changes = [change for change in edit.changed if table.unit(change.id)]
    # Names are given up first, so that two units can swap theirs.
    wanted = {fold(change.values["name"]) for change in changes if "name" in change.values}
    for change in changes:
        unit = table.state.units[change.id]
        if "name" in change.values and fold(unit.name) in wanted:
            table.rename(unit, f"{unit.name} ({unit.id})")
    for change in changes:
        _change_unit(table, change)
    if changes:
        table.announce([table.state.units[change.id] for change in changes], " changed on the roster.")

    added = [unit for row in edit.added for unit in _add(table, row)]
    if added:
        table.announce(added, " added.")
    for commander in edit.commanders:
        _appoint(table, commander)


def _add(table: Table, row: NewUnits) -> list[Unit]:
    units = enlist(table, row.side, row.type, row.count, row.details)
    if row.is_numbered and units[0].named:
        give_numbered_name(table.draft, units[0], units[0].name, units[0].name)
    return [table.state.units[unit.id] for unit in units]


def _change_unit(table: Table, change: UnitChange) -> None:
    values, draft = change.values, table.draft

    def unit() -> Unit:
        return table.state.units[change.id]

    if "type" in values:
        key, label = type_and_label(values["type"], table)
        edit_unit(draft, unit(), type=key, type_label=label)
    if "name" in values:
        table.rename(unit(), values["name"])
        edit_unit(draft, unit(), batch=None)
    elif "batch" in values:
        give_numbered_name(draft, unit(), values["batch"] or table.type(unit()).label, values["batch"])
    if "group" in values:
        table.regroup(unit(), values["group"])
    if STRENGTH.name in values:
        # A higher strength gives casualties back before it makes the unit any larger.
        gained = (values[STRENGTH.name] or 0) - (table.get(STRENGTH, unit()) or 0)
        if gained > 0:
            table.set(CASUALTIES, unit(), max(0, table.get(CASUALTIES, unit()) - gained))
    for name in (STRENGTH.name, NOTES.name):
        if name in values:
            table.set(table.rulebook.facts["unit", name], unit(), values[name])


def _appoint(table: Table, commander: Commander) -> None:
    """A name that is no unit's is kept as words."""
    group = spelt_like(table.draft, Group(commander.side, commander.formation))
    if group is None:
        return
    unit = table.named(commander.name, commander.side) if commander.name else None
    if unit != table.commander(group):
        table.set_commander(group, unit)
    if table.rulebook.has(COMMANDER_NAME):
        table.set(COMMANDER_NAME, group, None if unit else commander.name or None)
    if commander.name:
        table.announce(group, " is commanded by ", unit or commander.name, ".")
    else:
        table.announce(group, " has no commander.")
