"""A batch runs one rule for several subjects, each with dice and an outcome of its own."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from refaid.engine.draft import LINE, Draft
from refaid.engine.state import Unit

Subject = Unit | str | int


def name_of(subject: Subject) -> str:
    return subject.name if isinstance(subject, Unit) else str(subject)


def run_batch(
    draft: Draft, subjects: Iterable[Subject], rule: Callable[[Any], object], final: bool
) -> list[str | None]:
    draft.check_open()
    outermost = draft.subject == LINE
    if outermost:
        draft.dice.begin_batch(draft, subjects, rule, final)
    decided = [run_subject(draft, subject, rule, final) for subject in subjects]
    if LINE not in draft.decisions:
        draft.outcome = gravest(decided, draft.outcomes)
    if final:
        draft.close()
    return draft.dice.end_batch(decided) if outermost else decided


def run_subject(draft: Draft, subject: Subject, rule: Callable[[Any], object], final: bool) -> str | None:
    outer = draft.subject, draft.provenance, draft.decides_once
    key = draft.unique(subject.id if isinstance(subject, Unit) else f"~{subject}")
    if draft.subject == LINE:
        draft.batch_subjects.append((key, name_of(subject)))
    draft.subject, draft.decides_once = key, final
    rule(subject)
    draft.subject, draft.provenance, draft.decides_once = outer
    return draft.decisions.get(key)


def gravest(decided: Sequence[str | None], outcomes: Sequence[str]) -> str | None:
    """Outcomes are declared from the mildest to the gravest."""
    return next((outcome for outcome in reversed(outcomes) if outcome in decided), None)
