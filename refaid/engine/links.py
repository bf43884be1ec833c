"""Facts that refer to a unit, and what makes two units interchangeable.

A link is stored as {"unit": id}. One that was typed or read from a file is stored as the name given, since its
unit may be added later; it is tied to the id when that unit is renamed.
"""

from __future__ import annotations

from collections.abc import Container, Iterable
from typing import TYPE_CHECKING, Any

from refaid.engine.facts import NOTES, Fact
from refaid.engine.state import Holder, State, Unit, side_holding
from refaid.words import fold

if TYPE_CHECKING:
    from refaid.engine.position import Position


def link_to(unit: Unit) -> dict[str, str]:
    return {"unit": unit.id}


def target_of(stored: Any, holder: Holder, state: State) -> Unit | None:
    if isinstance(stored, dict):
        return state.units.get(str(stored.get("unit")))
    if not isinstance(stored, str):
        return None
    side = side_holding(holder)
    namesakes = state.cached("units by name", lambda: _by_name(state)).get(fold(stored), [])
    return next((unit for unit in namesakes if side in (None, unit.side)), None)


def _by_name(state: State) -> dict[str, list[Unit]]:
    units: dict[str, list[Unit]] = {}
    for unit in state.units.values():
        units.setdefault(fold(unit.name), []).append(unit)
    return units


def units_linking(fact: Fact[Any], target: Unit, state: State) -> list[Unit]:
    def index() -> dict[str, list[Unit]]:
        linking: dict[str, list[Unit]] = {}
        for unit in state.units.values():
            if fact.name in unit.facts and (found := target_of(unit.facts[fact.name], unit, state)):
                linking.setdefault(found.id, []).append(unit)
        return linking

    return list(state.cached(("links", fact.name), index).get(target.id, []))


def links_to(unit: Unit, position: Position) -> list[tuple[Fact[Any], Holder]]:
    found = []
    for fact in position.rulebook.links:
        for holder in position.holders(fact.of):
            target = position.linked(fact, holder)
            if target and target.id == unit.id:
                found.append((fact, holder))
    return found


def traits_of(unit: Unit, position: Position) -> dict[str, Any]:
    """A unit's stored facts but its notes, with links as names, and the links to it that have a word of their own."""
    traits = dict(unit.facts)
    if NOTES.name in traits and position.rulebook.has(NOTES):
        del traits[NOTES.name]
    for fact in position.rulebook.links:
        if fact.of != "unit" or fact.link is None:
            continue
        if fact.name in traits:
            traits[fact.name] = position.get(fact, unit)
        if fact.link.inverse and (linking := units_linking(fact, unit, position.state)):
            traits[fact.link.inverse] = [each.name for each in linking]
    return traits


def likeness(unit: Unit, position: Position) -> str:
    """Units with equal likeness are interchangeable."""
    traits = traits_of(unit, position)
    for fact in position.rulebook.links:
        if fact.link and not fact.link.tells_apart:
            traits |= {name: True for name in (fact.name, fact.link.inverse) if name in traits}
    name = unit.name if unit.named else unit.batch
    return repr((unit.side, unit.type, unit.group, unit.status, name, sorted(traits.items())))


def first_like(like: str, units: Iterable[Unit], taken: Container[str | None], position: Position) -> Unit | None:
    """The first of them that has that likeness, and whose id is not taken."""
    return next((unit for unit in units if unit.id not in taken and likeness(unit, position) == like), None)
