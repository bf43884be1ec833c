"""Makes the items of the owed list, and words their options."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from refaid.engine.declarations import Options
from refaid.engine.draft import Draft
from refaid.engine.links import likeness
from refaid.engine.position import Position
from refaid.engine.state import Group, Holder, Owed, Unit


def new_owed(draft: Draft, id: str, kind: str, rule: str, title: str, of: Holder, data: dict[str, Any]) -> Owed:
    clock = draft.state.clock
    if isinstance(of, Unit):
        return Owed(id, kind, rule, title, clock, draft.n, of.side, unit_id=of.id, data=data)
    if isinstance(of, Group):
        return Owed(id, kind, rule, title, clock, draft.n, of.side, group_name=of.name, data=data)
    return Owed(id, kind, rule, title, clock, draft.n, of, data=data)


def distinct(options: Options, position: Position) -> list[Any]:
    """The options, with interchangeable units standing once."""
    first: dict[str, Any] = {}
    for option in options:
        first.setdefault(likeness(option, position) if isinstance(option, Unit) else option, option)
    return list(first.values())


def option_words(options: Sequence[str | Unit]) -> list[str]:
    """What to type for each of some distinct options: a unit's type where that is enough and it has no name."""
    types = Counter(option.type for option in options if isinstance(option, Unit))
    words = []
    for option in options:
        if isinstance(option, str):
            words.append(option)
        else:
            words.append(option.type if types[option.type] == 1 and not option.named else option.name)
    return words
