"""The report's tables."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from refaid.commands.labels import readable, setting_label
from refaid.engine.entries import Entry
from refaid.engine.kinds import as_word
from refaid.engine.position import Position
from refaid.engine.state import ACTIVE, DESTROYED, EXITED, Unit
from refaid.engine.views import facts_of, log_of
from refaid.reports.armies.notes import status_words
from refaid.reports.course import Blow, Course
from refaid.reports.ending import NO_FIGURE, STRENGTH_LOST, UNITS_LOST, Ending
from refaid.reports.losses import Losses, has_strength, men_left, strength_word
from refaid.reports.luck import luck_of
from refaid.reports.standings import units_by_type
from refaid.words import listing

MOST_NAMES = 20


class ReportTable(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]
    note: str = ""


def score(view: Position, losses: Sequence[Losses], ending: Ending | None) -> ReportTable:
    """The losses, and then the ruleset's own score. Until the end, what it keeps count of serves for that."""
    rows: list[Sequence[object]] = []
    for of in dict.fromkeys(each.of for each in losses):
        figures = {each.side: _out_of(each) for each in losses if each.of == of}
        rows.append([f"{of.capitalize()} lost", *(figures.get(side, NO_FIGURE) for side in view.sides)])
    given = (UNITS_LOST, STRENGTH_LOST, *(str(row[0]) for row in rows))
    if ending:
        rows += [[line.label, *line.figures] for line in ending.score if not line.label.startswith(given)]
    else:
        rows += _counts_so_far(view)
    return ReportTable("The score", ["", *map(view.label, view.sides)], rows)


def _out_of(losses: Losses) -> str:
    return str(losses.in_all) if losses.total is None else f"{losses.in_all} of {losses.total}"


def _counts_so_far(view: Position) -> list[Sequence[object]]:
    rows: list[Sequence[object]] = []
    facts_of_each_side = [facts_of(view, side) for side in view.sides]
    for (scope, name), fact in view.rulebook.facts.items():
        if scope == "side" and not fact.setting and any(facts.get(name) for facts in facts_of_each_side):
            values = [as_word(facts[name]) if name in facts else "secret" for facts in facts_of_each_side]
            rows.append([fact.label or fact.about or setting_label(fact), *values])
    return rows


def forces(view: Position, side: str, course: Course) -> ReportTable:
    """There is a column for every status that a unit has, so that each row adds up."""
    units = view.units(side, status=None)
    present = dict.fromkeys(unit.status for unit in units)
    statuses = [ACTIVE, *(status for status in present if status not in (ACTIVE, DESTROYED, EXITED)), DESTROYED]
    if EXITED in present:
        statuses.append(EXITED)
    headings = ["", "Fielded", "In the field", *(readable(status_words(status)) for status in statuses[1:])]
    counts_men = any(has_strength(view, unit) for unit in view.counted(side))
    men_lost: Counter[str] = Counter()
    for blow in course.blows:
        men_lost[blow.unit.id] += blow.men

    def row(label: str, its_units: Sequence[Unit]) -> list[object]:
        by_status = Counter(unit.status for unit in its_units)
        cells: list[object] = [label, len(its_units), *(by_status[status] for status in statuses)]
        if counts_men:
            cells += [sum(men_lost[unit.id] for unit in its_units), men_left(view, filter(view.counts, its_units))]
        return cells

    rows = [row(_type_and_names(view, alike), alike) for alike in units_by_type(view, side).values()]
    if len(rows) > 1:
        rows.append(row("In all", units))
    if counts_men:
        men = strength_word(view, course).capitalize()
        headings += [f"{men} lost", f"{men} left"]
    uncounted = dict.fromkeys(view.type(unit).label for unit in units if not view.counts(unit))
    note = f"These do not count in the side's losses: {listing(uncounted)}." if uncounted else ""
    return ReportTable(f"The forces: {view.label(side)}", headings, rows, note)


def _type_and_names(view: Position, units: Sequence[Unit]) -> str:
    label = view.type(units[0]).label
    names = listing((unit.name for unit in units if unit.named), most=MOST_NAMES)
    return f"{label} ({names})" if names else label


def butchers_bill(view: Position, course: Course, turns: int) -> ReportTable:
    """What is made good in a later turn is told in that turn, so that the bill adds up to the graphs."""
    by_turn_and_side: dict[tuple[int, int], list[Blow]] = {}
    for blow in (*course.blows, *course.officers):
        by_turn_and_side.setdefault((min(blow.turn, turns), view.sides.index(blow.unit.side)), []).append(blow)
    men = strength_word(view, course)
    rows = []
    for (turn, place), blows in sorted(by_turn_and_side.items()):
        if bill := _bill(view, blows, men):
            rows.append([view.rulebook.setup.turn_name(turn), view.label(view.sides[place]), bill])
    return ReportTable("The butcher's bill", ["When", "Side", "Lost"], rows)


def _bill(view: Position, blows: Sequence[Blow], men_word: str) -> str:
    deaths: Counter[str] = Counter()
    men: Counter[str] = Counter()
    for blow in blows:
        deaths[blow.unit.id] += blow.destroyed
        men[blow.unit.name] += blow.men
    sentences = []
    if destroyed := [view.state.units[id] for id, count in deaths.items() if count > 0]:
        sentences.append(f"{_roll_call(view, destroyed)} destroyed.")
    if casualties := [f"{lost} from {name}" for name, lost in men.items() if lost > 0]:
        sentences.append(f"{men_word.capitalize()} lost: {listing(casualties)}.")
    if restored := [view.state.units[id] for id, count in deaths.items() if count < 0]:
        sentences.append(f"{_roll_call(view, restored)} back in play.")
    if recoveries := [f"{-lost} to {name}" for name, lost in men.items() if lost < 0]:
        sentences.append(f"{men_word.capitalize()} recovered: {listing(recoveries)}.")
    return " ".join(sentences)


def _roll_call(view: Position, units: Iterable[Unit]) -> str:
    """Named units by their names, and the rest counted by type: Guards and Infantry x3."""
    counts = Counter(unit.name if unit.named else view.type(unit).label for unit in units)
    return listing(f"{name} x{count}" if count > 1 else name for name, count in counts.items())


def luck(view: Position, entries: Sequence[Entry]) -> ReportTable:
    headings = ["Side", "Kind", "Rolls", "Thrown", "Expected", "Verdict"]
    note = (
        "Totals are of the dice before a rule's modifiers, and sd is standard deviations from the exact mean. "
        "Dice that no rule gives to a side count with the side whose turn it was."
    )
    return ReportTable("The luck of the dice", headings, luck_of(log_of(entries, view), view), note)
