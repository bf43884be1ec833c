"""A game open for play. The dashboard, `refaid run` and the tests all come in by `submit`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from refaid.commands.known_words import check_words
from refaid.commands.owed import CORRECTION
from refaid.commands.parsing import Line, parse_line
from refaid.commands.writing import line_of, short_line
from refaid.engine.adjudication import adjudicate
from refaid.engine.chance import Face
from refaid.engine.corrections import replay
from refaid.engine.declarations import Command
from refaid.engine.entries import Amendment, Call, Cancelled, Entry, Played, Record, Redone, Undone
from refaid.engine.facts import DICE
from refaid.engine.history import History
from refaid.engine.position import Position
from refaid.engine.ruleset import Ruleset
from refaid.engine.seen_rulings import rulings_of
from refaid.engine.wording import text_of
from refaid.files import disk
from refaid.files.journal import Header, first_line_of
from refaid.files.journal_writer import Writer
from refaid.game.game_commands import ANSWER_TO_CORRECTION, GameCommand
from refaid.game.reading import GameReader
from refaid.game.results import Result
from refaid.refusal import Refusal

# Scenarios and spreadsheets are imported where they are read, since resuming a game reads none.
if TYPE_CHECKING:
    from refaid.files.scenarios import Scenario


def create(path: Path, scenario: "Scenario", settings: Mapping[str, str], seed: int | None = None) -> Header:
    from refaid.game.new_game import header_of

    header = header_of(scenario, settings, seed)
    disk.write_new(path, first_line_of(header))
    return header


class Game(GameReader):
    """With no writer it lives in memory, for tests and trial play."""

    def __init__(
        self,
        header: Header,
        history: History | None = None,
        writer: Writer | None = None,
        rules: Ruleset | None = None,
    ) -> None:
        super().__init__(header, history or History(header.opening), rules)
        self._writer = writer

    @classmethod
    def open(cls, path: Path, rules: Ruleset | None = None) -> Self:
        writer = Writer(path)
        return cls(writer.reader.header, writer.reader.history, writer, rules)

    @property
    def path(self) -> Path | None:
        return self._writer.path if self._writer else None

    def look_at_file(self, at_once: bool = False) -> None:
        """Saves the game afresh if something else has replaced, moved or deleted its file."""
        if self._writer:
            self._writer.look(at_once)

    def take_file_news(self) -> str:
        """What the referee has yet to be told of what became of the file."""
        return self._writer.take_news() if self._writer else ""

    def close(self) -> None:
        if self._writer:
            self._writer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def play(self, text: str) -> Result:
        """Plays a typed line."""
        return self.submit(parse_line(text, self.view()))

    def submit(self, call: Call | Line, faces: Sequence[Face] = ()) -> Result:
        """The one door. Applies the call whole and saves it, or raises Refusal and changes nothing.

        A bare call is checked and given its short line; a Line, from the parser or an action, has had both.
        """
        line = call if isinstance(call, Line) else line_of(call, self.view(), faces)
        if faces and not line.faces:
            line = line._replace(text=short_line(line.call, self.view(), faces), faces=tuple(faces))
        command = self.command_for(line)
        result = command.play(self, line) if isinstance(command, GameCommand) else self.play_rule(line)
        return result._replace(command=command.name)

    def command_for(self, line: Line) -> Command:
        """What would carry the line out. Refused if that cannot be done at all."""
        command = self.rulebook.commands[line.call.command]
        if command.name == "answer" and line.call.args["value"]["owed"] == CORRECTION:
            command = ANSWER_TO_CORRECTION
        if line.faces and not command.takes_faces:
            raise Refusal(f"{command.name} throws no dice. Type it again without the =.")
        only_looks = isinstance(command, GameCommand) and command.only_looks
        if self.missing and not only_looks:
            raise Refusal(f"This game can be read but not played. {self.missing}")
        return command

    def play_rule(self, line: Line) -> Result:
        """Reached through `submit`."""
        entry = self.trial(line, self.random_for(line))
        if entry.waiting and entry.follows is not None and not line.faces:
            raise Refusal("The players throw the dice in this game. Type their faces, or force roll for the aid's.")
        cancels_correction = self.history.proposal is not None
        owed_before = self.history.state.due
        self._save(Played(entry))
        text = self._text(entry)
        if cancels_correction:
            text += " The waiting correction is cancelled."
        return Result(
            entry.n,
            text,
            entry.outcome,
            entry.values,
            rulings=rulings_of(entry, self.view()),
            dice=entry.dice,
            raised=[owed for owed in self.history.state.due.values() if owed.id not in owed_before],
        )

    def trial(self, line: Line, random: Random | None = None) -> Entry:
        """The entry that a line would make. Nothing is saved."""
        state, n = self.history.state, self.history.next_number
        entry = adjudicate(self.rulebook, state, n, line.text, line.call, faces=line.faces, random=random)
        return replace(entry, sent=line.sent)

    def random_for(self, line: Line) -> Random | None:
        """The aid's dice, unless the players are throwing this line's."""
        players_throw = Position(self.rulebook, self.history.state).get(DICE) == "table"
        if not line.by_aid and (line.faces or line.by_players or (players_throw and not line.call.force)):
            return None
        seed = self.header.seed
        return Random() if seed is None else Random(f"{seed}/{self.history.throws}")

    def _save(self, record: Record) -> None:
        if self._writer:
            self._writer.append(record)
        self.history.take(record)

    def _text(self, entry: Entry) -> str:
        return text_of(entry, Position(self.rulebook, self.history.state))

    # The rest are for the game's own commands, and are reached through `submit`.

    def undo(self) -> Result:
        if self.history.proposal:
            return self.answer_correction("cancel")
        entry = self.history.to_undo()
        if entry is None:
            raise Refusal("There is nothing to undo: the game is at its start.")
        text = self._text(entry)
        self._save(Undone())
        return Result(entry.n, f"Undone: {text}")

    def redo(self) -> Result:
        entries = self.history.to_redo()
        if not entries:
            raise Refusal("There is nothing to redo. Redo follows undo, until another line is played.")
        self._save(Redone())
        text = " ".join(self._text(entry) for entry in entries)
        return Result(entries[0].n, f"Redone: {text}", entries[-1].outcome, entries[0].values)

    def correct(self, amendment: Amendment, answer: str | None = None) -> Result:
        record, proposal = replay(self.rulebook, self.history, amendment, answer == "stand", check_words)
        if proposal and answer is None:
            self._save(proposal)
            ask = "Answer apply, stand (correct the facts, keep the rulings) or cancel."
            return Result(None, " ".join(["This would change later rulings.", *proposal.differences, ask]))
        self._save(record)
        entry = amendment.entry
        return Result(entry.n, self._text(record.note), entry.outcome, entry.values)

    def answer_correction(self, answer: str) -> Result:
        if self.history.proposal is None:
            raise Refusal("No correction is waiting for an answer.")
        if answer != "cancel":
            return self.correct(self.history.proposal.amendment, answer)
        self._save(Cancelled())
        return Result(None, "The correction is cancelled.")


def in_memory(scenario: "Scenario", settings: Mapping[str, str] | None = None, seed: int | None = None) -> Game:
    from refaid.game.new_game import header_of

    return Game(header_of(scenario, settings or {}, seed), rules=scenario.rules)
