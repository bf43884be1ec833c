"""Finding the units in a roster's tree of selections. Each game's authors use the tree in their own way."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from refaid.files.army_lists import vocabulary
from refaid.files.army_lists.listed import ArmyList, ListedUnit, as_notes, told_apart
from refaid.files.army_lists.roster_files import Entry
from refaid.words import bare, shorten, words_in

_POINTS = {"pts", "points", "pt", "point"}
# The kinds of profile that describe a model, and not a weapon or a rule.
_BODIES = {"unit", "model", "hero", "warrior", "fighter", "operative", "vehicle", "walker", "character", "profile"}
_SIZE_IN_NAME = re.compile(r"^(\d{1,3}) (?!(?i:mm|cm|pdr|inch|points|pts)\b)[^\W\d]")
_SIZE_IN_BRACKETS = re.compile(r"(?:troop|regiment|horde|legion) ?[(\[](\d{1,3})[)\]]", re.IGNORECASE)


def list_from_roster(roster: Entry) -> ArmyList:
    currency = _currency(roster)
    army = ArmyList(roster.custom_name or roster.name, points=round(roster.costs.get(currency, 0)) or None)
    forces = []
    for force in _forces_in(roster):
        chosen = []
        for selection in force.selections:
            if _is_unit(selection, currency):
                chosen.append(selection)
            elif cost := round(_cost(selection, currency)):
                army.passed_over.append(f"{selection.name} ({cost} {shorten(currency)})")
        if chosen:
            forces.append((force, chosen))
    names = told_apart([force.custom_name or vocabulary.as_formation_name(force.name) for force, _ in forces])
    for name, (force, chosen) in zip(names, forces, strict=True):
        army.faction = army.faction or force.catalogue
        army.units += _units(chosen, name if len(forces) > 1 else "", currency)
    return army


def _forces_in(holder: Entry) -> Iterator[Entry]:
    for force in holder.forces:
        yield force
        yield from _forces_in(force)


def _all_in(entry: Entry) -> Iterator[Entry]:
    """Each before those inside it."""
    waiting = [entry]
    while waiting:
        entry = waiting.pop()
        yield entry
        if entry.selections or entry.forces:
            waiting += reversed(entry.selections + entry.forces)


def _currency(roster: Entry) -> str:
    """Points, if anything costs them. Otherwise the kind of cost of which most is spent, such as ducats."""
    spent: dict[str, float] = {}
    for entry in _all_in(roster):
        for name, amount in entry.costs.items():
            spent[name] = spent.get(name, 0) + amount
    return max(spent, key=lambda name: (bare(name) in _POINTS and spent[name] > 0, spent[name]), default="")


def _cost(entry: Entry, currency: str) -> float:
    return sum(each.costs.get(currency, 0) for each in _all_in(entry))


def _has_body(entry: Entry) -> bool:
    return any(bare(kind) in _BODIES for kind in entry.profile_kinds)


def _holds_models(entry: Entry) -> bool:
    return any(each.kind == "model" for each in _all_in(entry))


def _is_unit(selection: Entry, currency: str) -> bool:
    """Its type cannot be trusted: a leader may be an upgrade, and a choice of allegiance may be a unit."""
    if selection.number < 1:
        return False
    has_body = any(_has_body(each) for each in _all_in(selection))
    if vocabulary.is_for_options(selection.role) and not has_body:
        return False
    if has_body or selection.kind == "unit" or _holds_models(selection):
        return True
    if vocabulary.is_command_role(selection.role):
        return True
    return _cost(selection, currency) > 0 and not vocabulary.is_setting(selection.name)


def _units(selections: list[Entry], group: str, currency: str) -> list[ListedUnit]:
    parted = [_parted(selection) for selection in selections]
    # A warband or platoon that is entered as one selection is a formation. A squad and its transport are not.
    formations = [parts for parts in parted if len(parts) > 2 or (parts[0].kind == "upgrade" and len(parts) > 1)]
    names = told_apart([parts[0].custom_name or parts[0].name for parts in formations])
    groups = {id(parts): name for parts, name in zip(formations, names, strict=True)}
    units = []
    for parts in parted:
        holder, *inner = parts
        if not inner or _holds_models(holder) or _has_body(holder):
            inner.insert(0, holder)
        else:
            # Whatever the formation itself costs has to be counted somewhere.
            inner[0].costs[currency] = inner[0].costs.get(currency, 0) + _cost(holder, currency)
        units += [_unit(entry, groups.get(id(parts), group), currency) for entry in inner]
    return units


def _parted(entry: Entry) -> list[Entry]:
    """The entry without the units that are inside it, and then those."""
    if not entry.selections:
        return [entry]
    kept = []
    inner: list[Entry] = []
    for selection in entry.selections:
        remainder, *deeper = _parted(selection)
        if entry.kind != "model" and _stands_alone(remainder, entry):
            inner.append(remainder)
        else:
            kept.append(remainder)
        inner += deeper
    return [replace(entry, selections=kept), *inner]


def _stands_alone(selection: Entry, holder: Entry) -> bool:
    if _SIZE_IN_NAME.match(selection.name):
        return False
    if selection.kind == "unit":
        return _holds_models(selection) or "transport" in selection.role.lower()
    return selection.kind == holder.kind == "upgrade" and _has_body(selection) and _holds_models(selection)


def _unit(entry: Entry, group: str, currency: str) -> ListedUnit:
    # The numbers and costs beneath a selection are for all of its copies together.
    count = entry.number if entry.kind == "unit" else 1
    count = max(count, 1)
    models = _models(entry)
    return ListedUnit(
        name=entry.custom_name or entry.name or "Unit",
        count=count,
        models=max(models // count, 1) if models else None,
        points=round(_cost(entry, currency) / count) or None,
        group=group,
        notes=_notes(entry),
    )


def _models(unit: Entry) -> int | None:
    for entry in (unit, *unit.selections):
        if found := _SIZE_IN_BRACKETS.search(entry.name):
            return int(found[1]) * unit.number
    models = _typed_models(unit)
    if models <= unit.number:
        models = max(models, _untyped_models(unit))
    if models:
        # A block such as '10 Pikemen' is bought again by choosing Reinforced.
        if any(_SIZE_IN_NAME.match(each.name) for each in unit.selections):
            models *= 1 + sum(each.number for each in unit.selections if words_in(each.name) == ("reinforced",))
        return models
    if vocabulary.is_several(unit.name) and unit.number == 1:
        return None
    return unit.number


def _size(entry: Entry) -> int:
    found = _SIZE_IN_NAME.match(entry.name)
    return entry.number * (int(found[1]) if found else 1)


def _typed_models(entry: Entry) -> int:
    beneath = sum(_typed_models(each) for each in entry.selections)
    if entry.kind == "model":
        # What is beneath a model is its mount or its crew, unless a whole squad was typed as a model.
        return max(_size(entry), beneath)
    if beneath:
        # An upgrade with its own profile and wargear is one more man. One with no wargear promotes a man.
        for each in entry.selections:
            is_armed = _has_body(each) and bool(each.selections)
            is_rank_and_file = each.number > 1 and vocabulary.is_member_of(each.name, entry.name)
            if entry.kind == "unit" and not _holds_models(each) and (is_armed or is_rank_and_file):
                beneath += each.number
    return beneath


def _untyped_models(unit: Entry) -> int:
    """Where no selection is typed as a model, their profiles and names have to tell."""
    members = [each for each in unit.selections if vocabulary.is_member_of(each.name, unit.name)]
    if (_has_body(unit) or _holds_models(unit)) and not vocabulary.is_several(unit.name):
        # Any other profile is that of its mount.
        return sum(_size(each) for each in members if _size(each) > 1 and unit.kind != "model")
    models = 0
    for each in unit.selections:
        is_member = vocabulary.is_member_of(each.name, unit.name)
        is_leader = bool(members) and vocabulary.is_leader(each.name) and bool(each.selections)
        if is_member or is_leader or _has_body(each) or _SIZE_IN_NAME.match(each.name):
            models += _size(each)
    return models


def _notes(unit: Entry) -> str:
    wargear: Counter[str] = Counter()
    for entry in _all_in(unit):
        if entry is not unit and entry.kind == "upgrade":
            wargear[entry.name] += entry.number
    items = [name if number == 1 else f"{number}x {name}" for name, number in wargear.items()]
    if unit.custom_name:
        items.insert(0, unit.name)
    return as_notes(items)
