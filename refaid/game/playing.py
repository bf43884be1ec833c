"""A game open for play. The dashboard, `refaid run` and the tests all send their lines here."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, Self

from refaid.commands.lookup import help_text, rule_text
from refaid.commands.owed import CORRECTION
from refaid.commands.parsing import Line, parse_line
from refaid.engine.adjudication import adjudicate
from refaid.engine.corrections import replay
from refaid.engine.entries import Amendment, Cancelled, Entry, Played, Proposed, Record, Redone, Undone
from refaid.engine.facts import DICE
from refaid.engine.history import History
from refaid.engine.position import Position
from refaid.engine.ruleset import Ruleset
from refaid.engine.seen_rulings import SeenRuling, rulings_of
from refaid.engine.wording import text_of
from refaid.files import disk
from refaid.files.journal import Header, Writer, encode
from refaid.files.scenarios import Scenario
from refaid.game.amending import CORRECTIONS, Amender
from refaid.game.new_game import header_of
from refaid.game.reading import GameReader
from refaid.refusal import Refusal
from refaid.reports.chances import odds_report
from refaid.reports.pages import page_named
from refaid.reports.rulings import ruling_json
from refaid.reports.spans import plain

LOOKUPS = ("odds", "help", "rule", "view")


class Result(NamedTuple):
    """What a line came to. `entry` is None for a line that leaves none."""

    entry: int | None
    text: str
    outcome: str | None = None
    values: Mapping[str, Any] | None = None
    odds: Mapping[str, Any] | None = None
    command: str = ""
    rulings: Sequence[SeenRuling] = ()

    def as_json(self) -> dict[str, Any]:
        extras = {
            key: value for key, value in (("outcome", self.outcome), ("values", self.values)) if value is not None
        }
        if self.rulings:
            extras["rulings"] = [ruling_json(ruling) for ruling in self.rulings]  # type: ignore[assignment]
        return {"entry": self.entry, "text": self.text, **extras, **(self.odds or {})}


def create(path: Path, scenario: Scenario, settings: Mapping[str, str], seed: int | None = None) -> None:
    disk.write_new(path, encode(header_of(scenario, settings, seed)))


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

    def close(self) -> None:
        if self._writer:
            self._writer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def play(self, text: str) -> Result:
        """Applies the line whole and saves it, or raises Refusal and changes nothing."""
        line = parse_line(text, self.view())
        return self._result(line)._replace(command=line.call.command)

    def _result(self, line: Line) -> Result:
        command, args = line.call.command, line.call.args
        if line.faces and command in ("undo", "redo", "drop", "overrule", "answer"):
            raise Refusal(f"{command} throws no dice. Type it again without the =.")
        if self._is_common(command, *LOOKUPS):
            return self.look_up(line)
        if self.missing:
            raise Refusal(f"This game can be read but not played. {self.missing}")
        if command in ("undo", "redo"):
            return self._undo() if command == "undo" else self._redo()
        if self._is_common(command, *CORRECTIONS):
            return self._correct(Amender(self.rulebook, self.history, self._random).read(line))
        if command == "answer" and args["value"]["owed"] == CORRECTION:
            return self._answer_correction(args["value"]["choice"])
        entry = self.trial(line, self._random(line))
        if entry.waiting and entry.follows is not None and not line.faces:
            raise Refusal("The players throw the dice in this game. Type roll and the faces, or force roll.")
        cancelled = " The waiting correction is cancelled." * bool(self.history.proposal)
        self._save(Played(entry))
        return Result(
            entry.n, self._text(entry) + cancelled, entry.outcome, entry.values, rulings=rulings_of(entry, self.view())
        )

    def _is_common(self, command: str, *names: str) -> bool:
        return command in names and command not in self.rulebook.own_commands

    def trial(self, line: Line, random: Random | None = None) -> Entry:
        """The entry that a line would make. Nothing is saved."""
        history = self.history
        return adjudicate(
            self.rulebook,
            history.state,
            history.next_number,
            line.text,
            line.call,
            faces=line.faces,
            random=random,
        )

    def look_up(self, line: Line) -> Result:
        view, word = self.view(), next(iter(line.call.args.values()), "")
        if line.call.command == "odds":
            text, odds = odds_report(parse_line(word, view), view)
            return Result(None, text, odds=odds)
        if line.call.command == "view":
            return Result(None, plain(page_named(word, view, self.history.entries).lines))
        return Result(None, (help_text if line.call.command == "help" else rule_text)(word, view))

    def _random(self, line: Line) -> Random | None:
        """The aid's dice, unless the players are throwing this line's."""
        if line.faces or (Position(self.rulebook, self.history.state).get(DICE) == "table" and not line.call.force):
            return None
        seed = self.header.seed
        return Random() if seed is None else Random(f"{seed}/{self.history.throws}")

    def _save(self, record: Record) -> None:
        if self._writer:
            self._writer.append(record)
        self.history.take(record)

    def _text(self, entry: Entry) -> str:
        return text_of(entry, Position(self.rulebook, self.history.state))

    def _undo(self) -> Result:
        if self.history.proposal:
            return self._answer_correction("cancel")
        entry = self.history.to_undo()
        if entry is None:
            raise Refusal("There is nothing to undo: the game is at its start.")
        text = self._text(entry)
        self._save(Undone())
        return Result(entry.n, f"Undone: {text}")

    def _redo(self) -> Result:
        entries = self.history.to_redo()
        if not entries:
            raise Refusal("There is nothing to redo. Redo follows undo, until another line is played.")
        self._save(Redone())
        return Result(
            entries[0].n,
            f"Redone: {' '.join(map(self._text, entries))}",
            entries[-1].outcome,
            entries[0].values,
        )

    def _correct(self, amendment: Amendment, answer: str | None = None) -> Result:
        record, differences = replay(self.rulebook, self.history, amendment, stand=answer == "stand")
        if differences and answer is None:
            self._save(Proposed(amendment, tuple(differences)))
            ask = "Answer apply, stand (correct the facts, keep the rulings) or cancel."
            return Result(None, " ".join(["This would change later rulings.", *differences, ask]))
        self._save(record)
        entry = amendment.entry
        return Result(entry.n, self._text(record.note), entry.outcome, entry.values)

    def _answer_correction(self, answer: str) -> Result:
        assert self.history.proposal
        if answer != "cancel":
            return self._correct(self.history.proposal.amendment, answer)
        self._save(Cancelled())
        return Result(None, "The correction is cancelled.")


def in_memory(scenario: Scenario, settings: Mapping[str, str] | None = None, seed: int | None = None) -> Game:
    return Game(header_of(scenario, settings or {}, seed), rules=scenario.rules)
