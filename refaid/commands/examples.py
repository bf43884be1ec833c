"""An example of a command's line, made from what is on the table now."""

from contextlib import suppress

from refaid.commands.actions import Action
from refaid.commands.argument_reader import usage
from refaid.commands.arguments import GroupName, Units
from refaid.commands.writing import short_line
from refaid.engine.guard import guarded
from refaid.engine.kinds import Kind, Number
from refaid.engine.position import Position
from refaid.refusal import Refusal


def options_in(view: Position, kind: Kind) -> list[str]:
    """None, if a ruleset's own kind fails to list them."""
    with suppress(Refusal), guarded(view.rulebook):
        return [str(option) for option in kind.options(view)]
    return []


def example_of(kind: Kind) -> str:
    # A ruleset's own kind may use `example` for something else.
    if kind.example and isinstance(kind.example, str):
        return kind.example
    return ""


def example_line(action: Action, view: Position) -> str:
    """With what it cannot do without filled in. Where nothing would serve, there is a blank in capitals."""
    try:
        for name, kind in action.wanted.items():
            action = action.given_words(name, _sample(kind, action, view), view)
        return action.short_line(view)
    except Refusal:
        return _with_blanks(action, view)


def _with_blanks(action: Action, view: Position) -> str:
    """Such as: mark german mg MARKER."""
    blanks = {name: kind.usage(name) for name, kind in action.wanted.items()}
    with suppress(Refusal):
        if action.args:
            return short_line(action.call, view, typed={**action.typed, **blanks})
    return usage(action.command)


def _sample(kind: Kind, action: Action, view: Position) -> str:
    if example := example_of(kind):
        return example
    if isinstance(kind, Number):
        return str(nearest_allowed(2, kind))
    options = [option for option in options_in(view, kind) if not option.endswith("=")]
    if not options:
        raise Refusal("There is nothing to make an example of.")
    # Units are listed side by side, so the last is likely to be the first's enemy.
    names_a_second = isinstance(kind, Units | GroupName) and action.args
    return options[-1 if names_a_second else 0]


def nearest_allowed(number: float, kind: Number) -> float:
    if kind.low is not None:
        number = max(number, kind.low)
    if kind.high is not None:
        number = min(number, kind.high)
    return number
