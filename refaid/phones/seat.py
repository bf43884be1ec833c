"""One side's place at the table: its view, and the dice and answers that are wanted from it."""

from collections.abc import Hashable
from functools import cached_property

from refaid.commands.actions import Action, line_settling
from refaid.engine.state import Owed
from refaid.game.reading import GameReader
from refaid.phones.offers import offered_for
from refaid.phones.own_dice import OwnDie, OwnThrow, dice_to_throw, own_throws


class Seat:
    """It holds for one position, so make another after each line, and give it the last one's `serials`."""

    def __init__(self, game: GameReader, side: str, serials: dict[Hashable, int] | None = None) -> None:
        self.game, self.side = game, side
        self._serials = {} if serials is None else serials
        self.view = game.view(side)
        self._dice: dict[str, list[OwnDie]] = {}

    @cached_property
    def questions(self) -> dict[str, Owed]:
        """Each of these three is by the word that a phone sends for it."""
        questions: dict[str, Owed] = {}
        for owed in self.view.due:
            if owed.kind == "question" and owed.side == self.side:
                questions[self._word(f"question:{owed.title}", (owed.id, owed.entry))] = owed
        return questions

    @cached_property
    def throws(self) -> dict[str, OwnThrow]:
        throws: dict[str, OwnThrow] = {}
        for throw in own_throws(self.game, self.view):
            throws[self._word(f"dice:{throw.title}", throw.progress)] = throw
        return throws

    @cached_property
    def rolls_by_line(self) -> dict[str, tuple[Owed, Action]]:
        """Owed rolls that need more than dice, each with the ruleset's line that settles it."""
        rolls: dict[str, tuple[Owed, Action]] = {}
        for owed in self.view.due:
            action = line_settling(owed, self.view) if owed.side == self.side else None
            if action and self.view.rulebook.rolls[owed.rule].by_line == "must":
                rolls[self._word(f"roll:{owed.title}", (owed.id, owed.entry))] = owed, action
        return rolls

    @cached_property
    def has_actions(self) -> bool:
        """Whether the side as a whole can ask for anything."""
        return bool(offered_for(self.side, self.view))

    def dice_of(self, throw: OwnThrow) -> list[OwnDie]:
        if throw.owed_id not in self._dice:
            self._dice[throw.owed_id] = dice_to_throw(throw, self.game, self.view)
        return self._dice[throw.owed_id]

    def _word(self, words: str, identity: Hashable) -> str:
        """A late tap must not meet another roll of the same title.

        An entry's number would give secret entries away, so each is numbered in the order that this side met it. The
        clock is for a tap from before a restart, when those numbers began again.
        """
        serial = self._serials.setdefault(identity, len(self._serials))
        return f"{words}#{serial}@{self.view.clock.tick}"
