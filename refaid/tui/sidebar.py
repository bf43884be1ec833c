"""What a wide screen adds beside the board: the full rosters, and the rule being applied."""

from collections.abc import Callable

from refaid.commands.lookup import GENERAL, Paragraph, as_text, topics_cited
from refaid.commands.sequence import reminders
from refaid.engine.declarations import Command, OwedRoll
from refaid.engine.entries import Entry
from refaid.engine.position import REFEREE, Position
from refaid.engine.state import DESTROYED, Unit
from refaid.reports.pages import roster_line
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, exactly
from refaid.tui.lines import paragraph_spans

# Each side's name, followed by its units.
Column = list[str | Unit]


def roster_rows(view: Position, cells: int) -> tuple[int, Callable[[int], Spans]]:
    """How many rows there are, and a function that draws one. The sides stand two abreast."""
    abreast = min(2, len(view.sides))
    columns: list[Column] = [[] for _ in range(abreast)]
    for place, side in enumerate(view.sides):
        columns[place % abreast] += [side, *_fallen_last(view, side)]

    def draw_row(at: int) -> Spans:
        row = []
        for column in columns:
            row += exactly(_roster_cell(view, column, at), cells // abreast - 1)
            row.append(Span(" "))
        return row

    return max(len(column) for column in columns), draw_row


def _fallen_last(view: Position, side: str) -> list[Unit]:
    return sorted(view.units(side, status=None), key=lambda unit: (unit.status == DESTROYED, not view.counts(unit)))


def _roster_cell(view: Position, column: Column, at: int) -> Spans:
    if at >= len(column):
        return []
    item = column[at]
    if isinstance(item, str):
        return [Span(view.label(item), side_tone(view, item))]
    return roster_line(view, item, name_width=0)


def rule_in_hand(view: Position, last: Entry) -> list[Spans]:
    """The rule being applied, else the reminders for this step, else the briefing."""
    rulebook = view.rulebook
    if rule := _rule_being_applied(view, last):
        return paragraph_spans(topics_cited(rule.cite, rulebook) or [Paragraph(rule.help, lead=f"{rule.name}: ")])
    if notes := reminders(view):
        return [[Span(f"※ {note}")] for note in notes]
    briefing = " ".join(rulebook.setup.briefing.split())
    return [[Span(briefing or rulebook.rules.credit or as_text(GENERAL, between=" "), "dim")]]


def _rule_being_applied(view: Position, last: Entry) -> OwedRoll | Command | None:
    """That of the oldest owed roll, even one that has been begun, else that of the last line."""
    for owed in view.due:
        if owed.kind == "roll" and owed.rule in view.rulebook.rolls:
            return view.rulebook.rolls[owed.rule]
    if last.call and view.viewer == REFEREE:
        return view.rulebook.own_commands.get(last.call.command)
    return None
