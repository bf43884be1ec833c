"""Finds an author's mistakes in a ruleset that compiles. A stored game is never linted."""

import re

from refaid.engine.charts import leads_to
from refaid.engine.ruleset import Ruleset
from refaid.engine.state import Scope
from refaid.toml_rules.checker import Checker
from refaid.toml_rules.circles import check_for_circles
from refaid.toml_rules.compiling import taken_roll_name, without_rolls
from refaid.toml_rules.contents import Contents
from refaid.toml_rules.counters import START
from refaid.toml_rules.effects.units import Mark, Unmark
from refaid.toml_rules.parties import Party
from refaid.toml_rules.profile_checks import LETTER, check_own_words, check_profiles
from refaid.toml_rules.roll_checks import check_roll, handed_on_by
from refaid.toml_rules.schema import CounterTable
from refaid.toml_rules.spelling import as_typed
from refaid.toml_rules.vocabulary import Vocabulary
from refaid.toml_validation import Faults
from refaid.words import fold, nearest

_TAKEN_LINES = ("kill", "exit", "lose", "add", "set", "mark", "unmark", "next", "nn", "chart", "view")
_TAKEN_LETTERS = ("k", "n", "r", "u")


def lint(contents: Contents, faults: Faults, slips: Faults) -> None:
    rules = without_rolls(contents)
    checker = Checker(contents, faults, slips, Vocabulary(contents, rules))
    check_profiles(checker)
    _lint_markers(checker)
    _lint_counters(checker)
    _lint_values(checker)
    check_for_circles(checker)
    _lint_settings(checker)
    _lint_steps(checker, rules)
    _lint_charts(checker)
    _lint_decks(checker)
    _lint_endings(checker)
    _lint_examples(checker)
    _lint_rolls(checker)


def _party_of(scope: Scope) -> Party:
    return "nobody" if scope == "game" else scope


def _lint_markers(checker: Checker) -> None:
    contents = checker.contents
    placed = [marker for effect in contents.effects() if isinstance(effect, Mark) for marker in effect.mark]
    placed += contents.file.markers
    for roll in contents.rolls.values():
        for marker in [marker for effect in roll.effects() if isinstance(effect, Unmark) for marker in effect.unmark]:
            if marker not in placed and (meant := nearest(marker, placed, cutoff=0.75)):
                checker.at(roll.place).slip(f"It takes off '{marker}', which nothing puts on. Did you mean {meant}?")


def _lint_counters(checker: Checker) -> None:
    counters = checker.contents.file.counters
    check_own_words(checker.at("counters"), counters)
    for name, counter in counters.items():
        here = checker.at(f"counters.{name}").for_parties(_party_of(counter.of))
        if isinstance(counter.start, str):
            here.at("start").offering(counter.track).number(counter.start)
        elif counter.start < counter.min or (counter.highest is not None and counter.start > counter.highest):
            here.fault(f"It starts at {counter.start}, outside its own limits. Change start.")
        if isinstance(counter.max, str) and counter.max != START:
            here.at("max").offering([START]).number(counter.max)
        _lint_spill(here, counter)
        if counter.boxes and (counter.track or counter.is_yes_or_no):
            here.fault("Only a counter of numbers can be shown as boxes. Remove boxes.")


def _lint_spill(checker: Checker, counter: CounterTable) -> None:
    alike = [name for name, other in checker.contents.file.counters.items() if other.of == counter.of]
    if counter.spill:
        into = [*alike, "strength"] if counter.of == "unit" else alike
        checker.at("spill").exists(f"{counter.of} counter", counter.spill, into)


def _lint_values(checker: Checker) -> None:
    contents = checker.contents
    for (scope, name), text in contents.named_sums.items():
        here = checker.at(f"values.{scope}")
        check_own_words(here, [name])
        counter = contents.file.counters.get(name)
        is_the_armys = contents.file.army and scope == "side" and name in ("broken", "break_point")
        if (counter and counter.of == scope) or name == "strength" or is_the_armys:
            here.fault(f"{name} is already kept for a {scope}. Choose another name.")
        here.at(name).for_parties(_party_of(scope)).sum(text)


def _lint_settings(checker: Checker) -> None:
    settings = checker.contents.file.settings
    check_own_words(checker.at("settings"), settings)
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
    for number, phase in enumerate(checker.contents.file.sequence, 1):
        checker.at(f"sequence #{number}.when").for_parties("side" if phase.side else "nobody").sum(phase.when)
    for step in checker.contents.file.reminders:
        checker.at("reminders").exists("step", as_typed(step), checker.contents.steps)


def _lint_charts(checker: Checker) -> None:
    for name, chart in checker.contents.charts.items():
        for cell in chart.results:
            if onward := leads_to(cell):
                checker.at(f"charts.{name}").exists("chart", onward, checker.contents.file.charts)


def _lint_decks(checker: Checker) -> None:
    for name, deck in checker.contents.decks.items():
        here = checker.at(f"decks.{name}")
        if not deck.cards or deck.written.jokers < 0 or not all(card.strip() for card in deck.cards):
            here.fault('Give it cards with names, such as cards = { red = 4, blue = 5 } or cards = "standard".')
        if len({fold(card) for card in deck.cards}) < len(deck.cards):
            here.fault("Two of its cards differ only in their capitals. Spell them alike, or tell them apart.")
        for card, table in deck.tables.items():
            here.at(f"cards.{card}").number(table.count)


def _lint_endings(checker: Checker) -> None:
    file = checker.contents.file
    if file.army:
        here = checker.at("army").for_parties("side")
        here.at("break_point").number(file.army.break_point)
        here.at("measure").number(file.army.measure)
    if file.victory:
        checker.at("victory.points").for_parties("side").number(file.victory.points)


def _lint_examples(checker: Checker) -> None:
    for number, example in enumerate(checker.contents.file.examples, 1):
        checker.at(f"examples #{number}.expect").sum(example.expect)


def _lint_rolls(checker: Checker) -> None:
    letters = set(_TAKEN_LETTERS)
    handed_on = {roll: handed_on_by(roll, checker.contents) for roll in checker.contents.rolls.values()}
    for name, roll in checker.contents.rolls.items():
        here = checker.at(roll.place)
        if (name in _TAKEN_LINES and not roll.applies_itself) or not re.fullmatch(rf"{LETTER}[\w-]*", name):
            here.fault(taken_roll_name(name))
        letter = roll.keys.letter
        if letter and (fold(letter) in letters or not re.fullmatch(LETTER, letter)):
            here.at("letter").fault(f"Its letter cannot be '{letter}'. Choose one letter that no other line has.")
        letters.add(fold(letter))
        check_roll(roll, here, handed_on)
