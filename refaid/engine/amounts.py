"""What a line comes to besides its outcome, such as casualties, for odds to be given of."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

# The lower that its rank is, the more the referee cares.
LOSSES, NAMED_BY_THE_RULE, COUNTERS = range(3)


class Amount(NamedTuple):
    rank: int
    what: str
    whose: str = ""
    is_yes_or_no: bool = False  # such as destroyed


@dataclass
class Reckoning:
    """Kept only while a line is run for its odds.

    `told_as` rewords an outcome that would mislead by itself, such as the pass of a saving throw. If it is empty,
    the line's outcomes are not worth telling.
    """

    amounts: Counter[Amount] = field(default_factory=Counter)
    told_as: str | None = None
