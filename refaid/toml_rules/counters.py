"""Declares counters and named sums as facts, and moves a counter within its limits."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from refaid import api
from refaid.engine.amounts import COUNTERS
from refaid.engine.entries import EVERYONE
from refaid.engine.facts import FOG, Seen
from refaid.engine.kinds import Kind, as_word
from refaid.engine.state import Holder, Scope, side_holding
from refaid.toml_rules.losses import lose_strength
from refaid.toml_rules.schema import CounterTable
from refaid.toml_rules.spelling import as_title, in_a_sentence, short_mention, spaced
from refaid.toml_rules.sums.evaluating import as_written
from refaid.toml_rules.sums.expressions import is_a_condition
from refaid.toml_rules.sums.names import Lacking, Names
from refaid.toml_rules.sums.values import value_of

if TYPE_CHECKING:
    from refaid.toml_rules.contents import Contents
    from refaid.toml_rules.occasion import Occasion

START = "start"  # as a counter's max


def declare_counters(rules: api.Ruleset, contents: Contents) -> None:
    for name, counter in contents.file.counters.items():
        seen = contents.who_sees(name)
        if isinstance(counter.start, str):
            rules.derived(name, counter.of, _kind_of(counter), counter.about, seen)(partial(_start, contents, name))
        else:
            # A start beyond the track is linting's to report.
            start = counter.start % len(counter.track) if counter.track else counter.start
            rules.fact(name, counter.of, counter.stored_as(start), _kind_of(counter), counter.about, seen)


def _kind_of(counter: CounterTable) -> Kind:
    if counter.track:
        return api.Choice(*counter.track)
    return api.Flag() if counter.is_yes_or_no else api.Number(counter.min, counter.highest)


def _start(contents: Contents, name: str, position: api.Position, holder: Holder) -> Any:
    counter = contents.file.counters[name]
    return counter.stored_as(start_of(Names(contents, position, holder), name))


def start_of(names: Names, name: str) -> int:
    """Of the counter of whoever the names are about. A sum goes by the army as it was mustered."""
    counter, holder = names.contents.file.counters[name], names.own
    names = names.about(holder)
    names.as_mustered = True
    start = counter.start
    if isinstance(holder, api.Unit):
        start = names.position.type(holder).values.get(name, start)
    if start in counter.track:
        return counter.track.index(str(start))
    try:
        number = names.number(str(start))
    except Lacking:
        number = 0
    return _held_within(number, counter.min, counter.highest)


def top_of(names: Names, name: str) -> int | None:
    counter = names.contents.file.counters[name]
    if not isinstance(counter.max, str):
        return counter.highest
    top = start_of(names, name) if counter.max == START else names.number(counter.max)
    return top if counter.highest is None else min(top, counter.highest)


def _held_within(number: int, low: int, high: int | None) -> int:
    return max(low, number if high is None else min(number, high))


def declare_values(rules: api.Ruleset, contents: Contents) -> None:
    for (scope, name), text in contents.named_sums.items():
        kind = api.Flag() if is_a_condition(text) else api.Number(decimals=True)
        seen: Seen = "all" if scope == "unit" else "fog"
        rules.derived(name, scope, kind, f"Worked out as {text}", seen, passing=True)(
            partial(_value, contents, scope, name)
        )


def _value(contents: Contents, scope: Scope, name: str, position: api.Position, holder: Holder) -> Any:
    try:
        return as_written(Names(contents, position, holder).value(contents.named_sums[scope, name]))
    except Lacking:
        return None


def move_counter(occasion: Occasion, name: str, keeper: Holder, number: int, adding: bool) -> None:
    """What will not fit goes on to the counter that it spills into, and so on inward."""
    counters, names = occasion.contents.file.counters, occasion.names.about(keeper)
    passed = []
    while name in counters and name not in passed:
        passed.append(name)
        counter = counters[name]
        was = _reading(names, name, keeper)
        wanted = was + number if adding else number
        now = _held_within(wanted, max(0, counter.min) if counter.track else counter.min, top_of(names, name))
        if now != was:
            occasion.table.set(occasion.table.rulebook.facts[counter.of, name], keeper, counter.stored_as(now))
            _tell(occasion, name, keeper, was, now)
        name, number = counter.spill, wanted - now
        if not adding or number == 0:
            return
    if name == api.STRENGTH.name and isinstance(keeper, api.Unit):
        lose_strength(occasion, keeper, abs(number))


def reset_counter(occasion: Occasion, name: str, keeper: Holder) -> None:
    names = occasion.names.about(keeper)
    was = _reading(names, name, keeper)
    occasion.table.unset(occasion.table.rulebook.facts[occasion.contents.file.counters[name].of, name], keeper)
    now = _reading(names, name, keeper)
    if now != was:
        _tell(occasion, name, keeper, was, now)


def _reading(names: Names, name: str, keeper: Holder) -> int:
    value = value_of(names, keeper, name)
    if isinstance(value, str):
        # A type may start it at a word such as 4+.
        return names.number(repr(value))
    return int(value or 0)


def _tell(occasion: Occasion, name: str, keeper: Holder, was: int, now: int) -> None:
    table, counter = occasion.table, occasion.contents.file.counters[name]
    occasion.reckon(COUNTERS, f"{spaced(name)} {'gained' if now > was else 'lost'}", keeper, abs(now - was))
    if table.draft.silent:
        return
    seen = occasion.contents.who_sees(name)
    audience = None if seen == "referee" else side_holding(keeper)
    if seen == "all" or (seen == "fog" and not table.get(FOG)):
        audience = EVERYONE
    value = as_word(counter.stored_as(now))
    if keeper is None:
        occasion.tell(f"{as_title(name)} is now {value}", to=audience)
    elif counter.is_yes_or_no:
        occasion.tell(*short_mention(table, keeper), f" is {'now' if now else 'no longer'} {spaced(name)}", to=audience)
    else:
        occasion.tell_about(keeper, f"{in_a_sentence(name)} is now {value}", audience)
