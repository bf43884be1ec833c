"""Formations: groups with a parent and a commander. A group that has neither needs no record of its own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from refaid.engine.changes import PutFormation, RenameGroup
from refaid.engine.state import ORDER_OF_BATTLE, Formation, Group, State, Unit
from refaid.refusal import Refusal
from refaid.words import bare

if TYPE_CHECKING:
    from refaid.engine.draft import Draft


class OrderOfBattle:
    """Every formation of a position, recorded or not, and how they nest. Get it from `order_of_battle`."""

    def __init__(self, state: State) -> None:
        self._recorded = dict(state.formations)
        self._children: dict[str, list[Formation]] = {}
        for formation in self._recorded.values():
            if formation.parent:
                self._children.setdefault(formation.parent, []).append(formation)

        by_group = {formation.group: formation for formation in self._recorded.values()}
        self.formations = {group: by_group.get(group) or _unrecorded(state, group) for group in state.members()}
        for group, formation in by_group.items():
            # One that has lost its last unit and its last link is gone, such as a misspelt parent.
            if formation.parent or formation.commander or formation.id in self._children:
                self.formations.setdefault(group, formation)

    def parent(self, group: Group) -> Group | None:
        formation = self.formations.get(group)
        parent = self._recorded.get(formation.parent or "") if formation else None
        return parent.group if parent else None

    def children(self, group: Group) -> list[Group]:
        formation = self.formations.get(group)
        return [child.group for child in self._children.get(formation.id, ())] if formation else []

    def family(self, group: Group) -> list[Group]:
        """The group and every formation beneath it."""
        found, seen = [group], {group}
        for each in found:
            children = [child for child in self.children(each) if child not in seen]
            found += children
            seen.update(children)
        return found

    def today(self, group: Group) -> Group:
        """The group under its present name. A correction can put a rename before lines that use the old one."""
        if group in self.formations:
            return group
        for formation in self.formations.values():
            if formation.side == group.side and group.name in formation.former_names:
                return formation.group
        return group


def _unrecorded(state: State, group: Group) -> Formation:
    id = f"{group.side}/{group.name}"
    while id in state.formations:
        id += "+"
    return Formation(id, group.side, group.name)


def order_of_battle(state: State) -> OrderOfBattle:
    return state.cached(ORDER_OF_BATTLE, lambda: OrderOfBattle(state))


def units_beneath(state: State, group: Group) -> list[Unit]:
    """In roster order, whatever their status."""
    members = state.members()
    family = order_of_battle(state).family(group) if state.formations else [group]
    if len(family) == 1:
        return members.get(group, [])
    # Searching the whole roster for each formation would be slow in a large army.
    places = state.cached("roster places", lambda: {id: place for place, id in enumerate(state.units)})
    units = [unit for each in family for unit in members.get(each, [])]
    return sorted(units, key=lambda unit: places[unit.id])


def group_spellings(draft: Draft) -> dict[tuple[str, str], str]:
    """Each formation's name, by its side and its bare name."""
    # Kept for the whole entry, or a long roster would be searched again for each of its rows.
    if draft.group_spellings is None:
        groups = reversed(order_of_battle(draft.state).formations)
        draft.group_spellings = {(group.side, bare(group.name)): group.name for group in groups}
    return draft.group_spellings


def spelt_like(draft: Draft, group: Group) -> Group | None:
    name = group_spellings(draft).get((group.side, bare(group.name)))
    return None if name is None else Group(group.side, name)


def _record_of(draft: Draft, group: Group) -> Formation:
    # Most keep the name that their id was made from, and a large army has too many to search each time.
    likely = draft.state.formations.get(f"{group.side}/{group.name}")
    if likely and likely.group == group:
        return likely
    for formation in draft.state.formations.values():
        if formation.name == group.name and formation.side == group.side:
            return formation
    return _unrecorded(draft.state, group)


def _is_beneath(state: State, formation: Formation, group: Group) -> bool:
    # A damaged file may hold a circle already.
    for _ in state.formations:
        if formation.parent not in state.formations:
            return False
        formation = state.formations[formation.parent]
        if formation.group == group:
            return True
    return False


def _put(draft: Draft, formation: Formation) -> None:
    before = draft.state.formations.get(formation.id)
    if before != formation:
        draft.change(PutFormation(formation))
        if before and (before.parent or before.commander):
            # With a link undone, a formation may be gone.
            draft.group_spellings = None


def set_parent(draft: Draft, group: Group, parent_name: str | None) -> None:
    if parent_name is None:
        _put(draft, replace(_record_of(draft, group), parent=None))
        return
    asked = Group(group.side, parent_name)
    parent = spelt_like(draft, asked) or asked
    if parent == group:
        raise Refusal(f"{group} cannot be under itself. Name another formation as its parent.")
    record = _record_of(draft, parent)
    if _is_beneath(draft.state, record, group):
        raise Refusal(f"{parent} is under {group}, so it cannot be over it too. Name another parent.")
    _put(draft, record)
    _put(draft, replace(_record_of(draft, group), parent=record.id))
    _note_spelling(draft, parent)
    _note_spelling(draft, group)


def _note_spelling(draft: Draft, group: Group) -> None:
    group_spellings(draft).setdefault((group.side, bare(group.name)), group.name)


def set_commander(draft: Draft, group: Group, commander: Unit | None) -> None:
    if commander and commander.side != group.side:
        raise Refusal(f"{commander} is not on the same side as {group}. Name one of its own side's units.")
    _put(draft, replace(_record_of(draft, group), commander=commander.id if commander else None))
    if commander:
        _note_spelling(draft, group)


def rename(draft: Draft, group: Group, name: str) -> None:
    if bare(name) == "none":
        raise Refusal("A formation cannot be called none, as parent=none means no parent. Use another name.")
    renamed = Group(group.side, name)
    rival = spelt_like(draft, renamed)
    if rival not in (None, group):
        raise Refusal(f"Its side already has a formation called {rival}. Use another name.")
    if renamed == group:
        return
    # A formation that is gone may have left its record under the name.
    gone = _record_of(draft, renamed)
    if gone.id in draft.state.formations:
        _put(draft, replace(gone, name=gone.id))
    record = _record_of(draft, group)
    _put(draft, replace(record, name=name, former_names=(*record.former_names, group.name)))
    draft.change(RenameGroup(group.side, group.name, name))
    draft.group_spellings = None
