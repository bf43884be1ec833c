"""What a line came to, and what it is said it will do."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from refaid.commands.parsing import Line
from refaid.engine.entries import Throw
from refaid.engine.seen_rulings import SeenRuling
from refaid.engine.state import Owed
from refaid.reports.rulings import ruling_json


class Result(NamedTuple):
    """`entry` is None for a line that leaves none. `raised` is what it has put on the owed list."""

    entry: int | None
    text: str
    outcome: str | None = None
    values: Mapping[str, Any] | None = None
    odds: Mapping[str, Any] | None = None
    command: str = ""
    rulings: Sequence[SeenRuling] = ()
    dice: Sequence[Throw] = ()
    raised: Sequence[Owed] = ()

    def as_json(self) -> dict[str, Any]:
        written: dict[str, Any] = {"entry": self.entry, "text": self.text}
        if self.outcome is not None:
            written["outcome"] = self.outcome
        if self.values is not None:
            written["values"] = self.values
        if self.rulings:
            written["rulings"] = [ruling_json(ruling) for ruling in self.rulings]
        return {**written, **(self.odds or {})}


class Preview(NamedTuple):
    """`rolls` is the line, if dice will decide it and so its odds are worth showing."""

    text: str
    refused: bool = False
    rolls: Line | None = None
    verdict: str = ""  # where the dice are all given, and it makes one ruling
