"""The line that a practised referee would type for a call. Showing it is how clicking teaches typing."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from refaid.commands.answers import Answer
from refaid.commands.argument_reader import read_argument
from refaid.commands.arguments import GroupName, Phrase, Text, Units
from refaid.commands.assignments import TARGET_UNITS, Assignments
from refaid.commands.owed import OwedItem
from refaid.commands.parsing import parse_line, tidy
from refaid.commands.picks import ALL, Pick, words_for_pick
from refaid.commands.tokens import unquoted
from refaid.commands.writing import command_of, is_free_text, joined, short_line
from refaid.engine.chance import Face
from refaid.engine.entries import PLAIN_THROWS, Call
from refaid.engine.guard import guarded
from refaid.engine.kinds import Choice, Kind, is_required
from refaid.engine.links import likeness
from refaid.engine.position import Position
from refaid.engine.state import Unit
from refaid.refusal import Refusal
from refaid.words import bare, quote

GAP = "…"  # stands for an argument that is still wanted
LONGEST_RUN_TOGETHER = 5  # letters of a type that can still be read after its side's initial, as in st34b
SHORTEST_NAME = 3  # letters; the "La" of La Haye Sainte might do, but nobody would know it


def briefest_line(call: Call, view: Position, faces: Sequence[Face] = ()) -> str:
    """Such as `l 28th` or `f g2 …`. Typed, it has the call's effect. It never raises."""
    with suppress(Refusal), guarded(view.rulebook):
        if line := _Shortener(call, view, faces).line():
            return line
    with suppress(Refusal), guarded(view.rulebook):
        return tidy(short_line(call, view, faces))
    return call.command


class _Shortener:
    def __init__(self, call: Call, view: Position, faces: Sequence[Face]) -> None:
        self.call, self.view, self.faces = call, view, tuple(faces)
        self.command = command_of(call, view)
        self.wanted = [name for name, kind in self.command.args.items() if is_required(kind) and name not in call.args]
        self._effects: dict[tuple[str, bytes], object] = {}

    def line(self) -> str | None:
        command, args = self.command, self.call.args
        if command.name == "odds" and isinstance(args.get("line"), Call) and not self.call.force:
            return f"odds {briefest_line(args['line'], self.view, self.faces)}"
        words = {}
        for name, kind in command.args.items():
            if name in self.wanted:
                words[name] = GAP
            elif args.get(name) is not None and args[name] != kind.default:
                words[name] = self._briefest_words(name, kind)
        if self.wanted:
            return self._line_of(words, self._verb())
        return next(filter(self._has_same_effect, self._lines(words)), None)

    def _verb(self) -> str:
        return self.command.letter or self.command.name

    def _lines(self, words: Mapping[str, str]) -> Iterator[str]:
        if self.command.name == "roll" and self.faces and not self.call.force:
            faces = " ".join(map(str, self.faces))
            yield faces
            yield " ".join(filter(None, ["r", *words.values(), faces]))
        if self.command.name in ("answer", "chart"):
            yield self._line_of(words, "")
        yield self._line_of(words, self._verb())
        for name, kind in self.command.args.items():
            if isinstance(kind, Units) and name in words and not kind.keyed:
                # In `l foot 2` the number is taken for hits.
                yield self._line_of({**words, name: quote(unquoted(words[name]))}, self._verb())
        yield self._line_of(words, self.command.name)

    def _line_of(self, words: Mapping[str, str], verb: str) -> str:
        line = joined(self.command, words, self.call.force, by_name=False, verb=verb)
        ends_in_text = any(is_free_text(self.command.args[name]) for name in words)
        if self.faces and (self.command.name in PLAIN_THROWS or not ends_in_text):
            line += f" = {' '.join(map(str, self.faces))}"
        return tidy(line)

    def _briefest_words(self, name: str, kind: Kind) -> str:
        value = self.call.args[name]
        for words in _spellings(kind, value, self.view):
            with suppress(Refusal):
                if self._is_same(name, read_argument(name, kind, words, self.view, self.call.args)):
                    return words
        return kind.write(value, self.view)

    def _has_same_effect(self, text: str) -> bool:
        try:
            line = parse_line(text, self.view)
            if (line.call.command, line.call.force, line.faces) != (self.call.command, self.call.force, self.faces):
                return False
            return all(self._is_same(name, line.call.args.get(name, kind.default)) for name, kind in self._arguments())
        except Refusal:
            return False

    def _arguments(self) -> Iterator[tuple[str, Kind]]:
        for name, kind in self.command.args.items():
            # Left out of a call, it means whatever it does when left out of a line.
            if name in self.call.args or not (isinstance(kind, Phrase) and kind.takes_nothing):
                yield name, kind

    def _is_same(self, name: str, value: Any) -> bool:
        own = self.call.args.get(name, self.command.args[name].default)
        return bool(value == own or self._effect(name, value) == self._effect(name, own))

    def _effect(self, name: str, value: Any) -> object:
        """Kept, since picking counters from a large army is the slow part."""
        key = name, msgspec.json.encode(value)
        if key not in self._effects:
            kind = self.command.args[name]
            if self.wanted and isinstance(kind, Units):
                # Its preference among counters may go by an argument that is still to come.
                kind = Units(kind.among, repeat=kind.repeat)
            self._effects[key] = _effect_of(kind, value, self.call.args, self.view)
        return self._effects[key]


def _effect_of(kind: Kind, value: Any, args: Mapping[str, Any], view: Position) -> object:
    if isinstance(kind, Units) and value:
        return _likenesses(kind.load(value, view, args), view)
    if isinstance(kind, Assignments):
        return [
            each | {"target": _likenesses(TARGET_UNITS.load(each["target"], view, each), view)}
            if each["of"] == "unit"
            else each
            for each in value
        ]
    return value


def _likenesses(loaded: Unit | list[Unit], view: Position) -> list[str]:
    units = [loaded] if isinstance(loaded, Unit) else loaded
    return [likeness(unit, view) for unit in units]


def _spellings(kind: Kind, value: Any, view: Position) -> Iterator[str]:
    """Words that might be read as the value, briefest first."""
    if isinstance(kind, Units):
        yield from _spellings_of_picks(msgspec.convert(value, list[Pick]), view)
    elif isinstance(kind, Assignments):
        yield from _spellings_of_assignments(kind, value, view)
    elif isinstance(kind, GroupName):
        yield from (words for words in _beginnings(value[1]) if " " not in words)
    elif isinstance(kind, OwedItem):
        words = kind.write(value, view).split()
        yield from (" ".join(words[:count]) for count in range(min(len(words), 3)))
    elif isinstance(kind, Answer):
        yield kind.write(value, view).partition(" ")[2] or kind.write(value, view)
    elif isinstance(value, str) and not (kind.keyed or isinstance(kind, Text)):
        # A ruleset's few fixed words are soon known by their initials, but the names in a scenario are not.
        if type(kind) is Choice:
            yield value[:1]
        yield from (words for words in _beginnings(value) if " " not in words)


def _spellings_of_assignments(kind: Assignments, value: Any, view: Position) -> Iterator[str]:
    if len(value) == 1 and value[0]["of"] == "unit":
        target = value[0]["target"]
        pairs = kind.write(value, view).removeprefix(TARGET_UNITS.write(target, view))
        yield from (words + pairs for words in _spellings(TARGET_UNITS, target, view))


def _spellings_of_picks(picks: Sequence[Pick], view: Position) -> Iterator[str]:
    choices = [[*_spellings_of_pick(pick, view), words_for_pick(pick, view)] for pick in picks]
    for place in range(max(map(len, choices))):
        yield " ".join(own[min(place, len(own) - 1)] for own in choices)


def _spellings_of_pick(pick: Pick, view: Position) -> Iterator[str]:
    unit = view.unit(pick.unit)
    if unit and unit.named:
        names = list(_beginnings(unit.name))
        spellings = [*names, *(f"{quote(unit.side)} {name}" for name in names)]
    elif unit:
        spellings = _spellings_of_type(unit.side, unit.group, unit.type)
        number = unit.name.rpartition(" ")[2]
        if number.isdigit():
            spellings += [f"{unit.side[0]}{bare(unit.name)[0]}{number}", f"{quote(unit.side)} {unit.name.lower()}"]
    elif pick.type and pick.side:
        spellings = _spellings_of_type(pick.side, pick.group, pick.type)
    else:
        if pick.group and not pick.batch and pick.count == ALL:
            yield from (words for words in _beginnings(pick.group) if " " not in words)
        return
    for words in spellings:
        if pick.count == 1:
            yield words
        else:
            yield f"{words} all" if pick.count == ALL else f"{words} x{pick.count}"


def _spellings_of_type(side: str, group: str | None, kind: str) -> list[str]:
    if group:
        return [f"{quote(group.lower())} {quote(kind)}"]
    initials = [f"{side[0]}{kind[0]}"] if kind.isalpha() and len(kind) > 2 else []
    run_together = [f"{side[0]}{bare(kind)}"] if len(bare(kind)) <= LONGEST_RUN_TOGETHER else []
    return [*initials, *run_together, f"{quote(side)} {quote(kind)}"]


def _beginnings(name: str) -> Iterator[str]:
    """Its first word, its first two, and so on. A word that would need quotes ends them."""
    words = name.lower().split()
    for count in range(1, len(words) + 1):
        beginning = " ".join(words[:count])
        if re.search(r"""["'=“„]""", beginning):
            return
        if count == len(words) or (len(beginning) >= SHORTEST_NAME and beginning != "the"):
            yield beginning
