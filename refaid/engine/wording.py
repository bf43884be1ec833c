"""Turns what a rule says into stored parts, and parts into sentences for one viewer."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from refaid.engine.entries import EVERYONE, Aside, Entry, Mention, Named, Part
from refaid.engine.position import REFEREE, Position
from refaid.engine.setup import as_heading
from refaid.engine.state import Clock, Group, Unit
from refaid.words import clean, listing

Adjustment = tuple[int, str]


class Roll(Struct, frozen=True):
    """A throw with its modifiers. As text it shows its working."""

    total: int
    passed: bool  # for dice with a comparison
    _working: str

    def __str__(self) -> str:
        return self._working


def working(faces: str, value: int, modifiers: Sequence[Adjustment]) -> str:
    total = value + sum(amount for amount, _ in modifiers)
    steps = [faces]
    steps += [f"{amount:+} {reason}".strip() for amount, reason in modifiers if amount]
    return ", ".join(steps) + ("" if len(steps) == 1 and re.fullmatch(rf"{total}( [a-z ]+)?", faces) else f" = {total}")


Piece = str | Roll | Aside | Unit | Group | Sequence[Unit]


def stored_words(position: Position, words: Iterable[Piece]) -> tuple[str | Mention | Aside, ...]:
    stored: list[str | Mention | Aside] = []
    for word in words:
        if isinstance(word, Aside):
            stored.append(Aside(word.side, clean(word.text)))
        elif isinstance(word, Unit):
            stored.append(Mention((_named(position, word, word.name),), with_side=False))
        elif isinstance(word, Group):
            # A group is spoken of through its units, so that a wholly hidden one is not given away.
            members = position.units(word, status=None)
            seen = [unit for unit in members if not unit.hidden] or members
            stored.append(Mention(tuple(_named(position, unit, word.name) for unit in seen[:1]), False))
        elif isinstance(word, list | tuple):
            stored.append(Mention(tuple(_named(position, unit, _label(position, unit)) for unit in word)))
        elif stored and isinstance(stored[-1], str):
            stored[-1] += clean(str(word))
        else:
            stored.append(clean(str(word)))
    return tuple(stored)


def _label(position: Position, unit: Unit) -> str:
    if unit.named:
        return unit.name
    return (unit.batch or position.type(unit).label) + (f" of {unit.group}" if unit.group else "")


def _named(position: Position, unit: Unit, label: str) -> Named:
    return Named(unit.id, unit.side, label, (position.unit(unit.id) or unit).hidden)


def text_of(entry: Entry, view: Position) -> str:
    """The entry as the view's viewer may read it; empty if none of it is for them."""
    return " ".join(sentences_of(entry, view))


def sentences_of(entry: Entry, view: Position) -> list[str]:
    sentences = [(part, text) for part in entry.parts if (text := _sentence(part, view))]
    marks = [part.provenance for part, _ in sentences]
    # A run of sentences with one provenance is marked once, at its end.
    ends = [
        mark in ("house", "referee") and mark != after for mark, after in zip(marks, [*marks[1:], ""], strict=False)
    ]
    return [text + f" [{part.provenance}]" * end for (part, text), end in zip(sentences, ends, strict=True)]


def _sentence(part: Part, view: Position) -> str:
    viewer = view.viewer
    if viewer != REFEREE and part.to not in (EVERYONE, viewer):
        return ""
    text = ""
    for word in part.words:
        if isinstance(word, Aside):
            text += word.text if view.knows(word.side) else ""
        elif isinstance(word, Mention):
            seen = [
                unit
                for unit in word.units
                if viewer in (REFEREE, unit.side) or (not unit.hidden and view.unit(unit.id))
            ]
            if not seen:
                return ""
            text += _roll_call(seen, view) if word.with_side else seen[0].label
        else:
            text += word
    return text


def _roll_call(units: Sequence[Named], view: Position) -> str:
    names: list[str] = []
    side = None
    for (own, label), count in Counter((unit.side, unit.label) for unit in units).items():
        prefix = f"{view.label(own)} " if own != side else ""
        names.append(f"{prefix}{label}" + (f" x{count}" if count > 1 else ""))
        side = own
    return listing(names, most=30)


def when(clock: Clock, position: Position) -> str:
    """The log's short form of the clock."""
    if clock.period:
        return f"{position.rulebook.setup.turn_word} {clock.turn} {as_heading(clock.period)}"
    return f"{position.label(clock.side) if clock.side else position.rulebook.setup.turn_word} {clock.turn}"
