"""Declares a roll as a line to type, and as an owed roll if anything can owe it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from refaid import api
from refaid.commands.argument_reader import usage
from refaid.commands.tokens import key_word
from refaid.engine.kinds import is_required
from refaid.refusal import Refusal
from refaid.toml_rules.applying_rules import target_of
from refaid.toml_rules.contents import Contents
from refaid.toml_rules.needs import conditions_of, unmet
from refaid.toml_rules.occasion import Attempt, Course
from refaid.toml_rules.owing import carried_by, lapse_reason, settle_if_owed
from refaid.toml_rules.parties import Stack, Subject, as_holder, side_of
from refaid.toml_rules.playing import play_line
from refaid.toml_rules.roll_arguments import Typed, arguments_of, as_subject
from refaid.toml_rules.rolls import DeclaredRoll
from refaid.toml_rules.sequence import MOMENTS
from refaid.toml_rules.sums.roll_names import RollNames
from refaid.toml_rules.sums.scores import names_read_by
from refaid.words import fold


def declare_roll(rules: api.Ruleset, contents: Contents, roll: DeclaredRoll) -> Callable[..., None]:
    """Returns what its line runs."""
    keys, typed, arguments = roll.keys, Typed(roll, contents), arguments_of(roll, contents)
    # The owed list knows who rolls, and the enemy side needs no naming.
    known = (keys.for_, "target") if keys.against == "side" else (keys.for_,)
    needs_more = any(is_required(kind) for name, kind in arguments.items() if name not in known)

    def type_roll(table: api.Table, /, **given: Any) -> None:
        own, target = as_subject(given.get(keys.for_)), as_subject(given.get("target"))
        _check_target(table, roll, own, target)
        course = Course(table, contents, typed.particulars(table, own, given))
        carried = settle_if_owed(table, roll.name, as_holder(own))
        table.draft.provenance = contents.file.provenance
        play_line(course, Attempt(roll, own, target, carried))

    def make_owed_roll(table: api.Table, owed: api.Owed) -> None:
        own = table.holder_of(owed)
        if needs_more:
            line = usage(table.rulebook.commands[roll.name])
            raise Refusal(f"{roll.title} needs more than dice. Click it, or type {line}.")
        course = Course(table, contents, typed.particulars(table, own, {}))
        play_line(course, Attempt(roll, own, target_of(roll, table, own), carried_by(owed)))

    def lapses(position: api.Position, owed: api.Owed) -> str | None:
        return lapse_reason(position, owed) or (None if needs_more else _why_not_needed(contents, roll, position, owed))

    # A rule's docstring is its help.
    help_text = _help_of(roll)
    type_roll.__doc__ = help_text
    make_owed_roll.__doc__ = help_text

    outcomes = list(contents.paths(contents.charts).endings(roll))
    provenance = contents.file.provenance
    rules.command(
        roll.name,
        arguments,
        letter=fold(keys.letter),
        cite=keys.cite,
        outcomes=outcomes,
        provenance=provenance,
        label=roll.title,
        steps=_steps_of(contents, roll),
        offered=None if _has_a_button(contents, roll) else _never,
    )(type_roll)
    if keys.owed or roll.name in contents.rolls_owed_by_results:
        declare = rules.owed(roll.name, cite=keys.cite, outcomes=outcomes, provenance=provenance, lapses=lapses)
        rules.declared.rolls[roll.name] = declare(make_owed_roll)._replace(by_line="must" if needs_more else "may")
    return type_roll


def _help_of(roll: DeclaredRoll) -> str:
    about = roll.keys.about or f"{'Applies' if roll.rule_keys else 'Rolls'} {roll.title.lower()}."
    modifiers = roll.kind.modifiers_in_words(roll)
    return f"{about} Modifiers: {', '.join(modifiers)}." if modifiers else about


def _why_not_needed(contents: Contents, roll: DeclaredRoll, position: api.Position, owed: api.Owed) -> str | None:
    """An owed roll lapses once what it needs is no longer so. A weapon or a tick is not known until it is made."""
    conditions = conditions_of(roll.keys.needs)
    typed = {"weapon", *map(key_word, roll.own_ticks)}
    if not conditions or names_read_by([*conditions, *roll.keys.let.values()]) & typed:
        return None
    own = position.holder_of(owed)
    names = RollNames(contents, position, own, target_of(roll, position, own), carried_by(owed))
    with suppress(Refusal):
        if unmet(roll.keys.needs, names.within(roll, lambda dice: 1)):
            return "its conditions are not met"
    return None


def _has_a_button(contents: Contents, roll: DeclaredRoll) -> bool:
    if roll.keys.button is not None:
        return roll.keys.button
    is_owed_each_turn = roll.keys.owed and roll.keys.owed.step in set(MOMENTS) - set(contents.steps)
    return bool(roll.keys.steps) or not (is_owed_each_turn or contents.only_follows(roll))


def _never(position: api.Position, subject: api.Holder) -> bool:
    return False


def _steps_of(contents: Contents, roll: DeclaredRoll) -> list[str]:
    """Those that it names, or the step at which it is owed, or else the one that shares its name."""
    for steps in (roll.keys.steps, [roll.keys.owed.step] if roll.keys.owed else [], [roll.name]):
        if known := [step for step in steps if step in contents.steps]:
            return known
    return []


def _check_target(table: api.Table, roll: DeclaredRoll, own: Subject, target: Subject) -> None:
    if own is None or target is None:
        return
    if roll.keys.friendly and side_of(own) != side_of(target):
        table.breach(f"{target} is not on the same side as {own}", roll.cite)
    elif not roll.keys.friendly and _identities(own) & _identities(target):
        table.breach(f"{table.label(own) if isinstance(own, str) else own} cannot be its own target", roll.cite)


def _identities(subject: Subject) -> set[object]:
    if isinstance(subject, Stack):
        return {unit.id for unit in subject.units}
    return {subject.id if isinstance(subject, api.Unit) else subject}
