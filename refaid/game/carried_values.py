"""Fits a game's settings, counters and tracks to an edited ruleset."""

from contextlib import suppress
from typing import Any

from refaid.engine.facts import Fact
from refaid.engine.guard import guarded
from refaid.engine.kinds import Choice, Flag, Number, as_word
from refaid.engine.position import Position
from refaid.engine.state import Holder, Unit, scope_of
from refaid.engine.table import Table
from refaid.refusal import Refusal
from refaid.words import listing, quote

_MOST_NAMED = 4
_NO_FIT: Any = object()


def carry_values(table: Table, before: Position) -> list[str]:
    """Returns what cannot be fitted. The values of a counter that has gone stay stored, in case it comes back."""
    faults = []
    for key, fact in table.rulebook.facts.items():
        old = before.rulebook.facts.get(key)
        if fact.setting:
            for side in table.holders(fact.of):
                _carry_setting(table, fact, old, side)
        elif fact is not old and fact.kind and not fact.link:
            faults += _carry_counter(table, fact, old)
    return faults


def _carry_setting(table: Table, fact: Fact[Any], old: Fact[Any] | None, side: Holder) -> None:
    """It follows the file's default, unless something else was chosen for this game."""
    stored = table.state.stored(side)
    if fact.name not in stored:
        table.set(fact, side, fact.default)
        return
    value = stored[fact.name]
    if fact is old or as_word(value) == as_word(fact.default):
        return
    was_left_alone = old is not None and value == old.default
    if was_left_alone or not _fits(value, fact, table):
        table.set(fact, side, fact.default)
        table.confide(None, f"The setting {fact.name} was {as_word(value)}, and is now {as_word(fact.default)}.")
    elif old and old.default != fact.default:
        to_type = f"set {fact.name}={quote(as_word(fact.default))}"
        table.confide(None, f"The setting {fact.name} stays {as_word(value)}, as chosen. To change it, type {to_type}.")


def _carry_counter(table: Table, fact: Fact[Any], old: Fact[Any] | None) -> list[str]:
    names_by_move: dict[tuple[str, str], list[str]] = {}
    misfits: dict[str, list[str]] = {}
    has_kept_start = False
    for holder in table.holders(fact.of):
        value = _value_held(table, fact, old, holder)
        if value is None:
            continue
        fitted = value if _fits(value, fact, table) else _nearest_fit(value, fact, old)
        if fitted is _NO_FIT:
            misfits.setdefault(as_word(value), []).append(_name_of(holder, table))
            continue
        if fitted != value:
            names_by_move.setdefault((as_word(value), as_word(fitted)), []).append(_name_of(holder, table))
        has_kept_start |= fact.name not in table.state.stored(holder) and fitted != fact.default
        table.set(fact, holder, fitted)
    for (was, now), names in names_by_move.items():
        table.confide(None, f"For {listing(names, most=_MOST_NAMED)}, {fact.name} was {was} and is now {now}.")
    if has_kept_start:
        table.confide(None, f"What is in play keeps its {fact.name}, despite the new start. Use set to change it.")
    return [
        f"For {listing(names, most=_MOST_NAMED)}, {fact.name} is {value}, which the file no longer allows. "
        "Allow it in the file, or first change it with set."
        for value, names in misfits.items()
    ]


def _value_held(table: Table, fact: Fact[Any], old: Fact[Any] | None, holder: Holder) -> Any:
    """None where the holder has no value of its own to keep."""
    stored = table.state.stored(holder)
    if fact.name in stored:
        return stored[fact.name]
    if isinstance(holder, Unit) and fact.name in table.type(holder).values:
        # It follows its type, unless that is a scenario's value which the file no longer allows.
        value = table.type(holder).values[fact.name]
        return None if _fits(value, fact, table) or not isinstance(fact.kind, Choice) else value
    # A counter at its start is not stored, and must not move when the start does.
    is_counter = old is not None and not any(isinstance(each.default, bool | None) for each in (old, fact))
    return old.default if old and is_counter and old.default != fact.default else None


def _fits(value: Any, fact: Fact[Any], position: Position) -> bool:
    if isinstance(fact.kind, Choice) and fact.kind.words:
        return value in fact.kind.words
    try:
        return bool(fact.read(as_word(value), position) == value)
    except Refusal:
        return False


def _nearest_fit(value: Any, fact: Fact[Any], old: Fact[Any] | None) -> Any:
    """A number is brought within its limits. A place on a track that has been renamed keeps its place."""
    kind = fact.kind
    if isinstance(kind, Number) and type(value) is int:
        value = value if kind.low is None else max(value, kind.low)
        return value if kind.high is None else min(value, kind.high)
    if isinstance(kind, Choice) and old and isinstance(old.kind, Choice) and value in old.kind.words:
        place = old.kind.words.index(value)
        if len(kind.words) == len(old.kind.words) and kind.words[place] not in old.kind.words:
            return kind.words[place]
    return _NO_FIT


def _name_of(holder: Holder, position: Position) -> str:
    if isinstance(holder, str):
        return position.label(holder)
    return "the game" if scope_of(holder) == "game" else str(holder)


def warn_of_what_came_true(table: Table, before: Position) -> None:
    """A change of rules sets nothing off, so the referee is told of a side that it leaves broken, for one."""
    for (scope, name), fact in table.rulebook.facts.items():
        if scope != "side" or not fact.derive or not isinstance(fact.kind, Flag):
            continue
        old = before.rulebook.facts.get((scope, name))
        for side in table.sides:
            with suppress(Refusal), guarded(table.rulebook):
                if table.get(fact, side) and not (old and side in before.sides and before.get(old, side)):
                    table.warn(f"Under these rules {table.label(side)} is {name}. You rule on what follows.")
