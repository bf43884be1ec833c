"""The set line: the referee's override of any setting or fact."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from refaid.commands.arguments import GroupName, Phrase, Units, groups_named
from refaid.commands.tokens import Token
from refaid.engine.changes import MoveClock
from refaid.engine.enlisting import edit_unit
from refaid.engine.entries import EVERYONE
from refaid.engine.facts import FOG, HIDDEN, Fact, Scope
from refaid.engine.kinds import Choice, Kind, Number, SideName, Word, as_word, sides_named
from refaid.engine.position import Position
from refaid.engine.ruleset import Chapter
from refaid.engine.setup import as_heading
from refaid.engine.state import ACTIVE, DESTROYED, EXITED, Group, Holder, Unit
from refaid.engine.table import Table
from refaid.engine.views import scope_of
from refaid.engine.wording import Piece, when
from refaid.refusal import Refusal
from refaid.words import bare, fold, remedy, shorten

chapter = Chapter()

AUTO = {"auto": True}


def _wanting(unit: Unit, args: Mapping[str, Any]) -> bool:
    """Of differing units, the line means one that it would change, and a live one unless it sets status."""
    values = args["values"]
    if "status" in values:
        return bool(unit.status != values["status"]) and (values["status"] == ACTIVE or unit.status == ACTIVE)
    now = unit.facts | {"group": unit.group}
    return unit.status == ACTIVE and any(now.get(key) != values[key] for key in values)


_UNITS = Units(lambda unit: True, prefer=_wanting)


def _fields(scope: Scope, position: Position) -> dict[str, Kind]:
    if scope == "unit":
        statuses = Choice(ACTIVE, DESTROYED, EXITED, *position.rulebook.rules.statuses)
        return {"status": statuses, "group": Word(), "name": Word()}
    if scope != "game":
        return {}
    periods = position.rulebook.setup.periods
    steps = Choice(*dict.fromkeys(step for period in periods for step in period.steps))
    named = {"period": Choice(*(period.name for period in periods if period.name))} if periods[0].name else {}
    return {"turn": Number(1, 9_999), "side": SideName(), "step": steps, **named}


def _keys(scope: Scope, position: Position) -> list[str]:
    facts = [name for (of, name), fact in position.rulebook.facts.items() if of == scope and fact.kind]
    return [*facts, *_fields(scope, position)]


def values_of(key: str, position: Position) -> list[str]:
    """What could follow key=, whoever holds it."""
    scopes: list[Scope] = ["game", "side", "group", "unit"]
    facts = [position.rulebook.facts.get((scope, key)) for scope in scopes]
    kinds = [*(_fields(scope, position).get(key) for scope in scopes), *(fact.kind for fact in facts if fact)]
    return list(dict.fromkeys(option for kind in kinds if kind for option in kind.options(position)))


def read_value(scope: Scope, key: str, word: str, position: Position) -> Any:
    if kind := _fields(scope, position).get(key):
        return None if key == "group" and fold(word) == "none" else kind.read(word, position, key)
    fact = position.rulebook.facts.get((scope, key))
    if fact is None:
        owners: dict[Scope, str] = {"side": position.sides[0], "group": "GROUP", "unit": "UNIT", "game": ""}
        for of, target in owners.items():
            if key in _keys(of, position):
                raise Refusal(f"{key} belongs to a {of}. Type {' '.join(f'set {target} {key}={word}'.split())}.")
        if any(key in position.state.stored(holder) for holder in (None, *position.sides)):
            raise Refusal(f"{key} was chosen at set-up and cannot change. Start again with --set, or add units.")
        raise Refusal(f"A {scope} has no '{shorten(key)}'. {remedy(key, _keys(scope, position))}")
    return AUTO if fact.derive and fold(word) == "auto" else fact.read(word, position)


class Assignments(Phrase):
    takes_pairs = True

    def take(self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any]) -> tuple[Any, int]:
        first = next((at for at, token in enumerate(tokens) if token.key), len(tokens))
        words, pairs = tokens[:first], tokens[first:]
        stray = next((token for token in pairs if not token.key), None)
        if not pairs or stray:
            cause = f"set cannot use '{shorten(stray.text)}'" if stray else "set needs KEY=VALUE"
            raise Refusal(f"{cause}. Type set [SIDE|GROUP|UNIT] KEY=VALUE, with quotes round any spaces.")
        assignments: dict[tuple[Scope, str], dict[str, Any]] = {}
        for pair in pairs:
            side, dot, key = (pair.key or "").rpartition(".")
            scope, target = self._target([Token(side, 0)] if dot else words, key, position)
            assignment = assignments.setdefault((scope, repr(target)), {"of": scope, "target": target, "values": {}})
            assignment["values"][key] = read_value(scope, key, pair.text, position)
        return list(assignments.values()), len(tokens)

    def _target(self, words: Sequence[Token], key: str, position: Position) -> tuple[Scope, Any]:
        if not words:
            return "game", None
        sides = sides_named(words[0].text, position)
        names = {bare(name) for unit in position.units(status=None) for name in (unit.name, unit.group or "")}
        if len(words) == len(sides) == 1 and (bare(words[0].text) not in names or key in _keys("side", position)):
            return "side", sides[0]
        if key in _keys("group", position) and len(words) <= 2 and groups_named(words[-1].text, position):
            return "group", GroupName().take(words, position, {})[0]
        return "unit", _UNITS.take(words, position, {})[0]

    def options(self, position: Position) -> Sequence[str]:
        keys = [f"{key}=" for key in _keys("game", position)]
        keys += [f"{side} {key}=" for side in position.sides for key in _keys("side", position)]
        return [*keys, *(f"{key}=" for of in ("group", "unit") for key in _keys(of, position))]

    def usage(self, name: str) -> str:
        return "[SIDE|GROUP|UNIT] KEY=VALUE"


@chapter.command("set", {"assignments": Assignments()})
def override(table: Table, assignments: list[dict[str, Any]]) -> None:
    """Overrides a setting, a fact, a unit's group or status, the clock or the winner.
    A derived fact set to auto is worked out again."""
    table.draft.provenance = "referee"
    for assignment in assignments:
        scope, target, values = assignment["of"], assignment["target"], dict(assignment["values"])
        holders: list[Holder] = [Group(*target) if scope == "group" else target]
        if scope == "unit":
            holders = _UNITS.load(target, table, assignment)
        if scope == "game" and (clock := {key: values.pop(key) for key in _fields(scope, table) if key in values}):
            _set_clock(table, clock)
        for key, value in values.items():
            fact = table.rulebook.facts.get((scope, key))
            for holder in holders:
                _assign(table, holder, key, fact, value)
            _tell(table, holders, key, fact, "worked out by the aid" if value == AUTO else as_word(value))


def _assign(table: Table, holder: Holder, key: str, fact: Fact[Any] | None, value: Any) -> None:
    if isinstance(holder, Unit) and key == "status":
        table.set_status(holder, value)
    elif isinstance(holder, Unit) and key == "group":
        table.regroup(holder, value)
    elif isinstance(holder, Unit) and key == "name":
        if (table.named(value, holder.side) or holder).id != holder.id:
            raise Refusal(f"{table.label(holder.side)} already has a unit called {value}. Use another name.")
        edit_unit(table.draft, holder, name=value, named=True)
    elif isinstance(holder, Unit) and fact is HIDDEN and not value:
        table.reveal(holder)
    elif fact is None:
        raise Refusal(f"A {scope_of(holder)} no longer has a '{key}'.")
    elif value == AUTO:
        table.unset(fact, holder)
    else:
        table.set(fact, holder, value)


def _tell(table: Table, holders: Sequence[Holder], key: str, fact: Fact[Any] | None, shown: str) -> None:
    seen = fact.seen if fact else "all"
    by_side: dict[str | None, list[Any]] = {}
    for holder in holders:
        by_side.setdefault(holder.side if isinstance(holder, Unit | Group) else holder, []).append(holder)
    for side, own in by_side.items():
        who: list[Piece] = [] if side is None else [table.label(side) if isinstance(own[0], str) else own[0], ": "]
        who = [own, ": "] if isinstance(own[0], Unit) else who
        public = seen == "all" or (seen == "fog" and not table.get(FOG))
        table.confide(EVERYONE if public else None if seen == "referee" else side, *who, f"{key} is now {shown}.")


def _set_clock(table: Table, wanted: Mapping[str, Any]) -> None:
    """Moves the clock without passing through any step, so nothing is raised."""
    setup, now = table.rulebook.setup, table.clock
    count, here = len(setup.periods), now.tick % len(setup.periods)
    # Where periods have names the side is the referee's to choose; a Player Turn is its side.
    by_side = setup.periods[here].name is None and any(period.side for period in setup.periods)
    places = [
        place
        for place in sorted(range(count), key=lambda place: (place - here) % count)
        if wanted.get("period", setup.periods[place].name) == setup.periods[place].name
        and (not by_side or wanted.get("side", setup.periods[place].side) == setup.periods[place].side)
        and ("step" not in wanted or wanted["step"] in setup.periods[place].steps)
    ]
    if not places:
        raise Refusal("The sequence of play has no such moment. Set the period, side and step one at a time.")
    step = wanted.get("step", now.step if places[0] == here else None)
    clock = setup.clock_at((wanted.get("turn", now.turn) - 1) * count + places[0], step)
    clock = replace(clock, side=wanted.get("side", now.side if places[0] == here else clock.side))
    table.draft.change(MoveClock(clock))
    active = f", {table.label(clock.side)} active" if clock.side and clock.period else ""
    table.announce(f"The clock is set to {when(clock, table)}, {as_heading(clock.step)}{active}.")
