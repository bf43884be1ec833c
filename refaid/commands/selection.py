"""A line that names no unit applies to whatever is selected."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from refaid.commands.actions import as_argument, assigning_to, is_offered, subject_argument
from refaid.commands.argument_reader import ArgumentReader, SpareWords
from refaid.commands.arguments import GroupName, Units, words_for_group
from refaid.commands.name_index import names_within
from refaid.commands.parsing import Line, leading_command, parse_line, tidy, without_force
from refaid.commands.picks import Pick
from refaid.commands.tokens import Token, split
from refaid.commands.writing import InnerLine, short_line
from refaid.engine.declarations import Command
from refaid.engine.entries import Call
from refaid.engine.guard import guarded
from refaid.engine.kinds import Count, Kind, Number, Word, is_required
from refaid.engine.position import Position
from refaid.engine.state import ACTIVE, Group, Holder, Unit, side_holding
from refaid.refusal import Refusal
from refaid.words import fold, quote

Subject = Unit | Group | str


def line_with_selection(text: str, view: Position, subject: Holder) -> Line:
    """As `parse_line`. Where the selection is used, the line's text names it, and so stands alone in the log."""
    subject = _as_it_is_now(subject, view)
    if subject is None:
        return parse_line(text, view)
    force, rest = without_force(tidy(text))
    command, words = leading_command(rest, view)
    if command is None:
        return parse_line(text, view)
    if isinstance(command.args.get("line"), InnerLine):
        return _about_another_line(parse_line(text, view), view, subject)
    with guarded(view.rulebook):
        return _RivalReadings(text, command, words, force, view, subject).likelier()


def _as_it_is_now(subject: Holder, view: Position) -> Holder:
    """None once it has gone, as after an undo."""
    if isinstance(subject, Unit):
        return view.unit(subject.id)
    if isinstance(subject, Group):
        return subject if view.formation(subject) else None
    return subject if subject in view.sides else None


def _about_another_line(outer: Line, view: Position, subject: Subject) -> Line:
    """odds, late and fix. An inner line that makes no sense now may have done then, so it is left as it is."""
    typed = outer.call.args.get("line", "")
    with suppress(Refusal):
        whole = line_with_selection(typed, view, subject).text
        call = replace(outer.call, args=outer.call.args | {"line": whole})
        return Line(outer.text.removesuffix(typed) + whole, call)
    return outer


class _RivalReadings:
    """A line as it was typed, and the same line with the selection as its subject."""

    def __init__(self, text: str, command: Command, words: str, force: bool, view: Position, subject: Subject) -> None:
        self.text, self.command, self.words, self.force = text, command, words, force
        self.view, self.subject = view, subject
        self.name = subject_argument(command)
        self.tokens = [token for token in _before_faces(split(words)) if not token.key]

    def likelier(self) -> Line:
        if self.name is None and assigning_to(self.subject, self.command) is None:
            return parse_line(self.text, self.view)
        try:
            typed = parse_line(self.text, self.view)
        except Refusal as refusal:
            return self._instead_of(refusal)
        if self._may_mean_selection(typed):
            with suppress(Refusal):
                return self._with_selection()
        return typed

    def _instead_of(self, as_typed: Refusal) -> Line:
        if self._marker_is_a_unit():
            raise as_typed
        try:
            return self._with_selection()
        except Refusal as with_selection:
            with suppress(Refusal):
                return self._within_selection()
            raise self._more_helpful(as_typed, with_selection) from None

    def _may_mean_selection(self, typed: Line) -> bool:
        """For a line that is complete as it stands."""
        if self.name is None or typed.call.command != self.command.name:
            return False
        if self.name not in typed.call.args:
            return self._fills_optional_subject(self.name, typed.call)
        # In `l 2` the 2 could begin a name, but it is all of a number.
        return bool(self.tokens) and all(map(self._is_another_argument, self.tokens))

    def _fills_optional_subject(self, name: str, typed: Call) -> bool:
        # A list of words may have been typed in its place, such as morale values where there is no roster.
        if any(self.command.args[other].repeats and value for other, value in typed.args.items()):
            return False
        kind = self.command.args[name]
        return any(
            as_argument(holder, kind, self.view) is not None and is_offered(self.command, holder, self.view)
            for holder in self._stand_ins(kind)
        )

    def _is_another_argument(self, token: Token) -> bool:
        if token.quoted or self._is_a_name(token.text):
            return False
        for name, kind in self.command.args.items():
            if name == self.name or kind.keyed or isinstance(kind, Units | GroupName):
                continue
            if isinstance(kind, Number) and kind.fits(token.text, self.view):
                return True
            if fold(token.text) in map(fold, kind.options(self.view)):
                return True
        return False

    def _is_a_name(self, word: str) -> bool:
        is_formation = any(fold(formation.name) == fold(word) for formation in self.view.formations())
        return is_formation or self._is_a_unit(word)

    def _is_a_unit(self, word: str) -> bool:
        return any(fold(unit.name) == fold(word) for unit in names_within(Pick(), self.view).spelt_like(word))

    def _marker_is_a_unit(self) -> bool:
        """`mark Guards` is a line not yet finished, and no marker called Guards."""
        kinds = [kind for kind in self.command.args.values() if not kind.keyed]
        if len(kinds) == 2 and isinstance(kinds[0], Units) and type(kinds[1]) is Word:
            return self._is_a_unit(" ".join(token.text for token in self.tokens))
        return False

    def _with_selection(self) -> Line:
        command, words, given = self.command, self.words, {}
        if self.name:
            given[self.name] = self._selection_as(command.args[self.name])
            if count := self._leading_count(command.args[self.name]):
                given[self.name][0]["count"] = Count().read(count[0], self.view, "")
                words = words[count.end() :]
        reader = ArgumentReader(assigning_to(self.subject, command) or command, words, self.view, given)
        reader.read()
        call = Call(command.name, reader.args, self.force)
        return Line(tidy(short_line(call, self.view, reader.faces)), call, reader.faces)

    def _leading_count(self, kind: Kind) -> re.Match[str] | None:
        """`k x2` is the selected counter and another like it."""
        takes_several = isinstance(kind, Units) and not kind.single and isinstance(self.subject, Unit)
        if not takes_several or any(isinstance(each, Count) for each in self.command.args.values()):
            return None
        first = re.match(r"\s*\S+", self.words)
        return first if first and Count().fits(first[0], self.view) else None

    def _selection_as(self, kind: Kind) -> Any:
        for holder in self._stand_ins(kind):
            if (value := as_argument(holder, kind, self.view)) is not None:
                return value
        raise Refusal(f"{self._why_not(kind)} Select another, or name one in the line.")

    def _stand_ins(self, kind: Kind) -> Iterator[Holder]:
        subject = self.subject
        yield subject
        if isinstance(kind, GroupName) and isinstance(subject, Unit) and subject.group:
            yield Group(subject.side, subject.group)
        if is_required(kind):
            yield side_holding(subject)

    def _why_not(self, kind: Kind) -> str:
        subject, verb = self.subject, self.command.name
        if isinstance(subject, str):
            wanted = "a formation" if isinstance(kind, GroupName) else "a unit"
            return f"{verb} needs {wanted}, and {self.view.label(subject)} is a side."
        if isinstance(kind, GroupName):
            return f"{verb} needs a formation, and {subject} is in none."
        if isinstance(subject, Group) and isinstance(kind, Units) and kind.single:
            return f"{verb} needs one unit, and {subject} is a formation."
        if isinstance(subject, Unit) and subject.status != ACTIVE:
            return f"{verb} cannot be used on {subject}, as it is {subject.status}."
        return f"{verb} cannot be used on {subject}."

    def _within_selection(self) -> Line:
        """A selected side or formation settles a doubtful name: `k inf` is one of its own."""
        first_kind = next(iter(self.command.args.values()))
        if isinstance(self.subject, Unit) or not isinstance(first_kind, Units) or not self.tokens:
            raise Refusal("The line names nothing within the selection.")
        scope = words_for_group(self.subject, self.view) if isinstance(self.subject, Group) else quote(self.subject)
        start = f"force {self.command.name}" if self.force else self.command.name
        line = parse_line(f"{start} {scope} {self.words.strip()}", self.view)
        if not line.call.args[self.name or ""][0].get("type"):
            # The formation was read whole, and the words as some other unit.
            raise Refusal("The line names nothing within the selection.")
        return line

    def _more_helpful(self, as_typed: Refusal, with_selection: Refusal) -> Refusal:
        if not self.tokens:
            return with_selection
        if self.name is None or isinstance(with_selection, SpareWords):
            return as_typed
        if all(map(self._is_another_argument, self.tokens)):
            return with_selection
        reader = ArgumentReader(self.command, self.words, self.view)
        with suppress(Refusal):
            reader.read()
        names_its_own = self.name in reader.args and bool(reader.tokens)
        has_the_only_remedy = "Did you mean" in str(as_typed) and "Did you mean" not in str(with_selection)
        return as_typed if names_its_own or has_the_only_remedy else with_selection


def _before_faces(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        if token.text.startswith("=") and not (token.quoted or token.key):
            return
        yield token
