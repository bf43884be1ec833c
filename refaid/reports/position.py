"""What `refaid show` and `refaid log` print."""

from collections.abc import Iterable
from typing import Any

from refaid.commands.answers import answers_to
from refaid.commands.owed import rule_of
from refaid.commands.sequence import reminders
from refaid.engine.links import traits_of
from refaid.engine.position import REFEREE, Position
from refaid.engine.seen_rulings import rulings_of
from refaid.engine.state import Clock, Group, Owed
from refaid.engine.views import Logged, facts_of
from refaid.engine.waiting import listed_due, progress_of
from refaid.engine.wording import sender_of, when
from refaid.reports.clock import moment, verdict
from refaid.reports.decks import deck_json, seen_decks
from refaid.reports.pages import roster_lines
from refaid.reports.panels import all_boxes
from refaid.reports.rulings import progress_json, ruling_json
from refaid.reports.spans import Span, Spans, plain
from refaid.reports.standings import side_box


def _clock(clock: Clock) -> dict[str, Any]:
    return {"turn": clock.turn, "side": clock.side, "step": clock.step, "period": clock.period}


def _owed(owed: Owed, view: Position) -> dict[str, Any]:
    listed: dict[str, Any] = {"rule": rule_of(owed), "side": owed.side, "group": owed.group_name, "text": owed.title}
    if owed.kind == "question":
        listed["options"] = answers_to(owed, view)
    elif owed.kind == "dice":
        listed |= progress_json(progress_of(owed, view))
    return listed


def _owed_in_words(owed: Owed, view: Position) -> str:
    answers = answers_to(owed, view) if owed.kind == "question" else []
    return " ".join([owed.title, *answers])


def _formation(group: Group, view: Position) -> dict[str, Any]:
    parent, commander = view.parent(group), view.commander(group)
    return {
        "name": group.name,
        "side": group.side,
        "facts": facts_of(view, group),
        "parent": parent.name if parent else None,
        "commander": commander.name if commander else None,
        "total": view.total(group),
        "lost": view.lost(group),
    }


def _order_of_battle(view: Position) -> list[str]:
    """Formations that have a parent or a commander."""
    lines = []
    for formation in view.formations():
        links = []
        if parent := view.parent(formation.group):
            links.append(f"under {parent}")
        if commander := view.commander(formation.group):
            links.append(f"commanded by {commander}")
        if links:
            lines.append(f"{view.label(formation.side)} {formation.name}: {', '.join(links)}")
    return lines


def position_json(view: Position) -> dict[str, Any]:
    return {
        "title": view.rulebook.setup.title,
        "ruleset": view.rulebook.setup.ruleset,
        "clock": _clock(view.clock),
        "sides": {
            side: {"total": view.total(side), "lost": view.lost(side), "facts": facts_of(view, side)}
            for side in view.sides
        },
        "groups": [_formation(formation.group, view) for formation in view.formations()],
        "units": [
            {
                "name": unit.name,
                "side": unit.side,
                "type": unit.type,
                "group": unit.group,
                "status": unit.status,
                "facts": facts_of(view, unit),
            }
            for unit in view.units(status=None)
        ],
        "decks": [deck_json(seen) for seen in seen_decks(view)],
        "due": [_owed(owed, view) for owed in listed_due(view)],
        "facts": facts_of(view, None),
        "reminders": reminders(view),
    }


def position_text(view: Position) -> str:
    def section(title: str, body: Iterable[Spans]) -> list[Spans]:
        indented = [[Span("  "), *line] for line in body]
        return [[], [Span(title)], *indented] if indented else []

    lines = [[Span(view.rulebook.setup.title)], [Span("  ".join(filter(None, [moment(view), verdict(view)])))]]
    for side in view.sides:
        box = side_box(view, side, 60)
        notable = [unit for unit in view.units(side, status=None) if unit.named or unit.group or traits_of(unit, view)]
        lines += section(box.title, [*box.lines, *roster_lines(view, notable)])
    lines += section("Formations", ([Span(text)] for text in _order_of_battle(view)))
    for box in all_boxes(view):
        lines += section(box.title, box.lines)
    lines += section("Owed", ([Span(_owed_in_words(owed, view))] for owed in listed_due(view)))
    lines += section("Reminders", ([Span(text)] for text in reminders(view)))
    return plain(lines)


def log_json(log: Iterable[Logged], view: Position) -> list[dict[str, Any]]:
    rows = []
    for logged in log:
        row = {"entry": logged.n, "clock": _clock(logged.entry.clock), "text": logged.text}
        if view.viewer == REFEREE:
            entry = logged.entry
            extras = {"line": entry.line, "outcome": entry.outcome, "values": entry.values, "was": logged.was}
            row |= {key: value for key, value in extras.items() if value}
        if logged.entry.sent and sender_of(logged.entry, view):
            row["sent_by"] = logged.entry.sent.side
        if rulings := rulings_of(logged.entry, view):
            row["rulings"] = [ruling_json(ruling) for ruling in rulings]
        rows.append(row)
    return rows


def log_text(log: Iterable[Logged], view: Position) -> str:
    lines = []
    for logged in log:
        lead = f"{logged.n:>4}  {when(logged.entry.clock, view)}  "
        lines += [f"{lead}[struck out] {text}" for text in logged.was]
        lines.append(lead + logged.text)
    return "\n".join(lines)
