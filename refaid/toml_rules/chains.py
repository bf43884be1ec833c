"""How rolls lead to one another: what each reads of those before it, and where a line can end."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, cached_property
from typing import TYPE_CHECKING

from refaid.commands.tokens import key_word
from refaid.toml_rules.effects.base import EffectTable
from refaid.toml_rules.effects.handing_on import OweRoll, Then
from refaid.toml_rules.kinds.base import Charts
from refaid.toml_rules.rolls import ALWAYS, DO, DeclaredRoll
from refaid.toml_rules.sums.scores import is_about_faces
from refaid.words import fold

if TYPE_CHECKING:
    from refaid.toml_rules.contents import Contents


class Chains:
    """Each answer is kept, since odds make a roll thousands of times."""

    def __init__(self, contents: Contents) -> None:
        self._contents, self._rolls = contents, contents.rolls
        self._led_to = {roll: self._named_by(roll, Then) for roll in self._rolls.values()}
        self._handed_on_to = {roll: [*led_to, *self._named_by(roll, OweRoll)] for roll, led_to in self._led_to.items()}
        self._handed_on_by: dict[DeclaredRoll, list[DeclaredRoll]] = {roll: [] for roll in self._handed_on_to}
        for roll, followers in self._handed_on_to.items():
            for following in followers:
                self._handed_on_by[following].append(roll)
        self.reached_from = cache(self._reached_from)
        self.leading_to = cache(self._leading_to)
        self.wanted_of = cache(self._wanted_of)

    def _named_by(self, roll: DeclaredRoll, kind: type[Then] | type[OweRoll]) -> list[DeclaredRoll]:
        names = [effect.name for effect in roll.effects() if isinstance(effect, kind)]
        return [self._rolls[name] for name in names if name in self._rolls]

    def _reached_from(self, first: DeclaredRoll) -> list[DeclaredRoll]:
        """Itself, and every roll that can follow it in the same line."""
        return _walk(first, self._led_to.__getitem__)

    def _leading_to(self, last: DeclaredRoll) -> list[DeclaredRoll]:
        """Those that can hand their scores on to it."""
        leaders = _walk(last, self._handed_on_by.__getitem__)
        is_in_a_loop = any(each in leaders for each in self._handed_on_to[last])
        return leaders if is_in_a_loop else leaders[1:]

    def read_by(self, roll: DeclaredRoll) -> frozenset[str]:
        """What it, or a roll after it, may read of the rolls before it."""
        return self._read[roll]

    @cached_property
    def _read(self) -> dict[DeclaredRoll, frozenset[str]]:
        """A name that a roll reads and does not itself give is passed back to those before it, until none is left."""
        read = dict.fromkeys(self._handed_on_to, frozenset[str]())
        to_look_at = list(read)
        while to_look_at:
            roll = to_look_at.pop()
            later = roll.names_after.union(*(read[each] for each in self._handed_on_to[roll]))
            names = roll.names_before | self._not_given_by(roll, later)
            if names != read[roll]:
                read[roll] = names
                to_look_at += self._handed_on_by[roll]
        return read

    def _not_given_by(self, roll: DeclaredRoll, names: frozenset[str]) -> set[str]:
        own = f"{key_word(roll.name)}."
        # A roll's own name is taken for a name in a sum, and a long chain has many that no roll can give.
        candidates = names - self._names_of_rolls
        return set(names) - {name for name in candidates if roll.kind.gives(name.removeprefix(own), self._contents)}

    @cached_property
    def _names_of_rolls(self) -> set[str]:
        scores = {score for roll in self._rolls.values() for score in self._contents.scores_of(roll.kind)}
        return {name for name in map(key_word, self._rolls) if name not in scores and not is_about_faces(name)}

    def _wanted_of(self, roll: DeclaredRoll) -> frozenset[str]:
        later = roll.names_after.union(*map(self.read_by, self._handed_on_to[roll]))
        return later | {name.removeprefix(f"{key_word(roll.name)}.") for name in later}


def _walk(first: DeclaredRoll, next_to: Callable[[DeclaredRoll], list[DeclaredRoll]]) -> list[DeclaredRoll]:
    reached, seen = [first], {first}
    for roll in reached:  # the list grows as it is walked
        for each in next_to(roll):
            if each not in seen:
                seen.add(each)
                reached.append(each)
    return reached


class Paths:
    """The results of the rolls, with the charts as they are. A game in play may have replaced the ruleset's."""

    def __init__(self, contents: Contents, charts: Charts) -> None:
        self._contents = contents
        self.charts = dict(charts)
        self.results = cache(self._results)
        self.tables_of = cache(self._tables_of)
        self.deciding_then = cache(self._deciding_then)
        self.endings = cache(self._endings)

    def _results(self, roll: DeclaredRoll) -> list[str]:
        return roll.judge.results(roll.name, roll.kind.results(self._contents, self.charts))

    def _tables_of(self, roll: DeclaredRoll, result: str) -> list[EffectTable]:
        """Capitals matter only where they tell two results apart, as d and D do on a chart."""
        possible = self.results(roll)
        is_always_a_result = ALWAYS in map(fold, possible)
        tables = []
        for key, written in roll.results.items():
            is_this_result = key == result or (fold(key) == fold(result) and key not in possible)
            if is_this_result or key == DO or (fold(key) == ALWAYS and not is_always_a_result):
                tables += written
        return tables

    def _sure_followers(self, roll: DeclaredRoll, result: str) -> list[tuple[Then, DeclaredRoll]]:
        """The rolls that are made once after that result, whatever else is so. The last comes first."""
        sure = []
        for table in reversed(self.tables_of(roll, result)):
            for effect in table.effects:
                if isinstance(effect, Then) and not (effect.times or table.keys.when or table.keys.only):
                    following = self._contents.rolls.get(effect.name)
                    if following and not following.keys.needs:
                        sure.append((effect, following))
        return sure

    def _ends_in_dice(self, first: DeclaredRoll) -> bool:
        """Whether it has a result that is left to chance, or has none and is sure to lead to one."""

        def onward(roll: DeclaredRoll) -> list[DeclaredRoll]:
            return [] if self.results(roll) else [following for _, following in self._sure_followers(roll, "")]

        return any(self.results(roll) and roll.kind.IS_LEFT_TO_CHANCE for roll in _walk(first, onward))

    def _deciding_then(self, roll: DeclaredRoll, result: str) -> Then | None:
        """What is only looked up after a result is a consequence of it, and not the line's outcome."""
        for effect, following in self._sure_followers(roll, result):
            if self._ends_in_dice(following) or (not result and self.results(following)):
                return effect
        return None

    def _endings(self, first: DeclaredRoll) -> dict[str, list[DeclaredRoll]]:
        """Every outcome that a line can end in, with the rolls of its chain that give it."""

        def onward(roll: DeclaredRoll) -> list[DeclaredRoll]:
            effects = [self.deciding_then(roll, result) for result in self.results(roll) or [""]]
            return [self._contents.rolls[effect.name] for effect in effects if effect]

        endings: dict[str, list[DeclaredRoll]] = {}
        for roll in _walk(first, onward):
            for result in self.results(roll):
                if self.deciding_then(roll, result) is None:
                    endings.setdefault(result, []).append(roll)
        return endings
