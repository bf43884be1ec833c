"""Finds the mistakes in the values of types and weapons."""

import re
from collections import Counter
from collections.abc import Iterable

from refaid.toml_rules.checker import Checker
from refaid.toml_rules.profiles import WEAPONS, is_a_sum, looks_like_a_sum, weapons_in
from refaid.words import counted, fold, listing, nearest

_TAKEN_WORDS = (
    *("type", "side", "count", "group", "status", "turn", "step", "period", "total", "lost", "left", "when"),
    *("dice", "fog", "winner", "name", "hidden", "casualties", "markers", "reminders"),
)
LETTER = r"[^\W\d]"


def check_profiles(checker: Checker) -> None:
    _lint_types(checker)
    _lint_words_among_numbers(checker)
    _lint_weapons(checker)


def check_own_words(checker: Checker, names: Iterable[str]) -> None:
    for name in names:
        if name == "markers":
            checker.fault("'markers' cannot be used here. Put the list of markers at the top, before any [heading].")
        elif name in _TAKEN_WORDS:
            checker.fault(f"'{name}' cannot be used: refaid has a meaning for it already. Choose another word.")
        elif not re.fullmatch(rf"{LETTER}\w*", name):
            checker.fault(f"'{name}' cannot be used. Begin with a letter, and use letters, digits and underscores.")


def _lint_types(checker: Checker) -> None:
    types = checker.contents.file.types
    uses = Counter(name for unit_type in types.values() for name in unit_type.others)
    for type_name, unit_type in types.items():
        here = checker.at(f"types.{type_name}")
        check_own_words(here, unit_type.others)
        for name, value in unit_type.others.items():
            _lint_value_of_type(here, name, value)
            # A value that one type spells its own way would fail only in play.
            if uses[name] == 1 and (meant := nearest(name, set(uses) - set(unit_type.others), cutoff=0.8)):
                here.fault(f"It has {name} where another type has {meant}. Spell them alike.")
        steps = checker.contents.profiles.by_type[type_name].get("strength")
        for name, value in unit_type.others.items():
            if name in checker.contents.profiles.stepped and isinstance(value, list) and len(value) != steps:
                here.fault(f"{name} has {counted(len(value), 'step')}, but the type has {steps}. Give one for each.")


def _lint_value_of_type(checker: Checker, name: str, value: object) -> None:
    contents = checker.contents
    counter = contents.file.counters.get(name)
    if name == "strength" and not isinstance(value, int):
        checker.fault("strength should be one number.")
    elif name == WEAPONS and contents.file.weapons:
        for weapon in weapons_in(", ".join(map(str, value)) if isinstance(value, list) else value):
            checker.at(name).exists("weapon", weapon, contents.file.weapons)
    elif name == WEAPONS and isinstance(value, list):
        checker.fault("It lists weapons, but there is none yet. Add a table for each, such as [weapons.rifle].")
    elif isinstance(value, list) and value and not counter and not any(isinstance(v, list | dict) for v in value):
        return
    elif not isinstance(value, int | float | str):
        checker.fault(f"{name} should be one number or word, or a list of them with one for each step.")
    elif counter and counter.of == "unit" and counter.track and value not in counter.track:
        checker.slip(f"{name} is '{value}', which is not on its track. Write {listing(counter.track, 'or')}.")
    elif looks_like_a_sum(value):
        checker.at(name).for_slips().for_parties("unit").sum(str(value))


def _lint_words_among_numbers(checker: Checker) -> None:
    """Such as points = "ten", unless a rule or a chart goes by that word."""
    file = checker.contents.file
    rules_text = fold(repr((file.rolls, file.rules, file.values, file.charts, file.tables)))
    numbered = {name for each in file.types.values() for name, value in each.others.items() if type(value) is int}
    for type_name, unit_type in file.types.items():
        for name, value in unit_type.others.items():
            if name not in numbered or not isinstance(value, str) or not value.isalpha():
                continue
            if not re.search(rf"\b{re.escape(fold(value))}\b", rules_text):
                here = checker.at(f"types.{type_name}")
                here.slip(f"{name} is '{value}', where another type has a number. Write it in figures, with no quotes.")


def _lint_weapons(checker: Checker) -> None:
    weapons = checker.contents.file.weapons
    uses = Counter(name for weapon in weapons.values() for name in weapon.others)
    read = {name for roll in checker.contents.rolls.values() for name in roll.names_before | roll.names_after}
    for weapon_name, weapon in weapons.items():
        here = checker.at(f"weapons.{weapon_name}")
        for name in weapon.others:
            # A value that a weapon lacks counts as 0, so nothing would fail in play.
            if f"weapon.{name}" not in read and (meant := nearest(name, set(uses) - set(weapon.others), cutoff=0.8)):
                here.fault(f"It has {name} where another weapon has {meant}. Spell them alike.")
        if not re.fullmatch(rf"[\w-]*{LETTER}[\w-]*", weapon_name):
            here.fault("A weapon's name is typed, so it should be plain words, such as heavy-rifle.")
        for name, value in weapon.others.items():
            if not isinstance(value, int | float | str):
                here.fault(f"{name} should be one number or word.")
            elif is_a_sum(value):
                here.at(name).for_parties("unit", "unit").knowing(["weapon"]).sum(str(value))
