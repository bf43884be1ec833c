"""Declares a roll as a line to type, and as an owed roll if anything can owe it."""

from collections.abc import Callable
from typing import Any

from refaid import api
from refaid.toml_rules.contents import Contents
from refaid.toml_rules.occasion import Attempt, Course
from refaid.toml_rules.owing import carried_by, lapse_reason, settle_if_owed
from refaid.toml_rules.parties import Stack, Subject, as_holder, side_of
from refaid.toml_rules.playing import play_line
from refaid.toml_rules.roll_arguments import Typed, arguments_of, as_subject
from refaid.toml_rules.rolls import DeclaredRoll
from refaid.toml_rules.spelling import spaced
from refaid.toml_rules.triggers import target_of
from refaid.words import fold


def declare_roll(rules: api.Ruleset, contents: Contents, roll: DeclaredRoll) -> Callable[..., None]:
    """Returns what its line runs."""
    keys, typed = roll.keys, Typed(roll, contents)

    def type_roll(table: api.Table, /, **given: Any) -> None:
        own, target = as_subject(given.get(keys.for_)), as_subject(given.get("target"))
        _check_target(table, roll, own, target)
        course = Course(table, contents, typed.particulars(table, own, given))
        carried = settle_if_owed(table, roll.name, as_holder(own))
        table.draft.provenance = contents.file.provenance
        play_line(course, Attempt(roll, own, target, carried))

    def make_owed_roll(table: api.Table, owed: api.Owed) -> None:
        own = table.holder_of(owed)
        course = Course(table, contents, typed.particulars(table, own, {}))
        play_line(course, Attempt(roll, own, target_of(roll, table, own), carried_by(owed)))

    def lapses(position: api.Position, owed: api.Owed) -> str | None:
        return lapse_reason(position, owed) or contents.why_not_needed(roll, position, owed)

    # A rule's docstring is its help.
    help_text = keys.about or f"{'Applies' if roll.rule_keys else 'Rolls'} {roll.title.lower()}."
    type_roll.__doc__ = help_text
    make_owed_roll.__doc__ = help_text

    outcomes = list(contents.paths(contents.charts).endings(roll))
    provenance = contents.file.provenance
    rules.command(
        roll.name,
        arguments_of(roll, contents),
        letter=fold(keys.letter),
        cite=keys.cite,
        outcomes=outcomes,
        provenance=provenance,
        label=roll.title,
        steps=_steps_of(contents, roll),
        offered=_never if contents.only_follows(roll) else None,
    )(type_roll)
    if keys.owed or roll.name in contents.rolls_owed_by_results:
        rules.owed(roll.name, cite=keys.cite, outcomes=outcomes, provenance=provenance, lapses=lapses)(make_owed_roll)
    return type_roll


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
    cite = roll.keys.cite or spaced(roll.name)
    if roll.keys.friendly and side_of(own) != side_of(target):
        table.breach(f"{target} is not on the same side as {own}", cite)
    elif not roll.keys.friendly and _identities(own) & _identities(target):
        table.breach(f"{table.label(own) if isinstance(own, str) else own} cannot be its own target", cite)


def _identities(subject: Subject) -> set[object]:
    if isinstance(subject, Stack):
        return {unit.id for unit in subject.units}
    return {subject.id if isinstance(subject, api.Unit) else subject}
