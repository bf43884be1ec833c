"""What a line comes to besides its outcome, such as casualties, for odds to be given of."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

# The lower that its rank is, the more the referee cares.
LOSSES, NAMED_BY_THE_RULE, COUNTERS = range(3)


class Amount(NamedTuple):
    rank: int
    what: str
    whose: str = ""


@dataclass
class Reckoning:
    """Kept only while a line is run for its odds.

    `captions` reword outcomes that would mislead by themselves, such as the pass of a saving throw. An outcome
    whose caption is empty is not worth telling.
    """

    amounts: Counter[Amount] = field(default_factory=Counter)
    captions: Mapping[str, str] = field(default_factory=dict)
