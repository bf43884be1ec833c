"""Gathers what happens by itself: rules that are applied, rolls that are owed, and the army breaking."""

from functools import partial

from refaid import api
from refaid.engine.state import Holder
from refaid.toml_rules.applying_rules import apply_rule
from refaid.toml_rules.contents import Contents
from refaid.toml_rules.moments import declare_at_moment
from refaid.toml_rules.owing import owe
from refaid.toml_rules.rolls import DeclaredRoll
from refaid.toml_rules.trigger import Trigger
from refaid.toml_rules.victory import defeat
from refaid.toml_rules.watching import follow_through


def declare_triggers(rules: api.Ruleset, contents: Contents) -> None:
    triggers = _triggers_of(contents)
    for trigger in sorted(triggers, key=lambda trigger: trigger.moment in contents.steps):
        if trigger.moment:
            declare_at_moment(rules, contents, trigger)
    watches = [trigger for trigger in triggers if not trigger.moment]
    if watches or contents.has_consequences:
        rules.after_line(partial(follow_through, contents, watches))


def _triggers_of(contents: Contents) -> list[Trigger]:
    triggers = []
    for roll in contents.rolls.values():
        if roll.rule_keys and roll.applies_itself:
            keys, act = roll.rule_keys, partial(apply_rule, contents, roll)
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
