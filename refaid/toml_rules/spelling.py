"""A name from the file, as it is typed and as it is shown."""

import re

from refaid.engine.position import Position
from refaid.engine.state import Group, Unit
from refaid.words import fold


def as_typed(name: str) -> str:
    """Fire Phase is typed, and stored, as fire-phase."""
    return "-".join(fold(name).split())


def as_title(name: str) -> str:
    if re.fullmatch("[b-df-hj-np-tv-xz]{2,3}", name):
        # With no vowel it is initials, such as VP.
        return name.upper()
    return name.replace("-", " ").replace("_", " ").capitalize()


def mention(position: Position, holder: Unit | Group | str) -> Unit | Group | str:
    """What to put in a sentence. Units and groups go in as themselves, so that hidden ones stay hidden."""
    if isinstance(holder, str):
        return position.label(holder)
    return holder
