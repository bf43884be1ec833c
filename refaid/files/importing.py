"""The import line. What it reads is stored in the entry, so replay needs no file.

Every game has this command and few use it, so the readers are imported only when it is.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from refaid.commands.parsing import Line
from refaid.commands.tokens import Token
from refaid.engine.entries import Call
from refaid.engine.position import Position
from refaid.engine.ruleset import Chapter
from refaid.engine.table import Table
from refaid.files.file_names import FileName, typed_path, typed_words
from refaid.files.toml_text import parse_toml
from refaid.refusal import Refusal
from refaid.words import clean, quote, remedy

if TYPE_CHECKING:
    from refaid.files.sources import Source
    from refaid.toml_validation import Faults

chapter = Chapter()

_KEYS = ("side", "sheet", "encoding")


def roster_in(source: "Source", position: Position, side: str = "", sheet: str = "") -> dict[str, Any]:
    """All that the line stores, but for its own words."""
    from refaid.files.recognising import sure_kind
    from refaid.files.rosters.contents import contents_of
    from refaid.files.rosters.unaided import read_unaided
    from refaid.files.text_encodings import guess_notice
    from refaid.toml_validation import Faults

    faults = Faults(source.name)
    if source.path and source.path.suffix.lower() == ".toml":
        stored = _scenarios_units(source, position, side, faults)
    else:
        contents = contents_of(source)
        if sure_kind(source, contents) == "chart":
            line = f"chart add NAME {quote(source.name)}"
            raise Refusal(f"{source.name} is a chart, not a roster. To add it to the game, type {line}.")
        intake = read_unaided(contents, position, faults, side, sheet)
        if contents.guessed_encoding:
            intake.remarks.append(guess_notice(contents.guessed_encoding))
        stored = intake.stored()
    faults.refuse()
    if not stored["rows"]:
        raise Refusal(f"{source.name} lists no units. Add some, or name another file.")
    return stored


def _scenarios_units(source: "Source", position: Position, side: str, faults: "Faults") -> dict[str, Any]:
    from refaid.files.rosters import enlistments
    from refaid.files.scenarios import scenario_file

    if side:
        raise Refusal(f"The units in {source.name} already have their sides. Leave side= out.")
    data = {"ruleset": position.rulebook.rules.name} | parse_toml(source.decoded().text, source.name)
    units = scenario_file(data, faults).units
    rows = enlistments([(f"units #{at}", row) for at, row in enumerate(units, 1)], position, faults)
    return {"rows": rows, "notes": []}


def line_importing(stored: dict[str, Any], source: "Source") -> Line:
    """The line for a roster that the referee has looked over. It can be submitted, but not typed."""
    name = clean(source.path.name) if source.path else "pasted text"
    return Line(f"import {quote(name)}", Call("import", {"file": stored | {"path": name}}))


class RosterFile(FileName):
    takes_pairs = True

    def take(self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any]) -> tuple[Any, int]:
        from refaid.files.sources import Source

        words = [token for token in tokens if not token.key]
        asked = _keys_among(tokens)
        if not words:
            raise Refusal("import needs a file. Type its name, as in import forces.csv.")
        source = Source.from_file(typed_path(words), asked.get("encoding", ""))
        stored = roster_in(source, position, asked.get("side", ""), asked.get("sheet", ""))
        return stored | {"path": typed_words(words)} | asked, len(tokens)

    def write(self, stored: Any, position: Position) -> str:
        keys = [f"{key}={quote(stored[key])}" for key in _KEYS if key in stored]
        return " ".join([super().write(stored, position), *keys])

    def usage(self, name: str) -> str:
        return "FILE [side=SIDE] [sheet=NAME] [encoding=NAME]"


def _keys_among(tokens: Sequence[Token]) -> dict[str, str]:
    asked: dict[str, str] = {}
    for token in tokens:
        if token.key is None:
            continue
        if token.key not in _KEYS:
            raise Refusal(f"import takes no {token.key}=. {remedy(token.key, _KEYS)}")
        if token.key in asked:
            raise Refusal(f"{token.key}= is given twice. Give it once.")
        if not token.text.strip():
            raise Refusal(f"{token.key}= is empty. Give it a word, or leave it out.")
        asked[token.key] = token.text.strip()
    return asked


@chapter.command("import", {"file": RosterFile()}, label="Import a roster")
def import_roster(table: Table, file: dict[str, Any]) -> None:
    """Adds the units of a spreadsheet or an army list: all of them, or none. side= is for a file of one army."""
    from refaid.files.rosters.mustering import muster, tell_of

    tell_of(table, muster(table, file), file)
