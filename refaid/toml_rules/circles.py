"""Finds sums that stand on each other, and so could never be worked out."""

from graphlib import CycleError, TopologicalSorter

from refaid import limits
from refaid.commands.tokens import key_word
from refaid.toml_rules.checker import Checker
from refaid.toml_rules.contents import Contents
from refaid.toml_rules.sums.expressions import names_in
from refaid.toml_rules.victory import POINTS
from refaid.words import listing

Named = tuple[str, str]  # whose it is, and its name
MOST_DEEP = limits.NESTING // 2
# A side or a group that has no value of a name gives the total of those below it.
_LOOKED_IN = {
    "unit": ("unit",),
    "commander": ("unit",),
    "group": ("group", "unit"),
    "each": ("unit", "group"),
    "": ("game",),
}
_LOOKED_IN_FOR_A_SIDE = ("side", "group", "unit")


def check_for_circles(checker: Checker) -> None:
    sums = _named_sums(checker.contents)
    stands_on = {
        named: {found for name in names_in(texts) if (found := _meant_by(name, named, sums))}
        for named, texts in sums.items()
    }
    depths: dict[Named, int] = {}
    try:
        for named in TopologicalSorter(stands_on).static_order():
            depths[named] = 1 + max((depths[each] for each in stands_on[named]), default=0)
    except CycleError as circle:
        names = list(dict.fromkeys(name for _, name in circle.args[1]))
        how = "is worked out from itself" if len(names) == 1 else "are worked out from each other"
        checker.fault(f"{listing(names)} {how}, which can never be done. Change a sum.")
    if max(depths.values(), default=0) > MOST_DEEP:
        checker.fault(f"More than {MOST_DEEP} named sums each depend on the next. Use fewer.")


def _named_sums(contents: Contents) -> dict[Named, list[str]]:
    file = contents.file
    sums: dict[Named, list[str]] = {named: [text] for named, text in contents.named_sums.items()}
    for name, counter in file.counters.items():
        if isinstance(counter.start, str):
            sums[counter.of, name] = [counter.start]
    for name, deck in contents.decks.items():
        sums["deck", key_word(name)] = [card.count for card in deck.tables.values()]
    if file.victory:
        sums["side", POINTS] = [file.victory.points]
    if file.army:
        sums["side", "break_point"] = [file.army.break_point]
        sums["side", "broken"] = [file.army.measure, "side.break_point"]
    return sums


def _meant_by(name: str, user: Named, sums: dict[Named, list[str]]) -> Named | None:
    path, _, word = name.rpartition(".")
    whose = path.rpartition(".")[2]
    if ("deck", whose) in sums:
        return "deck", whose
    for scope in _LOOKED_IN.get(whose, _LOOKED_IN_FOR_A_SIDE):
        # A group may well count the groups below it by the same value.
        if (scope, word) in sums and not (whose == "each" and (scope, word) == user == ("group", word)):
            return scope, word
    return None
