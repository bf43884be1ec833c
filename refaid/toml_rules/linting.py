"""Finds an author's mistakes in a ruleset that compiles. A stored game is never linted."""

import re
from collections import Counter
from collections.abc import Iterable

from refaid.commands.tokens import key_word
from refaid.engine.charts import leads_to
from refaid.engine.ruleset import Ruleset
from refaid.engine.state import SCOPES
from refaid.toml_rules.checker import Checker
from refaid.toml_rules.compiling import taken_roll_name, without_rolls
from refaid.toml_rules.contents import Contents
from refaid.toml_rules.sequence import steps_of
from refaid.toml_rules.spelling import as_typed
from refaid.toml_validation import Faults
from refaid.words import fold, nearest

_TAKEN_WORDS = (
    *("type", "side", "count", "group", "status", "turn", "step", "period", "total", "lost", "left", "when"),
    *("dice", "fog", "winner", "name", "hidden", "casualties", "markers", "reminders"),
)
_TAKEN_LINES = ("kill", "exit", "lose", "add", "set", "mark", "unmark", "next", "nn", "chart", "view")
_TAKEN_LETTERS = ("k", "n", "r", "u")
_LETTER = r"[^\W\d]"


def lint(contents: Contents, faults: Faults) -> None:
    rules = without_rolls(contents)
    checker = Checker(contents, faults, _words_of_sums(contents, rules))
    _lint_types(checker)
    _lint_counters(checker)
    _lint_settings(checker)
    _lint_steps(checker, rules)
    _lint_charts(checker)
    _lint_army(checker)
    _lint_examples(checker)
    _lint_rolls(checker)


def _words_of_sums(contents: Contents, rules: Ruleset) -> dict[str, list[str]]:
    """What can follow the dot. A side or group also has the total of each of its units' numbers."""
    facts: dict[str, list[str]] = {scope: [] for scope in SCOPES}
    for fact in rules.declared.facts.values():
        if fact.kind or fact.derive:
            facts[fact.of].append(fact.name)
    of_units = facts["unit"] + [key_word(marker) for marker in contents.markers()]
    return {
        "game": ["turn", "step", *facts["game"]],
        "side": ["total", "lost", "left", *facts["side"], *of_units],
        "group": ["total", "lost", "left", *facts["group"], *of_units],
        "unit": ["type", *of_units],
    }


def _lint_words(checker: Checker, names: Iterable[str]) -> None:
    for name in names:
        if name in _TAKEN_WORDS or not re.fullmatch(rf"{_LETTER}\w*", name):
            checker.fault(f"'{name}' cannot be used: it is taken, or not a plain word. Choose another.")


def _lint_types(checker: Checker) -> None:
    types = checker.contents.file.types
    uses = Counter(name for unit_type in types.values() for name in unit_type.others)
    for type_name, unit_type in types.items():
        here = checker.at(f"types.{type_name}")
        _lint_words(here, unit_type.others)
        for name, value in unit_type.others.items():
            if name == "strength" and not isinstance(value, int):
                here.fault("strength should be one number.")
            elif not isinstance(value, int | float | str):
                here.fault(f"{name} should be one number or word.")
            # A value that one type spells its own way would fail only in play.
            if uses[name] == 1 and (meant := nearest(name, set(uses) - set(unit_type.others), cutoff=0.8)):
                here.fault(f"It has {name} where another type has {meant}. Spell them alike.")


def _lint_counters(checker: Checker) -> None:
    counters = checker.contents.file.counters
    _lint_words(checker.at("counters"), counters)
    for name, counter in counters.items():
        too_high = counter.highest is not None and counter.start > counter.highest
        if too_high or counter.start < counter.min:
            checker.at(f"counters.{name}").fault(f"It starts at {counter.start}, outside its own limits. Change start.")


def _lint_settings(checker: Checker) -> None:
    settings = checker.contents.file.settings
    _lint_words(checker.at("settings"), settings)
    for name, setting in settings.items():
        not_an_option = setting.options and setting.default not in setting.options
        if not_an_option or isinstance(setting.default, list | dict):
            here = checker.at(f"settings.{name}")
            here.fault("Its default should be one value, and among its options if it has any.")


def _lint_steps(checker: Checker, rules: Ruleset) -> None:
    for period in rules.periods:
        if "turn" in period.steps or len(set(period.steps)) < len(period.steps):
            checker.at("sequence").fault("A step is called turn, or comes twice in one part of the turn. Rename it.")
            break
    steps = steps_of(checker.contents.file)
    for step in checker.contents.file.reminders:
        checker.at("reminders").exists("step", as_typed(step), steps)


def _lint_charts(checker: Checker) -> None:
    for name, chart in checker.contents.charts.items():
        for cell in chart.results:
            if onward := leads_to(cell):
                checker.at(f"charts.{name}").exists("chart", onward, checker.contents.file.charts)


def _lint_army(checker: Checker) -> None:
    army = checker.contents.file.army
    if army:
        # Neither can be worked out from itself.
        here = checker.at("army").for_parties("side").without("break_point", "broken")
        here.at("break_point").sum(army.break_point)
        here.at("measure").sum(army.measure)


def _lint_examples(checker: Checker) -> None:
    checker = checker.for_parties("nobody")
    for number, example in enumerate(checker.contents.file.examples, 1):
        checker.at(f"examples #{number}.expect").sum(example.expect)


def _lint_rolls(checker: Checker) -> None:
    letters = set(_TAKEN_LETTERS)
    for name, roll in checker.contents.rolls.items():
        here = checker.at(f"rolls.{name}")
        if name in _TAKEN_LINES or not re.fullmatch(rf"{_LETTER}[\w-]*", name):
            here.fault(taken_roll_name(name))
        letter = roll.keys.letter
        if letter and (fold(letter) in letters or not re.fullmatch(_LETTER, letter)):
            here.at("letter").fault(f"'{letter}' is taken, or not one letter. Use another.")
        letters.add(fold(letter))
        roll.check(here)
