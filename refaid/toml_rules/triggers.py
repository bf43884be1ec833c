"""What happens by itself, at a step or when a condition comes true: a rule is applied, or a roll is owed."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from refaid import api, limits
from refaid.commands.sequence import clock_after, clock_before
from refaid.engine.state import Holder, holder_key, side_holding
from refaid.toml_rules.contents import Contents
from refaid.toml_rules.needs import values_in
from refaid.toml_rules.occasion import Attempt, Course
from refaid.toml_rules.owing import owe
from refaid.toml_rules.parties import Party, all_in_play, enemies_of
from refaid.toml_rules.playing import play
from refaid.toml_rules.rolls import DeclaredRoll
from refaid.toml_rules.sequence import END_OF_TURN, START_OF_GAME
from refaid.toml_rules.spelling import in_words, mention, spaced
from refaid.toml_rules.sums.expressions import read_sum
from refaid.toml_rules.sums.names import Lacking, Names
from refaid.toml_rules.turn_order import go_to
from refaid.toml_rules.victory import defeat, finish_if_time_is_up, see_who_is_left

Act = Callable[[api.Table, Holder, api.Position | None], None]


class Trigger(NamedTuple):
    """With no `moment`, it acts when its condition comes true."""

    party: Party
    moment: str
    condition: str
    both_sides: bool
    act: Act
    is_a_rule: bool = False


def declare_triggers(rules: api.Ruleset, contents: Contents) -> None:
    triggers = _triggers_of(contents)
    for trigger in sorted(triggers, key=lambda trigger: trigger.moment in contents.steps):
        if trigger.moment:
            _declare_at_moment(rules, contents, trigger)
    watches = [trigger for trigger in triggers if not trigger.moment]
    if watches or contents.has_consequences:
        rules.after_line(partial(_follow_through, contents, watches))


def _triggers_of(contents: Contents) -> list[Trigger]:
    triggers = []
    for roll in contents.rolls.values():
        if roll.rule_keys and roll.applies_itself:
            keys, act = roll.rule_keys, partial(_apply_rule, contents, roll)
            triggers.append(Trigger(roll.keys.for_, keys.at, keys.when, keys.both_sides, act, is_a_rule=True))
    if contents.file.army:
        triggers.append(Trigger("side", "", "side.broken", False, partial(_break, contents.file.army.defeat)))
    for roll in contents.rolls.values():
        if owed := roll.keys.owed:
            triggers.append(Trigger(roll.keys.for_, owed.step, owed.when, owed.both_sides, partial(_owe, roll)))
    return triggers


def _owe(roll: DeclaredRoll, table: api.Table, holder: Holder, before: api.Position | None) -> None:
    owe(table, roll, holder)


def _break(is_fatal: bool, table: api.Table, holder: Holder, before: api.Position | None) -> None:
    side = str(holder)
    table.draft.provenance = "printed"
    table.announce(api.Aside(side, f"{table.label(side)} BREAK POINT reached."))
    if is_fatal:
        defeat(table, side, "has reached its break point")


def target_of(roll: DeclaredRoll, position: api.Position, holder: Holder) -> Holder:
    """Of a roll that nobody has typed."""
    side = side_holding(holder)
    if roll.keys.against != "side" or side is None:
        return None
    enemies = enemies_of(position, side)
    return enemies if isinstance(enemies, str) else position.enemy(side)


def _apply_rule(
    contents: Contents, rule: DeclaredRoll, table: api.Table, holder: Holder, before: api.Position | None
) -> None:
    """It says nothing unless it does something."""
    draft = table.draft
    draft.provenance = contents.file.provenance
    course = Course(table, contents, before=before)
    first_part = len(draft.parts)
    if before is None:
        course.full_stop = f" ({spaced(rule.name)})."
    else:
        _say_why(course, rule, holder)
    parts_so_far, owed_so_far = len(draft.parts), len(table.state.due)
    play(course, [Attempt(rule, holder, target_of(rule, table, holder))])
    did_nothing = len(draft.parts) == parts_so_far and len(table.state.due) == owed_so_far and not draft.sent_on_to
    if did_nothing or (rule.rule_keys and rule.rule_keys.quiet):
        del draft.parts[first_part:]
    draft.provenance = "printed"


def _say_why(course: Course, rule: DeclaredRoll, holder: Holder) -> None:
    """Only to its own side, since the figures may count hidden units."""
    table = course.table
    if table.draft.silent or rule.rule_keys is None:
        return
    names = Names(course.contents, table, holder, before=course.before)
    figures = []
    for gathering in read_sum(rule.rule_keys.when).gatherings:
        with suppress(Lacking):
            what = spaced(gathering.of_each.replace("each.", "")) if gathering.of_each != "true" else gathering.among
            how = {"count": "", "sum": "total "}.get(gathering.function, f"{gathering.function} ")
            figures.append(f"{how}{what} {in_words(names.gather(*gathering))}")
    for name, value in values_in(rule.rule_keys.when, names).items():
        if not isinstance(value, bool | str):
            words = name.removeprefix(f"{rule.keys.for_}.").replace(".", " ")
            figures.append(f"{spaced(words)} {in_words(value)}")
    cite = f" ({rule.keys.cite})" if rule.keys.cite else ""
    whose = [] if holder is None else [", ", *mention(table, holder)]
    working = f": {', '.join(figures)}" if figures else ""
    table.confide(side_holding(holder), f"{rule.title}{cite}", *whose, f"{working}.")


def _holds(names: Names, condition: str, holder: Holder) -> bool:
    """It does not for whoever lacks a value that it asks about."""
    names.own = holder
    try:
        return names.holds(condition)
    except Lacking:
        return False


def _declare_at_moment(rules: api.Ruleset, contents: Contents, trigger: Trigger) -> None:
    def act(table: api.Table) -> None:
        side = table.clock.side if trigger.moment in contents.steps and not trigger.both_sides else None
        names = Names(contents, table, None)
        for holder in all_in_play(table, trigger.party):
            # The game itself is always on turn, and so is everyone in a part of the turn that is no side's.
            is_on_turn = holder is None or side in (None, side_holding(holder))
            if is_on_turn and _counts(trigger, table, holder) and _holds(names, trigger.condition, holder):
                trigger.act(table, holder, None)

    def act_if_the_turn_ends(table: api.Table) -> None:
        if clock_after(table).turn != table.clock.turn and not table.get(api.WINNER):
            act(table)

    def act_if_the_turn_begins(table: api.Table) -> None:
        earlier = clock_before(table.clock, table)
        is_over = table.get(api.WINNER) or (
            contents.file.victory and table.rulebook.setup.has_just_run_out(table.clock)
        )
        if (earlier is None or earlier.turn != table.clock.turn) and not is_over:
            act(table)

    if trigger.moment in contents.steps:
        rules.at_step(trigger.moment)(act)
    elif trigger.moment == START_OF_GAME:
        rules.at_start(act)
    elif trigger.moment == END_OF_TURN:
        rules.at_period_end(act_if_the_turn_ends)
    else:
        for step in dict.fromkeys(period.steps[0] for period in rules.periods):
            rules.at_step(step)(act_if_the_turn_begins)


def _counts(trigger: Trigger, position: api.Position, holder: Holder) -> bool:
    """A general owes no roll that is for every unit, but a rule may be about him."""
    return trigger.is_a_rule or not isinstance(holder, api.Unit) or position.counts(holder)


def _follow_through(contents: Contents, watches: list[Trigger], table: api.Table, before: api.Position) -> None:
    """One thing may set off another, but each acts only once in a line for any one holder."""
    draft = table.draft
    done: set[tuple[int, str]] = set()
    for _ in range(limits.NESTING):
        so_far = len(done)
        for number, watch in enumerate(watches):
            for holder in _newly_true_for(watch, contents, table, before):
                if (number, holder_key(holder)) not in done:
                    done.add((number, holder_key(holder)))
                    watch.act(table, holder, before)
        draft.provenance = contents.file.provenance
        see_who_is_left(table, before)
        finish_if_time_is_up(table, before, contents)
        draft.provenance = "printed"
        if len(done) > so_far:
            continue
        where, draft.sent_on_to = draft.sent_on_to, None
        if where is None or table.get(api.WINNER):
            return
        go_to(table, where, contents.steps)


def _newly_true_for(watch: Trigger, contents: Contents, table: api.Table, before: api.Position) -> list[Holder]:
    now, then = Names(contents, table, None, before=before), Names(contents, before, None)
    former_groups = _former_groups(table, before) if watch.party == "group" else {}
    holders: list[Holder] = []
    for holder in _watched(watch, table, before):
        if not _holds(now, watch.condition, holder):
            continue
        earlier = holder
        if isinstance(holder, api.Unit):
            earlier = before.unit(holder.id)
        elif isinstance(holder, api.Group):
            earlier = former_groups[holder]
        if holder is not None and (earlier is None or (watch.is_a_rule and _is_empty(before, earlier))):
            # It has only just joined the game. It owes its roll, but nothing has happened to it for a rule to act on.
            if not watch.is_a_rule:
                holders.append(holder)
        elif not _holds(then, watch.condition, earlier):
            holders.append(holder)
    return holders


def _watched(watch: Trigger, table: api.Table, before: api.Position) -> list[Holder]:
    """A rule also watches whatever this line has just taken out of play, and nothing that has never had a unit."""
    if not watch.is_a_rule:
        return [holder for holder in all_in_play(table, watch.party) if _counts(watch, table, holder)]
    if watch.party == "unit":
        were_active = {unit.id for unit in before.units()}
        return [unit for unit in table.units(status=None) if unit.status == api.ACTIVE or unit.id in were_active]
    holders: list[Holder] = list(table.groups()) if watch.party == "group" else all_in_play(table, watch.party)
    return [holder for holder in holders if not _is_empty(table, holder)]


def _is_empty(position: api.Position, holder: Holder) -> bool:
    return isinstance(holder, str | api.Group) and not position.total(holder)


def _former_groups(now: api.Position, before: api.Position) -> dict[api.Group, api.Group]:
    """Each formation under the name that it had before the line."""
    by_id = {formation.id: formation.group for formation in before.formations()}
    return {formation.group: by_id.get(formation.id, formation.group) for formation in now.formations()}
