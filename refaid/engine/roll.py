"""What a rule gets back when it throws dice."""

import re
from collections.abc import Sequence

from msgspec import Struct

from refaid.engine.chance import NeedFaces

Adjustment = tuple[int, str]  # a modifier and its reason


class Roll(Struct, frozen=True):
    """A throw with its modifiers. As text it shows its working."""

    total: int
    passed: bool  # for dice with a comparison
    _working: str
    _faces: tuple[int, ...] | None = None

    @property
    def faces(self) -> tuple[int, ...]:
        """Every die in the order thrown, rerolled and dropped ones too. Players must then call each face."""
        if self._faces is None:
            raise NeedFaces
        return self._faces

    def __str__(self) -> str:
        return self._working


def working_of(faces: str, value: int, modifiers: Sequence[Adjustment]) -> str:
    """Such as: 5+3, +1 for two lost = 9."""
    total = value + sum(amount for amount, _ in modifiers)
    steps = [f"{amount:+} {reason}".strip() for amount, reason in modifiers if amount]
    if not steps and re.fullmatch(rf"{total}( [a-z ]+)?", faces):
        return faces
    return f"{', '.join([faces, *steps])} = {total}"
