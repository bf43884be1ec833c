"""Takes the faces out of a ruling's working, since the card shows them in boxes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from refaid.dice.notation import Dice
from refaid.reports.shown_throws import HIT_WORDS, ShownThrow
from refaid.reports.spans import Span, Spans
from refaid.reports.telling import PLAIN_DICE, Told
from refaid.reports.toned_words import between, text_in, trimmed


class Working(NamedTuple):
    """A ruling's working with its faces taken out: a sum beside each throw, and the rule's own words."""

    sums: list[str]
    words: Sequence[Span]


def working_of(ruling: Told, with_reasons: bool) -> Working:
    text = text_in(ruling.working)
    throws = ruling.throws
    faces = " ".join(throw.as_told for throw in throws)
    if throws and all(throw.stored.die for throw in throws) and text.startswith(faces):
        return Working([""] * len(throws), trimmed(between(ruling.working, len(faces))))
    if len(throws) == 1:
        return Working([""], _working_of_one(throws[0], ruling.working, ruling.verdict))
    # Only what follows the last throw is more than the sums say.
    end = 0
    for throw in throws:
        found = _place_of(throw, text, end)
        # Format 1 did not store modifiers, so its words may have a sum that the throws do not.
        if found is None or " = " in text[end : found.start()]:
            return Working([""] * len(throws), ruling.working)
        end = found.end()
    sums = [throw.sum_words(with_reasons) for throw in throws]
    return Working(sums, trimmed(between(ruling.working, end)) if any(sums) else ruling.working)


def _place_of(throw: ShownThrow, text: str, start: int = 0) -> re.Match[str] | None:
    """A lone face that was thrown at the table has been told both as 4 and as 4 = 4."""
    return re.compile(rf"(?<![\w+-]){re.escape(throw.as_told)}(?: = {throw.total})?(?![\w+])").search(text, start)


def _working_of_one(throw: ShownThrow, working: Sequence[Span], verdict: str) -> Spans:
    text, dice = text_in(working), throw.dice
    if dice and dice.hits and throw.stored.purpose == PLAIN_DICE:
        return [Span(_hitting_on(dice, dice.hits, throw.total))]
    is_said_already = not throw.sum_words() or (dice and dice.hits and verdict.startswith(f"{throw.total} HIT"))
    if is_said_already and text.endswith(f": {throw.as_told}"):
        return between(working, 0, text.rindex(f": {throw.as_told}"))
    found = _place_of(throw, text)
    if found and found.start() == 0:
        after = between(working, found.end())
        return [*with_total_strong(throw.sum_words()), *after] if throw.sum_words() else trimmed(after)
    if found and len(throw.faces) > 1:
        total = throw.sum_words().removeprefix("= ")
        return [*between(working, 0, found.start()), *with_total_strong(total), *between(working, found.end())]
    return list(working) or with_total_strong(throw.sum_words())


def _hitting_on(dice: Dice, hits: tuple[str, int], total: int) -> str:
    sign, target = hits
    words = f"hitting on {target} {HIT_WORDS.get(sign, '')}".rstrip()
    if dice.plus:
        words = f"{dice.plus:+} each, {words}"
    return f"{words}: {total}" if dice.test else words


def with_total_strong(sum_words: str) -> Spans:
    steps, space, total = sum_words.rpartition(" ")
    return [Span(steps + space), Span(total, "strong")] if sum_words else []
