"""What one viewer may read of an entry, sorted into rulings and plain sentences for the log and the cards."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from refaid.engine.changes import SetFact, SetStatus
from refaid.engine.entries import Entry, Mention, Part, Provenance, StoredRuling, Throw
from refaid.engine.facts import CASUALTIES
from refaid.engine.position import REFEREE, Position
from refaid.engine.seen_rulings import throws_in_sight
from refaid.engine.state import ACTIVE, holder_key
from refaid.engine.wording import Sentence, sentence_of, with_outcome_picked_out
from refaid.reports.routine import is_advice, is_routine, is_running_total
from refaid.reports.shown_throws import ShownThrow, shown_throw
from refaid.reports.spans import Span, Spans
from refaid.reports.toned_words import WHO_THREW, between, text_in, toned, trimmed, with_sides_toned, without
from refaid.words import clean, counted

PLAIN_DICE = "dice"  # the purpose of dice that no rule called for
_LOSS = re.compile(r"\b(loses|lost|left|destroyed|eliminated|killed|repair)\b", re.IGNORECASE)


class Told(NamedTuple):
    """A ruling, whose `words` are its title, or a plain sentence."""

    words: Spans
    provenance: Provenance = "printed"
    names_units: bool = False
    is_ruling: bool = False
    is_running_total: bool = False
    is_advice: bool = False
    is_loss: bool = False
    in_batch: bool = False
    throws: Sequence[ShownThrow] = ()
    working: Sequence[Span] = ()
    verdict: str = ""
    remark: Sequence[Span] = ()
    label: str = ""  # to follow it, where its provenance is not that of the rest


def telling_of(entry: Entry, view: Position) -> list[Told]:
    """In the order said, without what is routine."""
    if entry.struck or entry.waiting:
        return []
    parts = [part for part in entry.parts if not is_routine(part, entry, view)]
    readable = [(part, sentence) for part in parts if (sentence := sentence_of(part, view))]
    if not any(part.ruling for part in entry.parts) and (entry.dice or entry.decisions):
        return _from_sentences(readable, entry, view)
    throws = {throw.key: throw for throw in entry.dice}
    return [
        _ruling(part, part.ruling, throws, view) if part.ruling else _sentence(part, entry, view)
        for part, _ in readable
    ]


def _sentence(part: Part, entry: Entry, view: Position) -> Told:
    return Told(
        toned(part.words, view),
        part.provenance,
        names_units=any(isinstance(word, Mention) for word in part.words),
        is_running_total=is_running_total(part),
        is_advice=is_advice(part),
        is_loss=bool(sides_hurt(part, entry, view)),
    )


def sides_hurt(part: Part, entry: Entry, view: Position) -> set[str]:
    """Whose losses the sentence tells this viewer of: it names units that the entry weakened or put out of play."""
    if not _LOSS.search("".join(word for word in part.words if isinstance(word, str))) or not sentence_of(part, view):
        return set()
    gone = {change.unit for change in entry.changes if isinstance(change, SetStatus) and change.status != ACTIVE}
    hit = {change.holder for change in entry.changes if isinstance(change, SetFact) and change.name == CASUALTIES.name}
    units = [view.unit(named.id) for word in part.words if isinstance(word, Mention) for named in word.units]
    return {unit.side for unit in units if unit and (unit.id in gone or holder_key(unit) in hit)}


def _ruling(part: Part, ruling: StoredRuling, throws: dict[str, Throw], view: Position) -> Told:
    told = Told(
        toned(ruling.title, view),
        part.provenance,
        names_units=any(isinstance(word, Mention) for word in ruling.title),
        is_ruling=True,
        in_batch=any(throws[key].subject for key in ruling.throws if key in throws),
        throws=[shown_throw(throw) for throw in throws_in_sight(ruling, throws, view)],
        working=without(WHO_THREW, toned(ruling.working, view)),
        verdict=clean(ruling.verdict),
        remark=toned(ruling.remark, view),
    )
    return _as_plain_dice(told, view)


def _as_plain_dice(told: Told, view: Position) -> Told:
    """Dice that no rule called for have their total as a verdict, and need not be spelt out in the title."""
    if len(told.throws) != 1 or told.throws[0].stored.purpose != PLAIN_DICE or not told.throws[0].dice:
        return told
    dice, total = told.throws[0].dice, told.throws[0].total
    title = text_in(told.words).removesuffix(f" ({dice.in_words()})")
    verdict = counted(total, "HIT", "HITS") if dice.hits else str(total)
    return told._replace(words=with_sides_toned(title, view), verdict=told.verdict or verdict)


def _from_sentences(readable: Sequence[tuple[Part, Sentence]], entry: Entry, view: Position) -> list[Told]:
    """Format 1, and rules that only speak, word a ruling as title: working: VERDICT, and can be taken apart so."""
    # Nothing says which of the dice are secret, so players get only what the sentences tell them.
    throws = [shown_throw(throw) for throw in entry.dice if not throw.unused] if view.viewer == REFEREE else []
    in_batch = any(throw.stored.subject for throw in throws)
    telling = []
    for part, sentence in readable:
        told = _sentence(part, entry, view)
        verdict = with_outcome_picked_out(sentence, entry).verdict
        if not verdict and in_batch:
            verdict = _last_words(told)
        telling.append(_taken_apart(told, verdict) if verdict else told)
    if throws and telling and not any(told.is_ruling for told in telling):
        place = next((place for place, told in enumerate(telling) if _tells_of(throws[0], told)), 0)
        telling[place] = _taken_apart(telling[place], _last_words(telling[place]))
    return [_as_plain_dice(told, view) for told in _with_their_throws(telling, throws)]


def _tells_of(throw: ShownThrow, told: Told) -> bool:
    return throw.as_told in text_in(without(WHO_THREW, told.words))


def _last_words(told: Told) -> str:
    """A verdict that is not in capitals follows the last figure: 3+4 = 7: nothing, or Inf 1: 2, returns."""
    found = re.search(r": .*\d(?:: ([^:]{1,32})|, ([a-z ]+))\.$", WHO_THREW.sub("", text_in(told.words)))
    return (found[1] or found[2]) if found else ""


def _taken_apart(told: Told, verdict: str) -> Told:
    words = without(WHO_THREW, told.words)
    text = text_in(words)
    verdict_at = text.rfind(verdict) if verdict else len(text)
    title_end = text.find(": ", 0, verdict_at)
    if title_end < 0:
        title_end = verdict_at
    return told._replace(
        words=trimmed(between(words, 0, title_end)),
        is_ruling=True,
        working=trimmed(between(words, title_end, verdict_at)),
        verdict=verdict,
        remark=between(words, verdict_at + len(verdict), len(text.removesuffix("."))),
    )


def _with_their_throws(telling: list[Told], throws: Sequence[ShownThrow]) -> list[Told]:
    """A lone ruling has every throw. Several have one subject's each, if there are as many subjects."""
    places = [place for place, told in enumerate(telling) if told.is_ruling]
    by_subject: dict[str, list[ShownThrow]] = {}
    for throw in throws:
        by_subject.setdefault(throw.stored.subject if len(places) > 1 else "", []).append(throw)
    if len(by_subject) != len(places):
        own = by_subject.get("")
        by_subject = {"": own} if own else {}
    for place, (subject, its_throws) in zip(places, by_subject.items(), strict=False):
        telling[place] = telling[place]._replace(throws=its_throws, in_batch=bool(subject))
    return telling
