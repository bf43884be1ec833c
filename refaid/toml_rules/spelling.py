"""A name from the file, as it is typed and as it is shown."""

import re

from refaid.engine.position import Position
from refaid.engine.state import Group, Unit
from refaid.engine.wording import Concerning, Piece, standing_for
from refaid.toml_rules.parties import Stack, Subject
from refaid.toml_rules.sums.evaluating import as_written
from refaid.words import fold


def as_typed(name: str) -> str:
    """Fire Phase is typed, and stored, as fire-phase."""
    return "-".join(fold(name).split())


def as_title(name: str) -> str:
    if re.fullmatch("[b-df-hj-np-tv-xz]{2,3}", name):
        # With no vowel it is initials, such as VP.
        return name.upper()
    return spaced(name).capitalize()


def in_a_sentence(name: str) -> str:
    return as_title(name) if as_title(name).isupper() and len(name) > 1 else spaced(name)


def spaced(name: str) -> str:
    return name.replace("-", " ").replace("_", " ")


def in_words(value: object) -> str:
    """What a sum has come to."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{round(value, 2):g}"
    return str(as_written(value))


def mention(position: Position, subject: Unit | Group | Stack | str) -> list[Piece]:
    """For a sentence, with its side. Units and groups go in as themselves, so that hidden ones stay hidden."""
    if isinstance(subject, str):
        return [position.label(subject)]
    if isinstance(subject, Stack):
        return [list(subject.units)]
    side = position.label(subject.side)
    if f"{fold(subject.name)} ".startswith(f"{fold(side)} "):
        return [subject]
    return [f"{side} ", subject]


def short_mention(position: Position, subject: Unit | Group | Stack | str) -> list[Piece]:
    """Only a name that the aid made up needs its side, since the enemy may have the same."""
    if isinstance(subject, Group) or (isinstance(subject, Unit) and subject.named):
        return [subject]
    return mention(position, subject)


def name_for_referee(position: Position, subject: Subject) -> str:
    if subject is None:
        return ""
    if isinstance(subject, Stack):
        return f"{position.label(subject.side)} {subject}"
    return "".join(map(str, mention(position, subject)))


def concerning(position: Position, *subjects: Subject) -> list[Piece]:
    """Keeps a sentence from whoever cannot see every one of them."""
    pieces: list[Piece] = []
    for subject in subjects:
        if isinstance(subject, Unit):
            pieces.append(Concerning([subject]))
        elif isinstance(subject, Stack):
            pieces.append(Concerning(subject.units))
        elif isinstance(subject, Group) and (units := standing_for(position, subject)):
            pieces.append(Concerning(units))
    return pieces
