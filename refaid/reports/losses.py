"""Each side's losses as the game went on."""

from typing import NamedTuple

from refaid.engine.position import Position
from refaid.engine.state import DESTROYED
from refaid.reports.panels import gauge, side_tone, standing_of
from refaid.reports.spans import Span, Spans, fit


class Losses(NamedTuple):
    """`by_turn` is the running total at the end of each turn so far. `total` is None under fog."""

    side: str
    by_turn: list[int]
    mark: int | None
    total: int | None


def played_out(view: Position) -> bool:
    """Whether the clock has only just run past the scenario's last turn."""
    return view.clock.tick == (view.turns or -1) * len(view.rulebook.setup.periods)


def losses_of(view: Position) -> list[Losses]:
    found = []
    for side in view.sides:
        by_turn = [0] * (view.clock.turn - played_out(view))
        for unit in view.counted(side, DESTROYED):
            by_turn[min(unit.since // len(view.rulebook.setup.periods), len(by_turn) - 1)] += 1
        for turn in range(1, len(by_turn)):
            by_turn[turn] += by_turn[turn - 1]
        known = view.knows(side)
        found.append(
            Losses(
                side,
                by_turn,
                standing_of(view, side).mark if known else None,
                view.total(side) if known else None,
            )
        )
    return found


def loss_lines(view: Position) -> list[Spans]:
    lines: list[Spans] = []
    for losses in losses_of(view):
        mark = f"   ┃ marks loss {losses.mark}" if losses.mark else ""
        lines.append([Span(view.label(losses.side), side_tone(view, losses.side)), Span(mark, "dim")])
        for turn, lost in enumerate(losses.by_turn, 1):
            bar = gauge(lost, losses.total or losses.by_turn[-1], losses.mark, 50)
            lines.append([Span(fit(f"  {view.rulebook.setup.turn_word} {turn}", 12), "dim"), Span(f"{lost:>4} "), *bar])
        lines.append([])
    return lines
