"""The guided game: a few lessons, each waiting for the referee to do it."""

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
        "Blue loses a unit. Click Blue's Foot to select it, then [Destroy] below. Or type k bf and press Enter.",
        lambda result: result.command == "kill",
    ),
    Lesson(
        "The Guards take a hit. Click them, then [Hit]. With no mouse: ↓ and → reach them, and Enter their buttons.",
        lambda result: result.command == "lose",
    ),
    Lesson(
        "Click [Next step ►], or type n, until it is Blue's turn and a morale check is owed. Esc, then →, reaches it.",
        lambda result: result.command in ("next", "nn") and bool(result.raised),
    ),
    Lesson(
        "The card wants Blue's dice. Throw two real ones and click their faces (← reaches them), or type them: 5 3.",
        lambda result: any(not throw.wanted for throw in result.dice),
    ),
    Lesson(
        "The aid can throw too. Click the Guards, [Fire…], and a Red unit. Read the odds, then click [Roll it].",
        lambda result: bool(result.dice),
    ),
    Lesson(
        "Misheard? Click Undo at the foot of the screen, or press Ctrl+Z. It goes back as far as you like.",
        lambda result: result.command == "undo",
    ),
    Lesson(
        "An old mistake can be mended too. Click the Guards' hit in the log (Ctrl+L opens it), then [Drop].",
        lambda result: result.command in ("drop", "fix"),
    ),
)
DONE = "That is all it takes. Help lists every command, and Games, or Ctrl+O, goes back to pick a real game."


class Guide:
    def __init__(self) -> None:
        self._learnt = 0

    @staticmethod
    def scenario() -> "Scenario":
        from refaid.files.house_games import STARTERS
        from refaid.files.scenarios import read_scenario

        return read_scenario(STARTERS / "guided.toml")

    def advice(self) -> str:
        if self._learnt == len(LESSONS):
            return DONE
        return f"{self._learnt + 1} of {len(LESSONS)}. {LESSONS[self._learnt].advice}"

    def saw(self, result: Result) -> None:
        if self._learnt < len(LESSONS) and LESSONS[self._learnt].learnt(result):
            self._learnt += 1
