"""The one filter for secrets. A view starts empty, and gains only what its viewer may know."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from refaid.engine.adjudication import lapse_reason
from refaid.engine.decks import OPEN_FACTS, deck_key
from refaid.engine.entries import Entry
from refaid.engine.facts import FOG, MARKERS, Fact
from refaid.engine.formations import units_beneath
from refaid.engine.guard import guarded
from refaid.engine.kinds import SideName
from refaid.engine.links import link_to, target_of
from refaid.engine.numbering import closed_up_names
from refaid.engine.position import PUBLIC, REFEREE, Position
from refaid.engine.rulebook import Rulebook
from refaid.engine.state import SEEN_BY, Holder, Owed, State, Unit, holder_key, scope_of, side_holding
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
    if fold(word) in (PUBLIC, REFEREE):
        return fold(word)
    return str(SideName().read(word, position, "--as"))


def view_of(rulebook: Rulebook, state: State, viewer: str) -> Position:
    if viewer == REFEREE:
        return Position(rulebook, state)
    seen = State(state.clock, charts=state.charts, arrangement=state.arrangement)
    view = Position(rulebook, seen, viewer)
    seen.put_facts(holder_key(None), {FOG.name: Position(rulebook, state).get(FOG)})
    unseen = {unit.id for unit in state.units.values() if not _unit_in_sight(unit, viewer)}
    names = closed_up_names(state.units.values(), unseen)
    for unit in state.units.values():
        if unit.id not in unseen:
            seen.put_unit(replace(unit, name=names.get(unit.id, unit.name), facts=_known_facts(unit, state, view)))
    for formation in state.formations.values():
        in_sight = any(unit.id in seen.units for unit in units_beneath(state, formation.group))
        if in_sight or formation.side == viewer:
            commander = formation.commander if formation.commander in seen.units else None
            seen.put_formation(replace(formation, commander=commander))
    for holder in (None, *view.sides, *view.holders("group")):
        seen.put_facts(holder_key(holder), _known_facts(holder, state, view))
    for key in map(deck_key, view.decks()):
        seen.put_facts(key, {name: value for name, value in state.stored_under(key).items() if name in OPEN_FACTS})
    for owed in state.due.values():
        if _owed_in_sight(owed, view):
            seen.due[owed.id] = owed
    return view


def _unit_in_sight(unit: Unit, viewer: str) -> bool:
    return unit.side == viewer or not unit.hidden


def _known_facts(holder: Holder, state: State, view: Position) -> dict[str, Any]:
    known = {}
    for name, value in state.stored(holder).items():
        fact = view.rulebook.facts.get((scope_of(holder), name))
        if fact is None or not may_know(view, fact, holder):
            continue
        target = target_of(value, holder, state) if fact.link else None
        if target is None:
            known[name] = value
        elif _unit_in_sight(target, view.viewer):
            # A link that was given as a name must still find its unit, if this viewer knows that by another number.
            known[name] = value if target.named else link_to(target)
    return known


def _owed_in_sight(owed: Owed, view: Position) -> bool:
    if owed.kind == "dice" or (owed.side and not view.knows(owed.side)):
        return False
    if owed.data.get(SEEN_BY, view.viewer) != view.viewer:
        return False
    if owed.group and not view.units(owed.group):
        return False
    if owed.unit_id and not view.unit(owed.unit_id):
        return False
    # An item that only hidden units keep alive would give them away.
    with suppress(Refusal), guarded(view.rulebook):
        return lapse_reason(view, owed) is None
    return False


def may_know(view: Position, fact: Fact[Any], holder: Holder) -> bool:
    if view.viewer == REFEREE or fact.seen == "all":
        return True
    if fact.seen == "side":
        return view.viewer == side_holding(holder)
    return fact.seen == "fog" and view.knows(side_holding(holder) or "")


def facts_of(view: Position, holder: Holder) -> dict[str, Any]:
    """Stored and derived facts alike, without the rules' own bookkeeping."""
    scope, declared = scope_of(holder), view.rulebook.facts
    listed = {name: value for name, value in view.state.stored(holder).items() if (scope, name) not in declared}
    for fact in declared.values():
        is_listed = fact.kind or fact.derive or fact.link or fact is MARKERS
        if fact.of == scope and is_listed and may_know(view, fact, holder):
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
