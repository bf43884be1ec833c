"""What a line that is short of dice has found so far, in short phrases. They are for the referee alone."""

from refaid.engine.draft import LINE
from refaid.engine.entries import Part, StoredWords, Throw
from refaid.engine.position import Position
from refaid.engine.table import Table
from refaid.engine.wording import shouted, words_as_seen


def findings(stopped: Table, heading: StoredWords = ()) -> list[str]:
    """A ruling whose title is the `heading` is given by its verdict alone."""
    draft = stopped.draft
    finished = [throw for throw in draft.dice.used if not throw.wanted]
    if not finished:
        return []
    has_rulings = any(part.ruling for part in draft.parts) or bool(draft.open_titles)
    if has_rulings:
        found = [_verdict(part, heading, stopped) for part in draft.parts]
    else:
        # A rule that only speaks has nothing shorter.
        found = [(words_as_seen(part.words, stopped) or "").rstrip(".:") for part in draft.parts]

    in_hand = [throw for throw in finished if _is_not_yet_told(throw, stopped, has_rulings)]
    found += [_thrown(throw, stopped) for throw in in_hand]
    if in_hand and (outcome := draft.decisions.get(draft.subject)):
        found.append(shouted(outcome))
    return [phrase for phrase in found if phrase]


def _is_not_yet_told(throw: Throw, stopped: Table, has_rulings: bool) -> bool:
    draft = stopped.draft
    if has_rulings and throw.key in draft.ruled_on:
        return False
    if not has_rulings and draft.subject in draft.decisions and draft.parts:
        return False
    if draft.subject == LINE:
        return throw.subject == LINE
    return throw.subject == draft.subject.partition("#")[0] and _is_since_last_subject(throw, stopped)


def _is_since_last_subject(throw: Throw, stopped: Table) -> bool:
    """A subject may come up twice in one batch."""
    subject = stopped.draft.subject
    return throw.key.rpartition("@")[2] == subject or "#" not in subject


def _verdict(part: Part, heading: StoredWords, position: Position) -> str:
    ruling = part.ruling
    if ruling is None:
        return ""
    title = "" if ruling.title == heading else words_as_seen(ruling.title, position)
    result = ruling.verdict or words_as_seen(ruling.working, position)
    return ": ".join(filter(None, [title, result]))


def _thrown(throw: Throw, position: Position) -> str:
    """Such as: German attack 7 + 2 = 9."""
    name = throw.purpose
    if throw.side and throw.side != throw.purpose:
        name = f"{position.label(throw.side)} {name}"
    name = name[:1].upper() + name[1:]
    if throw.value is None:
        return f"{name}: {throw.drawn}"
    plus = sum(amount for amount, _ in throw.modifiers)
    if plus:
        return f"{name}: {throw.value}{plus:+} = {throw.value + plus}"
    return f"{name}: {throw.value}"
