"""Keeps an error in a ruleset's own code from costing more than the line that met it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb

from refaid.engine.rulebook import Rulebook
from refaid.refusal import Refusal, RuleFailure
from refaid.words import clean, shorten


@contextmanager
def guarded(rulebook: Rulebook) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except (Exception, SystemExit) as error:
        raise RuleFailure(
            f"A rule of {rulebook.rules.name} failed ({describe(error)}). Nothing has changed: "
            "rule on it yourself with set or note, and tell the ruleset's author."
        ) from error


def describe(error: BaseException) -> str:
    """An error in someone's Python, in one line, placed in their code rather than ours."""
    ours = Path(__file__).parent.parent
    place = ""
    for frame in extract_tb(error.__traceback__):
        if ours not in Path(frame.filename).parents and "<" not in frame.filename:
            place = f", {Path(frame.filename).name} line {frame.lineno}"
    return clean(f"{type(error).__name__}: {shorten(str(error), 200)}{place}")
