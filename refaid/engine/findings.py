"""What a line that is short of dice has found so far, in short phrases. They are for the referee alone."""

from collections.abc import Sequence

from refaid.engine.draft import LINE
from refaid.engine.entries import Part, StoredWords, Throw
from refaid.engine.position import Position
from refaid.engine.table import Table
from refaid.engine.wording import shouted, words_as_seen


def findings(stopped: Table, heading: StoredWords = ()) -> list[str]:
    """A ruling whose title is the `heading` is given by its verdict alone."""
    draft = stopped.draft
    *finished, wanted = draft.dice.used
    if not finished:
        return []
    untold = [throw for throw in finished if throw.subject in (LINE, wanted.subject)]
    if draft.open_titles or any(part.ruling for part in draft.parts):
        found = [_verdict(part, heading, stopped) for part in draft.parts]
        untold = [throw for throw in untold if throw.key not in draft.ruled_on]
    else:
        # A rule that only speaks has nothing shorter, and tells of its dice once it has decided.
        found = [(words_as_seen(part.words, stopped) or "").rstrip(".:") for part in draft.parts]
        if found:
            untold = [throw for throw in untold if throw.subject not in draft.decisions]

    # A handful of symbol dice is a throw for each die, and has shown nothing until it is whole.
    untold = [throw for throw in untold if not throw.is_in_handful_with(wanted)]
    found += _each_thrown(untold, stopped)
    if untold and untold[-1].subject in draft.decisions:
        found[-1] += f", {shouted(draft.decisions[untold[-1].subject])}"
    return [phrase for phrase in found if phrase]


def _verdict(part: Part, heading: StoredWords, position: Position) -> str:
    ruling = part.ruling
    if ruling is None:
        return ""
    title = "" if ruling.title == heading else words_as_seen(ruling.title, position)
    result = ruling.verdict or words_as_seen(ruling.working, position)
    return ": ".join(filter(None, [title, result]))


def _each_thrown(throws: Sequence[Throw], position: Position) -> list[str]:
    phrases: list[str] = []
    for place, throw in enumerate(throws):
        if place and throw.is_in_handful_with(throws[place - 1]):
            phrases[-1] += f" {throw.drawn}"
        else:
            phrases.append(_thrown(throw, position))
    return phrases


def _thrown(throw: Throw, position: Position) -> str:
    """Such as: German attack: 7+2 = 9."""
    name = throw.purpose
    if throw.side:
        side = position.label(throw.side)
        name = side if throw.side == throw.purpose else f"{side} {name}"
    name = name[:1].upper() + name[1:]
    if throw.value is None:
        return f"{name}: {throw.drawn_in_words}"
    plus = sum(amount for amount, _ in throw.modifiers)
    if plus:
        return f"{name}: {throw.value}{plus:+} = {throw.value + plus}"
    return f"{name}: {throw.value}"
