"""The set line: the referee's override of any setting or fact."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from refaid.commands.assignments import AUTO, COMMANDER, TARGET_UNITS, Assignments, fields_of
from refaid.commands.labels import caption_of, mid_sentence, setting_label
from refaid.commands.open_rules import arrange, open_keys
from refaid.engine.arrangement import Period
from refaid.engine.changes import MoveClock
from refaid.engine.entries import EVERYONE
from refaid.engine.facts import DICE, FOG, HIDDEN, WINNER, Fact
from refaid.engine.formations import order_of_battle
from refaid.engine.kinds import SideName, as_word
from refaid.engine.ruleset import Chapter
from refaid.engine.setup import as_heading
from refaid.engine.state import Group, Holder, Scope, Unit
from refaid.engine.table import Table
from refaid.engine.wording import Piece, when
from refaid.refusal import Refusal
from refaid.words import quote

chapter = Chapter()


@chapter.command("set", {"assignments": Assignments()}, label="Change")
def override(table: Table, assignments: list[dict[str, Any]]) -> None:
    """Overrides a setting, a fact, a unit's name, group or status, a formation's name, parent or commander,
    the clock or the winner. A derived fact set to auto is worked out again."""
    table.draft.provenance = "referee"
    for assignment in assignments:
        scope, target, values = assignment["of"], assignment["target"], assignment["values"]
        if scope == "unit":
            _set_on_units(table, TARGET_UNITS.load(target, table, assignment), values)
            _offer_group_rename(table, target, values)
        elif scope == "group":
            _set_on_formation(table, order_of_battle(table.state).today(Group(*target)), values)
        elif scope == "side":
            SideName().load(target, table, assignment)
            for key, value in values.items():
                _set_fact(table, "side", target, key, value, [table.label(target), ": "])
        else:
            _set_on_game(table, values)


def _fact(table: Table, scope: Scope, key: str) -> Fact[Any]:
    fact = table.rulebook.facts.get((scope, key))
    if fact is None:
        raise Refusal(f"These rules no longer have '{key}', so it cannot be set.")
    return fact


def _store(table: Table, fact: Fact[Any], holder: Holder, value: Any) -> None:
    if isinstance(holder, Unit) and fact is HIDDEN and not value:
        table.reveal(holder)
    elif value == AUTO:
        table.unset(fact, holder)
    else:
        table.set(fact, holder, value)


def _audience(table: Table, fact: Fact[Any] | None, side: str | None) -> str | None:
    if fact is None or fact.seen == "all" or (fact.seen == "fog" and not table.get(FOG)):
        return EVERYONE
    return None if fact.seen == "referee" else side


def _news(key: str, value: Any) -> str:
    return f"{key} is now {'worked out by the aid' if value == AUTO else as_word(value)}."


def _news_of_fact(table: Table, fact: Fact[Any], value: Any) -> str:
    """A setting is chosen on screen, as is everything in open rules, so it goes by its label and not by its key."""
    is_open = table.rulebook.rules.is_open
    if fact is WINNER:
        return _verdict_news(table, value)
    if fact is DICE:
        return "The players now throw the dice." if value == "table" else "The aid now throws the dice."
    if is_open and fact.name == "break_by":
        return f"its break point now counts {'strength lost' if value == 'strength' else 'units destroyed'}."
    if not (fact.setting or (is_open and fact.label)):
        return _news(fact.name, value)
    label = mid_sentence(setting_label(fact))
    if fact.setting and isinstance(value, bool):
        return f"{label} switched {'on' if value else 'off'}."
    if fact.kind and (caption := caption_of(as_word(value), fact.kind)):
        return f"{label}: {mid_sentence(caption)}, from now on."
    return _news(label, value)


def _set_fact(table: Table, scope: Scope, holder: Group | str | None, key: str, value: Any, who: list[Piece]) -> None:
    fact = _fact(table, scope, key)
    _store(table, fact, holder, value)
    side = holder.side if isinstance(holder, Group) else holder
    news = _news_of_fact(table, fact, value)
    if not who:
        news = news[:1].upper() + news[1:]
    table.confide(_audience(table, fact, side), *who, news)


def _verdict_news(table: Table, winner: str | None) -> str:
    if winner in table.sides:
        return f"The {table.label(winner)} side wins."
    return "The game is a draw." if winner == "draw" else "There is no winner now."


def _set_on_units(table: Table, units: Sequence[Unit], values: Mapping[str, Any]) -> None:
    for key, value in values.items():
        fact = None if key in fields_of("unit", table) else _fact(table, "unit", key)
        for unit in units:
            if fact:
                _store(table, fact, unit, value)
            elif key == "status":
                table.set_status(unit, value)
            elif key == "group":
                table.regroup(unit, value)
            else:
                table.rename(unit, value)
        for side in dict.fromkeys(unit.side for unit in units):
            own = [unit for unit in units if unit.side == side]
            table.confide(_audience(table, fact, side), own, ": ", _news(key, value))


def _offer_group_rename(table: Table, picks: Sequence[Mapping[str, Any]], values: Mapping[str, Any]) -> None:
    group = picks[0].get("group")
    if "name" in values and group and not picks[0].get("type"):
        line = f"set group {quote(group)} name={quote(values['name'])}"
        table.confide(None, f"That renames its one unit. To rename the group instead, undo and type {line}.")


def _set_on_formation(table: Table, group: Group, values: Mapping[str, Any]) -> None:
    if table.formation(group) is None:
        raise Refusal(f"The game no longer has a formation called {group}.")
    for key, value in values.items():
        if key not in fields_of("group", table):
            _set_fact(table, "group", group, key, value, [group, ": "])
        elif key == "name":
            table.rename(group, value)
            former, group = group.name, Group(group.side, value)
            table.announce(f"{former} is now called ", group, ".")
        elif key == "parent":
            _set_parent(table, group, value)
        elif value is None:
            table.set_commander(group, None)
            table.announce(group, " now has no commander.")
        else:
            commander = COMMANDER.load(value, table, {})
            table.set_commander(group, commander)
            table.announce(group, " is now commanded by ", commander, ".")


def _set_parent(table: Table, group: Group, name: str | None) -> None:
    existing = [formation.group for formation in table.formations(group.side)]
    table.set_parent(group, name)
    parent = table.parent(group)
    if parent is None:
        table.announce(group, " is now under no other formation.")
        return
    table.announce(group, f" is now under {parent}.")
    if parent not in existing:
        table.confide(None, f"{parent} is a new {table.label(group.side)} formation.")


def _set_on_game(table: Table, values: Mapping[str, Any]) -> None:
    arranged = [key for key in open_keys(table) if key in values]
    for key in arranged:
        arrange(table, key, values[key])
    values = {key: value for key, value in values.items() if key not in arranged}
    clock = {key: value for key, value in values.items() if key in fields_of("game", table)}
    if clock:
        _set_clock(table, clock)
    for key, value in values.items():
        if key not in clock:
            _set_fact(table, "game", None, key, value, [])


def _set_clock(table: Table, wanted: Mapping[str, Any]) -> None:
    """Moves the clock without passing through any step, so nothing is raised."""
    setup, now = table.rulebook.setup, table.clock
    here = now.tick % len(setup.periods)
    place = _place_in_turn(setup.periods, here, wanted)
    tick = (wanted.get("turn", now.turn) - 1) * len(setup.periods) + place
    if place == here:
        clock = replace(setup.clock_at(tick, wanted.get("step", now.step)), side=now.side)
    else:
        clock = setup.clock_at(tick, wanted.get("step"))
    clock = replace(clock, side=wanted.get("side", clock.side))
    table.draft.change(MoveClock(clock))
    active = f", {table.label(clock.side)} active" if clock.side and clock.period else ""
    table.announce(f"The clock is set to {when(clock, table)}, {as_heading(clock.step)}{active}.")


def _place_in_turn(periods: Sequence[Period], here: int, wanted: Mapping[str, Any]) -> int:
    """The first period from this one on that has what is wanted."""
    # Where periods have names the side is the referee's to choose; a Player Turn is its side.
    by_side = periods[here].name is None and any(period.side for period in periods)
    for ahead in range(len(periods)):
        place = (here + ahead) % len(periods)
        period = periods[place]
        if wanted.get("period", period.name) != period.name:
            continue
        if by_side and wanted.get("side", period.side) != period.side:
            continue
        if "step" not in wanted or wanted["step"] in period.steps:
            return place
    raise Refusal("That period, side and step never come together in a turn. Set them one at a time.")
