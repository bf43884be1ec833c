"""Turns what a rule says into stored words, and stored words into sentences for one viewer."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from refaid.engine.entries import EVERYONE, Aside, Entry, Mention, Named, Part, StoredWords
from refaid.engine.facts import STRENGTH
from refaid.engine.numbering import stem_and_number
from refaid.engine.position import REFEREE, Position
from refaid.engine.roll import Roll
from refaid.engine.setup import as_heading
from refaid.engine.state import Clock, Group, Unit
from refaid.words import clean, fold


class Concerning(NamedTuple):
    """Adds no words, but keeps its sentence from whoever can see none of these units."""

    units: Sequence[Unit]


Piece = str | Roll | Aside | Concerning | Unit | Group | Sequence[Unit]
LABELLED = ("house", "referee")  # the provenances that readers are told of
MOST_NAMES = 30  # in one roll call
MOST_NUMBERED = 3  # units that a sentence calls Line 1 and Line 2, rather than Line x2


class Phrase(NamedTuple):
    """`side` is given where it names units."""

    text: str
    side: str | None = None


class Sentence(NamedTuple):
    """Split round its verdict, if it has one, so that a screen can pick that out."""

    before: str
    verdict: str = ""
    after: str = ""

    def __str__(self) -> str:
        return self.before + self.verdict + self.after


def shouted(outcome: str) -> str:
    """An outcome as a verdict: no-effect is NO EFFECT."""
    return outcome.replace("-", " ").upper()


def stored_words(position: Position, pieces: Iterable[Piece]) -> StoredWords:
    stored: list[str | Mention | Aside] = []
    for piece in pieces:
        if isinstance(piece, Aside):
            stored.append(Aside(piece.side, clean(piece.text)))
        elif isinstance(piece, Concerning):
            stored.append(Mention(tuple(_named(position, unit, "") for unit in piece.units), with_side=False))
        elif isinstance(piece, Unit):
            stored.append(Mention((_named(position, piece, piece.name),), with_side=False))
        elif isinstance(piece, Group):
            stored.append(_group_mention(position, piece))
        elif isinstance(piece, list | tuple):
            stored.append(_list_mention(position, piece))
        elif stored and isinstance(stored[-1], str):
            stored[-1] += clean(str(piece))
        else:
            stored.append(clean(str(piece)))
    return tuple(stored)


def standing_for(position: Position, group: Group) -> list[Unit]:
    """A group is spoken of through one of its units, so that a wholly hidden one is not given away."""
    members = position.units(group, status=None)
    in_sight = [unit for unit in members if not unit.hidden] or members
    return in_sight[:1]


def _group_mention(position: Position, group: Group) -> Mention:
    units = standing_for(position, group)
    if not units and position.formation(group):
        return Mention((Named("", group.side, group.name, hidden=True),), with_side=False)
    return Mention(tuple(_named(position, unit, group.name) for unit in units), with_side=False)


def _list_mention(position: Position, units: Sequence[Unit]) -> Mention:
    # Hidden units are counted apart, so that they change nothing in how the others are spoken of.
    counts = Counter((unit.side, unit.hidden) for unit in units)
    labels = [_label(position, unit, counts[unit.side, unit.hidden] <= MOST_NUMBERED) for unit in units]
    return Mention(tuple(_named(position, unit, label) for unit, label in zip(units, labels, strict=True)))


def _label(position: Position, unit: Unit, one_of_few: bool) -> str:
    # A unit with a strength has a row of its own in the roster, under its numbered name.
    if unit.named or (one_of_few and position.get(STRENGTH, unit) is not None):
        return unit.name
    label = unit.batch or position.type(unit).label
    return f"{label} of {unit.group}" if unit.group else label


def _named(position: Position, unit: Unit, label: str) -> Named:
    return Named(unit.id, unit.side, label, (position.unit(unit.id) or unit).hidden)


def text_of(entry: Entry, view: Position) -> str:
    """The entry as the view's viewer may read it; empty if none of it is for them."""
    text = " ".join(map(str, sentences_of(entry, view)))
    sender = sender_of(entry, view)
    return f"{text} [{sender}]" if text and sender else text


def sender_of(entry: Entry, view: Position) -> str:
    """Such as: sent by Red. Under fog that is the side's own business, since it may have been for a hidden unit."""
    if entry.sent is None or entry.struck or not view.knows(entry.sent.side):
        return ""
    return f"sent by {view.label(entry.sent.side)}"


def sentences_of(entry: Entry, view: Position) -> list[Sentence]:
    readable = [(part, sentence) for part in entry.parts if (sentence := sentence_of(part, view))]
    has_rulings = any(part.ruling for part in entry.parts)
    sentences = []
    for place, (part, sentence) in enumerate(readable):
        if not has_rulings:
            sentence = with_outcome_picked_out(sentence, entry)
        # A run of sentences with one provenance is marked once, at its end.
        run_goes_on = place + 1 < len(readable) and readable[place + 1][0].provenance == part.provenance
        if part.provenance in LABELLED and not run_goes_on:
            sentence = sentence._replace(after=f"{sentence.after} [{part.provenance}]")
        sentences.append(sentence)
    return sentences


def with_outcome_picked_out(sentence: Sentence, entry: Entry) -> Sentence:
    """Format 1 and the rulesets written for it have only sentences, but their entries do name the outcomes."""
    outcomes = sorted(set((entry.decisions or {}).values()), key=lambda outcome: (-len(outcome), outcome))
    for outcome in outcomes:
        for verdict in (shouted(outcome), outcome.upper()):
            before, found, after = sentence.before.rpartition(f" {verdict}")
            if found and not after[:1].isalnum():
                return Sentence(f"{before} ", verdict, after)
    return sentence


def sentence_of(part: Part, view: Position) -> Sentence | None:
    """None if it is not for this viewer, or speaks only of units that they cannot see."""
    if view.viewer != REFEREE and part.to not in (EVERYONE, view.viewer):
        return None
    if part.ruling is None:
        text = words_as_seen(part.words, view)
        return Sentence(text) if text else None
    ruling = part.ruling
    title, working, remark = (words_as_seen(words, view) for words in (ruling.title, ruling.working, ruling.remark))
    if title is None or working is None or remark is None:
        return None
    if ruling.brief:
        return Sentence(f"{title} " if title else "", ruling.verdict, f"{remark}.")
    before = ": ".join(filter(None, [title, _without_count(working, ruling.verdict)]))
    if before and ruling.verdict:
        before += ": "
    return Sentence(before, ruling.verdict, f"{remark}.")


def _without_count(working: str, verdict: str) -> str:
    """6 2 = 1: 1 HIT reads like a wrong sum, and its verdict has the count already."""
    faces, _, count = working.rpartition(" = ")
    is_count_of_faces = verdict.startswith(f"{count} ") and faces.rpartition(": ")[2].replace(" ", "").isdecimal()
    return faces if is_count_of_faces else working


def words_as_seen(words: StoredWords, view: Position) -> str | None:
    """None if they mention units, none of which the viewer can see."""
    phrases = phrases_as_seen(words, view)
    return None if phrases is None else "".join(phrase.text for phrase in phrases)


def phrases_as_seen(words: StoredWords, view: Position) -> list[Phrase] | None:
    phrases = []
    for word in words:
        if isinstance(word, str):
            phrases.append(Phrase(word))
        elif isinstance(word, Aside):
            if view.knows(word.side):
                phrases.append(Phrase(word.text))
        else:
            seen = [_as_numbered_in(view, unit) for unit in word.units if _in_sight(unit, view)]
            if not seen:
                return None
            phrases += _roll_call(seen, view) if word.with_side else [Phrase(seen[0].label, seen[0].side)]
    return phrases


def _in_sight(unit: Named, view: Position) -> bool:
    return view.viewer in (REFEREE, unit.side) or (not unit.hidden and view.unit(unit.id) is not None)


def _as_numbered_in(view: Position, named: Named) -> Named:
    """Others know a unit by the number that it has in their own view."""
    unit = None if view.viewer in (REFEREE, named.side) else view.unit(named.id)
    if unit is None or unit.named:
        return named
    said, seen = stem_and_number(named.label), stem_and_number(unit.name)
    return replace(named, label=unit.name) if said and seen and said[0] == seen[0] else named


def _roll_call(units: Sequence[Named], view: Position) -> list[Phrase]:
    """Such as: German Inf x2, MG and Soviet T-34."""
    names = []
    last_side = None
    for (side, label), count in Counter((unit.side, unit.label) for unit in units).items():
        name = label if count == 1 else f"{label} x{count}"
        if side != last_side and not f"{fold(name)} ".startswith(f"{fold(view.label(side))} "):
            name = f"{view.label(side)} {name}"
        names.append(Phrase(name, side))
        last_side = side
    if len(names) > MOST_NAMES:
        names[MOST_NAMES:] = [Phrase(f"{len(names) - MOST_NAMES} more")]
    phrases = names[:1]
    for place, later in enumerate(names[1:], start=2):
        phrases += [Phrase(" and " if place == len(names) else ", "), later]
    return phrases


def when(clock: Clock, position: Position) -> str:
    """The log's short form of the clock."""
    setup = position.rulebook.setup
    if clock.period:
        return f"{setup.turn_name(clock.turn)} {as_heading(clock.period)}"
    if clock.side is None:
        return setup.turn_name(clock.turn)
    if extra := setup.extra_turn(clock.turn):
        return f"{position.label(clock.side)} extra {extra}"
    return f"{position.label(clock.side)} {clock.turn}"
