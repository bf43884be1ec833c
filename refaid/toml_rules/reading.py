"""Reads a roll's table, giving each key to the class that it belongs to."""

from dataclasses import dataclass
from typing import Any

from refaid.toml_rules.effects import EFFECTS, Effect
from refaid.toml_rules.roll_kinds import KINDS, RollKind
from refaid.toml_rules.rolls import DeclaredRoll, EffectTable, On, RollKeys
from refaid.toml_rules.spelling import as_typed
from refaid.toml_validation import Faults, check_keys, keys_of, validate_share
from refaid.words import listing


@dataclass
class _EffectKeys:
    """What any table of effects may have."""

    on: On = "either"


def read_roll(name: str, data: dict[str, Any], faults: Faults) -> DeclaredRoll:
    place = f"rolls.{name}"
    check_keys(data, [RollKeys, *KINDS], faults, place)
    keys = validate_share(data, RollKeys, faults, place)
    kind = _read_kind(data, faults, place)
    results: dict[str, list[EffectTable]] = {}
    for result, tables in keys.results.items():
        results[result] = []
        for number, table in enumerate(tables, 1):
            results[result].append(_read_effects(table, faults, f"{place}.results.{result} #{number}"))
    return DeclaredRoll(as_typed(name), keys, kind, results)


def _read_kind(data: dict[str, Any], faults: Faults, place: str) -> RollKind:
    given = []
    for kind in KINDS:
        given += _keys_given(validate_share(data, kind, faults, place))
    named = [kind for kind in KINDS if kind.KEY in given]
    chosen = named[0] if named else RollKind

    rivals = [kind.KEY for kind in named if kind.KEY not in keys_of(chosen)]
    if rivals:
        faults.add(place, f"It has {listing([chosen.KEY, *rivals])}, but a roll is judged one way. Keep one.")
    for key in given:
        owners = [kind for kind in KINDS if key in keys_of(kind)]
        if key not in keys_of(chosen) and not any(owner in named for owner in owners):
            faults.add(place, f"{key} does nothing without {owners[0].KEY}. Add that, or remove it.")
    return validate_share(data, chosen, faults, place)


def _read_effects(data: dict[str, Any], faults: Faults, place: str) -> EffectTable:
    check_keys(data, [_EffectKeys, *EFFECTS], faults, place)
    on = validate_share(data, _EffectKeys, faults, place).on
    readings = [validate_share(data, kind, faults, place) for kind in EFFECTS]
    return EffectTable(on, [effect for effect in readings if _keys_given(effect)])


def _keys_given(reading: RollKind | Effect) -> list[str]:
    """A key that is empty or false counts as left out."""
    return [key for key, field in keys_of(type(reading)).items() if getattr(reading, field.name)]
