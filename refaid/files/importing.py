"""The two lines that read a file. What they read is stored in the entry, so replay needs no file."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec

from refaid.commands.arguments import Phrase
from refaid.commands.roster import enlist
from refaid.commands.tokens import Token
from refaid.engine.changes import PutChart
from refaid.engine.charts import Chart
from refaid.engine.kinds import Word
from refaid.engine.position import Position
from refaid.engine.ruleset import Chapter
from refaid.engine.table import Table
from refaid.files import disk
from refaid.refusal import Refusal
from refaid.words import fold, quote

chapter = Chapter()


def _typed(tokens: Sequence[Token]) -> str:
    return " ".join(token.text for token in tokens)


def _path(tokens: Sequence[Token]) -> Path:
    path = Path(_typed(tokens))
    try:
        return path.expanduser()
    except RuntimeError:
        return path


def roster_in(path: Path, position: Position) -> dict[str, Any]:
    # Every game has these commands and few use them, so the readers are not imported at the start.
    from refaid.files.rosters import Roster, enlistments, read_roster, without_notes
    from refaid.files.scenarios import scenario_file
    from refaid.toml_validation import Faults

    faults, notes = Faults(str(path)), []
    if path.suffix.lower() == ".toml":
        data = {"ruleset": position.rulebook.rules.name} | disk.parse_toml(disk.read_text(path), str(path))
        units = scenario_file(data, faults).units
        roster = Roster([(f"units #{at}", row) for at, row in enumerate(units, 1)], [])
    else:
        roster = read_roster(path, faults)
        notes = without_notes(roster, position)
    rows = enlistments(roster.rows, position, faults)
    faults.refuse()
    if not rows:
        raise Refusal(f"{path} lists no units. Add some, or name another file.")
    return {"rows": rows, "notes": notes}


class _File(Phrase):
    def write(self, stored: Any, position: Position) -> str:
        return quote(stored.get("path", "FILE"))


class RosterFile(_File):
    def take(self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any]) -> tuple[Any, int]:
        return {**roster_in(_path(tokens), position), "path": _typed(tokens)}, len(tokens)


class ChartFile(_File):
    def take(self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any]) -> tuple[Any, int]:
        from refaid.files.chart_files import chart_from_file

        if fold(args["name"]) == "add":
            raise Refusal("A chart cannot be called add. Choose another name.")
        chart = chart_from_file(fold(args["name"]), _path(tokens), position.rulebook.rules)
        return {**msgspec.json.decode(msgspec.json.encode(chart)), "path": _typed(tokens)}, len(tokens)


@chapter.command("import", {"file": RosterFile()}, label="Import a roster")
def import_roster(table: Table, file: dict[str, Any]) -> None:
    """Adds a roster from CSV, TSV, xlsx or TOML: all of it, or nothing."""
    table.announce([unit for row in file["rows"] for unit in enlist(table, **row)], " added.")
    if file["notes"]:
        table.confide(None, f"Columns not used: {', '.join(file['notes'])}.")


@chapter.command("chart add", {"name": Word(label="Call it"), "file": ChartFile()}, label="Add a chart")
def add_chart(table: Table, name: str, file: dict[str, Any]) -> None:
    """Copies a chart from a spreadsheet into this game, in place of any of that name."""
    chart = msgspec.convert(file, Chart)
    verb = "replaced" if table.chart(chart.name) else "added"
    table.draft.change(PutChart(chart))
    columns = ", ".join(column.label for column in chart.columns)
    table.announce(f"Chart {chart.name} {verb}: {chart.dice}, with columns of {chart.scale} ({columns}).")
