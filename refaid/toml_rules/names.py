"""What the names in a sum stand for."""

from collections.abc import Mapping, Sequence
from typing import Any

from refaid.commands.tokens import key_word
from refaid.engine.facts import MARKERS, Fact
from refaid.engine.kinds import Choice
from refaid.engine.position import Position
from refaid.engine.state import ACTIVE, Group, Holder, Unit, scope_of, side_holding
from refaid.refusal import Refusal
from refaid.toml_rules.expressions import read_sum
from refaid.toml_rules.parties import widened


class Rung(int):
    """A place on a track, which a sum may treat as its number or compare with a word."""

    track: Sequence[str]

    @classmethod
    def at(cls, word: str, track: Sequence[str]) -> "Rung":
        rung = cls(track.index(word))
        rung.track = track
        return rung

    @property
    def word(self) -> str:
        return self.track[self]

    def _place_of(self, other: object) -> Any:
        if isinstance(other, str):
            return self.track.index(other)
        return other

    def __eq__(self, other: object) -> bool:
        return bool(int(self) == self._place_of(other))

    def __lt__(self, other: object) -> bool:
        return bool(int(self) < self._place_of(other))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __le__(self, other: object) -> bool:
        return self < other or self == other

    def __gt__(self, other: object) -> bool:
        return not self <= other

    def __ge__(self, other: object) -> bool:
        return not self < other

    __hash__ = int.__hash__


class Names:
    """`own` is whoever rolls and `target` whoever it is against. `given` has the inputs, ticks and scores."""

    def __init__(
        self, position: Position, own: Holder, target: Holder = None, given: Mapping[str, Any] | None = None
    ) -> None:
        self.position = position
        self.own = own
        self.target = target
        self.given = dict(given or {})

    def value(self, text: str) -> Any:
        return read_sum(text).value(self._look_up)

    def number(self, text: str) -> int:
        return read_sum(text).number(self._look_up)

    def holds(self, condition: str) -> bool:
        """No condition at all always holds."""
        return not condition or bool(self.value(condition))

    def _look_up(self, name: str) -> Any:
        if name in self.given:
            return self.given[name]
        if name == "turn":
            return self.position.clock.turn
        if name == "step":
            return self.position.clock.step

        whose, _, word = name.rpartition(".")
        holder = self._holder_called(whose) if whose else None
        if whose and holder is None:
            raise Refusal(f"This roll has no {whose}, so {name} means nothing. Mend the ruleset.")
        value = _value_of(self.position, holder, word)
        if value is None:
            raise Refusal(f"{holder or 'The game'} has no {word}, which this roll needs. Give it one with set.")
        return value

    def _holder_called(self, whose: str) -> Holder:
        if whose == "unit":
            return self.own
        if whose == "group":
            return widened(self.own, "group")
        if whose == "side":
            return side_holding(self.own)
        if whose == "target":
            return self.target
        if whose == "enemy":
            return self._enemy()
        sides = {key_word(side): side for side in self.position.sides}
        return sides.get(whose)

    def _enemy(self) -> str | None:
        if self.target is not None:
            return side_holding(self.target)
        side = side_holding(self.own)
        return self.position.enemy(side) if side else None


def _value_of(position: Position, holder: Holder, word: str) -> Any:
    fact = position.rulebook.facts.get((scope_of(holder), word))
    if fact:
        return _in_a_sum(fact, position.get(fact, holder))
    if holder is None:
        # A score that no roll has given, such as the hits of a roll that is typed by itself.
        return 0
    if isinstance(holder, Unit):
        return _of_unit(position, holder, word)
    # Kept until a unit changes, since a condition may ask the same of its side for every unit in the game.
    return position.state.cached(("tally", holder, word), lambda: _tally(position, holder, word))


def _in_a_sum(fact: Fact[Any], stored: Any) -> Any:
    if isinstance(fact.kind, Choice):
        return Rung.at(stored, fact.kind.words)
    return stored


def _of_unit(position: Position, unit: Unit, word: str) -> Any:
    if word == "type":
        return unit.type
    if any(key_word(marker) == word for marker in position.get(MARKERS, unit)):
        return True
    # A unit in no group stands for its own, whose counters never move.
    group_counter = position.rulebook.facts.get(("group", word))
    if group_counter and unit.group is None:
        return _in_a_sum(group_counter, group_counter.default)
    return False


def _tally(position: Position, holder: Group | str, word: str) -> float:
    """A number of units, or the total of a value over the active ones. A marker is 1 for each that has it."""
    if word == "total":
        return position.total(holder)
    if word == "lost":
        return position.lost(holder)
    active = position.counted(holder, ACTIVE)
    if word == "left":
        return len(active)
    values = [_value_of(position, unit, word) for unit in active]
    return sum(value for value in values if isinstance(value, int | float))
