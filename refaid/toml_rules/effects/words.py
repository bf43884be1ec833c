"""Words for the log, which may have sums in them between { and }."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from refaid.engine.wording import Piece
from refaid.refusal import Refusal
from refaid.toml_rules.effects.base import Effect
from refaid.toml_rules.parties import Party, Sides, Subject
from refaid.toml_rules.spelling import concerning, in_words, short_mention
from refaid.toml_rules.sums.evaluating import BareDice
from refaid.toml_rules.sums.expressions import read_sum

if TYPE_CHECKING:
    from refaid.toml_rules.checker import Checker
    from refaid.toml_rules.occasion import Occasion

_BRACES = re.compile(r"\{([^{}]+)\}")
_WHO = re.compile(r"((unit|units|target)\.)?(group|side|commander)|unit|units|target|enemy")


def sums_within(text: str) -> list[str]:
    return _BRACES.findall(text)


def check_words(text: str, checker: Checker) -> None:
    """Release 1.0.0 gave braces no meaning, so a mistake in them is only a slip."""
    for written in sums_within(text):
        if _WHO.fullmatch(written.strip()):
            checker.for_slips().party_of(written.strip())
        else:
            checker.for_slips().sum(written)


def filled_in(text: str, occasion: Occasion) -> list[Piece]:
    pieces: list[Piece] = []
    for place, part in enumerate(_BRACES.split(text)):
        pieces += _worked_out(part, occasion) if place % 2 else [part]
    return pieces


def _worked_out(written: str, occasion: Occasion) -> list[Piece]:
    """Whatever is no sum of this roll is left as it was written."""
    names = occasion.names
    try:
        if _WHO.fullmatch(written.strip()):
            subject = names.subject(written.strip())
            if subject is None or isinstance(subject, Sides):
                return ["the enemy"]
            return short_mention(occasion.table, subject)
        used = read_sum(written).all_names()
        if used and all(occasion.contents.may_be_a_name(name) for name in used):
            value = names.value(written)
            return [in_words(names.as_number(value) if isinstance(value, BareDice) else value)]
    except Refusal:
        pass
    return ["{" + written + "}"]


@dataclass
class Say(Effect):
    NEEDS_SOMEONE = False
    RUNS_ONCE = True

    say: str = ""

    def check(self, checker: Checker, party: Party) -> None:
        check_words(self.say, checker)

    def run(self, occasion: Occasion, subject: Subject) -> None:
        # Worked out even for odds, since a sum may throw dice.
        words = filled_in(self.say, occasion)
        if not occasion.table.draft.silent:
            about = concerning(occasion.table, occasion.own, occasion.target, subject)
            occasion.table.confide(occasion.audience, *about, *words)
