"""A game open for reading. It takes no lock, and needs no ruleset."""

from pathlib import Path

from msgspec.structs import replace

from refaid.commands.owed import CORRECTION
from refaid.engine.history import History
from refaid.engine.position import REFEREE, Position
from refaid.engine.rulebook import Rulebook
from refaid.engine.ruleset import Ruleset
from refaid.engine.setup import Setup
from refaid.engine.state import Owed, State
from refaid.engine.views import view_of
from refaid.files import plugins
from refaid.files.journal import Header, Reader
from refaid.game.command_table import rulebook_of
from refaid.refusal import Refusal


def rules_for(setup: Setup) -> tuple[Ruleset, str | None]:
    """The game's ruleset; failing that a stand-in with no rules, and the reason."""
    try:
        if setup.source is None:
            # Its rules are in Python, so a house game of the same name is some other game.
            return plugins.ruleset_named(setup.ruleset, or_house_game=False), None
        from refaid.files.toml_rulesets import stored_ruleset

        return stored_ruleset(setup.source, setup.ruleset), None
    except Refusal as refusal:
        return Ruleset(setup.ruleset, setup.ruleset, setup.sides, setup.periods), str(refusal)


class GameReader:
    def __init__(self, header: Header, history: History, rules: Ruleset | None = None) -> None:
        self.header, self.history = header, history
        rules, self._missing = (rules, None) if rules else rules_for(header.setup)
        self._rulebook = rulebook_of(rules, header.setup)

    @property
    def rulebook(self) -> Rulebook:
        self._rulebook = self._rulebook.as_arranged(self.history.state.arrangement)
        return self._rulebook

    @property
    def missing(self) -> str | None:
        """Why the game has no rules to be played by, if it has none."""
        return self._missing or self.rulebook.unreadable

    @property
    def state(self) -> State:
        """The position, with any correction that is waiting for its answer on the owed list."""
        state, proposal = self.history.state, self.history.proposal
        if proposal is None:
            return state
        title = f"'{proposal.amendment.line}' changes later rulings."
        asked = Owed(CORRECTION, "question", CORRECTION, title, state.clock, proposal.amendment.entry.n)
        return replace(state, due={CORRECTION: asked, **state.due})

    def view(self, viewer: str = REFEREE) -> Position:
        return view_of(self.rulebook, self.state if viewer == REFEREE else self.history.state, viewer)


class FollowedGame(GameReader):
    """A game's file, followed as someone else plays it."""

    def __init__(self, path: Path, rules: Ruleset | None = None) -> None:
        self._reader = Reader(path).sound()
        super().__init__(self._reader.header, self._reader.history, rules)

    @property
    def torn_notice(self) -> str:
        return self._reader.torn_notice

    def refresh(self) -> bool:
        """Whether anything has changed. While the file is away or damaged, the last good position stays."""
        reader, lines = self._reader, self._reader.lines
        try:
            if not reader.damage and reader.catch_up():
                return reader.lines != lines
            FollowedGame.__init__(self, reader.path)
        except Refusal:
            return False
        return True
