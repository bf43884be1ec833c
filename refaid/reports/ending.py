"""How a game ended: who won, why, and the score."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from refaid.engine.changes import SetFact
from refaid.engine.entries import Entry
from refaid.engine.facts import CASUALTIES, STRENGTH, WINNER
from refaid.engine.guard import describe
from refaid.engine.panels import ScoreItem
from refaid.engine.position import Position
from refaid.engine.state import DESTROYED, Unit, holder_key
from refaid.engine.wording import sentences_of
from refaid.reports.clock import has_just_run_out, is_past_last_turn, verdict
from refaid.reports.toned_words import CITATION
from refaid.words import clean

NO_FIGURE = "-"
UNITS_LOST, STRENGTH_LOST = "Units lost", "Strength lost"
_BY_THE_REFEREE = "The referee gave the verdict."
_RULE_IN_BRACKETS = re.compile(r"^\((.+?)\)")
_VERDICT_WORDS = re.compile(r"\b(victory|wins?|winner|won|draw)\b", re.IGNORECASE)


class ScoreLine(NamedTuple):
    label: str
    figures: list[str]  # one for each side


class Ending(NamedTuple):
    winner: str | None  # a side or "draw"; None if the turns ran out with no verdict
    verdict: str
    why: str
    sides: list[str]
    score: list[ScoreLine]
    has_total: bool = False  # the score's last line adds up the others

    @property
    def reason(self) -> str:
        """To stand under the verdict, so without repeating it."""
        if not self.why.startswith(self.verdict):
            return self.why
        words = CITATION.sub("", self.why.removeprefix(self.verdict)).lstrip(" .,:")
        if words == "[referee]":
            return _BY_THE_REFEREE
        words = _RULE_IN_BRACKETS.sub(r"Decided by \1", words)
        return words[:1].upper() + words[1:]


def ending_of(view: Position, entries: Sequence[Entry]) -> Ending | None:
    """None until there is a winner or the last turn is over."""
    winner = view.get(WINNER)
    if winner is None and (not is_past_last_turn(view) or _awaits_a_last_answer(view)):
        return None
    lines, has_total, reason = _ruleset_score(view)
    if winner is None:
        turn = view.rulebook.setup.turn_word.lower()
        headline = f"The last {turn} is over".upper()
        why = f"The scenario ends after {turn} {view.turns}, and the verdict is the referee's."
    else:
        headline = clean(verdict(view))
        why = _why(view, deciding_entry(entries), reason)
    return Ending(winner, headline, why, view.sides, lines or _losses(view), has_total)


def _awaits_a_last_answer(view: Position) -> bool:
    """An open question, or a roll left over from the last period, may yet decide the game."""
    last_tick = view.clock.tick - 1
    return has_just_run_out(view) and any(owed.kind == "question" or owed.clock.tick == last_tick for owed in view.due)


def _ruleset_score(view: Position) -> tuple[list[ScoreLine], bool, str]:
    """Its lines, whether the last is a total, and its reason for the verdict."""
    for hook in view.rulebook.hooks.scores:
        try:
            if score := hook(view):
                items = [*score.items, score.total] if score.total else score.items
                losses = _losses(view) if score.with_losses else []
                return [*losses, *(_score_line(view, item) for item in items)], bool(score.total), clean(score.why)
        except Exception as error:
            return [_score_line(view, ScoreItem(f"The score failed: {describe(error)}", {}))], False, ""
    return [], False, ""


def _score_line(view: Position, item: ScoreItem) -> ScoreLine:
    return ScoreLine(clean(item.label), [_as_figure(item.figures.get(side, NO_FIGURE)) for side in view.sides])


def _as_figure(value: float | str) -> str:
    if isinstance(value, float):
        return f"{value:.10g}"
    return clean(str(value))


def deciding_entry(entries: Sequence[Entry]) -> Entry | None:
    for entry in reversed(entries):
        for change in entry.changes:
            if isinstance(change, SetFact) and (change.holder, change.name) == (holder_key(None), WINNER.name):
                return entry
    return None


def _why(view: Position, entry: Entry | None, reason: str) -> str:
    if entry is None or (entry.call and entry.call.command == "set"):
        return _BY_THE_REFEREE
    if reason:
        return reason
    sentences = [str(sentence) for sentence in sentences_of(entry, view)]
    if f"{verdict(view)}." in sentences[1:]:
        # A bare verdict has its reason in the sentence before.
        return sentences[sentences.index(f"{verdict(view)}.", 1) - 1]
    for sentence in reversed(sentences):
        if _VERDICT_WORDS.search(sentence):
            return sentence
    return sentences[-1] if sentences else "The rules gave the verdict."


def _losses(view: Position) -> list[ScoreLine]:
    units, men = [], []
    for side in view.sides:
        counted = [unit for unit in view.counted(side) if view.get(STRENGTH, unit) is not None]
        lost_men = sum(_men_lost(view, unit) for unit in counted)
        all_men = sum(_men_at_start(view, unit) for unit in counted)
        units.append(_out_of(view, side, view.lost(side), view.total(side)))
        men.append(_out_of(view, side, lost_men, all_men) if counted else NO_FIGURE)
    lines = [ScoreLine(UNITS_LOST, units)]
    if any(figure != NO_FIGURE for figure in men):
        lines.append(ScoreLine(STRENGTH_LOST, men))
    return lines


def _men_at_start(view: Position, unit: Unit) -> int:
    return (view.get(STRENGTH, unit) or 0) + view.get(CASUALTIES, unit)


def _men_lost(view: Position, unit: Unit) -> int:
    return _men_at_start(view, unit) if unit.status == DESTROYED else view.get(CASUALTIES, unit)


def _out_of(view: Position, side: str, lost: int, total: int) -> str:
    return f"{lost} of {total}" if view.knows(side) else str(lost)
