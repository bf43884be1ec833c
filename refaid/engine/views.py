"""The one filter for secrets. A view starts empty, and gains only what its viewer may know."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from refaid.engine.adjudication import lapse_reason
from refaid.engine.entries import Entry
from refaid.engine.facts import FOG, MARKERS, Fact, Scope
from refaid.engine.guard import guarded
from refaid.engine.kinds import SideName
from refaid.engine.position import PUBLIC, REFEREE, Position
from refaid.engine.rulebook import Rulebook
from refaid.engine.state import Group, Holder, Owed, State, Unit, holder_key
from refaid.engine.wording import text_of
from refaid.refusal import Refusal
from refaid.words import fold


class Logged(NamedTuple):
    """An entry as one viewer reads it. `entry` is for drawing, never for showing as it is."""

    n: int
    text: str
    was: tuple[str, ...]
    entry: Entry


def viewer_named(word: str, position: Position) -> str:
    return fold(word) if fold(word) in (PUBLIC, REFEREE) else str(SideName().read(word, position, "--as"))


def view_of(rulebook: Rulebook, state: State, viewer: str) -> Position:
    if viewer == REFEREE:
        return Position(rulebook, state)
    seen = State(state.clock, charts=state.charts)
    view = Position(rulebook, seen, viewer)
    seen.facts[holder_key(None)] = {FOG.name: Position(rulebook, state).get(FOG)}

    def known(stored: Mapping[str, Any], holder: Holder) -> dict[str, Any]:
        facts = {name: rulebook.facts.get((scope_of(holder), name)) for name in stored}
        return {name: stored[name] for name, fact in facts.items() if fact and may_know(view, fact, holder)}

    for unit in state.units.values():
        if unit.side == viewer or not unit.hidden:
            seen.put_unit(replace(unit, facts=known(unit.facts, unit)))
    for holder in (None, *view.sides, *view.groups()):
        seen.facts[holder_key(holder)] = known(state.facts.get(holder_key(holder), {}), holder)
    for owed in state.due.values():
        theirs = owed.side is None or view.knows(owed.side)
        in_sight = (owed.group is None or view.units(owed.group)) and (not owed.unit_id or view.unit(owed.unit_id))
        if owed.kind != "dice" and theirs and in_sight and not _lapsed_as_seen(view, owed):
            seen.due[owed.id] = owed
    return view


def _lapsed_as_seen(view: Position, owed: Owed) -> bool:
    """An item that only hidden units keep alive would give them away."""
    with suppress(Refusal), guarded(view.rulebook):
        return lapse_reason(view, owed) is not None
    return True


def scope_of(holder: Holder) -> Scope:
    if isinstance(holder, Unit | Group):
        return "unit" if isinstance(holder, Unit) else "group"
    return "game" if holder is None else "side"


def may_know(view: Position, fact: Fact[Any], holder: Holder) -> bool:
    side = holder.side if isinstance(holder, Unit | Group) else holder
    if view.viewer == REFEREE or fact.seen == "all":
        return True
    return (fact.seen == "side" and view.viewer == side) or (fact.seen == "fog" and view.knows(side or ""))


def facts_of(view: Position, holder: Holder) -> dict[str, Any]:
    """Stored and derived facts alike, without the rules' own bookkeeping."""
    scope, declared = scope_of(holder), view.rulebook.facts
    listed = {name: value for name, value in view.state.stored(holder).items() if (scope, name) not in declared}
    for fact in declared.values():
        if fact.of == scope and (fact.kind or fact.derive or fact is MARKERS) and may_know(view, fact, holder):
            # A fault in a ruleset's sums must not stop the game being read.
            listed[fact.name] = None
            with suppress(Exception):
                listed[fact.name] = view.get(fact, holder)
    return listed


def log_of(entries: Sequence[Entry], view: Position) -> Iterator[Logged]:
    """Players read the corrected story, numbered for them so that no gap shows a secret."""
    number = 0
    for entry in entries:
        text = text_of(entry, view)
        if view.viewer == REFEREE:
            yield Logged(entry.n, text, entry.was, entry)
        elif text:
            yield Logged(number, text, (), entry)
            number += 1
