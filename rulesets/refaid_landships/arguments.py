"""How morale values are typed, and told apart from the name of a stack."""

import re

from refaid.api import GroupName, Position, Words

MORALE_VALUES = r"[0-9](,[0-9])*,?"  # 4, or 4,4,3


class MoraleValues(Words):
    def __init__(self) -> None:
        super().__init__(MORALE_VALUES, "4", default=[])

    def fits(self, word: str, position: Position) -> bool:
        return re.fullmatch(MORALE_VALUES, word) is not None


class StackName(GroupName):
    """A digit is a morale value, unless a stack has just that name."""

    def fits(self, word: str, position: Position) -> bool:
        if re.fullmatch(MORALE_VALUES, word):
            return any(stack.name == word for stack in position.groups())
        return super().fits(word, position)


def values_in(words: list[str]) -> list[int]:
    return [int(digit) for digit in ",".join(words).split(",") if digit]
