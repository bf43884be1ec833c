"""Where a game stands, in words."""

from refaid.engine.facts import WINNER
from refaid.engine.position import Position
from refaid.engine.setup import as_heading


def clock_words(view: Position) -> str:
    words = f"{view.rulebook.setup.turn_word} {view.clock.turn}"
    if view.turns and view.clock.turn <= view.turns:
        words += f" of {view.turns}"
    return words


def verdict(view: Position) -> str:
    winner = view.get(WINNER)
    if winner is None:
        return ""
    if winner == "draw":
        return "A DRAW"
    return f"{view.label(winner).upper()} VICTORY"


def moment(view: Position) -> str:
    clock = view.clock
    parts = [clock_words(view)]
    if clock.period:
        parts.append(as_heading(clock.period))
    if clock.side:
        parts.append(view.label(clock.side))
    parts.append(as_heading(clock.step))
    return ", ".join(part for part in parts if part)
