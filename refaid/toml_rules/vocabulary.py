"""The words that a ruleset's sums can use, and the words that each of those can stand for."""

from typing import Any, NamedTuple

from refaid.engine.facts import Fact
from refaid.engine.kinds import Choice
from refaid.engine.ruleset import Ruleset
from refaid.engine.state import SCOPES
from refaid.toml_rules.contents import Contents
from refaid.toml_rules.decks import SUITS
from refaid.toml_rules.profiles import WEAPONS
from refaid.toml_rules.spelling import as_typed
from refaid.toml_rules.sums.evaluating import figure_in, is_dice
from refaid.toml_rules.sums.values import OF_A_GROUP, OF_A_SIDE, OF_A_UNIT, OF_SEVERAL


class Range(NamedTuple):
    """The words that a name can stand for. If it `is_open`, a scenario or the referee may give it others."""

    words: list[str]
    is_open: bool = False
    is_a_number_too: bool = False


class Vocabulary:
    def __init__(self, contents: Contents, rules: Ruleset) -> None:
        self._contents = contents
        self._facts: dict[tuple[str, str], Fact[Any]] = {
            (each.of, each.name): each for each in rules.declared.facts.values()
        }
        facts: dict[str, list[str]] = {scope: [] for scope in SCOPES}
        for fact in rules.declared.facts.values():
            if fact.kind or fact.derive:
                facts[fact.of].append(fact.name)
        of_units = [*facts["unit"], *sorted(contents.marker_words), *OF_A_UNIT[1:]]
        # A side or a group also has the total of each of its units' numbers.
        self.after_a_dot: dict[str, list[str]] = {
            "unit": ["type", *of_units, "group", "side", "commander"],
            "units": [*OF_SEVERAL, *of_units, "side"],
            "group": [*OF_A_GROUP, *facts["group"], *of_units, "side", "commander"],
            "side": [*OF_A_SIDE, *facts["side"], *facts["group"], *of_units],
        }
        self.of_the_game = ["turn", "step", *facts["game"]]
        self.of_weapons = [word for weapon in contents.file.weapons.values() for word in weapon.others]
        self.of_cards = [word for deck in contents.decks.values() for word in deck.words]
        self.types_that_do_not_count = [as_typed(name) for name, each in contents.file.types.items() if not each.counts]

    def words_for_comparing(self) -> set[str]:
        ranges = [
            self.range_of(scope, word) for scope in SCOPES for word in self.after_a_dot.get(scope, self.of_the_game)
        ]
        words = {word for found in ranges if found for word in found.words}
        words |= {
            word for roll in self._contents.rolls.values() for each in roll.keys.choices.values() for word in each
        }
        words |= {symbol for die in self._contents.dice.values() for symbol in die.symbols}
        return words | {card for deck in self._contents.decks.values() for card in deck.cards}

    def range_of(self, scope: str, word: str) -> Range | None:
        """None for a number, or where it cannot be told. `scope` may be weapon or card too."""
        contents = self._contents
        if scope in ("weapon", "card"):
            return self._range_of_a_thing(scope, word)
        fact = self._facts.get((scope, word))
        if fact and type(fact.kind) is Choice:
            return Range(list(fact.kind.words), is_a_number_too=True)
        if word == "side" or (scope, word) in (("game", "winner"), ("game", "goes_first")):
            return Range([*contents.sides, "draw"] if word == "winner" else contents.sides)
        if (scope, word) == ("game", "step"):
            return Range(contents.steps)
        if (scope, word) == ("unit", "type"):
            return Range(list(map(as_typed, contents.file.types)), is_open=not contents.file.types)
        if scope == "unit" and word not in (*contents.profiles.stepped, WEAPONS):
            values = [each[word] for each in contents.profiles.by_type.values() if word in each]
            return _open_range([value for value in values if value not in list(contents.profiles.sums)])
        return None

    def _range_of_a_thing(self, scope: str, word: str) -> Range | None:
        if scope == "weapon":
            holders = [weapon.others for weapon in self._contents.file.weapons.values()]
        else:
            holders = [card.others for deck in self._contents.decks.values() for card in deck.tables.values()]
        values = [holder[word] for holder in holders if word in holder]
        if scope == "card":
            values += {"suit": list(SUITS.values()), "colour": ["red", "black"]}.get(word, [])
        found = _open_range([value for value in values if "." not in str(value)])
        return found._replace(is_open=False) if found else None


def _open_range(values: list[object]) -> Range | None:
    words = [value for value in values if isinstance(value, str)]
    if not words:
        return None
    has_numbers = len(words) < len(values) or any(is_dice(word) or figure_in(word) is not None for word in words)
    return Range(list(dict.fromkeys(words)), is_open=True, is_a_number_too=has_numbers)
