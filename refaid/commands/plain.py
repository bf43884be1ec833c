"""Plain dice, charts and notes."""

from collections.abc import Sequence
from typing import Any

from refaid.commands.arguments import Text
from refaid.dice.notation import parse
from refaid.engine.changes import RemoveChart
from refaid.engine.charts import Chart, no_such_chart
from refaid.engine.kinds import Choice, Modifier, Number, Word
from refaid.engine.position import Position
from refaid.engine.ruleset import Chapter
from refaid.engine.table import Table
from refaid.refusal import Refusal
from refaid.words import listing, matching, shorten

chapter = Chapter()


class Notation(Word):
    def read(self, word: str, position: Position, name: str) -> str:
        return parse(word).text

    def write(self, stored: Any, position: Position) -> str:
        return str(stored)


@chapter.command(
    "dice",
    {"dice": Notation(example="2d6"), "label": Text(default="", label="What for", example="scatter")},
    label="Throw dice",
)
def throw_dice(table: Table, dice: str, label: str) -> None:
    """Throws any dice, with a label: 2d6+1 scatter, 10d6 4+, d66, 4d6kh3, 2d6>9."""
    parsed = parse(dice)
    title = f"{parsed.text} ({parsed.in_words()})"
    ruling = table.ruling(f"{label}, {title}" if label else title)
    roll = table.roll(dice, "dice")
    table.report(total=roll.total)
    verdict = ""
    if parsed.test:
        table.draft.outcomes = ("no", "yes")
        verdict = table.decide("yes" if roll.passed else "no")
    if parsed.hits:
        ruling.announce(verdict, roll, " hit" if roll.total == 1 else " hits")
    else:
        ruling.announce(verdict, roll)


class ChartName(Choice):
    def read(self, word: str, position: Position, name: str) -> str:
        found = matching(word, self.options(position))
        if len(found) > 1:
            raise Refusal(f"'{shorten(word)}' could be {listing(found, 'or', most=10)}. Type more of it.")
        if not found:
            raise no_such_chart(word, self.options(position))
        return found[0]

    def options(self, position: Position) -> Sequence[str]:
        return list(position.state.charts)


def rolled_charts(position: Position) -> list[str]:
    """Not those that a rule only looks up."""
    bundled = position.rulebook.charts
    return [name for name in position.state.charts if name not in bundled or bundled[name].rolled]


class Column(Word):
    def fits(self, word: str, position: Position) -> bool:
        return not Modifier().fits(word, position)


@chapter.command(
    "chart",
    {
        "name": ChartName(label="Chart"),
        "column": Column(default=None, asked=True),
        "modifier": Modifier(),
        "shift": Number(default=0, keyed=True, label="Column shift"),
    },
    label="Roll on a chart",
    offered=lambda position, _: bool(rolled_charts(position)),
)
def roll_on_chart(table: Table, name: str, column: str | None, modifier: int, shift: int) -> None:
    """Rolls on a chart. The column is a label, a strength, or odds such as 7:2, rounded down."""
    chart = table.require_chart(name)
    bundled = table.rulebook.charts.get(name)
    if bundled and not bundled.rolled:
        raise Refusal(f"Chart {name} is looked up by its rule, not rolled on. Type view {name} to see it.")
    column, modifier = column_and_modifier(chart, column, modifier)
    table.consult(name, column, (modifier, "modifier"), shift=shift)


def column_and_modifier(chart: Chart, column: str | None, modifier: int) -> tuple[str | None, int]:
    """On a chart of differentials, a lone +2 is the column."""
    if column is None and modifier and len(chart.choices) > 1:
        return f"{modifier:+}", 0
    return column, modifier


class OwnChart(ChartName):
    def options(self, position: Position) -> Sequence[str]:
        return [name for name in position.state.charts if name not in position.rulebook.charts]


@chapter.command(
    "unchart",
    {"name": OwnChart(label="Chart")},
    label="Remove a chart",
    offered=lambda position, _: bool(OwnChart().options(position)),
)
def remove_chart(table: Table, name: str) -> None:
    """Takes a chart that you added out of the game."""
    table.require_chart(name)
    table.draft.change(RemoveChart(name))
    table.announce(f"Chart {name} removed.")


@chapter.command("note", {"text": Text(label="Note", example="The bridge is blown")}, label="Note")
def note(table: Table, text: str) -> None:
    """Writes in the log, for everyone."""
    table.announce(f"Note: {text}")


@chapter.command("secret", {"text": Text(label="Note", example="The ford is mined")}, label="Secret note")
def secret(table: Table, text: str) -> None:
    """Writes in the log, for the referee alone."""
    table.confide(None, f"Secret: {text}")
