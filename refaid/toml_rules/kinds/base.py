"""What every kind of roll can be asked."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from refaid.engine.charts import Chart
from refaid.engine.kinds import Kind
from refaid.toml_rules.modifiers import Ticks, described
from refaid.toml_rules.parties import Party

if TYPE_CHECKING:
    from refaid.toml_rules.checker import Checker
    from refaid.toml_rules.contents import Contents
    from refaid.toml_rules.occasion import Occasion
    from refaid.toml_rules.rolls import DeclaredRoll

Charts = Mapping[str, Chart]
ADJUSTMENTS = ("-2", "-1", "+1", "+2")  # the buttons for a modifier or a shift


class Thrown(NamedTuple):
    """`result` stands unless the roll's own keys judge the score in another way."""

    working: str
    score: int | None = None
    result: str = ""


class RollKind(ABC):
    KEY: ClassVar[str] = ""  # a roll with this key is of this kind
    IS_LEFT_TO_CHANCE: ClassVar[bool] = True
    TAKES_MODIFIERS: ClassVar[bool] = True

    @abstractmethod
    def throw(self, occasion: Occasion) -> Thrown: ...

    @abstractmethod
    def check(self, checker: Checker, after: Checker) -> None:
        """`after` knows this roll's scores too."""

    def results(self, contents: Contents, charts: Charts) -> list[str]:
        return []

    def can_list_results(self, contents: Contents) -> bool:
        """False if a fault, reported elsewhere, hides them."""
        return True

    def scores(self, contents: Contents) -> list[str]:
        """What the sums after it can read."""
        return []

    def gives(self, name: str, contents: Contents) -> bool:
        return name in contents.scores_of(self)

    def has_a_score(self, contents: Contents) -> bool:
        """For at_least, at_most or bands to judge."""
        return False

    def counts_hits(self, contents: Contents) -> bool:
        return False

    def names_of_dice(self) -> Collection[str]:
        """Those that stand for dice to throw, and not for their total."""
        return ()

    def ticks(self, roll: DeclaredRoll, contents: Contents) -> Ticks:
        return roll.own_ticks

    def modifiers_in_words(self, roll: DeclaredRoll) -> list[str]:
        return described(roll.dice_keys.modifiers)

    def arguments(self, charts: Charts) -> dict[str, Kind]:
        """What it needs typed, after the inputs."""
        return {}

    def options(self) -> dict[str, Kind]:
        """What may be typed at the end of the line, as key=value."""
        return {}

    def likely_values(self, input_name: str, charts: Charts) -> Sequence[object]:
        """For an input's buttons. Any other number can be typed."""
        return range(1, 13)

    def shows_input(self, name: str) -> bool:
        """Whether its own working gives that input."""
        return False

    def is_thrown_again(self, result: str, occasion: Occasion) -> bool:
        return False

    def party_of_results(self, roll: DeclaredRoll, contents: Contents) -> Party:
        return roll.keys.for_

    def settle(self, result: str, occasion: Occasion) -> None:
        """Acts on the result as it stands, which the referee may have overruled."""
        return

    def verdict(self, result: str, occasion: Occasion) -> str:
        return in_capitals(result, occasion)


def in_capitals(result: str, occasion: Occasion) -> str:
    """Unless capitals are all that tells it from another result of the roll, as with d and D."""
    results = occasion.course.paths.results(occasion.roll)
    has_a_twin = any(other != result and other.upper() == result.upper() for other in results)
    return result if has_a_twin and result in results else result.upper()
