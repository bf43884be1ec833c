"""What can be done now, as calls. A screen offers these, fills in what each still wants, and submits it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from refaid.commands.answers import answers_to, choices_of
from refaid.commands.argument_reader import missing, read_argument
from refaid.commands.arguments import GroupName, Phrase, Text, Units
from refaid.commands.assignments import Assignments, AssignmentsTo
from refaid.commands.owed import CORRECTION
from refaid.commands.parsing import Line, tidy
from refaid.commands.picks import ALL, Pick
from refaid.commands.samples import Samples
from refaid.commands.tokens import unquoted
from refaid.commands.writing import could_be_typed, line_of, short_line
from refaid.engine.chance import Face
from refaid.engine.declarations import Command
from refaid.engine.entries import Call
from refaid.engine.guard import guarded
from refaid.engine.kinds import Kind, SideName, is_required
from refaid.engine.position import Position
from refaid.engine.setup import as_heading
from refaid.engine.state import Group, Holder, Owed, Unit, holder_key
from refaid.engine.waiting import listed_due
from refaid.refusal import Refusal
from refaid.words import quote

# These are offered once for each owed item, with the item filled in.
_SETTLING = ("roll", "skip", "answer")


@dataclass(frozen=True)
class Action:
    """A command with some of its arguments given. `timely` is false for one that belongs to other steps."""

    label: str
    command: Command
    args: Mapping[str, Any] = field(default_factory=dict)
    timely: bool = True
    owed: Owed | None = None  # the item that it settles
    typed: Mapping[str, str] = field(default_factory=dict)  # words for values that their kinds cannot write back

    @property
    def call(self) -> Call:
        return Call(self.command.name, dict(self.args))

    @property
    def wanted(self) -> dict[str, Kind]:
        """The arguments that a screen should ask for: those that it cannot do without, and any that are `asked`."""
        unfilled = {name: kind for name, kind in self.command.args.items() if name not in self.args}
        return {name: kind for name, kind in unfilled.items() if is_required(kind) or kind.asked}

    def given(self, name: str, value: Any) -> "Action":
        """With one more argument, as a call keeps it."""
        return replace(self, args={**self.args, name: value})

    def given_subject(self, name: str, subject: Holder, view: Position) -> "Action":
        """With a unit, formation or side that has been pointed at as one more argument."""
        value = as_argument(subject, self.command.args[name], view)
        if value is None:
            raise Refusal(f"{subject} cannot be chosen for {self.label}. Choose another.")
        return self.given(name, value)

    def given_words(self, name: str, words: str, view: Position) -> "Action":
        """With one more argument, read from a field or from one of its kind's options."""
        kind, words = self.command.args[name], tidy(words)
        with guarded(view.rulebook):
            value = read_argument(name, kind, words, view, self.args)
        action = self.given(name, value)
        # A ruleset's own kind may override `read` and not `write`.
        with suppress(Refusal):
            if isinstance(kind, Phrase | Text) or could_be_typed(name, kind, action.args, view):
                return action
        return replace(action, typed={**self.typed, name: _as_one_word(words, kind)})

    def short_line(self, view: Position) -> str:
        return short_line(self.call, view, typed=self.typed)

    def line(self, view: Position, faces: Sequence[Face] = ()) -> Line:
        """Ready to preview or submit. Refused while a required argument is wanted."""
        for name, kind in self.wanted.items():
            if is_required(kind):
                raise missing(self.command, name)
        if self.typed:
            return Line(tidy(short_line(self.call, view, faces, self.typed)), self.call, tuple(faces))
        return line_of(self.call, view, faces)


def _as_one_word(words: str, kind: Kind) -> str:
    return words if kind.repeats else quote(unquoted(words))


def action_for(command: Command, view: Position) -> Action:
    """The command with nothing filled in, whether or not it is on offer."""
    timely = not command.steps or view.clock.step in command.steps
    return Action(command.label or as_heading(command.name), command, timely=timely)


def actions(view: Position, subject: Holder = None) -> list[Action]:
    """What is on offer for a unit, a formation, a side, or with None the game. Whatever is owed comes first."""
    found = []
    for owed in listed_due(view):
        if subject is None or holder_key(view.holder_of(owed)) == holder_key(subject):
            found += actions_settling(owed, view)
    samples = Samples(view)
    for command in view.rulebook.commands.values():
        # A ruleset's slip in one `offered` must not cost the referee every other action.
        with suppress(Refusal), guarded(view.rulebook):
            if command.name not in _SETTLING and (action := action_on(subject, command, view, samples)):
                found.append(action)
    return found


def actions_settling(owed: Owed, view: Position) -> list[Action]:
    """Roll, or each answer to a question; then Skip."""
    commands = view.rulebook.commands
    found = []
    if owed.kind == "question":
        for word, choice in zip(answers_to(owed, view), choices_of(owed, view), strict=True):
            found.append(Action(word, commands["answer"], {"value": {"owed": owed.id, "choice": choice}}, owed=owed))
    elif (line := line_settling(owed, view)) and view.rulebook.rolls[owed.rule].by_line == "must":
        found.append(line)
    else:
        found.append(Action(commands["roll"].label, commands["roll"], {"owed": owed.id}, owed=owed))
    if owed.rule != CORRECTION:
        found.append(Action(commands["skip"].label, commands["skip"], {"owed": owed.id}, owed=owed))
    return found


def line_settling(owed: Owed, view: Position) -> Action | None:
    """The ruleset's own line for an owed roll, which takes what applies as well as the dice."""
    roll = view.rulebook.rolls.get(owed.rule) if owed.kind == "roll" else None
    if roll is None or roll.by_line == "no":
        return None
    action, holder = action_for(view.rulebook.commands[roll.name], view), view.holder_of(owed)
    name = subject_argument(action.command)
    if holder is None or name is None:
        return action
    value = as_argument(holder, action.command.args[name], view)
    return None if value is None else action.given(name, value)


def subject_argument(command: Command) -> str | None:
    """Its first argument that names a unit, a formation or a side."""
    for name, kind in command.args.items():
        if isinstance(kind, Units | GroupName | SideName):
            return name
    return None


def action_on(subject: Holder, command: Command, view: Position, samples: Samples | None = None) -> Action | None:
    """The command with its subject filled in, if it is on offer for that subject."""
    if subject is None:
        offered = any(is_offered(command, each, view) for each in _candidates(command, samples or Samples(view)))
        return action_for(command, view) if offered else None
    if assigning := assigning_to(subject, command):
        return action_for(assigning, view)
    name = subject_argument(command)
    if name is None:
        return None
    value = as_argument(subject, command.args[name], view)
    if value is None or not is_offered(command, subject, view):
        return None
    return action_for(command, view).given(name, value)


def assigning_to(subject: Unit | Group | str, command: Command) -> Command | None:
    """The set line, wanting only KEY=VALUE; None for any other command."""
    if isinstance(command.args.get("assignments"), Assignments):
        return replace(command, args={"assignments": AssignmentsTo(subject)})
    return None


def is_offered(command: Command, subject: Holder, view: Position) -> bool:
    return command.offered is None or command.offered(view, subject)


def _candidates(command: Command, samples: Samples) -> Iterator[Holder]:
    """Whatever the command could be for. With nothing selected it is on offer if it is for any of them."""
    name = subject_argument(command)
    kind = command.args[name] if name else None
    if kind is None or not is_required(kind):
        yield None
    if isinstance(kind, Units):
        yield from filter(kind.among, samples.units)
    elif isinstance(kind, GroupName):
        yield from samples.groups
    elif isinstance(kind, SideName):
        yield from samples.view.sides


def as_argument(subject: Holder, kind: Kind, view: Position) -> Any:
    """The subject as a call keeps it, or None if that argument cannot take it."""
    if isinstance(kind, Units) and isinstance(subject, Unit) and kind.among(subject):
        return [msgspec.to_builtins(Pick.of(subject))]
    if isinstance(kind, Units) and isinstance(subject, Group) and not kind.single:
        if any(map(kind.among, view.units(subject, status=None))):
            return [msgspec.to_builtins(Pick(subject.side, subject.name, count=ALL))]
    elif isinstance(kind, GroupName) and isinstance(subject, Group):
        return list(subject)
    elif isinstance(kind, SideName) and isinstance(subject, str):
        return subject
    return None
