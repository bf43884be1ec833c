"""Finds the mistakes in one roll or rule."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from refaid.commands.tokens import key_word
from refaid.toml_rules.checker import Checker
from refaid.toml_rules.contents import Contents
from refaid.toml_rules.effects.handing_on import Then
from refaid.toml_rules.kinds.cards import Drawn
from refaid.toml_rules.kinds.contests import Contest, Opposed
from refaid.toml_rules.kinds.dice import WithDice
from refaid.toml_rules.modifiers import check_modifiers
from refaid.toml_rules.needs import conditions_of
from refaid.toml_rules.rolls import ALWAYS, DO, DeclaredRoll
from refaid.toml_rules.sums.scores import FACES, OPPOSING
from refaid.words import fold, remedy

_TAKEN_INPUTS = ("unit", "group", "side", "target", "ticks", "modifier", "shift", "column", "table", "name", "own")
_TAKEN_NAMES = ("turn", "step", "unit", "units", "group", "side", "target", "enemy", "each", "weapon", "card")
# In release 1.0.0 any roll that another leads to could read these.
_ALWAYS_CARRIED = ("hits", "margin")
_OWE_IT = "A rule that applies itself throws no dice. Use owe to put a roll on the owed list."


class HandedOn(NamedTuple):
    """What a roll gives to those after it. It is worked out once, since a long chain would ask at every link."""

    names: list[str]
    cards: list[str] | None


def handed_on_by(roll: DeclaredRoll, contents: Contents) -> HandedOn:
    scores = [*_scores_of(roll, contents), *roll.keys.let]
    names = _typed_for(roll, contents)
    names += [key_word(name) for effect in roll.effects() if isinstance(effect, Then) for name in effect.with_]
    names += [*scores, *(f"{key_word(roll.name)}.{name}" for name in scores)]
    return HandedOn(names, roll.kind.results(contents, {}) if isinstance(roll.kind, Drawn) else None)


def check_roll(roll: DeclaredRoll, checker: Checker, handed_on: Mapping[DeclaredRoll, HandedOn]) -> None:
    contents, keys = checker.contents, roll.keys
    _check_names(roll, checker)
    _check_when_it_is_made(roll, checker)

    own = "side" if isinstance(roll.kind, Contest) and keys.for_ == "nobody" else keys.for_
    before = replace(checker.for_parties(own, keys.against), roll=roll, words_of=_words_of(roll, contents, handed_on))
    before = replace(before, no_dice=_OWE_IT if roll.applies_itself else "")
    before = before.knowing(_known_before(roll, contents, handed_on))
    after = before.for_parties(roll.kind.party_of_results(roll, contents), keys.against)
    after = after.knowing(_scores_of(roll, contents))
    for name, text in keys.let.items():
        (before if name in roll.names_before else after).at(f"let.{name}").sum(text)
        before, after = before.knowing([name]), after.knowing([name])

    roll.kind.check(before, after)
    roll.judge.check(after, roll.kind.has_a_score(contents))
    _check_modifiers(roll, before)
    for condition in conditions_of(keys.needs):
        before.at("needs").sum(condition)
    for name in keys.odds_of:
        after.at("odds_of").number(name)
    _check_results(roll, after)


def _scores_of(roll: DeclaredRoll, contents: Contents) -> list[str]:
    scores = roll.kind.scores(contents)
    if isinstance(roll.kind, WithDice):
        scores = [*scores, FACES]
    return [*scores, OPPOSING + FACES] if isinstance(roll.kind, Opposed) else scores


def _typed_for(roll: DeclaredRoll, contents: Contents) -> list[str]:
    return [key_word(name) for name in (*roll.keys.inputs, *roll.keys.choices, *roll.kind.ticks(roll, contents))]


def _known_before(roll: DeclaredRoll, contents: Contents, handed_on: Mapping[DeclaredRoll, HandedOn]) -> list[str]:
    """What is typed for it, and all that the rolls before it hand on."""
    names = ["weapon"] if contents.file.weapons else []
    names += _typed_for(roll, contents)
    for leader in contents.chains.leading_to(roll):
        names += handed_on[leader].names
    return [*names, *_ALWAYS_CARRIED] if roll.name in contents.rolls_led_to else names


def _words_of(
    roll: DeclaredRoll, contents: Contents, handed_on: Mapping[DeclaredRoll, HandedOn]
) -> dict[str, list[str]]:
    words = {"weapon": list(contents.file.weapons)} if contents.file.weapons else {}
    for each in (*contents.chains.leading_to(roll), roll):
        words |= each.keys.choices
        if (cards := handed_on[each].cards) is not None:
            words["card"] = list(dict.fromkeys([*words.get("card", []), *cards]))
    return words


def _unusable(name: str) -> str:
    return f"'{name}' cannot be used as a name here. Choose one plain word that has no other meaning in this roll."


def _check_names(roll: DeclaredRoll, checker: Checker) -> None:
    keys, contents = roll.keys, checker.contents
    for name in keys.inputs:
        if key_word(name) in _TAKEN_INPUTS or not key_word(name).isidentifier():
            checker.at("inputs").fault(_unusable(name))
    for name, words in keys.choices.items():
        if name in (*_TAKEN_INPUTS, *_TAKEN_NAMES, *map(key_word, keys.inputs)) or not name.isidentifier():
            checker.at("choices").fault(_unusable(name))
        elif len(set(words)) < 2:
            checker.at(f"choices.{name}").fault('List the words to choose from, such as ["short", "long"].')
    for name in keys.let:
        if name in ("total", "hits", "margin", "score") and name in roll.kind.scores(contents):
            checker.at("let").fault(f"The dice already give {name}. Choose another name, or change it with score.")
        elif name in _TAKEN_NAMES or not re.fullmatch(r"[^\W\d]\w*", name):
            checker.at("let").fault(_unusable(name))


def _check_when_it_is_made(roll: DeclaredRoll, checker: Checker) -> None:
    keys, contents = roll.keys, checker.contents
    for step in keys.steps:
        checker.at("steps").exists("step", step, contents.steps)
    if keys.owed:
        checker.at("owed").can_be_owed(roll)
        checker.at("owed.when").for_parties(keys.for_).sum(keys.owed.when)
    if keys.against == "nobody" and (keys.friendly or roll.dice_keys.thrown_by == "target"):
        checker.fault('It has no target. Add one, such as against = "unit".')
    if roll.rule_keys is None:
        return
    checker.at("when").for_parties(keys.for_).sum(roll.rule_keys.when)
    if not (roll.results or roll.judge.outcomes or keys.let or roll.kind.KEY or roll.judge.keys_for_the_score):
        checker.fault('It does nothing. Add do, such as do = { mark = "rested" }.')
    if not roll.applies_itself:
        return
    if keys.against not in ("nobody", "side") or keys.for_ == "units" or keys.inputs or keys.choices or keys.ticks:
        checker.fault("A rule with at or when applies itself, so nobody types it a target, inputs or ticks.")
    for following in contents.chains.reached_from(roll):
        if following.kind.IS_LEFT_TO_CHANCE:
            checker.fault(f'It leads straight on to {following.name}. {_OWE_IT[:-1]}: owe = "{following.name}".')


def _check_modifiers(roll: DeclaredRoll, checker: Checker) -> None:
    keys = roll.dice_keys
    if (keys.modifiers or keys.cap) and not roll.kind.TAKES_MODIFIERS:
        checker.fault("It throws no dice, so it has nothing for modifiers to change. Remove them.")
    check_modifiers(keys.modifiers, checker)
    checker.at("cap").number(keys.cap)


def _check_results(roll: DeclaredRoll, checker: Checker) -> None:
    possible = checker.results_of_the_roll()
    can_be_told = roll.kind.can_list_results(checker.contents) and (possible or not roll.judge.bands)
    known = {ALWAYS, DO, *map(fold, possible)}
    for result, tables in roll.results.items():
        if can_be_told and fold(result) not in known:
            checker.at("results").fault(f"The roll never gives '{result}'. {remedy(result, [*possible, ALWAYS])}")
        here = checker.at("do" if result == DO else f"results.{result}")
        for table in tables:
            table.check(here, checker.own if checker.against == "nobody" else checker.against)
