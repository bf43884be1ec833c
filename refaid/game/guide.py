"""The guided game: five lessons, each waiting for the referee to do it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from refaid.game.results import Result

if TYPE_CHECKING:
    from refaid.files.scenarios import Scenario


class Lesson(NamedTuple):
    advice: str
    learnt: Callable[[Result], bool]


LESSONS = (
    Lesson(
        "Blue loses a foot unit. Type kill blue foot and press Enter. Beginnings will do: k bf.",
        lambda result: result.command == "kill",
    ),
    Lesson(
        "n goes on one step, and nn to the next side's turn. Type nn until a morale check is owed.",
        lambda result: result.command in ("next", "nn") and bool(result.raised),
    ),
    Lesson(
        "The rules call for a check, so it is on the Owed list with its odds. Type r and the aid rolls it.",
        lambda result: result.command == "roll",
    ),
    Lesson(
        "Players like their own dice. Type 2d6 = 5 3 to log a throw. Faces can follow r too, when a roll is owed.",
        lambda result: any(throw.at_table for throw in result.dice),
    ),
    Lesson(
        "Misheard? Type u to undo it. Undo goes back as far as you like.",
        lambda result: result.command == "undo",
    ),
)
DONE = "That is all it takes. F2 lists every command, ^P has a form for each, and ^O goes back to pick a real game."


class Guide:
    def __init__(self) -> None:
        self._learnt = 0

    @staticmethod
    def scenario() -> "Scenario":
        from refaid.files.new_ruleset import STARTERS
        from refaid.files.scenarios import read_scenario

        return read_scenario(STARTERS / "guided.toml")

    def advice(self) -> str:
        if self._learnt == len(LESSONS):
            return DONE
        return f"{self._learnt + 1} of {len(LESSONS)}. {LESSONS[self._learnt].advice}"

    def saw(self, result: Result) -> None:
        if self._learnt < len(LESSONS) and LESSONS[self._learnt].learnt(result):
            self._learnt += 1
