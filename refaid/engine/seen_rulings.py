"""An entry's rulings as data for one viewer: for a dice tray, a phone or a report."""

from collections.abc import Sequence
from typing import NamedTuple

from refaid.engine.chance import Face
from refaid.engine.entries import Aside, Entry, Part, Provenance, StoredRuling, Throw
from refaid.engine.position import REFEREE, Position
from refaid.engine.roll import Adjustment
from refaid.engine.wording import sentence_of, sentences_of, shouted, words_as_seen


class SeenThrow(NamedTuple):
    """`total` includes the modifiers. It is None for a draw, and while faces are still wanted."""

    side: str | None
    purpose: str
    subject: str  # whom it is for within a batch
    dice: str
    faces: tuple[Face, ...]  # empty if the players called only the total
    modifiers: tuple[Adjustment, ...]
    total: int | None
    at_table: bool


class SeenRuling(NamedTuple):
    title: str
    throws: list[SeenThrow]
    working: str
    verdict: str
    consequences: list[str]
    provenance: Provenance


def seen_throw(throw: Throw, view: Position) -> SeenThrow:
    total = None
    if throw.value is not None:
        total = throw.value + sum(amount for amount, _ in throw.modifiers)
    faces: tuple[Face, ...] = throw.faces if throw.drawn is None else (throw.drawn,)
    subject = _subject_name(throw.subject, view)
    return SeenThrow(throw.side, throw.purpose, subject, throw.dice, faces, throw.modifiers, total, throw.at_table)


def _subject_name(subject: str, view: Position) -> str:
    if subject.startswith("~"):
        return subject.removeprefix("~")
    unit = view.unit(subject)
    return unit.name if unit else ""


def rulings_of(entry: Entry, view: Position) -> list[SeenRuling]:
    if any(part.ruling for part in entry.parts):
        return rulings_in(entry.parts, entry.dice, view)
    if entry.struck or entry.waiting:
        return []
    return _ruling_from_sentences(entry, view)


def rulings_in(parts: Sequence[Part], dice: Sequence[Throw], view: Position) -> list[SeenRuling]:
    """What is said after a ruling, up to the next, is its consequences."""
    throws = {throw.key: throw for throw in dice}
    rulings: list[SeenRuling] = []
    current = None
    for part in parts:
        sentence = sentence_of(part, view)
        if part.ruling and sentence:
            current = _seen(part.ruling, part.provenance, throws, view)
            rulings.append(current)
        elif part.ruling:
            current = None
        elif current and sentence:
            current.consequences.append(str(sentence))
    return rulings


def throws_in_sight(ruling: StoredRuling, throws: dict[str, Throw], view: Position) -> list[Throw]:
    """Where part of the working is a side's own business, so are the dice."""
    words = (*ruling.title, *ruling.working, *ruling.remark)
    if any(isinstance(word, Aside) and not view.knows(word.side) for word in words):
        return []
    return [throws[key] for key in ruling.throws if key in throws]


def _seen(ruling: StoredRuling, provenance: Provenance, throws: dict[str, Throw], view: Position) -> SeenRuling:
    seen_throws = [seen_throw(throw, view) for throw in throws_in_sight(ruling, throws, view)]
    remark = (words_as_seen(ruling.remark, view) or "").lstrip(",;: ")
    return SeenRuling(
        words_as_seen(ruling.title, view) or "",
        seen_throws,
        words_as_seen(ruling.working, view) or "",
        ruling.verdict,
        [remark] if remark else [],
        provenance,
    )


def _ruling_from_sentences(entry: Entry, view: Position) -> list[SeenRuling]:
    """An entry from format 1, or from a rule that only speaks, is one ruling with its sentences as the working."""
    sentences = sentences_of(entry, view)
    working = " ".join(map(str, sentences))
    if view.viewer != REFEREE:
        # Nothing says which of its dice are secret, so players get only what its sentences tell them.
        told = [sentence.verdict for sentence in sentences if sentence.verdict]
        return [SeenRuling("", [], working, told[-1], [], "printed")] if told else []
    throws = [seen_throw(throw, view) for throw in entry.dice if not throw.unused]
    if not throws and entry.outcome is None:
        return []
    provenance = entry.parts[0].provenance if entry.parts else "printed"
    return [SeenRuling(entry.line, throws, working, shouted(entry.outcome or ""), [], provenance)]
