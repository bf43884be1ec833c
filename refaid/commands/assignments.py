"""Reads the words of a set line: who is meant, and each KEY=VALUE."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from refaid.commands.arguments import GroupName, OneUnit, Phrase, Units, groups_named
from refaid.commands.open_rules import open_keys
from refaid.commands.picks import ALL, Pick
from refaid.commands.tokens import Token, split, unquoted
from refaid.engine.kinds import Choice, Kind, Number, SideName, Word, as_word, sides_named
from refaid.engine.position import Position
from refaid.engine.state import ACTIVE, SCOPES, Group, Scope, Unit, scope_of
from refaid.refusal import Refusal
from refaid.words import bare, fold, quote, remedy, shorten

AUTO = {"auto": True}
_CAN_BE_NONE = (("unit", "group"), ("group", "parent"), ("group", "commander"))


def _would_change(unit: Unit, assignment: Mapping[str, Any]) -> bool:
    """Of differing units, the line means one that it would change, and a live one unless it sets status."""
    values = assignment["values"]
    if "status" in values:
        return bool(unit.status != values["status"]) and ACTIVE in (values["status"], unit.status)
    now = unit.facts | {"group": unit.group}
    return unit.status == ACTIVE and any(now.get(key) != values[key] for key in values)


TARGET_UNITS = Units(lambda unit: True, prefer=_would_change)
COMMANDER = OneUnit(lambda unit: True, prefer=lambda unit, _: unit.status == ACTIVE)


def fields_of(scope: Scope, position: Position) -> dict[str, Kind]:
    """What can be set that is no fact, but part of the unit, the formation or the clock."""
    if scope == "unit":
        statuses = Choice(*position.rulebook.statuses)
        return {"status": statuses, "group": Word(), "name": Word()}
    if scope == "group":
        # A ruleset's own facts keep their meaning.
        taken = {name for of, name in position.rulebook.facts if of in ("group", "unit")}
        fields: dict[str, Kind] = {"parent": Word(), "commander": COMMANDER, "name": Word()}
        return {key: kind for key, kind in fields.items() if key not in taken}
    if scope == "game":
        return {**open_keys(position), **_clock_fields(position)}
    return {}


def _clock_fields(position: Position) -> dict[str, Kind]:
    periods = position.rulebook.setup.periods
    steps = dict.fromkeys(step for period in periods for step in period.steps)
    fields: dict[str, Kind] = {"turn": Number(1, 9_999), "side": SideName(), "step": Choice(*steps)}
    if periods[0].name:
        fields["period"] = Choice(*(period.name for period in periods if period.name))
    return fields


def _keys(scope: Scope, position: Position) -> list[str]:
    facts = [fact.name for fact in position.rulebook.facts.values() if fact.of == scope and fact.kind]
    return [*facts, *fields_of(scope, position)]


def values_of(key: str, position: Position) -> list[str]:
    """What could follow key=, whoever holds it."""
    if key == "parent":
        return list(dict.fromkeys(formation.name for formation in position.formations()))
    if key == "commander":
        return [unit.name for unit in position.units() if unit.named]
    values: list[str] = []
    for scope in SCOPES:
        fact = position.rulebook.facts.get((scope, key))
        kind = fields_of(scope, position).get(key) or (fact.kind if fact else None)
        if kind:
            values += kind.options(position)
    return list(dict.fromkeys(values))


def read_value(scope: Scope, key: str, word: str, position: Position, side: str | None = None) -> Any:
    """The value as it is stored in a call. `side` is where to look first for a commander."""
    kind = fields_of(scope, position).get(key)
    if kind and (scope, key) in _CAN_BE_NONE and fold(word) == "none":
        return None
    if kind is COMMANDER:
        return _commander(word, position, side)
    if kind:
        return kind.read(word, position, key)
    fact = position.rulebook.facts.get((scope, key))
    if fact is None:
        raise _no_such_key(scope, key, word, position)
    if fact.derive and fold(word) == "auto":
        return AUTO
    value = fact.read(word, position)
    return AUTO if fact.derive and value is None else value


def _commander(name: str, position: Position, side: str | None) -> Any:
    tokens = [Token(word, 0) for word in name.split()]
    if not tokens:
        raise Refusal("commander is empty. Name a unit, or type commander=none.")
    picks, taken = COMMANDER.take(tokens, position, {"side": side})
    if taken < len(tokens):
        raise Refusal(f"No unit is called '{shorten(name)}'. Name one unit as the commander.")
    return picks


_HOLDERS: dict[Scope, str] = {"game": "the whole game", "side": "a side", "group": "a formation", "unit": "a unit"}


def _no_such_key(scope: Scope, key: str, word: str, position: Position) -> Refusal:
    examples: dict[Scope, str] = {"side": f"set {quote(position.sides[0])}", "group": "set GROUP", "unit": "set UNIT"}
    examples["game"] = "set"
    for of, start in examples.items():
        if key in _keys(of, position):
            return Refusal(f"{key} is set for {_HOLDERS[of]}. Type {start} {key}={word}.")
    if any(key in position.state.stored(holder) for holder in (None, *position.sides)):
        return Refusal(f"{key} was chosen at set-up, and cannot be changed now. Start a new game to choose again.")
    return Refusal(f"'{shorten(key)}' cannot be set for {_HOLDERS[scope]}. {remedy(key, _keys(scope, position))}")


class Assignments(Phrase):
    """Stored as a list of {"of": scope, "target": who, "values": {key: value}}."""

    takes_pairs = True

    def take(self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any]) -> tuple[Any, int]:
        first_pair = next((place for place, token in enumerate(tokens) if token.key), len(tokens))
        words, pairs = tokens[:first_pair], tokens[first_pair:]
        stray = next((token for token in pairs if not token.key), None)
        if not pairs or stray:
            cause = f"'{shorten(stray.text)}' is not understood here" if stray else "The line does not say what to set"
            raise Refusal(f'{cause}. Write it like set dice=table, or set UNIT name="Old Guard".')
        assignments: dict[tuple[Scope, str], dict[str, Any]] = {}
        for pair in pairs:
            side_word, dot, key = (pair.key or "").rpartition(".")
            scope, target = self.target([Token(side_word, 0)] if dot else words, key, position)
            assignment = assignments.setdefault((scope, repr(target)), {"of": scope, "target": target, "values": {}})
            side = target[0] if scope == "group" else None
            assignment["values"][key] = read_value(scope, key, pair.text, position, side)
        return list(assignments.values()), len(tokens)

    def target(self, words: Sequence[Token], key: str, position: Position) -> tuple[Scope, Any]:
        return _target(words, key, position)

    def write(self, stored: Any, position: Position) -> str:
        # A line has one subject. Any other is written in front of its key, as in german.cp=3.
        main = next((each for each in stored if each["of"] != "side"), stored[0])
        words = _target_words(main, position)
        for assignment in stored:
            prefix = "" if assignment is main else _key_prefix(assignment, words, position)
            for key, value in assignment["values"].items():
                words += f" {prefix}{key}={quote(_value_word(assignment['of'], key, value, position))}"
        return words.strip()

    def options(self, position: Position) -> Sequence[str]:
        keys = [f"{key}=" for key in _keys("game", position)]
        keys += [f"{quote(side)} {key}=" for side in position.sides for key in _keys("side", position)]
        keys += [f"{key}=" for key in (*_keys("group", position), *_keys("unit", position))]
        return list(dict.fromkeys(keys))

    def usage(self, name: str) -> str:
        return "[SIDE|GROUP|UNIT] KEY=VALUE"


class AssignmentsTo(Assignments):
    """KEY=VALUE for a subject that has been pointed at. A key that it lacks is its formation's, or its side's."""

    def __init__(self, subject: Unit | Group | str) -> None:
        super().__init__()
        self.subject = subject

    def _targets(self) -> list[tuple[Scope, Any]]:
        """Nearest first."""
        subject = self.subject
        if isinstance(subject, str):
            return [("side", subject)]
        if isinstance(subject, Group):
            members = msgspec.to_builtins([Pick(subject.side, subject.name, count=ALL)])
            return [("group", list(subject)), ("unit", members), ("side", subject.side)]
        targets: list[tuple[Scope, Any]] = [("unit", msgspec.to_builtins([Pick.of(subject)]))]
        if subject.group:
            targets.append(("group", [subject.side, subject.group]))
        return [*targets, ("side", subject.side)]

    def target(self, words: Sequence[Token], key: str, position: Position) -> tuple[Scope, Any]:
        if words:
            return super().target(words, key, position)
        targets = [*self._targets(), ("game", None)]
        return next((target for target in targets if key in _keys(target[0], position)), targets[0])

    def options(self, position: Position) -> Sequence[str]:
        return [f"{key}=" for key in _keys(scope_of(self.subject), position)]

    def usage(self, name: str) -> str:
        return "KEY=VALUE"


def _target_words(assignment: Mapping[str, Any], position: Position) -> str:
    scope, target = assignment["of"], assignment["target"]
    if scope == "unit":
        return TARGET_UNITS.write(target, position)
    if scope == "group":
        words = GroupName().write(target, position)
        return f"group {words}" if "name" in assignment["values"] else words
    return quote(target) if target else ""


def _key_prefix(assignment: Mapping[str, Any], subject: str, position: Position) -> str:
    own_name = split(_target_words(assignment, position))[-1].text
    if assignment["of"] != "side" and own_name in (token.text for token in split(subject)):
        return ""
    return f"{bare(own_name)}."


def _value_word(scope: Scope, key: str, value: Any, position: Position) -> str:
    if value == AUTO:
        return "auto"
    if value and fields_of(scope, position).get(key) is COMMANDER:
        return unquoted(COMMANDER.write(value, position))
    return as_word(value)


def _target(words: Sequence[Token], key: str, position: Position) -> tuple[Scope, Any]:
    if not words:
        return "game", None
    sides = sides_named(words[0].text, position)
    names = {bare(each.name) for each in position.units(status=None)}
    names |= {bare(formation.name) for formation in position.formations()}
    if len(words) == len(sides) == 1 and (bare(words[0].text) not in names or key in _keys("side", position)):
        return "side", sides[0]
    if len(words) > 1 and fold(words[0].text) == "group" and "group" not in names and key in _keys("group", position):
        return "group", _whole_group(words[1:], position)
    if key == "name":
        return _target_of_rename(words, position)
    if key in _keys("group", position) and len(words) <= 2 and groups_named(words[-1].text, position):
        return "group", GroupName().take(words, position, {})[0]
    if key in fields_of("group", position):
        return "group", _whole_group(words, position)
    return "unit", TARGET_UNITS.take(words, position, {})[0]


def _whole_group(words: Sequence[Token], position: Position) -> Any:
    group, taken = GroupName().take(words, position, {})
    if taken < len(words):
        raise Refusal(f"'{shorten(words[taken].text)}' is not understood here. Put quotes round a formation's name.")
    return group


def _target_of_rename(words: Sequence[Token], position: Position) -> tuple[Scope, Any]:
    """Units and formations both have names. A plain group of one has always meant its unit, and still does."""
    picks = TARGET_UNITS.take(words, position, {})[0]
    pick = picks[0]
    if len(picks) == 1 and set(pick) == {"side", "group", "count"} and pick["count"] == ALL:
        group = Group(pick["side"], pick["group"])
        is_linked = position.parent(group) or position.children(group) or position.commander(group)
        if is_linked or len(position.units(group, status=None)) != 1:
            return "group", list(group)
    return "unit", picks
