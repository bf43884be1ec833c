"""A TOML ruleset as it has been read: what compiling and linting both start from."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property

from refaid.commands.tokens import key_word
from refaid.dice.symbols import SymbolDie
from refaid.engine.facts import Seen
from refaid.engine.state import SCOPES, Scope
from refaid.toml_rules.chains import Chains, Paths
from refaid.toml_rules.deadline import Deadline
from refaid.toml_rules.decks import DeclaredDeck
from refaid.toml_rules.effects.base import Effect
from refaid.toml_rules.effects.counters import AddToCounters, SetCounters
from refaid.toml_rules.effects.game import GoTo
from refaid.toml_rules.effects.handing_on import OweRoll, Then
from refaid.toml_rules.effects.units import Kill, Lose, Mark, Unmark
from refaid.toml_rules.kinds.base import Charts, RollKind
from refaid.toml_rules.kinds.charts import OnChart
from refaid.toml_rules.modifiers import Ticks
from refaid.toml_rules.profiles import Profiles
from refaid.toml_rules.reading import read_roll, read_rule
from refaid.toml_rules.rolls import DeclaredRoll
from refaid.toml_rules.schema import RulesetFile
from refaid.toml_rules.sequence import sides_of, steps_of
from refaid.toml_rules.spelling import as_typed, spaced
from refaid.toml_rules.sums.evaluating import is_dice
from refaid.toml_rules.sums.expressions import FUNCTIONS, names_in
from refaid.toml_rules.sums.names import BEFORE
from refaid.toml_rules.tables import LookUpTable
from refaid.toml_rules.turn_order import TurnOrder
from refaid.toml_validation import Faults


class Contents:
    """`charts` are the file's own. A game in play may have replaced them."""

    def __init__(self, file: RulesetFile, charts: Charts, tables: Mapping[str, LookUpTable], faults: Faults) -> None:
        self.file, self.charts, self.tables = file, charts, tables
        self.deadline = Deadline()  # for linting and compiling, and never for play
        self.sides = [side.name for side in sides_of(file)]
        self.profiles = Profiles(file)
        self.decks = {name: DeclaredDeck(deck) for name, deck in file.decks.items()}
        self.dice: dict[str, SymbolDie] = {}
        for name, die in file.dice.items():
            with faults.at(f"dice.{name}"):
                self.dice[name] = SymbolDie.of(spaced(name), die.faces)

        self.rolls = {as_typed(name): read_roll(name, data, faults) for name, data in file.rolls.items()}
        for name, data in file.rules.items():
            if as_typed(name) in self.rolls:
                faults.add(f"rules.{name}", "A roll or another rule has that name. Give each its own.")
            self.rolls[as_typed(name)] = read_rule(name, data, faults)
        for name in self.rolls_led_to:
            if name in file.charts and name not in self.rolls:
                # A result may lead straight to a chart, which is then a roll that only reads it.
                self.rolls[name] = DeclaredRoll(name, OnChart(chart=name))
        self._scores: dict[int, frozenset[str]] = {}
        self.ticks_of = cache(self._ticks_of)
        self.chains = Chains(self)
        self._paths = Paths(self, charts)

    def paths(self, charts: Charts) -> Paths:
        if self._paths.charts != charts:
            self._paths = Paths(self, charts)
        return self._paths

    # These two are kept, since a long chain asks them of each roll at every link.

    def scores_of(self, kind: RollKind) -> frozenset[str]:
        if id(kind) not in self._scores:
            self._scores[id(kind)] = frozenset(kind.scores(self))
        return self._scores[id(kind)]

    def _ticks_of(self, roll: DeclaredRoll) -> Ticks:
        return {as_typed(tick): most for tick, most in roll.kind.ticks(roll, self).items()}

    def effects(self) -> Iterator[Effect]:
        for roll in self.rolls.values():
            yield from roll.effects()

    @cached_property
    def rolls_led_to(self) -> list[str]:
        return [effect.name for effect in self.effects() if isinstance(effect, Then)]

    @cached_property
    def rolls_owed_by_results(self) -> list[str]:
        return [effect.name for effect in self.effects() if isinstance(effect, OweRoll)]

    @cached_property
    def steps(self) -> list[str]:
        return steps_of(self.file)

    @cached_property
    def turn_order(self) -> TurnOrder:
        return TurnOrder(self)

    @cached_property
    def has_consequences(self) -> bool:
        """Whether there may be more to do after a line, even with no condition to watch."""
        return len(self.sides) > 2 or bool(self.file.victory) or any(isinstance(each, GoTo) for each in self.effects())

    @cached_property
    def has_rules_that_hurt(self) -> bool:
        """Whether a line's casualties can be added to by rules that apply themselves afterwards."""
        watching = [
            rule for rule in self.rolls.values() if rule.rule_keys and not rule.rule_keys.at and rule.applies_itself
        ]
        effects = [effect for rule in watching for each in self.chains.reached_from(rule) for effect in each.effects()]
        return any(isinstance(effect, Kill | Lose) for effect in effects)

    @cached_property
    def word_for_losses(self) -> str:
        return "steps lost" if self.profiles.stepped else "casualties"

    @cached_property
    def markers(self) -> list[str]:
        markers = list(self.file.markers)
        for effect in self.effects():
            if isinstance(effect, Mark):
                markers += effect.mark
            elif isinstance(effect, Unmark):
                markers += effect.unmark
        return markers

    def uses_a_weapon(self, first: DeclaredRoll) -> bool:
        return bool(self.file.weapons) and "weapon" in self.chains.read_by(first)

    def only_follows(self, roll: DeclaredRoll) -> bool:
        """It goes by the dice of a roll before it, or is owed with them, so it would make no sense as a button."""
        if roll.name not in (*self.rolls_led_to, *self.rolls_owed_by_results):
            return False
        if roll.rule_keys or roll.dice_keys.thrown_by == "target":
            return True
        read = {name.rpartition(".")[2] for name in self.chains.read_by(roll) if not name.startswith(_PARTIES)}
        others = [leader for leader in self.chains.leading_to(roll) if leader is not roll]
        read -= set(roll.keys.let)
        return any(not read.isdisjoint([*self.scores_of(leader.kind), *leader.keys.let]) for leader in others)

    def who_sees(self, counter_name: str) -> Seen:
        """Under fog of war, a counter that follows from a side's losses would give its hidden units away."""
        counter = self.file.counters[counter_name]
        follows_losses = isinstance(counter.start, str) or counter_name in self._moved_unbidden
        return counter.seen or ("fog" if counter.of == "side" and follows_losses else "all")

    @cached_property
    def _moved_unbidden(self) -> set[str]:
        names: list[str] = []
        for rule in self.rolls.values():
            for effect in rule.effects() if rule.rule_keys and rule.rule_keys.when else ():
                if isinstance(effect, AddToCounters):
                    names += effect.count
                elif isinstance(effect, SetCounters):
                    names += effect.set
        return set(map(key_word, names))

    # What the names in sums may stand for.

    @cached_property
    def sides_in_sums(self) -> list[str]:
        return [key_word(side) for side in self.sides]

    @cached_property
    def decks_in_sums(self) -> dict[str, str]:
        return {key_word(name): name for name in self.decks}

    def choices_known_to(self, roll: DeclaredRoll, name: str) -> list[list[str]]:
        """The words of its own choice of that name, and then those of the rolls before it."""
        if name not in self._names_of_choices:
            return []
        return [each.keys.choices[name] for each in (roll, *self.chains.leading_to(roll)) if name in each.keys.choices]

    @cached_property
    def _names_of_choices(self) -> set[str]:
        return {name for roll in self.rolls.values() for name in roll.keys.choices}

    @cached_property
    def named_sums(self) -> dict[tuple[Scope, str], str]:
        values = self.file.values
        by_scope = {"game": values.game, "side": values.side, "group": values.group, "unit": values.unit}
        return {(scope, key_word(name)): text for scope in SCOPES for name, text in by_scope[scope].items()}

    @cached_property
    def marker_words(self) -> set[str]:
        return set(map(key_word, self.markers))

    @cached_property
    def own_bare_words(self) -> set[str]:
        """The ruleset's own names that need no dot."""
        words = [*self.file.settings, *(name for name, each in self.file.counters.items() if each.of == "game")]
        words += [name for scope, name in self.named_sums if scope == "game"]
        for roll in self.rolls.values():
            words += [name for effect in roll.effects() if isinstance(effect, Then) for name in effect.with_]
            words += [*roll.keys.inputs, *roll.keys.choices, *roll.kind.ticks(roll, self)]
        return set(map(key_word, words))

    @cached_property
    def own_words(self) -> set[str]:
        """Those that follow a dot."""
        of_types = {name for values in self.profiles.by_type.values() for name in values}
        return of_types | self.marker_words | set(self.file.counters) | {name for _, name in self.named_sums}

    @cached_property
    def carried_words(self) -> set[str]:
        """Those before a dot that mean nothing in a roll typed by itself."""
        return {"weapon", "card", *map(key_word, self.rolls)}

    @cached_property
    def changeable_words(self) -> set[str]:
        """A side's or group's total of these can change though none of its units has."""
        words = {"active", "defeated", "groups", *(name for _, name in self.named_sums)}
        words |= {
            name for name, each in self.file.counters.items() if each.of == "group" or isinstance(each.start, str)
        }
        for values in self.profiles.by_type.values():
            words |= {name for name, value in values.items() if isinstance(value, str) and value in self.profiles.sums}
        return words

    @cached_property
    def looks_back(self) -> bool:
        names = [name for roll in self.rolls.values() for name in roll.names_before | roll.names_after]
        return any(name.startswith(BEFORE) for name in names)

    def may_be_a_name(self, name: str) -> bool:
        """Somewhere in the ruleset, though perhaps not here."""
        return "." in name or is_dice(name) or name in self._bare_words

    @cached_property
    def _bare_words(self) -> set[str]:
        words = {"turn", "step", "weapon", "unit", "units", "group", "side", "target", "enemy", *FUNCTIONS}
        for roll in self.rolls.values():
            words |= {*roll.kind.scores(self), *roll.keys.let}
        return words | self.own_bare_words | set(self.sides_in_sums)

    def may_name_a_symbol_die(self, text: str) -> bool:
        """Whether a sum for a roll's dice could choose one with symbols."""
        if not self.dice:
            return False
        lets = [each for roll in self.rolls.values() for name, each in roll.keys.let.items() if name == text.strip()]
        words = {name.rpartition(".")[2] for name in names_in([text, *lets])}
        holders = [*self.profiles.by_type.values(), *(weapon.others for weapon in self.file.weapons.values())]
        values = {as_typed(str(holder[word])) for holder in holders for word in words if word in holder}
        return any(name in values or f"'{name}'" in " ".join([text, *lets]) for name in self.dice)


_PARTIES = ("unit.", "units.", "group.", "side.", "target.", "enemy.", "weapon.", "each.", "commander.", BEFORE)
