"""Checks what a person wrote in TOML against a dataclass, finding every fault at once."""

import dataclasses
import types
import typing
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, Literal, TypeVar

import msgspec

from refaid import limits
from refaid.commands.tokens import key_word
from refaid.refusal import Refusal
from refaid.words import clean, fold, listing, remedy, shorten

T = TypeVar("T")
_WANTED = {str: 'text in "quotes"', int: "a whole number", float: "a number", bool: "true or false"}
_FLAGS = {"yes": True, "true": True, "no": False, "false": False}


class Faults(list[str]):
    """What is wrong with one file."""

    def __init__(self, file: str) -> None:
        super().__init__()
        self.file = file

    def add(self, place: str, fault: object) -> None:
        for line in str(fault).splitlines():
            self.append(clean(f"{self.file}{', ' + place if place else ''}: {line}"))

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Notes a refusal as a fault, and goes on."""
        try:
            yield
        except Refusal as refusal:
            self.add(place, refusal)

    def refuse(self) -> None:
        if self:
            more = [f"... and {len(self) - 40} more."] if len(self) > 40 else []
            raise Refusal("\n".join([*dict.fromkeys(self[:40]), *more]))


def validate(data: Any, shape: type[T], faults: Faults, place: str = "") -> T:
    """Whatever is faulty is left out or blank, so that the rest can still be checked."""
    return typing.cast(T, _fit(data, shape, faults, place, 0))


def check_format(data: dict[str, Any], name: str, newest: int) -> None:
    if isinstance(version := data.get("format"), int) and version > newest:
        raise Refusal(f"{name} is in format {version}, newer than this refaid's {newest}. Upgrade refaid.")


def within(place: str, key: str) -> str:
    return f"{place}.{key}" if place else key


@cache
def _hints(shape: type) -> dict[str, Any]:
    return typing.get_type_hints(shape)


def _fit(data: Any, shape: Any, faults: Faults, place: str, depth: int) -> Any:
    origin, inner = typing.get_origin(shape), typing.get_args(shape)
    if depth > limits.NESTING:
        faults.add(place, f"This is nested more than {limits.NESTING} deep. Flatten it.")
        faults.refuse()
    if origin in (typing.Union, types.UnionType):
        choices = [each for each in inner if each is not type(None)]
        fitting = [each for each in choices if _same_sort(data, each)]
        return _fit(data, (fitting or choices)[0], faults, place, depth)
    if shape is Any:
        sort = dict[str, Any] if isinstance(data, dict) else list[Any] if isinstance(data, list) else None
        if sort:
            return _fit(data, sort, faults, place, depth)
        return _text(data) if not isinstance(data, int | float) else data
    if origin in (list, Sequence):
        items = data if isinstance(data, list) else [data]
        return [_fit(item, inner[0], faults, f"{place} #{at}", depth + 1) for at, item in enumerate(items, 1)]
    if dataclasses.is_dataclass(shape) or origin in (dict, Mapping):
        if not isinstance(data, dict):
            faults.add(place, f"This should be a table of key = value, not {shorten(repr(data))}.")
            data, faults = {}, Faults("")
        if origin:
            return {clean(k): _fit(v, inner[1], faults, within(place, k), depth + 1) for k, v in data.items()}
        return _table(data, shape, faults, place, depth)
    if origin is Literal:
        if fold(str(data)) not in inner:
            faults.add(place, f"This should be {listing(inner, 'or')}, not {shorten(repr(data))}.")
            return inner[0]
        return fold(data)
    return _plain(data, shape, faults, place)


def _same_sort(data: Any, shape: Any) -> bool:
    origin = typing.get_origin(shape) or shape
    if isinstance(data, dict):
        return origin in (dict, Mapping) or dataclasses.is_dataclass(shape)
    return origin in (list, Sequence) if isinstance(data, list) else origin is type(data)


def _text(data: object) -> str:
    # Line breaks and tabs are kept for briefings and pasted grids; they are removed when shown.
    return "\n".join("\t".join(map(clean, line.split("\t"))) for line in str(data).split("\n"))


def _plain(data: Any, shape: type, faults: Faults, place: str) -> Any:
    if shape is str and type(data) in (str, int, float):
        return _text(data)
    if shape is bool and fold(str(data)) in _FLAGS:
        return _FLAGS[fold(str(data))]
    try:
        value: Any = msgspec.convert(data.strip() if isinstance(data, str) else data, shape, strict=False)
        if not isinstance(value, int | float) or abs(value) < 10**limits.DIGITS:
            return value
    except msgspec.ValidationError:
        pass
    faults.add(place, f"This should be {_WANTED[shape]}, not {shorten(repr(data))}.")
    return shape()


def _table(data: dict[str, Any], shape: Any, faults: Faults, place: str, depth: int) -> Any:
    fields = {field.name.rstrip("_"): field for field in dataclasses.fields(shape)}
    hints, values = _hints(shape), dict[str, Any]()
    # A field called `others` collects the keys that only the ruleset can judge.
    others: dict[str, Any] | None = {} if fields.pop("others", None) else None
    for written, value in data.items():
        key = key_word(written)
        if key in fields and fields[key].name not in values:
            name = fields[key].name
            values[name] = _fit(value, hints[name], faults, within(place, key), depth + 1)
        elif key in fields:
            faults.add(place, f"'{written}' is given twice. Keep one.")
        elif others is not None:
            others[key] = _fit(value, Any, faults, within(place, key), depth + 1)
        else:
            faults.add(place, f"There is no key '{shorten(written)}'. {remedy(key, fields)}")
    for key, field in fields.items():
        required = field.default is dataclasses.MISSING and field.default_factory is dataclasses.MISSING
        if required and field.name not in values:
            faults.add(place, f"'{key}' is missing. Add it.")
            blank = [] if typing.get_origin(hints[field.name]) in (list, Sequence) else ""
            values[field.name] = _fit(blank, hints[field.name], Faults(""), place, depth + 1)
    return shape(**values, **({} if others is None else {"others": others}))
