"""An owner's values for the counters of their base game, kept once for all their games."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from refaid.commands.roster import read_detail
from refaid.engine.kinds import SideName, as_word
from refaid.engine.position import Position
from refaid.engine.setup import UnitType
from refaid.files import disk, folders
from refaid.files.toml_text import read_toml
from refaid.toml_validation import Faults, validate, within
from refaid.words import bare, clean, fold, remedy


@dataclass
class TypeValues:
    """`like` makes a new type on the pattern of a known one. `side` is the only one that can buy it."""

    like: str = ""
    label: str = ""
    side: str = ""
    others: dict[str, Any] = field(default_factory=dict)


def values_file(ruleset: str) -> Path:
    return folders.unit_values() / f"{folders.name_for_ruleset(ruleset)}.toml"


def _stored_values(ruleset: str) -> dict[str, Any]:
    path = values_file(ruleset)
    if disk.stamp_of(path) is None:
        return {}
    return read_toml(path)


def owners_types(position: Position) -> dict[str, UnitType]:
    ruleset = position.rulebook.rules.name
    faults = Faults(str(values_file(ruleset)))
    tables = validate(_stored_values(ruleset), dict[str, TypeValues], faults)
    types = with_values(dict(position.rulebook.types), tables, position, faults)
    faults.refuse()
    return types


def owners_sides(position: Position) -> dict[str, str]:
    """For each type that the owner has kept to one side."""
    faults = Faults(str(values_file(position.rulebook.rules.name)))
    tables = validate(_stored_values(position.rulebook.rules.name), dict[str, TypeValues], faults)
    sides = {}
    for name, table in tables.items():
        unit_type = type_named(name, position.rulebook.types)
        if unit_type and table.side:
            sides[unit_type.name] = SideName().read(table.side, position, "side")
    return sides


def with_values(
    types: dict[str, UnitType],
    tables: dict[str, TypeValues],
    position: Position,
    faults: Faults,
    place: str = "",
) -> dict[str, UnitType]:
    """Changes `types` as the tables say, adding any that are new, and returns it."""
    for name, table in tables.items():
        table_place = within(place, name)
        unit_type = type_named(name, types) or _new_type(name, table.like, types, position)
        if unit_type is None:
            faults.add(table_place, _no_such_type(name, table.like, types))
            continue
        if table.side:
            with faults.at(table_place):
                SideName().read(table.side, position, "side")
        values = dict(unit_type.values)
        for key, value in table.others.items():
            with faults.at(table_place):
                values[key] = read_detail(key, clean(as_word(value)), position)
        types[unit_type.name] = replace(unit_type, label=clean(table.label) or unit_type.label, values=values)
    return types


def type_named(word: str, types: Mapping[str, UnitType]) -> UnitType | None:
    for unit_type in types.values():
        spellings = (unit_type.name, unit_type.label, *unit_type.aliases)
        if bare(word) in map(bare, spellings):
            return unit_type
    return None


def _new_type(name: str, like: str, types: dict[str, UnitType], position: Position) -> UnitType | None:
    pattern = type_named(like, types)
    if pattern is None:
        return None
    # The owner's price for one counter says nothing of another's.
    pricing = position.rulebook.rules.pricing
    values = {key: value for key, value in pattern.values.items() if not pricing or key != pricing.own_price}
    return replace(pattern, name=fold(name), label=name[:1].upper() + name[1:], aliases=(), values=values)


def _no_such_type(name: str, like: str, types: dict[str, UnitType]) -> str:
    if like:
        return f"There is no unit type '{like}'. {remedy(like, types)}"
    return f"There is no unit type '{name}'. {remedy(name, types)} For a new type, add like = \"TYPE\"."


def remember(ruleset: str, type: str, values: dict[str, Any]) -> None:
    """A value of None is taken out."""
    import tomli_w

    path = values_file(ruleset)
    stored = _stored_values(ruleset)
    # The owner may have spelt its name another way.
    key = next((key for key in stored if bare(key) == bare(type)), type)
    table = {name: value for name, value in (stored.get(key, {}) | values).items() if value is not None}
    if key not in stored and path.exists():
        # Adding to the end keeps the owner's comments.
        text = f"{disk.read_text(path).rstrip()}\n\n{tomli_w.dumps({key: table})}"
    else:
        stored[key] = table
        text = tomli_w.dumps(stored)
    disk.replace_file(path, text.encode())
