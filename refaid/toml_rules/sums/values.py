"""What the word after the last dot stands for, as in unit.quality or side.left."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from refaid.commands.tokens import key_word
from refaid.engine.facts import CASUALTIES, MARKERS, STRENGTH, WINNER, Fact
from refaid.engine.kinds import Choice, SideName
from refaid.engine.position import Position
from refaid.engine.state import ACTIVE, DESTROYED, EXITED, Group, Holder, Unit, scope_of
from refaid.toml_rules.parties import Sides, Stack, Subject, identity_of, is_defeated
from refaid.toml_rules.profiles import at_step
from refaid.toml_rules.sums.evaluating import Rung

if TYPE_CHECKING:
    from refaid.toml_rules.sums.names import Names

# A ruleset's own value, counter or marker of the same name wins over any of these.
OF_A_UNIT = ("type", "full_strength", "destroyed", "exited")
OF_SEVERAL = ("total", "lost", "left")
OF_A_GROUP = (*OF_SEVERAL, "groups")
OF_A_SIDE = (*OF_A_GROUP, "active", "defeated")


def value_of(names: Names, subject: Subject | Sides, word: str) -> Any:
    """None if it has no such value."""
    if isinstance(subject, Sides):
        return _added_up(names, subject.names, word)
    if isinstance(subject, Stack):
        return _tally(names, subject, word)
    fact = names.position.rulebook.facts.get((scope_of(subject), word))
    if fact:
        return _of_fact(names, fact, subject)
    if subject is None:
        # A score that no roll has given, such as the hits of a roll that is typed by itself.
        return 0
    if isinstance(subject, Unit):
        return _of_unit(names, subject, word)
    if word in names.contents.changeable_words or names.as_mustered:
        key = ("tally", subject, word, names.as_mustered)
        return names.workings.worked_out(names.position, key, lambda: _tally(names, subject, word))
    # Kept until a unit changes, since a condition may ask the same of its side for every unit in the game.
    return names.position.state.cached(("tally", subject, word), lambda: _tally(names, subject, word))


def _of_fact(names: Names, fact: Fact[Any], holder: Holder) -> Any:
    position, contents = names.position, names.contents
    named_sum = contents.named_sums.get((fact.of, fact.name))
    from_its_type = isinstance(holder, Unit) and fact.name in position.type(holder).values
    if named_sum and not from_its_type and fact.name not in position.state.stored(holder):
        return _worked_out(names, holder, named_sum)
    if fact is STRENGTH and names.as_mustered and isinstance(holder, Unit):
        return full_strength(position, holder)
    stored = position.get(fact, holder)
    if isinstance(holder, Unit) and isinstance(stored, str):
        if stored in contents.profiles.sums:
            return _worked_out(names, holder, stored)
        if fact.name in contents.profiles.stepped:
            return at_step(stored, _of_fact(names, STRENGTH, holder))
    return _in_a_sum(fact, stored)


def _worked_out(names: Names, holder: Holder, text: str) -> Any:
    key = (identity_of(holder), text, names.as_mustered)
    return names.workings.worked_out(names.position, key, lambda: names.about(holder).value(text))


def _in_a_sum(fact: Fact[Any], stored: Any) -> Any:
    if isinstance(fact.kind, Choice):
        return Rung.at(stored, fact.kind.words)
    if stored is None and isinstance(fact.kind, SideName):
        # Such as the winner, while there is none.
        return ""
    return stored


def full_strength(position: Position, unit: Unit) -> int | None:
    strength = position.get(STRENGTH, unit)
    return None if strength is None else strength + position.get(CASUALTIES, unit)


def _of_unit(names: Names, unit: Unit, word: str) -> Any:
    position = names.position
    if word == "type":
        return unit.type
    if word in names.contents.marker_words:
        return any(key_word(marker) == word for marker in position.get(MARKERS, unit))
    # A unit in no group stands for its own, whose counters never move.
    group_fact = position.rulebook.facts.get(("group", word))
    if group_fact and unit.group is None:
        return False if group_fact.derive else _in_a_sum(group_fact, group_fact.default)
    if word == "full_strength":
        return full_strength(position, unit)
    if word in (DESTROYED, EXITED):
        return position.status(unit) == word
    return False


def members_of(names: Names, subject: Group | Stack | str, status: str | None) -> list[Unit]:
    """The units that count. An army as it was mustered has lost none."""
    position = names.position
    if names.as_mustered and status is not None:
        return members_of(names, subject, None) if status == ACTIVE else []
    if isinstance(subject, Stack):
        now = filter(None, [position.unit(unit.id) for unit in subject.units])
        return [unit for unit in now if status in (None, unit.status)]
    return position.counted(subject, status)


def groups_of(position: Position, subject: Group | str) -> list[Group]:
    """A side's groups that have units of their own, or the groups straight under a group."""
    if isinstance(subject, Group):
        return position.children(subject)
    return [group for group in position.groups(subject) if position.total(group)]


def _tally(names: Names, subject: Group | Stack | str, word: str) -> Any:
    """A number of units, or the total of a value over the active ones. A marker is 1 for each that has it."""
    position = names.position
    if word in OF_SEVERAL:
        return len(members_of(names, subject, {"total": None, "lost": DESTROYED, "left": ACTIVE}[word]))
    if ("unit", word) not in position.rulebook.facts and word not in names.contents.marker_words:
        if word == "groups" and not isinstance(subject, Stack):
            return len(groups_of(position, subject))
        if ("group", word) in position.rulebook.facts and isinstance(subject, str):
            return _added_up(names, groups_of(position, subject), word)
        if word == "active":
            return position.clock.side == subject
        if word == "defeated" and isinstance(subject, str):
            return is_defeated(position, subject) or position.get(WINNER) not in (None, "draw", subject)
        if word in ("full_strength", DESTROYED, EXITED):
            return _added_up(names, members_of(names, subject, None), word)
    return _added_up(names, members_of(names, subject, ACTIVE), word)


def _added_up(names: Names, holders: Sequence[Holder], word: str) -> float:
    values = [value_of(names, holder, word) for holder in holders]
    return sum(value for value in values if isinstance(value, int | float))
