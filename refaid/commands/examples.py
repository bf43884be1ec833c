"""An example of a command's line, made from what is on the table now."""

from contextlib import suppress
from itertools import islice, product

from refaid.commands.actions import Action
from refaid.commands.argument_reader import usage
from refaid.commands.arguments import GroupName, Units
from refaid.commands.samples import SMALL_ARMY
from refaid.commands.writing import short_line
from refaid.engine.declarations import RuleCommand
from refaid.engine.guard import guarded
from refaid.engine.kinds import Kind, Number
from refaid.engine.odds.script import TRIAL_ENTRY
from refaid.engine.position import Position
from refaid.engine.stopped_line import run_until_short
from refaid.refusal import Refusal

MOST_TRIED = 40  # examples, in search of one that the rules allow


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
    most = MOST_TRIED if len(view.state.units) <= SMALL_ARMY else 1
    first = ""
    for words in islice(product(*_samples_for_each(action, view)), most):
        with suppress(Refusal):
            filled = action
            for name, word in zip(action.wanted, words, strict=True):
                filled = filled.given_words(name, word, view)
            line = filled.short_line(view)
            if _would_be_played(filled, view):
                return line
            first = first or line
    return first or _with_blanks(action, view)


def _would_be_played(action: Action, view: Position) -> bool:
    if not isinstance(action.command, RuleCommand):
        return True
    try:
        run_until_short(view.rulebook, view.state, TRIAL_ENTRY, action.call, ())
    except Refusal:
        return False
    return True


def _with_blanks(action: Action, view: Position) -> str:
    """Such as: mark german mg MARKER."""
    blanks = {name: kind.usage(name) for name, kind in action.wanted.items()}
    with suppress(Refusal):
        if action.args:
            return short_line(action.call, view, typed={**action.typed, **blanks})
    return usage(action.command)


def _samples_for_each(action: Action, view: Position) -> list[list[str]]:
    """For each argument that it wants, the likeliest first."""
    found: list[list[str]] = []
    for kind in action.wanted.values():
        samples = _samples(kind, view)
        # Units are listed side by side, so the last is likely to be the first's enemy.
        names_a_second = isinstance(kind, Units | GroupName) and (action.args or found)
        found.append(samples[::-1] if names_a_second else samples)
    return found


def _samples(kind: Kind, view: Position) -> list[str]:
    if example := example_of(kind):
        return [example]
    if isinstance(kind, Number):
        return [str(nearest_allowed(2, kind))]
    return [option for option in options_in(view, kind) if not option.endswith("=")]


def nearest_allowed(number: float, kind: Number) -> float:
    if kind.low is not None:
        number = max(number, kind.low)
    if kind.high is not None:
        number = min(number, kind.high)
    return number
