"""Each side's losses as the game went on."""

from itertools import accumulate
from typing import NamedTuple

from refaid.engine.position import Position
from refaid.engine.state import DESTROYED, Unit
from refaid.reports.side_tones import side_tone
from refaid.reports.spans import Span, Spans, fit
from refaid.reports.standings import gauge, standing_of


class Losses(NamedTuple):
    """`by_turn` is the running total at the end of each turn so far. `total` is None under fog."""

    side: str
    by_turn: list[int]
    mark: int | None
    total: int | None


def played_out(view: Position) -> bool:
    """Whether the clock has only just run past the scenario's last turn."""
    if not view.turns:
        return False
    return view.clock.tick == view.turns * len(view.rulebook.setup.periods)


def turn_lost(view: Position, unit: Unit) -> int:
    return unit.since // len(view.rulebook.setup.periods) + 1


def losses_of(view: Position) -> list[Losses]:
    losses = []
    for side in view.sides:
        by_turn = _running_totals(view, side)
        if view.knows(side):
            losses.append(Losses(side, by_turn, standing_of(view, side).mark, view.total(side)))
        else:
            losses.append(Losses(side, by_turn, mark=None, total=None))
    return losses


def _running_totals(view: Position, side: str) -> list[int]:
    last_turn = view.clock.turn
    if played_out(view):
        last_turn -= 1
    lost_in_each_turn = [0] * last_turn
    for unit in view.counted(side, DESTROYED):
        turn = min(turn_lost(view, unit), last_turn)
        lost_in_each_turn[turn - 1] += 1
    return list(accumulate(lost_in_each_turn))


def loss_lines(view: Position) -> list[Spans]:
    lines: list[Spans] = []
    for losses in losses_of(view):
        legend = "  units lost so far"
        if losses.mark:
            legend += f"; ┃ marks loss {losses.mark}"
        lines.append([Span(view.label(losses.side), side_tone(view, losses.side)), Span(legend, "dim")])
        full_scale = losses.total or losses.by_turn[-1]
        for turn, lost in enumerate(losses.by_turn, 1):
            label = fit(f"  {view.rulebook.setup.turn_name(turn)}", 16)
            lines.append([Span(label, "dim"), Span(f"{lost:>4} "), *gauge(lost, full_scale, losses.mark, 50)])
        lines.append([])
    return lines
