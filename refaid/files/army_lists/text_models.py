"""Counting a unit's models from what is listed beneath it, where '2x' may as well be two guns."""

import re
from typing import NamedTuple

from refaid.files.army_lists import vocabulary
from refaid.files.army_lists.text_lines import Line

_COUNTED = re.compile(r"(?:(\d{1,3}) ?[x×] ?)?(?:(\d{1,3}) )?(?!with\b)(\D.*)")
# No one model carries this many of a weapon.
_LEAST_CROWD = 5


class _Item(NamedTuple):
    name: str
    number: int | None
    has_wargear: bool = False


def models_in(unit: Line, details: list[Line]) -> int | None:
    if models := _models_among_flat_bullets(details):
        return models
    inline = [_inline_item(text) for text in unit.rest.split(", ") if text]
    listed = _outer_items(unit, details)
    if any(item.number and vocabulary.is_member_of(item.name, unit.name) for item in inline):
        return _members(unit, inline)
    # Only a model has wargear of its own.
    armed = [item for item in listed if item.has_wargear]
    if any(item.number or vocabulary.is_member_of(item.name, unit.name) for item in armed):
        others = [item for item in listed if not item.has_wargear and _is_a_man(item, unit)]
        return sum(item.number or 1 for item in armed) + sum(item.number or 0 for item in others)
    if armed and vocabulary.is_several(unit.name) and not any(item.number for item in listed):
        return len(armed) if len(armed) > 1 else None
    return _members(unit, listed + inline)


def _models_among_flat_bullets(details: list[Line]) -> int:
    """One app bullets each model and the first of its weapons. With the indents lost, its bullets come in pairs."""
    counted = [line for line in details if line.copies]
    bullets = {line.depth for line in counted if line.is_bulleted}
    if len(bullets) != 1 or all(line.depth >= min(bullets) for line in counted):
        return 0
    models = 0
    model = None
    for line in details:
        is_counted_bullet = line.is_bulleted and line.copies
        if model and is_counted_bullet:
            models += model.copies or 0
            model = None
        else:
            model = line if is_counted_bullet else None
    return models


def _is_a_man(item: _Item, unit: Line) -> bool:
    return vocabulary.is_member_of(item.name, unit.name) or vocabulary.is_leader(item.name)


def _inline_item(text: str) -> _Item:
    found = _COUNTED.fullmatch(text)
    if not found or not (found[1] or found[2]):
        return _Item(text, None)
    return _Item(found[3], int(found[1] or 1) * int(found[2] or 1))


def _outer_items(unit: Line, details: list[Line]) -> list[_Item]:
    """What is directly beneath the unit. Some apps indent these less than the unit's other remarks."""
    depths = [line.depth for line in details if line.copies] or [line.depth for line in details]
    outermost = min(depths, default=0)
    items = []
    for line, following in zip(details, [*details[1:], None], strict=False):
        if line.depth > outermost or (vocabulary.is_setting(line.name) and not line.copies):
            continue
        number = None
        if line.copies or (line.size and line.text[0].isdigit()):
            number = (line.copies or 1) * (line.size or 1)
        has_wargear = ": " in line.text or (following is not None and following.depth > line.depth)
        if " with " in line.name and vocabulary.is_body_of_men(unit.name):
            has_wargear = True
        items.append(_Item(line.name, number, has_wargear))
    return items


def _members(unit: Line, items: list[_Item]) -> int | None:
    """Among models and weapons that are listed alike, the models are those named after the unit, and its leader."""
    counted = [item for item in items if item.number]
    if not counted:
        return None
    members = [item for item in counted if vocabulary.is_member_of(item.name, unit.name)]
    if not members:
        largest = max(counted, key=lambda item: item.number or 0)
        rank_and_file = [item for item in counted if not vocabulary.is_leader(item.name)]
        is_several = vocabulary.is_several(unit.name)
        if (largest.number or 0) >= _LEAST_CROWD or (is_several and len(rank_and_file) == 1 and largest.number != 1):
            members = [largest]
        elif is_several or not unit.is_cost_marked:
            # Lists with bare costs leave out the size of a unit, and name only its special weapons.
            return None
        else:
            return 1
    taken = set(members)
    leaders = [item for item in items if item not in taken and vocabulary.is_leader(item.name)]
    return sum(item.number or 0 for item in members) + sum(item.number or int(item.has_wargear) for item in leaders)
