"""Catches an author's slips that would otherwise pass in silence. Each raises, and so costs only its line."""

from collections.abc import Sequence
from functools import lru_cache

from refaid.engine.rulebook import Rulebook
from refaid.engine.state import Group, Holder, Scope, Unit, scope_of
from refaid.words import fold, listing

_HOW_TO_GIVE = {"game": "None", "side": "a side's name", "group": "a Group", "unit": "a Unit"}


def check_holder(what: str, scope: Scope, holder: Holder, rulebook: Rulebook) -> None:
    if holder is not None and not isinstance(holder, Unit | Group | str):
        raise TypeError(f"{what} is for a {scope}: give {_HOW_TO_GIVE[scope]}, not {type(holder).__name__}")
    if scope_of(holder) != scope:
        raise TypeError(f"{what} is for a {scope}: give {_HOW_TO_GIVE[scope]}, not {_HOW_TO_GIVE[scope_of(holder)]}")
    # Release 1.0.0 took any word for a side, such as "both", so only a slip of the pen is an error.
    if isinstance(holder, str) and holder not in rulebook.sides and _misspelt(holder, rulebook.sides):
        check_side(holder, rulebook)


def check_side(side: str, rulebook: Rulebook) -> None:
    if side not in rulebook.sides:
        raise ValueError(f"there is no side '{side}'; the sides are {listing(rulebook.sides)}")


def check_status(status: str, rulebook: Rulebook) -> None:
    """Release 1.0.0 took any word, so only a slip of the pen is an error. `refaid check` lists the others."""
    if status not in rulebook.statuses and (meant := _misspelt(status, rulebook.statuses)):
        raise ValueError(f"there is no status '{status}'; write '{meant}', or add it to the ruleset's statuses")


@lru_cache(maxsize=256)
def _misspelt(word: str, known: Sequence[str]) -> str | None:
    return next((status for status in known if _one_slip_apart(fold(word), fold(status))), None)


def _one_slip_apart(one: str, other: str) -> bool:
    if one != other and any(letter.isdigit() for letter in one + other):
        # Such as shaken and shaken2.
        return False
    if sorted(one) == sorted(other):
        return True
    short, long = sorted((one, other), key=len)
    if len(short) < 5:
        return False
    if len(short) < len(long):
        return any(long[:place] + long[place + 1 :] == short for place in range(len(long)))
    # A changed letter in a short word is often another word: counted is not mounted.
    return len(long) >= 8 and sum(a != b for a, b in zip(one, other, strict=True)) == 1
