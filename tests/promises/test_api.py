"""What release 1.0.0 offered to rulesets and their tests may be added to, but never taken away or changed."""

import dataclasses
import importlib
import inspect
import json
from typing import get_args

import msgspec
import pytest

from refaid.api import Group, Number, Refusal
from table import ROOT

RELEASED = json.loads((ROOT / "tests/stored/api-1.0.0.json").read_bytes())
REQUIRED, SOME_DEFAULT = "required", "some default"
BY_PLACE = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def default_of(value):
    if value is inspect.Parameter.empty:
        return REQUIRED
    plain = value is None or isinstance(value, bool | int | float | str) or (type(value) is tuple and not value)
    return repr(value) if plain else SOME_DEFAULT


def parameters_of(function):
    """Each is [name, kind, default]."""
    try:
        found = inspect.signature(function).parameters.values()
    except NameError:
        # msgspec gives no signature for a struct whose annotations name something imported only for type checkers.
        defaults = [inspect.Parameter.empty] * len(function.__struct_fields__) + list(function.__struct_defaults__)
        pairs = zip(function.__struct_fields__, defaults[len(function.__struct_defaults__) :], strict=True)
        return [[name, "POSITIONAL_OR_KEYWORD", default_of(default)] for name, default in pairs]
    return [[each.name, each.kind.name, default_of(each.default)] for each in found if each.name != "self"]


def fields_of(cls):
    if issubclass(cls, msgspec.Struct):
        return list(cls.__struct_fields__)
    if dataclasses.is_dataclass(cls):
        return [field.name for field in dataclasses.fields(cls)]
    return list(getattr(cls, "_fields", ()))


def breaks(then, now):
    """The ways in which a call that suited the old parameters could fail, or mean something else, with the new."""
    named, kinds = {each[0]: each for each in now}, [kind for _, kind, _ in now]
    for place, (name, kind, default) in enumerate(then):
        if kind == "VAR_POSITIONAL":
            if kinds[place : place + 1] != [kind]:
                yield f"*{name} has moved or gone"
        elif kind == "VAR_KEYWORD":
            if kind not in kinds:
                yield f"**{name} has gone"
        elif name not in named:
            yield f"{name} has gone"
        else:
            _, kind_now, default_now = named[name]
            if kind_now not in (kind, "POSITIONAL_OR_KEYWORD"):
                yield f"{name} is now {kind_now}"
            elif kind in BY_PLACE and now.index(named[name]) != place:
                yield f"{name} has moved"
            if default not in (REQUIRED, default_now) and (default != SOME_DEFAULT or default_now == REQUIRED):
                yield f"the default of {name} was {default}, and is now {default_now}"
    for name, kind, default in now:
        if default == REQUIRED and not kind.startswith("VAR_") and name not in [each[0] for each in then]:
            yield f"{name} is new and required"


@pytest.mark.parametrize("path", RELEASED)
def test_a_released_name_keeps_its_members_and_their_parameters(path):
    module_name, _, name = path.rpartition(".")
    module, then = importlib.import_module(module_name), RELEASED[path]
    assert name in module.__all__
    now = getattr(module, name)
    faults = list(breaks(then["call"], parameters_of(now))) if "call" in then else []
    faults += [
        f"it is no longer a {base}" for base in then.get("bases", ()) if not issubclass(now, getattr(module, base))
    ]
    for member in then.get("attributes", ()):
        if member not in fields_of(now) and not hasattr(now, member):
            faults.append(f"{member} has gone")
        elif inspect.isfunction(getattr(now, member, None)):
            faults.append(f"{member} has become a method")
    for member, parameters in then.get("methods", {}).items():
        if callable(method := getattr(now, member, None)):
            faults += [f"{member}: {fault}" for fault in breaks(parameters, parameters_of(method))]
        else:
            faults.append(f"{member}() has gone")
    faults += [
        f"{each} is left out" for each in then.get("includes", ()) if each not in [a.__name__ for a in get_args(now)]
    ]
    if "once_made" in then:
        made = now()
        faults += [f"{member} has gone" for member in then["once_made"] if not hasattr(made, member)]
    for member, value in then.get("values", {}).items():
        if repr(getattr(now, member)) != value:
            faults.append(f"{member} is no longer {value}")
    assert faults == []


def test_a_group_is_a_pair_of_side_and_name():
    side, name = group = Group("red", "first")
    assert (side, name) == (group.side, group.name) == group == ("red", "first")
    assert (isinstance(group, tuple), hash(group), str(group)) == (True, hash(("red", "first")), "first")


def test_a_refusal_is_an_exception_that_reads_as_its_words():
    assert (issubclass(Refusal, Exception), str(Refusal("No."))) == (True, "No.")


def test_a_kind_takes_a_default_and_a_key():
    kind = Number(1, 6, default=3, keyed=True)
    assert (kind.default, kind.keyed) == (3, True)


@pytest.mark.parametrize(
    ("now", "allowed"),
    [
        (lambda a, b=1, *, c=None: 0, True),
        (lambda a=0, b=1, d=2, *, e=3, c=None: 0, True),
        (lambda a, d=2, b=1, *, c=None: 0, False),
        (lambda z, b=1, *, c=None: 0, False),
        (lambda a, b=2, *, c=None: 0, False),
        (lambda a, b, *, c=None: 0, False),
        (lambda a, *, b=1, c=None: 0, False),
        (lambda a, b=1: 0, False),
        (lambda a, b=1, *, c=None, d: 0, False),
    ],
)
def test_only_additions_count_as_compatible(now, allowed):
    assert (not list(breaks(parameters_of(lambda a, b=1, *, c=None: 0), parameters_of(now)))) == allowed
