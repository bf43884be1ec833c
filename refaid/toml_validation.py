"""Checks what a person wrote in TOML against a dataclass, finding every fault at once."""

import dataclasses
import types
import typing
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, Literal, TypeVar

import msgspec

from refaid import limits
from refaid.commands.tokens import key_word
from refaid.refusal import Refusal
from refaid.words import clean, fold, listing, nearest, remedy, shorten

T = TypeVar("T")
_WANTED = {str: 'text in "quotes"', int: "a whole number", float: "a number", bool: "true or false"}
_FLAGS = {"yes": True, "true": True, "no": False, "false": False}
_MOST_FAULTS_SHOWN = 40
_MOST_FAULTS_FOUND = 300
MOST_KEYS_LISTED = 14


class _TooManyFaults(Refusal):
    """The rest of the file is not looked at."""


class Faults(list[str]):
    """What is wrong with one file."""

    def __init__(self, file: str, may_stop: bool = True) -> None:
        super().__init__()
        self.file = file
        self._may_stop = may_stop

    def add(self, place: str, fault: object) -> None:
        where = f"{self.file}, {place}" if place else self.file
        for line in str(fault).splitlines():
            self.append(clean(f"{where}: {line}"))
        # Each fault is slow to word, since it looks for what may have been meant.
        if self._may_stop and len(self) > _MOST_FAULTS_FOUND:
            shown = list(dict.fromkeys(self))[:_MOST_FAULTS_SHOWN]
            raise _TooManyFaults("\n".join([*shown, "... and many more. Mend these first."]))

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Notes a refusal as a fault, and goes on."""
        try:
            yield
        except _TooManyFaults:
            raise
        except Refusal as refusal:
            self.add(place, refusal)

    def refuse(self) -> None:
        """Raises a refusal that lists the faults, if there are any."""
        if not self:
            return
        different = list(dict.fromkeys(self))
        lines = different[:_MOST_FAULTS_SHOWN]
        if len(different) > len(lines):
            lines.append(f"... and {len(different) - len(lines)} more.")
        raise Refusal("\n".join(lines))


def validate(data: Any, shape: type[T], faults: Faults, place: str = "") -> T:
    """The data as a `shape`. Whatever is faulty is left out or blank, so that the rest can still be checked."""
    return typing.cast(T, _convert(data, shape, faults, place, 0))


def validate_share(data: dict[str, Any], shape: type[T], faults: Faults, place: str) -> T:
    """The part of a table that belongs to one of several dataclasses. `check_keys` finds what belongs to none."""
    known = keys_of(shape)
    share = {key: value for key, value in data.items() if key_word(key) in known}
    return validate(share, shape, faults, place)


def check_keys(data: dict[str, Any], shapes: Sequence[type], faults: Faults, place: str) -> None:
    known = dict.fromkeys(key for shape in shapes for key in keys_of(shape))
    for written_key in data:
        if key_word(written_key) not in known:
            faults.add(place, _no_such_key(written_key, known))


def keys_of(shape: type) -> Mapping[str, dataclasses.Field[Any]]:
    """A dataclass's fields by their keys. A field ends in an underscore if its key is a word that Python reserves."""
    return {field.name.rstrip("_"): field for field in dataclasses.fields(shape)}


def check_format(data: dict[str, Any], name: str, newest: int) -> None:
    version = data.get("format")
    if isinstance(version, int) and version > newest:
        raise Refusal(f"{name} is in format {version}, newer than this refaid's {newest}. Upgrade refaid.")


def within(place: str, key: str) -> str:
    return f"{place}.{key}" if place else key


_fields = cache(keys_of)


@cache
def _origin(shape: Any) -> Any:
    return typing.get_origin(shape)


@cache
def _hints(shape: type) -> dict[str, Any]:
    return typing.get_type_hints(shape)


def _convert(data: Any, shape: Any, faults: Faults, place: str, depth: int) -> Any:
    if depth > limits.NESTING:
        faults.add(place, f"This is nested more than {limits.NESTING} deep. Flatten it.")
        faults.refuse()
    if isinstance(data, str) and (shape is str or shape is Any):
        # Nearly all of a long roster is text.
        return _clean_text(data)
    if shape in (str, int):
        return _convert_scalar(data, shape, faults, place)
    if shape is Any:
        return _convert_anything(data, faults, place, depth)
    origin = _origin(shape)
    if origin in (typing.Union, types.UnionType):
        return _convert(data, _best_of_union(data, shape), faults, place, depth)
    if origin in (list, Sequence):
        return _convert_list(data, shape, faults, place, depth)
    if origin in (dict, Mapping) or dataclasses.is_dataclass(shape):
        return _convert_table(data, shape, faults, place, depth)
    if origin is Literal:
        return _convert_literal(data, shape, faults, place)
    return _convert_scalar(data, shape, faults, place)


def _best_of_union(data: Any, union: Any) -> Any:
    """The first member that is the same sort of thing as the data, or else the first of all."""
    members = [member for member in typing.get_args(union) if member is not type(None)]
    for member in members:
        if _same_sort(data, member):
            return member
    return members[0]


def _same_sort(data: Any, shape: Any) -> bool:
    origin = typing.get_origin(shape) or shape
    if isinstance(data, dict):
        return origin in (dict, Mapping) or dataclasses.is_dataclass(shape)
    if isinstance(data, list):
        return origin in (list, Sequence)
    return origin is type(data)


def _convert_anything(data: Any, faults: Faults, place: str, depth: int) -> Any:
    if isinstance(data, dict):
        return _convert(data, dict[str, Any], faults, place, depth)
    if isinstance(data, list):
        return _convert(data, list[Any], faults, place, depth)
    if isinstance(data, int | float):
        return data
    return _clean_text(data)


def _convert_list(data: Any, shape: Any, faults: Faults, place: str, depth: int) -> list[Any]:
    """A lone value stands for a list of one."""
    item_shape = typing.get_args(shape)[0]
    items = data if isinstance(data, list) else [data]
    converted = []
    for number, item in enumerate(items, 1):
        converted.append(_convert(item, item_shape, faults, f"{place} #{number}", depth + 1))
    return converted


def _convert_table(data: Any, shape: Any, faults: Faults, place: str, depth: int) -> Any:
    if not isinstance(data, dict):
        faults.add(place, f"This should be a table of key = value, not {shorten(repr(data))}.")
        return _blank({}, shape, place, depth)
    if _origin(shape) is None:
        return _convert_dataclass(data, shape, faults, place, depth)
    value_shape = typing.get_args(shape)[1]
    table = {}
    for key, value in data.items():
        table[clean(key)] = _convert(value, value_shape, faults, within(place, key), depth + 1)
    return table


def _convert_dataclass(data: dict[str, Any], shape: Any, faults: Faults, place: str, depth: int) -> Any:
    fields = dict(_fields(shape))
    hints = _hints(shape)
    values: dict[str, Any] = {}
    # A field called `others` collects the keys that only the ruleset can judge.
    takes_others = "others" in fields
    if takes_others:
        del fields["others"]
        values["others"] = {}

    for written_key, value in data.items():
        key = key_word(written_key)
        if key in fields:
            name = fields[key].name
            if name in values:
                faults.add(place, f"'{written_key}' is given twice. Keep one.")
            else:
                values[name] = _convert(value, hints[name], faults, within(place, key), depth + 1)
        elif takes_others:
            values["others"][key] = _convert(value, Any, faults, within(place, key), depth + 1)
        else:
            faults.add(place, _no_such_key(written_key, fields))

    for key, field in fields.items():
        if field.name not in values and is_required(field):
            faults.add(place, f"'{key}' is missing. Add it.")
            hint = hints[field.name]
            nothing = [] if typing.get_origin(hint) in (list, Sequence) else ""
            values[field.name] = _blank(nothing, hint, place, depth + 1)
    return shape(**values)


def _no_such_key(written_key: str, known: Iterable[str]) -> str:
    keys = list(known)
    advice = remedy(key_word(written_key), keys)
    if len(keys) > MOST_KEYS_LISTED and not nearest(key_word(written_key), keys):
        advice = "The manual's reference lists the keys that can go there."
    return f"There is no key '{shorten(written_key)}'. {advice}"


def is_required(field: dataclasses.Field[Any]) -> bool:
    return field.default is dataclasses.MISSING and field.default_factory is dataclasses.MISSING


def _blank(nothing: Any, shape: Any, place: str, depth: int) -> Any:
    """A stand-in for a value whose fault is already noted, so its own faults are thrown away."""
    return _convert(nothing, shape, Faults("", may_stop=False), place, depth)


def _convert_literal(data: Any, shape: Any, faults: Faults, place: str) -> Any:
    allowed = typing.get_args(shape)
    if fold(str(data)) not in allowed:
        faults.add(place, f"This should be {listing(allowed, 'or')}, not {shorten(repr(data))}.")
        return allowed[0]
    return fold(data)


def _convert_scalar(data: Any, shape: type, faults: Faults, place: str) -> Any:
    if shape is str and type(data) in (str, int, float):
        return _clean_text(data)
    if shape is bool and fold(str(data)) in _FLAGS:
        return _FLAGS[fold(str(data))]
    with suppress(msgspec.ValidationError):
        trimmed = data.strip() if isinstance(data, str) else data
        value: Any = msgspec.convert(trimmed, shape, strict=False)
        if not isinstance(value, int | float) or abs(value) < 10**limits.DIGITS:
            return value
    faults.add(place, f"This should be {_WANTED[shape]}, not {shorten(repr(data))}.")
    return shape()


def _clean_text(data: object) -> str:
    if isinstance(data, str) and data.isprintable():
        return data
    # Line breaks and tabs are kept for briefings and pasted grids; they are removed when shown.
    lines = []
    for line in str(data).split("\n"):
        lines.append("\t".join(clean(cell) for cell in line.split("\t")))
    return "\n".join(lines)
