"""Takes strength and units away, with the owner's choice of which."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from refaid import api
from refaid.commands.casualties import lose, take_strength
from refaid.engine.amounts import LOSSES
from refaid.engine.entries import Provenance
from refaid.engine.owing import distinct
from refaid.toml_rules.parties import Stack, Subject, as_holder, as_stored, from_stored, identity_of, units_of
from refaid.toml_rules.spelling import short_mention

if TYPE_CHECKING:
    from refaid.toml_rules.occasion import Occasion

LOSS = "loss"
STEP_LOSS = "step-loss"


def declare_loss_questions(rules: api.Ruleset, provenance: Provenance) -> None:
    rules.question(LOSS, _choices, provenance=provenance)(_take_loss)
    rules.question(STEP_LOSS, _choices, provenance=provenance)(_take_step_loss)


def can_be_lost(position: api.Position, subject: Subject) -> list[api.Unit]:
    """A type that does not count is lost only when it is itself named."""
    if isinstance(subject, api.Unit):
        return [subject] if position.status(subject) == api.ACTIVE else []
    return [unit for unit in units_of(position, subject) if isinstance(subject, Stack) or position.counts(unit)]


def destroy(table: api.Table, units: list[api.Unit], full_stop: str = ".") -> None:
    for unit in units:
        table.destroy(unit)
    if units:
        table.announce(units, f" destroyed{full_stop}")


def lose_units(table: api.Table, subject: Subject, count: int, full_stop: str = ".") -> None:
    """Their owner chooses them, unless he loses everything."""
    if count <= 0:
        return
    units = can_be_lost(table, subject)
    if count >= len(units):
        destroy(table, units, full_stop)
    elif len(distinct(units, table)) == 1:
        destroy(table, units[:count], full_stop)
        _use_up_question_numbers(table, count)
    else:
        _ask(table, LOSS, "Which unit is lost?", subject, count)


def _use_up_question_numbers(table: api.Table, count: int) -> None:
    """Stored answers name their questions by number, and every loss takes one, even with nothing to choose."""
    for _ in range(count):
        table.draft.next_question_id()


def lose_strength(occasion: Occasion, unit: api.Unit, men: int, is_told: bool = False) -> None:
    """With `is_told`, the verdict has already said how many."""
    table = occasion.table
    strength = table.get(api.STRENGTH, unit)
    if strength is None and men > 0:
        lose(table, unit, men)  # which refuses, and says what to do
    men = min(men, strength or 0)
    if men <= 0:
        return
    occasion.reckon(LOSSES, occasion.contents.word_for_losses, unit, men)
    occasion.reckon(LOSSES, "destroyed", unit, men == strength, is_yes_or_no=True)
    if is_told and men < (strength or 0):
        occasion.tell(*short_mention(table, unit), f" has {take_strength(table, unit, men)} left")
    else:
        _take_steps(table, unit, men, occasion.course.full_stop)


def steps_of(position: api.Position, unit: api.Unit) -> int:
    """A unit with no strength is one step."""
    return position.get(api.STRENGTH, unit) or 1


def lose_steps(table: api.Table, subject: Subject, count: int, full_stop: str = ".") -> None:
    """From several units, one at a time, for as long as their owner has nothing to choose."""
    while count > 0 and (units := can_be_lost(table, subject)):
        if len(units) == 1 or count >= sum(steps_of(table, unit) for unit in units):
            for unit in units:
                _take_steps(table, unit, min(count, steps_of(table, unit)), full_stop)
            return
        if len(distinct(units, table)) > 1:
            more = f" ({count} to lose)" if count > 1 else ""
            _ask(table, STEP_LOSS, f"Which unit loses a step{more}?", subject, count)
            return
        _take_steps(table, units[0], 1, full_stop)
        count -= 1


def _take_steps(table: api.Table, unit: api.Unit, steps: int, full_stop: str) -> None:
    if not table.get(api.STRENGTH, unit):
        destroy(table, [unit], full_stop)
        return
    left = take_strength(table, unit, steps)
    fate = f"{left} left" if left else "destroyed"
    table.announce(*short_mention(table, unit), f" loses {steps}: {fate}{full_stop}")


def still_to_pick(position: api.Position, question: str, subject: Subject) -> int:
    """The losses that it has been dealt, and that its owner has not yet chosen."""
    asked = [owed for owed in position.due if owed.kind == "question" and owed.rule == question]
    return sum(owed.data["left"] + 1 for owed in asked if identity_of(_loser(position, owed)) == identity_of(subject))


def _ask(table: api.Table, question: str, title: str, subject: Subject, count: int) -> None:
    data: dict[str, Any] = {"left": count - 1}
    if isinstance(subject, Stack):
        data["among"] = as_stored(subject)
    table.ask(table.rulebook.questions[question], title, as_holder(subject), **data)


def _loser(position: api.Position, owed: api.Owed) -> Subject:
    return from_stored(owed.data["among"], position) if "among" in owed.data else position.holder_of(owed)


def _choices(position: api.Position, owed: api.Owed) -> list[api.Unit]:
    return can_be_lost(position, _loser(position, owed))


def _take_loss(table: api.Table, owed: api.Owed, unit: api.Unit) -> None:
    destroy(table, [unit])
    lose_units(table, _loser(table, owed), owed.data["left"])


def _take_step_loss(table: api.Table, owed: api.Owed, unit: api.Unit) -> None:
    _take_steps(table, unit, 1, ".")
    lose_steps(table, _loser(table, owed), owed.data["left"])
