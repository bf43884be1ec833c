"""How morale values and the names of stacks are typed, told apart and suggested."""

import re
from itertools import count

from refaid.api import GroupName, Position, Words

MORALE_VALUES = r"[0-9](,[0-9])*,?"  # 4, or 4,4,3


class MoraleValues(Words):
    def __init__(self) -> None:
        super().__init__(MORALE_VALUES, "4", default=[], label="Morale values", suggest=range(2, 7))

    def fits(self, word: str, position: Position) -> bool:
        return re.fullmatch(MORALE_VALUES, word) is not None


class StackName(GroupName):
    """A digit is a morale value, unless a stack has just that name."""

    def fits(self, word: str, position: Position) -> bool:
        if re.fullmatch(MORALE_VALUES, word):
            return any(stack.name == word for stack in position.groups())
        return super().fits(word, position)


def new_and_old_stacks(position: Position) -> list[str]:
    """For buttons: a name that is free, then the stacks that there are."""
    taken = {stack.name for stack in position.groups()}
    free = next(f"h{number}" for number in count(1) if f"h{number}" not in taken)
    in_play = [stack.name for stack in position.groups() if position.units(stack)]
    return [free, *dict.fromkeys(in_play)]


def values_in(words: list[str]) -> list[int]:
    return [int(digit) for digit in ",".join(words).split(",") if digit]
