"""From a form's answers to the fields that it now has, and the line that they make."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, Protocol

from refaid.commands.actions import Action
from refaid.commands.argument_reader import read_faces
from refaid.commands.assignments import Assignments
from refaid.commands.parsing import Line
from refaid.commands.roster import Details
from refaid.dice.notation import parse
from refaid.dice.part_thrown import next_die
from refaid.engine.chance import Face
from refaid.engine.declarations import RuleCommand
from refaid.engine.entries import DRAW, PLAIN_THROWS, Throw
from refaid.engine.position import Position
from refaid.engine.stopped_line import run_until_short
from refaid.refusal import Refusal
from refaid.tui.dialogs.forms.arguments import Argument, PlainArgument, UnitDetails, reading
from refaid.tui.dialogs.forms.assignments import SetArgument
from refaid.tui.dialogs.forms.fields import Answers, FormField
from refaid.tui.dialogs.forms.options import plain_options

# These throw dice, though they declare no outcomes.
_THROWING = ("roll", *PLAIN_THROWS, "chart", "draw", "reroll")
_USUAL_FACES = ("1", "2", "3", "4", "5", "6")


class Filling(NamedTuple):
    """How far a form has got. `line` is None until it is whole, and `refusal` then says why."""

    fields: list[FormField]
    short_line: str
    line: Line | None = None
    refusal: Refusal | None = None


class Filler(Protocol):
    def fill(self, answers: Answers) -> Filling: ...


class CommandFiller:
    """`thrown` are the dice of the entry that it corrects, if it corrects one."""

    def __init__(self, action: Action, view: Position, prefix: str = "", thrown: Sequence[Throw] = ()) -> None:
        self._action = action
        self._view = view
        self._faces_key = f"{prefix}="
        self._thrown = " ".join(str(face) for throw in thrown if not throw.unused for face in throw.as_called)
        self._arguments = [_argument(name, action, view, prefix) for name in action.command.args]

    def fill(self, answers: Answers) -> Filling:
        so_far = replace(self._action, args={}, typed={})
        fields: list[FormField] = []
        refusals = []
        for argument in self._arguments:
            own = argument.fields(answers, so_far)
            fields += own
            try:
                so_far = argument.added_to(so_far, own, answers)
            except Refusal as refusal:
                refusals.append(refusal)

        faces_field = self._faces_field(so_far, answers)
        command = self._action.command
        if command.takes_faces and (command.outcomes or command.name in _THROWING or self._thrown):
            fields.append(faces_field)
        short_line = command.name
        try:
            short_line = so_far.short_line(self._view)
            if refusals:
                return Filling(fields, short_line, refusal=refusals[0])
            line = so_far.line(self._view, self._faces(faces_field, answers))
        except Refusal as refusal:
            return Filling(fields, short_line, refusal=refusal)
        return Filling(fields, line.text, line)

    def _faces(self, field: FormField, answers: Answers) -> tuple[Face, ...]:
        if not field.words(answers):
            return ()
        with reading(field, self._view):
            return read_faces(field.words(answers))

    def _faces_field(self, action: Action, answers: Answers) -> FormField:
        if self._thrown:
            field = FormField(self._faces_key, "Faces", hint=f"as thrown: {self._thrown}", picking="series")
            field = replace(field, about="For other dice, give every face in order.")
        else:
            field = FormField(
                self._faces_key, "Own dice", hint="the faces, such as 5 3", picking="series", is_rare=True
            )
        faces: Sequence[str] = ()
        with suppress(Refusal):
            faces = self._next_faces(action, self._faces(field, answers)) or self._next_faces(action, ())
        return replace(field, options=plain_options(faces or _USUAL_FACES))

    def _next_faces(self, action: Action, had: Sequence[Face]) -> list[str]:
        """Those of the die that the line wants next."""
        if action.wanted or not isinstance(action.command, RuleCommand):
            return []
        view = self._view
        stopped = run_until_short(view.rulebook, view.state, 0, action.line(view).call, had)
        if stopped is None:
            return []
        if stopped.wanted.dice == DRAW:
            return list(stopped.wanted.options)
        die = next_die(parse(stopped.wanted.dice), stopped.wanted.faces)
        return [str(face) for face in sorted(die.faces)] if die else []


class OnlyKeys:
    """Narrows the form of a set line to some keys of the game, in their order."""

    def __init__(self, filler: Filler, keys: Sequence[str]) -> None:
        self._filler = filler
        self._keys = keys

    def fill(self, answers: Answers) -> Filling:
        filling = self._filler.fill(answers)
        by_key = {field.key.rpartition("/")[2]: field for field in filling.fields}
        return filling._replace(fields=[replace(by_key[key], is_rare=False) for key in self._keys if key in by_key])


def _argument(name: str, action: Action, view: Position, prefix: str) -> Argument:
    kind = action.command.args[name]
    if isinstance(kind, Assignments):
        return SetArgument(name, action, view, prefix)
    if isinstance(kind, Details):
        return UnitDetails(name, action, view, prefix)
    return PlainArgument(name, action, view, prefix)
