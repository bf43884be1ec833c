"""The chart add line. What it reads is stored in the entry, so replay needs no file."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from refaid.commands.parsing import Line
from refaid.commands.tokens import Token
from refaid.engine.changes import PutChart, RemoveChart
from refaid.engine.charts import Chart, labels_by_scale
from refaid.engine.entries import Call
from refaid.engine.kinds import Word
from refaid.engine.position import Position
from refaid.engine.ruleset import Chapter
from refaid.engine.table import Table
from refaid.files.file_names import FileName, typed_path, typed_words
from refaid.refusal import Refusal
from refaid.words import fold, quote, shorten

chapter = Chapter()

_MOST_DICE_SHOWN = 30
_MOST_COLUMNS_SHOWN = 40


class ChartFile(FileName):
    def take(self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any]) -> tuple[Any, int]:
        from refaid.files.chart_files import chart_and_assumptions
        from refaid.files.sources import Source
        from refaid.files.text_encodings import guess_notice

        name = _chart_name(args["name"])
        source = Source.from_file(typed_path(tokens), args.get("encoding", ""))
        rules = position.rulebook.rules
        chart, notices = chart_and_assumptions(name, source, rules, args.get("dice", ""), args.get("title", ""))
        notices += _cautions(chart, position)
        if encoding := source.guessed_encoding():
            notices.append(guess_notice(encoding))
        return _as_stored(chart, notices) | {"path": typed_words(tokens)}, len(tokens)


def line_adding(chart: Chart, position: Position, old_name: str = "") -> Line:
    """The line that adds a chart with no file, such as one typed into a grid. It can be submitted, but not typed.

    A chart with the `old_name` goes, as this is that chart renamed.
    """
    name = _chart_name(Word().read(chart.name, position, "name"))
    chart = msgspec.structs.replace(chart, name=name)
    stored = _as_stored(chart, _cautions(chart, position))
    if old_name:
        stored["old name"] = old_name
    call = Call("chart add", {"name": name, "file": stored})
    return Line(f"chart add {quote(name)}", call)


def _chart_name(word: str) -> str:
    if fold(word) == "add":
        raise Refusal("A chart cannot be called add. Choose another name.")
    return fold(word)


def _cautions(chart: Chart, position: Position) -> list[str]:
    from refaid.engine.chart_dice import cautions

    # A ruleset's own charts are checked by their ruleset, which knows its modifiers.
    return [] if chart.name in position.rulebook.charts else cautions(chart)


def _as_stored(chart: Chart, notices: list[str]) -> dict[str, Any]:
    stored: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(chart))
    if notices:
        stored["notices"] = notices
    return stored


def _headings(labels: Sequence[str]) -> str:
    shown = ", ".join(map(shorten, labels[:_MOST_COLUMNS_SHOWN]))
    if len(labels) > _MOST_COLUMNS_SHOWN:
        return f"{shown} and {len(labels) - _MOST_COLUMNS_SHOWN} more"
    return shown


@chapter.command(
    "chart add",
    {
        "name": Word(label="Call it"),
        "file": ChartFile(),
        "dice": Word(default="", keyed=True, label="Dice, if it names none", example="2d6"),
        "title": Word(default="", keyed=True, label="Which table, if it has several", example="Weather"),
        "encoding": Word(default="", keyed=True, label="Encoding", example="cyrillic"),
    },
    label="Add a chart",
)
def add_chart(table: Table, name: str, file: dict[str, Any], **_how_it_was_read: str) -> None:
    """Copies a chart from a spreadsheet or a document into this game, in place of any of that name."""
    chart = msgspec.convert(file, Chart)
    verb = "replaced" if table.chart(chart.name) else "added"
    if old_name := file.get("old name"):
        verb = f"takes the place of {old_name}"
        table.draft.change(RemoveChart(old_name))
    table.draft.change(PutChart(chart))
    columns = " and ".join(f"of {scale} ({_headings(labels)})" for scale, labels in labels_by_scale(chart).items())
    dice = shorten(chart.dice, _MOST_DICE_SHOWN)
    sentences = [f"Chart {chart.name} {verb}: {dice}, with columns {columns}."]
    if chart.remarks:
        sentences.append(f"Each roll also tells: {_headings([chart.columns[place].label for place in chart.remarks])}.")
    table.announce(" ".join([*sentences, *file.get("notices", ())]))
