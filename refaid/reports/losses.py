"""Each side's losses as the game went on, in units and in men."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from refaid.engine.entries import Entry
from refaid.engine.facts import STRENGTH, WINNER
from refaid.engine.position import Position
from refaid.engine.state import DESTROYED, Unit
from refaid.reports.clock import has_just_run_out
from refaid.reports.course import Course, Marks, course_of
from refaid.reports.ending import deciding_entry
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, fit
from refaid.reports.standings import gauge

UNITS = "units"
MOST_STEPS = 10  # a unit that is stronger than this counts men


class Losses(NamedTuple):
    """`by_turn` is the running total at the end of each turn so far. Under fog there is no `total`, and no mark."""

    side: str
    of: str  # units, men or strength
    by_turn: list[int]
    marks: list[int | None]  # the hesitation or break point in each turn
    total: int | None

    @property
    def in_all(self) -> int:
        return self.by_turn[-1]


def last_turn_played(view: Position, entries: Sequence[Entry]) -> int:
    """A game that is decided as a turn ends leaves its clock at the start of the next."""
    clock = view.clock
    if has_just_run_out(view):
        return clock.turn - 1
    if view.get(WINNER) and clock.turn > 1:
        opening = next(entry for entry in entries if entry.clock.turn >= clock.turn and not entry.struck)
        if opening is deciding_entry(entries):
            return clock.turn - 1
    return clock.turn


def losses_of(view: Position, course: Course, turns: int) -> list[Losses]:
    """Men as well, for a side whose units have strengths."""
    of_units, of_men = [], []
    men = strength_word(view, course)
    for side in view.sides:
        blows = [blow for blow in course.blows if blow.unit.side == side]
        destroyed = _running_totals([(blow.turn, blow.destroyed) for blow in blows], turns)
        marks = [course.marks.get(turn, {}).get(side, Marks()) for turn in range(1, turns + 1)]
        total = view.total(side) if view.knows(side) else None
        of_units.append(Losses(side, UNITS, destroyed, [mark.units for mark in marks], total))
        if any(has_strength(view, unit) for unit in view.counted(side)):
            fallen = _running_totals([(blow.turn, blow.men) for blow in blows], turns)
            fielded = fallen[-1] + men_left(view, view.counted(side)) if view.knows(side) else None
            of_men.append(Losses(side, men, fallen, [mark.men for mark in marks], fielded))
    return of_units + of_men


def strength_word(view: Position, course: Course) -> str:
    """A few points of strength may be steps or hits, so those are not called men."""
    full = Counter({unit.id: men_left(view, [unit]) for unit in view.units(status=None)})
    for blow in course.blows:
        full[blow.unit.id] += blow.men
    return "men" if max(full.values(), default=0) > MOST_STEPS else "strength"


def has_strength(view: Position, unit: Unit) -> bool:
    return isinstance(view.get(STRENGTH, unit), int)


def men_left(view: Position, units: Iterable[Unit]) -> int:
    return sum(view.get(STRENGTH, unit) or 0 for unit in units if unit.status != DESTROYED and has_strength(view, unit))


def _running_totals(turns_and_amounts: Iterable[tuple[int, int]], turns: int) -> list[int]:
    in_each_turn = [0] * turns
    for turn, amount in turns_and_amounts:
        in_each_turn[min(turn, turns) - 1] += amount
    return list(accumulate(in_each_turn))


def loss_lines(view: Position, entries: Sequence[Entry]) -> list[Spans]:
    lines: list[Spans] = []
    for losses in losses_of(view, course_of(entries, view), last_turn_played(view, entries)):
        legend = f"  {losses.of} lost so far"
        if losses.marks[-1]:
            legend += f"; ┃ marks loss {losses.marks[-1]}"
        lines.append([Span(view.label(losses.side), side_tone(view, losses.side)), Span(legend, "dim")])
        full_scale = losses.total or losses.in_all
        for turn, (lost, mark) in enumerate(zip(losses.by_turn, losses.marks, strict=True), 1):
            label = fit(f"  {view.rulebook.setup.turn_name(turn)}", 16)
            lines.append([Span(label, "dim"), Span(f"{lost:>4} "), *gauge(lost, full_scale, mark, 50)])
        lines.append([])
    return lines
