"""For calls that nobody typed: checks one as strictly as a line, and writes it back as its short line."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from refaid.commands.argument_reader import can_be_named, missing, read_argument
from refaid.commands.arguments import Phrase, Text, is_same
from refaid.commands.parsing import Line, parse_line, tidy
from refaid.commands.tokens import unquoted
from refaid.engine.chance import Face
from refaid.engine.declarations import Command
from refaid.engine.entries import PLAIN_THROWS, Call
from refaid.engine.guard import guarded
from refaid.engine.kinds import Kind, is_required
from refaid.engine.position import Position
from refaid.refusal import Refusal
from refaid.words import clean, quote, remedy, shorten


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
    words = {}
    for name, kind in command.args.items():
        if typed and name in typed:
            words[name] = typed[name]
        elif call.args.get(name) is not None:
            with guarded(position.rulebook):
                words[name] = kind.write(call.args[name], position)

    line = joined(command, words, call.force, by_name=False)
    if len(command.args) > 1 and not means(line, call, position):
        # Such as `lose foot 2`, where a unit is called Foot 2.
        named = joined(command, words, call.force, by_name=True)
        if means(named, call, position):
            line = named
    # After free text, faces would be taken for more of it.
    ends_in_text = any(is_free_text(command.args[name]) for name in words)
    if faces and (command.name in PLAIN_THROWS or not ends_in_text):
        line += f" = {' '.join(map(str, faces))}"
    return line


def is_free_text(kind: Kind) -> bool:
    return isinstance(kind, Text) and not isinstance(kind, InnerLine) and not kind.keyed


def joined(command: Command, words: Mapping[str, str], force: bool, by_name: bool, verb: str | None = None) -> str:
    """A line from each argument's words. `verb` stands in place of the command's name."""
    in_order, named, free_text = [], [], []
    for name, own_words in words.items():
        kind = command.args[name]
        if kind.keyed or (by_name and can_be_named(kind)):
            value = own_words if isinstance(kind, Text) else unquoted(own_words)
            named.append(f"{name}={quote(value)}")
        elif isinstance(kind, Text):
            free_text.append(own_words)
        else:
            in_order.append(own_words)
    start = ["force"] if force else []
    if command.name not in PLAIN_THROWS or not in_order:
        start.append(command.name if verb is None else verb)
    return " ".join(part for part in (*start, *in_order, *named, *free_text) if part)


def means(text: str, call: Call, position: Position) -> bool:
    """Whether typing the line would make this call."""
    try:
        again = parse_line(text, position).call
    except Refusal:
        return False
    command = command_of(call, position)
    return (again.command, again.force) == (call.command, call.force) and all(
        again.args.get(name, kind.default) == call.args.get(name, kind.default) for name, kind in command.args.items()
    )


def line_of(call: Call, position: Position, faces: Sequence[Face] = ()) -> Line:
    """Refuses a call that no typed line could have made."""
    command = command_of(call, position)
    for name in call.args:
        if name not in command.args:
            raise Refusal(f"{command.name} takes no {shorten(name)}. {remedy(name, command.args)}")
    for face in faces:
        if type(face) not in (int, str) or not _is_clean(face):
            raise Refusal(f"{shorten(repr(face))} is not a face of a die.")
    args = dict(call.args)
    for name, kind in command.args.items():
        if args.get(name, "") == "" and is_required(kind):
            raise missing(command, name)
        if name in args:
            _check_argument(name, kind, args, position)
        elif isinstance(kind, Phrase) and kind.takes_nothing:
            args[name] = kind.take([], position, args)[0]
    call = replace(call, args=args)
    return Line(tidy(short_line(call, position, faces)), call, tuple(faces))


def _check_argument(name: str, kind: Kind, args: Mapping[str, Any], position: Position) -> None:
    value = args[name]
    if isinstance(kind, InnerLine) and isinstance(value, Call):
        return
    if not could_be_typed(name, kind, args, position) or not _is_clean(value):
        raise Refusal(f"{name} cannot be {shorten(repr(value))}.")


def could_be_typed(name: str, kind: Kind, args: Mapping[str, Any], position: Position) -> bool:
    """Whether the argument, written out, would be read as itself. The kind's own refusal is let through."""
    value = args[name]
    with guarded(position.rulebook):
        try:
            if isinstance(kind, Phrase):
                return kind.check(value, position, args)
            return is_same(read_argument(name, kind, kind.write(value, position), position, args), value)
        except (msgspec.ValidationError, TypeError, ValueError, LookupError, AttributeError):
            # A value of the wrong shape is the caller's fault, and not the ruleset's.
            return False


def _is_clean(value: object) -> bool:
    if isinstance(value, dict):
        return all(map(_is_clean, (*value, *value.values())))
    if isinstance(value, list | tuple):
        return all(map(_is_clean, value))
    return not isinstance(value, str) or clean(value) == value


def inner_line(outer: Line, inner: str | Call, position: Position) -> Line:
    """The line that another is about, understood in the position where it is to be played."""
    if isinstance(inner, Call):
        return line_of(replace(inner, force=inner.force or outer.call.force), position, outer.faces)
    line = parse_line(f"force {inner}" if outer.call.force else inner, position)
    return line._replace(faces=outer.faces or line.faces)
