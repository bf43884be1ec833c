"""An owner's values for the counters of their base game, kept once for all their games."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from refaid.commands.roster import read_detail
from refaid.engine.kinds import as_word
from refaid.engine.position import Position
from refaid.engine.setup import UnitType
from refaid.files import disk, folders
from refaid.files.toml_validation import Faults, validate, within
from refaid.words import bare, clean, fold, remedy


@dataclass
class TypeValues:
    """`like` makes a new type on the pattern of a known one."""

    like: str = ""
    label: str = ""
    others: dict[str, Any] = field(default_factory=dict)


def values_file(ruleset: str) -> Path:
    return folders.unit_values() / f"{ruleset}.toml"


def _stored(ruleset: str) -> dict[str, Any]:
    path = values_file(ruleset)
    return disk.parse_toml(disk.read_text(path), str(path)) if path.exists() else {}


def owners_types(position: Position) -> dict[str, UnitType]:
    faults = Faults(str(values_file(position.rulebook.rules.name)))
    tables = validate(_stored(position.rulebook.rules.name), dict[str, TypeValues], faults)
    types = with_values(dict(position.rulebook.types), tables, position, faults)
    faults.refuse()
    return types


def with_values(
    types: dict[str, UnitType],
    tables: dict[str, TypeValues],
    position: Position,
    faults: Faults,
    place: str = "",
) -> dict[str, UnitType]:
    def known(word: str) -> UnitType | None:
        spelt = (kind for kind in types.values() if bare(word) in map(bare, (kind.name, kind.label, *kind.aliases)))
        return next(spelt, None)

    for name, table in tables.items():
        kind = known(name)
        if kind is None and (pattern := known(table.like)):
            kind = replace(pattern, name=fold(name), label=name[:1].upper() + name[1:], aliases=())
        if kind is None:
            cause = f"There is no unit type '{table.like or name}'. {remedy(table.like or name, types)}"
            faults.add(within(place, name), cause + ("" if table.like else ' For a new type, add like = "TYPE".'))
            continue
        values = dict(kind.values)
        for key, value in table.others.items():
            with faults.at(within(place, name)):
                values[key] = read_detail(key, clean(as_word(value)), position)
        types[kind.name] = replace(kind, label=clean(table.label) or kind.label, values=values)
    return types


def remember(ruleset: str, type: str, values: dict[str, Any]) -> None:
    import tomli_w

    path, stored = values_file(ruleset), _stored(ruleset)
    if type not in stored and path.exists():
        # Adding to the end keeps the owner's comments.
        text = f"{disk.read_text(path).rstrip()}\n\n{tomli_w.dumps({type: values})}"
    else:
        text = tomli_w.dumps(stored | {type: stored.get(type, {}) | values})
    disk.replace_file(path, text.encode())
