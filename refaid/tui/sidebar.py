"""What a wide screen adds beside the board: the full rosters, and the rule being applied."""

from collections.abc import Callable

from refaid.commands.lookup import GENERAL, topic_text
from refaid.commands.sequence import reminders
from refaid.engine.entries import Entry
from refaid.engine.position import REFEREE, Position
from refaid.engine.state import DESTROYED, Unit
from refaid.reports.pages import roster_line
from refaid.reports.panels import side_tone
from refaid.reports.spans import Span, Spans, exactly
from refaid.tui.lines import paragraphs


def roster_rows(view: Position, cells: int) -> tuple[int, Callable[[int], Spans]]:
    """The sides in columns, two abreast, with the fallen last."""
    across = min(2, len(view.sides))
    columns: list[list[str | Unit]] = [[] for _ in range(across)]
    for place, side in enumerate(view.sides):
        columns[place % across] += [
            side,
            *sorted(view.units(side, status=None), key=lambda unit: (unit.status == DESTROYED, not view.counts(unit))),
        ]

    def cell(column: list[str | Unit], at: int) -> Spans:
        item = column[at] if at < len(column) else None
        if isinstance(item, str):
            return [Span(view.label(item), side_tone(view, item))]
        return roster_line(view, item, 0) if isinstance(item, Unit) else []

    def row(at: int) -> Spans:
        return [span for column in columns for span in (*exactly(cell(column, at), cells // across - 1), Span(" "))]

    return max(map(len, columns)), row


def rule_in_hand(view: Position, last: Entry) -> list[Spans]:
    """The rule of the oldest owed roll, else that of the last line, else the reminders for this step."""
    rules = view.rulebook.rules
    owed = [
        rules.declared.rolls[each.rule]
        for each in view.due
        if each.rule in rules.declared.rolls and each.kind == "roll"
    ]
    command = rules.declared.commands.get(last.call.command) if last.call and view.viewer == REFEREE else None
    if rule := owed[0] if owed else command:
        topics = [topic for topic in rules.topics if rule.cite and rule.cite in (topic.cite, topic.title)]
        return paragraphs("\n".join(map(topic_text, topics)) or f"{rule.name}: {rule.help}")
    notes = reminders(view)
    return [[Span(f"※ {note}")] for note in notes] or [
        [Span(" ".join(view.rulebook.setup.briefing.split()) or rules.credit or " ".join(GENERAL), "dim")]
    ]
