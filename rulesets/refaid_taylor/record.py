"""An officer's record of battles, kept as text that a referee can type: win good 48/600; loss poor 9/20."""

import re
from typing import Any, NamedTuple

from refaid.api import Position, Refusal, Text

WRITTEN_BATTLE = re.compile(r"(win|loss|draw) (poor|average|good) ([0-9]{1,9})/([0-9]{1,9})")


class Battle(NamedTuple):
    result: str
    handling: str
    lost: int
    engaged: int


def read_battle(written: str) -> Battle:
    if found := WRITTEN_BATTLE.fullmatch(written):
        result, handling, lost, engaged = found.groups()
        battle = Battle(result, handling, int(lost), int(engaged))
        if battle.engaged > 0 and battle.lost <= battle.engaged:
            return battle
    raise Refusal(f"Cannot read the battle '{written}'. Write it like win good 48/600, for 48 men lost of 600.")


def battles_in(record: str) -> list[Battle]:
    entries = [written.strip() for written in record.lower().split(";")]
    return [read_battle(written) for written in entries if written]


class Record(Text):
    """Text that is refused unless every battle in it can be read."""

    def read(self, word: str, position: Position, name: str) -> Any:
        battles_in(word)
        return word
