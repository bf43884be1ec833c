"""Where a game stands, in words."""

from refaid.engine.facts import WINNER
from refaid.engine.position import Position
from refaid.engine.setup import as_heading
from refaid.engine.state import Clock


def is_past_last_turn(view: Position) -> bool:
    return view.rulebook.setup.extra_turn(view.clock.turn) > 0


def has_just_run_out(view: Position) -> bool:
    return view.rulebook.setup.has_just_run_out(view.clock)


def clock_words(view: Position) -> str:
    """Turn 3 of 8; then After turn 8; then Extra turn 1 if play goes on."""
    setup = view.rulebook.setup
    if has_just_run_out(view):
        return f"After {setup.turn_word.lower()} {setup.turns}"
    words = setup.turn_name(view.clock.turn)
    if view.turns and not is_past_last_turn(view):
        words += f" of {view.turns}"
    return words


def verdict(view: Position) -> str:
    winner = view.get(WINNER)
    if winner is None:
        return ""
    if winner == "draw":
        return "A DRAW"
    return f"{view.label(winner).upper()} VICTORY"


def step_words(clock: Clock, view: Position) -> str:
    """Nothing, where a turn is all one step."""
    setup = view.rulebook.setup
    is_all_one_step = not clock.period and len(setup.steps_at(clock)) == 1
    return "" if is_all_one_step else as_heading(clock.step)


def moment(view: Position) -> str:
    if has_just_run_out(view):
        return clock_words(view)
    clock = view.clock
    parts = [clock_words(view)]
    if clock.period:
        parts.append(as_heading(clock.period))
    if clock.side:
        parts.append(view.label(clock.side))
    parts.append(step_words(clock, view))
    return ", ".join(part for part in parts if part)


def turn_heading(clock: Clock, view: Position) -> str:
    """A Player Turn or period, as the log heads it."""
    setup = view.rulebook.setup
    if view.turns and clock.tick == view.turns * len(setup.periods):
        return f"After {setup.turn_word.lower()} {view.turns}"
    turn = setup.turn_name(clock.turn)
    if clock.period:
        return f"{turn}, {as_heading(clock.period)}"
    return f"{turn}, {view.label(clock.side)}" if clock.side else turn
