"""Turns the format's classes into a JSON Schema, from which an editor completes keys and marks misspelt ones.

It follows the way that `toml_validation.py` reads them. `scripts/schema.py` runs it to write the file that is shipped.
"""

import dataclasses
import types
import typing
from collections.abc import Callable, Sequence
from typing import Any, Literal

from refaid import api
from refaid.toml_rules.profiles import WEAPONS
from refaid.toml_rules.reading import EFFECT_SHAPES, ROLL_SHAPES, RULE_SHAPES
from refaid.toml_rules.schema import Phase, RulesetFile, TypeTable
from refaid.toml_validation import is_required, keys_of

Schema = dict[str, Any]
# The keys that lead to a value, without the names that an author chooses: ("rolls", "owed", "step").
Place = tuple[str, ...]
Describe = Callable[[Place], str]

TITLE = "A refaid ruleset"
EFFECTS: Place = ("effects",)

# A number stands for a sum. Tombi describes a key that has a whole number only if integer is named.
_PLAIN_TYPES = {str: ["string", "integer", "number"], int: ["integer"], float: ["number"], bool: ["boolean"]}
# The classes leave these tables untyped, since `reading.py` shares their keys out among several.
_SHARED_TABLES = {("rolls",): ROLL_SHAPES, ("rules",): RULE_SHAPES, EFFECTS: EFFECT_SHAPES}
# These lists can hold more of themselves, so each is defined once and referred to.
_NESTING_LISTS: dict[Any, Place] = {list[dict[str, Any]]: EFFECTS, list[str | Phase]: ("sequence", "steps")}
# A type takes any key, but these mean something to refaid.
_KNOWN_OTHERS: dict[type, tuple[str, ...]] = {TypeTable: (api.STRENGTH.name, WEAPONS)}


def ruleset_schema(describe: Describe) -> Schema:
    """`describe` gives the words that an editor shows for the key at a place."""
    definitions = {place[-1]: _list(shape, place, describe) for shape, place in _NESTING_LISTS.items()}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": TITLE,
        **_table([RulesetFile], (), describe),
        "definitions": definitions,
    }


def _value(shape: Any, place: Place, describe: Describe) -> Schema:
    origin = typing.get_origin(shape)
    members = typing.get_args(shape)
    if shape is Any:
        return {}
    if shape in _NESTING_LISTS:
        return {"$ref": f"#/definitions/{_NESTING_LISTS[shape][-1]}"}
    if shape == dict[str, Any]:
        return _table(_SHARED_TABLES[place], place, describe)
    if origin in (typing.Union, types.UnionType):
        return _either([_value(member, place, describe) for member in members if member is not type(None)])
    if origin is list:
        return _list(shape, place, describe)
    if origin is dict:
        return {"type": ["object"], "additionalProperties": _value(members[1], place, describe)}
    if origin is Literal:
        return {"type": ["string"], "enum": list(members)}
    if dataclasses.is_dataclass(shape):
        return _table([typing.cast(type, shape)], place, describe)
    return {"type": _PLAIN_TYPES[shape]}


def _list(shape: Any, place: Place, describe: Describe) -> Schema:
    """A lone item stands for a list of one."""
    item = _value(typing.get_args(shape)[0], place, describe)
    return _either([{"type": ["array"], "items": item}, item])


def _either(choices: Sequence[Schema]) -> Schema:
    """One schema of several types. With `anyOf`, an editor would mark a whole table for one misspelt key."""
    if len(choices) == 1:
        return choices[0]
    merged: Schema = {}
    for choice in choices:
        merged.update(choice)
    merged["type"] = list(dict.fromkeys(name for choice in choices for name in choice["type"]))
    return merged


def _table(shapes: Sequence[type], place: Place, describe: Describe) -> Schema:
    choices: dict[str, list[Schema]] = {}
    required = []
    takes_others = False
    for shape in shapes:
        hints = typing.get_type_hints(shape)
        for key, field in keys_of(shape).items():
            if key == "others":
                takes_others = True
                continue
            choices.setdefault(key, []).append(_value(hints[field.name], (*place, key), describe))
            if is_required(field):
                required.append(key)
        for key in _KNOWN_OTHERS.get(shape, ()):
            choices[key] = [{}]

    properties = {key: _described(_either(each), describe((*place, key))) for key, each in choices.items()}
    # A hyphen will do for an underscore. With `patternProperties`, Tombi would answer a misspelt key with the patterns.
    for key in choices:
        if "_" in key:
            properties[key.replace("_", "-")] = properties[key]
    table: Schema = {"type": ["object"], "properties": properties, "additionalProperties": takes_others}
    # `required` cannot take either spelling, so it is left to `refaid check` to miss a key that has two.
    if spelt_one_way := [key for key in required if "_" not in key]:
        table["required"] = spelt_one_way
    return table


def _described(schema: Schema, description: str) -> Schema:
    """Whatever stands beside a `$ref` is ignored."""
    if "$ref" in schema:
        return {"description": description, "allOf": [schema]}
    return {"description": description, **schema}
