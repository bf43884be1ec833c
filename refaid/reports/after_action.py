"""The after-action report, as a page, as Markdown and as CSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from refaid.engine.entries import Entry
from refaid.engine.facts import CASUALTIES
from refaid.engine.kinds import as_word
from refaid.engine.position import REFEREE, Position
from refaid.engine.setup import as_heading
from refaid.engine.state import ACTIVE, DESTROYED, EXITED
from refaid.engine.views import Logged, facts_of, log_of
from refaid.engine.wording import when
from refaid.refusal import Refusal
from refaid.reports.html import rendered
from refaid.reports.losses import Losses, loss_lines, losses_of, played_out
from refaid.reports.luck import luck_of
from refaid.reports.pages import settings_of
from refaid.reports.panels import moment, ruleset_boxes, verdict
from refaid.reports.spans import plain
from refaid.words import listing

CHART_WIDTH, CHART_HEIGHT = 300, 130


class Sheet(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]
    note: str = ""


def render_report(suffix: str, view: Position, entries: Sequence[Entry]) -> bytes:
    writers = {".html": _html, ".htm": _html, ".md": _markdown, ".csv": _csv}
    if suffix not in writers:
        raise Refusal(f"A report cannot be a '{suffix}' file. End its name with .html, .md or .csv.")
    return writers[suffix](view, list(log_of(entries, view))).encode()


def _summary(view: Position) -> str:
    end = "the end" if played_out(view) else moment(view)
    seen_by = "" if view.viewer == REFEREE else f" As seen by {view.label(view.viewer)}."
    return f"{view.rulebook.rules.title}{' (a house scenario)' * view.rulebook.setup.house}. Played to {end}.{seen_by}"


def _score(view: Position) -> Sheet:
    rows: list[Sequence[object]] = [["Units lost", *map(view.lost, view.sides)]]
    facts = {side: facts_of(view, side) for side in view.sides}
    for (of, name), fact in view.rulebook.facts.items():
        if of == "side" and not fact.setting and any(each.get(name) for each in facts.values()):
            rows.append(
                [
                    fact.about or name,
                    *(as_word(each[name]) if name in each else "secret" for each in facts.values()),
                ]
            )
    return Sheet("The score", ["", *map(view.label, view.sides)], rows)


def _forces(view: Position) -> Sheet:
    rows = []
    for side in view.sides:
        units = view.units(side, status=None)
        for kind in dict.fromkeys(unit.type for unit in units):
            own = [unit for unit in units if unit.type == kind]
            statuses = Counter(unit.status for unit in own)
            names = listing((unit.name for unit in own if unit.named), most=20)
            label = view.type(kind).label + f" ({names})" * bool(names)
            rows.append([view.label(side), label, len(own), *(statuses[each] for each in (ACTIVE, DESTROYED, EXITED))])
    return Sheet("The forces", ["Side", "Type", "Fielded", "In the field", "Destroyed", "Left the map"], rows)


def _bill(view: Position) -> Sheet:
    rows = []
    for side in view.sides:
        fallen = sorted(view.counted(side, DESTROYED), key=lambda unit: unit.since)
        for turn, units in groupby(fallen, key=lambda unit: unit.since // len(view.rulebook.setup.periods) + 1):
            kinds = Counter(unit.name if unit.named else view.type(unit).label for unit in units)
            rows.append([view.label(side), str(turn), listing(name + f" x{n}" * (n > 1) for name, n in kinds.items())])
        if hurt := [f"{unit} {men}" for unit in view.units(side, status=None) if (men := view.get(CASUALTIES, unit))]:
            rows.append([view.label(side), "casualties", listing(hurt)])
    return Sheet("The butcher's bill", ["Side", view.rulebook.setup.turn_word, "Lost"], rows)


def _sheets(view: Position, log: Sequence[Logged]) -> list[Sheet]:
    note = (
        "Totals are of the dice before a rule's modifiers, and sd is standard deviations from the exact mean. "
        "Dice that no rule gives to a side count with the side whose turn it was."
    )
    luck = Sheet(
        "The luck of the dice",
        ["Side", "Rolls where", "Rolls", "Thrown", "Expected", "Luck"],
        luck_of(log, view),
        note,
    )
    return [sheet for sheet in (_score(view), _bill(view), _forces(view), luck) if sheet.rows]


def _story(view: Position, log: Iterable[Logged]) -> list[tuple[str, list[Logged]]]:
    turns = groupby(log, key=lambda logged: logged.entry.clock.turn)
    return [(f"{view.rulebook.setup.turn_word} {turn}", list(entries)) for turn, entries in turns]


def _chart(view: Position, losses: Losses) -> dict[str, Any]:
    top, turns = max(losses.total or 0, losses.mark or 0, losses.by_turn[-1], 1), len(losses.by_turn)

    def height(lost: int) -> float:
        return round(CHART_HEIGHT * (1 - lost / top), 1)

    every = -(-turns // 12)
    bars = [
        {
            "x": round(CHART_WIDTH * at / turns, 1),
            "y": height(lost),
            "lost": lost,
            "turn": at + 1,
            "labelled": at % every == 0,
        }
        for at, lost in enumerate(losses.by_turn)
    ]
    mark = {"y": height(losses.mark), "loss": losses.mark} if losses.mark else None
    return {
        "side": view.label(losses.side),
        "top": top,
        "bars": bars,
        "step": round(CHART_WIDTH / turns, 1),
        "mark": mark,
    }


def _html(view: Position, log: Sequence[Logged]) -> str:
    return rendered(
        "report.html",
        title=view.rulebook.setup.title,
        summary=_summary(view),
        verdict=verdict(view),
        briefing=list(filter(None, view.rulebook.setup.briefing.split("\n\n"))),
        charts=[_chart(view, losses) for losses in losses_of(view)],
        height=CHART_HEIGHT,
        turn_word=view.rulebook.setup.turn_word,
        sheets=_sheets(view, log),
        panels=[(box.title, plain(box.lines)) for box in ruleset_boxes(view)],
        settings=settings_of(view),
        story=_story(view, log),
        credit=view.rulebook.rules.credit,
    )


def _escaped(text: object) -> str:
    """Text that no Markdown or forum reads as markup, a link or HTML."""
    text = re.sub(
        r"[\\`*_\[\]|~#!$@]|:(?=//)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?=\s)",
        r"\\\g<0>",
        " ".join(str(text).split()),
    )
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _markdown(view: Position, log: Sequence[Logged]) -> str:
    def row(cells: Iterable[object]) -> str:
        return f"| {' | '.join(map(_escaped, cells))} |"

    blocks = [f"# {_escaped(view.rulebook.setup.title)}", _escaped(_summary(view))]
    blocks += [f"**{_escaped(verdict(view))}**"] * bool(verdict(view))
    for sheet in _sheets(view, log):
        table = [row(sheet.headings), "|" + " --- |" * len(sheet.headings), *map(row, sheet.rows)]
        blocks += [f"## {sheet.title}", "\n".join(table), _escaped(sheet.note)]
    # Each line is escaped text, since a code block would leave a side's name raw.
    blocks += [
        "## Losses, turn by turn",
        "  \n".join(map(_escaped, plain(loss_lines(view)).strip().split("\n"))),
    ]
    blocks += [
        "## Settings agreed",
        _escaped(", ".join(f"{key}={value}" for key, value in settings_of(view))),
        "## The story",
    ]
    for turn, entries in _story(view, log):
        blocks += [f"### {_escaped(turn)}", "\n".join(f"- {_escaped(logged.text)}" for logged in entries)]
    return "\n\n".join(filter(None, [*blocks, _escaped(view.rulebook.rules.credit)])) + "\n"


def _csv(view: Position, log: Sequence[Logged]) -> str:
    def cell(text: str) -> str:
        # A spreadsheet runs a cell that starts like a formula.
        return "'" * (text.lstrip()[:1] in ("=", "+", "-", "@")) + text

    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["entry", "turn", "when", "step", "text"])
    for logged in log:
        clock = logged.entry.clock
        writer.writerow(
            [logged.n, clock.turn, cell(when(clock, view)), cell(as_heading(clock.step)), cell(logged.text)]
        )
    # The mark tells Excel that the file is UTF-8.
    return "\ufeff" + text.getvalue()
