"""For calls that nobody typed: checks one as strictly as a line, and writes it back as its short line."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from refaid.commands.argument_reader import missing, read_argument
from refaid.commands.arguments import Phrase, Text
from refaid.commands.parsing import Line, parse_line, tidy
from refaid.commands.tokens import unquoted
from refaid.engine.chance import Face
from refaid.engine.declarations import Command
from refaid.engine.entries import Call
from refaid.engine.guard import guarded
from refaid.engine.kinds import Kind
from refaid.engine.position import Position
from refaid.refusal import Refusal
from refaid.words import quote, remedy, shorten


class InnerLine(Text):
    """The line that fix, late or odds is about. Typed, it stays text until its position is known; else it is a call."""

    def write(self, stored: Any, position: Position) -> str:
        return short_line(stored, position) if isinstance(stored, Call) else str(stored)


def command_of(call: Call, position: Position) -> Command:
    commands = position.rulebook.commands
    if call.command not in commands:
        raise Refusal(f"There is no command '{shorten(call.command)}'. {remedy(call.command, commands)}")
    return commands[call.command]


def short_line(
    call: Call, position: Position, faces: Sequence[Face] = (), typed: Mapping[str, str] | None = None
) -> str:
    """What to type for the call, even one that still lacks arguments. `typed` gives some their own words."""
    command = command_of(call, position)
    keyed, in_order = [], []
    for name, kind in command.args.items():
        if call.args.get(name) is None:
            continue
        with guarded(position.rulebook):
            words = typed[name] if typed and name in typed else kind.write(call.args[name], position)
        if kind.keyed:
            keyed.append(f"{name}={quote(words if isinstance(kind, Text) else unquoted(words))}")
        elif isinstance(kind, Text):
            # Free text runs to the end of the line.
            in_order += [*keyed, words]
            keyed = []
        else:
            in_order.append(words)

    line = ["force"] if call.force else []
    if command.name != "dice" or not in_order:
        line.append(command.name)
    line += [words for words in (*in_order, *keyed) if words]
    if faces:
        line += ["=", *map(str, faces)]
    return " ".join(line)


def line_of(call: Call, position: Position, faces: Sequence[Face] = ()) -> Line:
    """Refuses a call that no typed line could have made."""
    command = command_of(call, position)
    for name in call.args:
        if name not in command.args:
            raise Refusal(f"{command.name} takes no {shorten(name)}. {remedy(name, command.args)}")
    args = dict(call.args)
    for name, kind in command.args.items():
        if name in args:
            _check_argument(name, kind, args, position)
        elif kind.required:
            raise missing(command, name)
        elif isinstance(kind, Phrase) and kind.takes_nothing:
            args[name] = kind.take([], position, args)[0]
    call = replace(call, args=args)
    return Line(tidy(short_line(call, position, faces)), call, tuple(faces))


def _check_argument(name: str, kind: Kind, args: Mapping[str, Any], position: Position) -> None:
    value = args[name]
    if isinstance(kind, InnerLine) and isinstance(value, Call):
        return
    with guarded(position.rulebook):
        try:
            if isinstance(kind, Phrase):
                sound = kind.check(value, position, args)
            else:
                sound = read_argument(name, kind, kind.write(value, position), position, args) == value
        except (msgspec.ValidationError, TypeError, ValueError, LookupError, AttributeError):
            # A value of the wrong shape is the caller's fault, and not the ruleset's.
            sound = False
    if not sound:
        raise Refusal(f"{name} cannot be {shorten(repr(value))}.")


def inner_line(outer: Line, inner: str | Call, position: Position) -> Line:
    """The line that another is about, understood in the position where it is to be played."""
    if isinstance(inner, Call):
        return line_of(replace(inner, force=inner.force or outer.call.force), position, outer.faces)
    return parse_line(f"force {inner}" if outer.call.force else inner, position)
