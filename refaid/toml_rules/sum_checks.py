"""Finds the mistakes in one sum: names that mean nothing, and words that can never match."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import TYPE_CHECKING

from refaid.commands.tokens import key_word
from refaid.refusal import Refusal
from refaid.toml_rules.parties import Party
from refaid.toml_rules.sums.evaluating import figure_in, is_dice
from refaid.toml_rules.sums.expressions import Gathering, Use, read_sum
from refaid.toml_rules.sums.names import BEFORE, whose_and_which
from refaid.toml_rules.sums.scores import FACES, OPPOSING
from refaid.toml_rules.vocabulary import Range
from refaid.words import listing, nearest, remedy, shorten

if TYPE_CHECKING:
    from refaid.toml_rules.checker import Checker

MOST_LISTED = 12
# What every game has, which is seldom what a mistaken name was meant to be.
_SELDOM_MEANT = ("name", "hidden", "dice", "fog", "winner", "group", "side", "commander", "destroyed", "exited")
_LINKS: dict[tuple[Party, str], Party] = {
    ("unit", "group"): "group",
    ("unit", "side"): "side",
    ("unit", "commander"): "unit",
    ("units", "side"): "side",
    ("group", "side"): "side",
    ("group", "commander"): "unit",
}


def check_sum(checker: Checker, text: str, is_a_number: bool) -> None:
    found = read_sum(text)
    for name in dict.fromkeys(found.names):
        _check_name(checker, name)
    for name, word in found.comparisons:
        _check_comparison(checker, name, word)
    lone = [found.lone_name] if is_a_number and found.lone_name else []
    for name in dict.fromkeys([*found.names_as_numbers, *lone]):
        words = _range_of(checker, name)
        if words and words.words and not words.is_a_number_too:
            example = f"{name} == '{words.words[0]}'"
            checker.slip(f"{name} is a word, but '{shorten(text)}' needs a number. Compare it, as in {example}.")
    for gathering in found.gatherings:
        _check_gathering(checker, gathering)
    for use in found.uses:
        _check_use(checker, use)


def _heads(checker: Checker) -> dict[str, Party]:
    heads: dict[str, Party] = {}
    if checker.own != "nobody":
        heads |= {checker.own: checker.own, "side": "side", "enemy": "side"}
    if checker.own in ("unit", "group"):
        heads |= {"group": "group", "commander": "unit"}
    if checker.against != "nobody":
        heads |= {"target": checker.against, "enemy": "side"}
    if checker.each != "nobody":
        heads["each"] = checker.each
    for side in (*checker.contents.sides_in_sums, "sides"):
        heads.setdefault(side, "side")
    return heads


def _party(checker: Checker, path: str) -> Party | None:
    head, *links = path.split(".")
    party = _heads(checker).get(head)
    for link in links:
        party = _LINKS.get((party, link)) if party else None
    return party


def check_party(checker: Checker, path: str) -> Party | None:
    party = _party(checker, path)
    if party is None:
        checker.fault(f"'{shorten(path)}' is not a unit, group or side here. {remedy(path, _paths(checker))}")
    return party


def _paths(checker: Checker) -> list[str]:
    heads = _heads(checker)
    linked = [f"target.{link}" for party, link in _LINKS if party == heads.get("target")]
    return [*heads, *linked]


def _now(checker: Checker, name: str) -> str:
    return name if "before" in checker.contents.sides_in_sums else name.removeprefix(BEFORE)


def _words_after(checker: Checker, path: str) -> list[str] | None:
    """None if the path means nothing here."""
    vocabulary, contents = checker.vocabulary, checker.contents
    if party := _party(checker, path):
        return vocabulary.after_a_dot[party]
    if path == "weapon" and path in checker.names:
        return vocabulary.of_weapons
    if path == "card" and path in checker.names:
        return vocabulary.of_cards
    if path in contents.decks_in_sums:
        return ["left", "last", *map(key_word, contents.decks[contents.decks_in_sums[path]].cards)]
    return [name.partition(".")[2] for name in checker.names if name.startswith(f"{path}.")] or None


def _check_name(checker: Checker, written: str) -> None:
    name = _now(checker, written)
    path, _, word = name.rpartition(".")
    if name in checker.names or name in checker.vocabulary.of_the_game:
        return
    if is_dice(name):
        if checker.no_dice:
            checker.fault(f"{name} cannot be thrown here. {checker.no_dice}")
        return
    if not path and name in ("side", "group", "commander") and name in _heads(checker):
        return
    words = _words_after(checker, path) if path else None
    if words is None or word not in words:
        checker.fault(f"'{written}' means nothing here. {_advice(checker, path, word, words)}")


def _advice(checker: Checker, path: str, word: str, words: list[str] | None) -> str:
    if words is not None:
        if meant := nearest(word, words):
            return f"Did you mean {path}.{meant}?"
        return f"After '{path}.' you can write {_some(words)}." if words else f"Nothing can follow '{path}.' yet."
    if path:
        return _advice_on_path(checker, path, word)
    bare_names = [name for name in (*checker.names, *checker.vocabulary.of_the_game) if name.isidentifier()]
    dotted = [f"{head}.{word}" for head in (*_heads(checker), "weapon") if word in (_words_after(checker, head) or ())]
    if checker.roll and word in checker.roll.kind.scores(checker.contents):
        return "It is known only once the dice are thrown: in score, outcomes and results."
    if dotted:
        return f"Did you mean {listing(dotted[:2], 'or')}?"
    if meant := nearest(word, [*checker.hints, *bare_names]):
        return f"Did you mean {meant}?"
    if word in checker.vocabulary.words_for_comparing():
        return f"If it is a word, put it in quotes: '{word}'."
    heads = [f"{head}.X" for head in _heads(checker) if head != "sides"][:3]
    return f"Use a name with a dot, such as {listing(heads, 'or')}, or else {_some([*checker.hints, *bare_names])}."


def _advice_on_path(checker: Checker, path: str, word: str) -> str:
    head = path.partition(".")[0]
    if head == "target" and checker.against == "nobody":
        return 'Only a roll with against, such as against = "unit", has a target.'
    if head == "each" and checker.each == "nobody":
        return "each is for only, count, sum, highest and lowest, as in count(group, each.shaken)."
    if head == "weapon" and not checker.contents.file.weapons:
        return "There is no weapon yet. Add one, such as [weapons.rifle]."
    paths = [*_paths(checker), *checker.contents.decks_in_sums]
    paths += [name.partition(".")[0] for name in checker.names if "." in name or name in ("weapon", "card")]
    if head not in ("unit", "units", "group", "side") and (meant := nearest(path, paths)):
        return f"Did you mean {meant}.{word}?"
    return f"Before the dot you can write {_some(paths)}."


def _some(words: Sequence[str]) -> str:
    """The ruleset's own words come early in each list, and the rest are left to the manual."""
    likely = [word for word in dict.fromkeys(words) if word not in _SELDOM_MEANT] or list(words)
    if len(likely) > MOST_LISTED:
        return f"{', '.join(likely[:MOST_LISTED])} and so on"
    return listing(likely, "or")


def _range_of(checker: Checker, written: str) -> Range | None:
    name = _now(checker, written)
    path, _, word = name.rpartition(".")
    if name in checker.words_of:
        return Range(list(checker.words_of[name]), is_a_number_too=name not in ("weapon", "card"))
    if name in checker.names:
        return None
    if path in checker.contents.decks_in_sums and word == "last":
        return Range(["", *checker.contents.decks[checker.contents.decks_in_sums[path]].cards])
    scope = _party(checker, path) if path and path not in ("weapon", "card") else path or "game"
    return checker.vocabulary.range_of(scope, word) if scope else None


def _check_comparison(checker: Checker, name: str, word: str) -> None:
    found = _range_of(checker, name)
    if found is None:
        if _is_surely_a_number(checker, name) and figure_in(word) is None and not is_dice(word):
            checker.slip(f"{name} is never a word, so it cannot be '{shorten(word)}'. Compare it with a number.")
        return
    if word in found.words:
        return
    if meant := nearest(word, found.words):
        checker.slip(f"{name} is never '{shorten(word)}'. Did you mean '{meant}'?")
    elif not found.is_open:
        words = listing([f"'{each}'" for each in found.words if each], "or", most=MOST_LISTED)
        checker.slip(f"{name} is never '{shorten(word)}'. Write {words}.")


def _is_surely_a_number(checker: Checker, name: str) -> bool:
    contents = checker.contents
    path, _, word = _now(checker, name).rpartition(".")
    if not path or path in ("weapon", "card"):
        return name == "turn"
    counter = contents.file.counters.get(word)
    return word in (*contents.marker_words, "strength", "total", "lost", "left") or bool(counter and not counter.track)


def _check_gathering(checker: Checker, gathering: Gathering) -> None:
    among = _now(checker, gathering.among)
    path, which = whose_and_which(among)
    if check_party(checker, path):
        each: Party = "side" if among == "sides" else "unit"
        if which == "groups":
            each = "group"
        check_sum(checker.with_each(each), gathering.of_each, is_a_number=gathering.function != "count")


def _check_use(checker: Checker, use: Use) -> None:
    if use.function == "lookup":
        table, *headings = use.arguments
        if not isinstance(table, ast.Constant) or not 1 <= len(headings) <= 2:
            raise Refusal("lookup takes a table, a row and perhaps a column: lookup(melee, unit.type, target.type).")
        written = [each.id if isinstance(each, ast.Name) else repr(each.value) if each else "" for each in headings]
        check_look_up(checker, key_word(str(table.value)), written)
    elif use.function == "throw":
        if checker.no_dice or len(use.arguments) > 2:
            checker.fault(checker.no_dice or "throw takes how many and which dice, as in throw(hits, d3).")
    elif (OPPOSING + FACES if use.function.startswith(OPPOSING) else FACES) not in checker.names:
        checker.fault(f"{use.function} reads dice that have been thrown. Use it in score, outcomes or results.")
    elif use.function.endswith("between") and len(use.arguments) != 2:
        checker.fault("between takes the lowest face and the highest, as in between(2, 5).")
    else:
        symbols = [symbol for die in checker.contents.dice.values() for symbol in die.symbols]
        for word in use.constants:
            if symbols and isinstance(word, str) and word.lower() not in symbols:
                checker.fault(f"No die has the symbol '{shorten(word)}'. {remedy(word, symbols)}")


def check_look_up(checker: Checker, name: str, headings: Sequence[str]) -> None:
    """Every word that its row or column could be must have a heading."""
    if not checker.exists("table", name, checker.contents.file.tables) or name not in checker.contents.tables:
        return
    table = checker.contents.tables[name]
    if len(headings) == 1 and len(table.columns.labels) > 1:
        checker.fault(f"The table {name} has several columns. Say which to read.")
    for text, along, what in zip(headings, (table.rows, table.columns), ("row", "column"), strict=False):
        found = _range_of(checker, text.strip())
        words = [text[1:-1]] if text[:1] == "'" else found.words if found else []
        if text.strip().endswith(".type"):
            # A general is seldom in a table of combat.
            words = [word for word in words if word not in checker.vocabulary.types_that_do_not_count]
        missing = [word for word in words if along.place_of(word) is None]
        if missing and not (found and found.is_a_number_too and along.place_of(0) is not None):
            hint = nearest(missing[0], [each for each in along.words if each not in words])
            advice = f"Is the {what} {hint} misspelt?" if hint else f"Add it, or a {what} headed other."
            checker.fault(f"The table {name} has no {what} for {listing(missing, 'or')}. {advice}")
