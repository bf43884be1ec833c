"""The title of a roll's ruling, and the parts of its working that are not dice."""

from collections.abc import Iterable

from refaid.commands.tokens import key_word
from refaid.engine.wording import Piece
from refaid.toml_rules.occasion import Occasion
from refaid.toml_rules.spelling import concerning, in_words, mention, spaced
from refaid.toml_rules.sums.evaluating import is_dice


def title_of(occasion: Occasion) -> list[Piece]:
    roll, table = occasion.roll, occasion.table
    title: list[Piece] = [roll.title]
    if roll.keys.cite:
        title.append(f" ({roll.keys.cite})")
    if table.draft.silent:
        return title
    own, target = occasion.own, occasion.target
    is_the_targets = roll.dice_keys.thrown_by == "target" and target is not None
    if occasion.attempt.depth and (own, target) == occasion.course.first_parties:
        # The first roll has named them.
        thrower = [", ", *mention(table, target)] if is_the_targets and target else []
        return [*title, *thrower, *concerning(table, own, target)]
    if is_the_targets:
        own, target = target, own
    if own is not None:
        title += [", ", *mention(table, own)]
    if target is not None:
        title += [" for " if roll.keys.friendly else " against ", *mention(table, target)]
    return title


def particulars_in_words(occasion: Occasion) -> list[str]:
    """What was typed and is not among the modifiers. It is said once, by the first roll."""
    roll, given = occasion.roll, occasion.names.given
    words = []
    if not occasion.attempt.depth:
        if "weapon" in given and "weapon" not in map(key_word, roll.keys.inputs):
            words.append(spaced(given["weapon"]))
        for name in map(key_word, [*roll.keys.inputs, *roll.keys.choices]):
            if name in given and not roll.kind.shows_input(name):
                words.append(f"{spaced(name)} {in_words(given[name])}")
    for tick in roll.ticks_that_add_nothing:
        if times := given.get(key_word(tick)):
            words.append(spaced(tick) if times == 1 else f"{spaced(tick)} x{times}")
    return words


def values_in_words(occasion: Occasion, names: Iterable[str]) -> list[str]:
    """Of named values. One that is yes is only named, and one that is no is left out."""
    words = []
    for name in names:
        value = occasion.names.let_values[name]
        if value is True:
            words.append(spaced(name))
        elif value is not False and not (is_dice(value) and name not in occasion.roll.names_before):
            words.append(f"{spaced(name)} {in_words(value)}")
    return words
