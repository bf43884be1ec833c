"""Which entry holds the latest ruling that a viewer may read, and what has come of it."""

from collections.abc import Sequence
from itertools import islice

from refaid.engine.entries import Entry
from refaid.engine.position import REFEREE, Position
from refaid.reports.gist import Matter, labels_of, with_own_labels
from refaid.reports.telling import Told, sides_hurt, telling_of

LOOK_BACK = 200  # entries


def has_ruling(entry: Entry, view: Position) -> bool:
    if not (entry.dice or entry.decisions or any(part.ruling for part in entry.parts)):
        return False
    return any(told.is_ruling for told in telling_of(entry, view))


def latest_ruling(entries: Sequence[Entry], view: Position) -> Entry | None:
    """A correction makes the entry that it changed the latest, for the referee: players are not told of it."""
    recent = list(islice(reversed(entries), LOOK_BACK))
    for entry in recent:
        meant = entry
        if entry.corrects is not None and view.viewer == REFEREE:
            meant = next((each for each in recent if each.n == entry.corrects), entry)
        if has_ruling(meant, view) or _is_own_loss(meant, view):
            return meant
    return None


def _is_own_loss(entry: Entry, view: Position) -> bool:
    """A side reads of it whatever the cause, so that the card does not show whether a hidden unit fired."""
    if view.viewer not in view.sides or entry.follows is not None:
        return False
    return any(view.viewer in sides_hurt(part, entry, view) for part in entry.parts)


def followers_of(entry: Entry, entries: Sequence[Entry]) -> list[Entry]:
    """The answers to its questions, and to theirs, oldest first."""
    later = []
    for each in reversed(entries):
        if each.n == entry.n:
            break
        later.append(each)
    followers, numbers = [], {entry.n}
    for each in reversed(later):
        if each.follows in numbers:
            followers.append(each)
            numbers.add(each.n)
    return followers


def consequences_of(matter: Matter, answers: Sequence[Told]) -> list[Told]:
    """What led up to the ruling matters less than what came of it, and running totals least."""
    said = with_own_labels([*matter.after, *answers, *matter.before], labels_of(matter.rulings))
    return sorted(said, key=lambda told: told.is_running_total)
