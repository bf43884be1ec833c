"""Turns a table line into a call, by its command's declared arguments."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from refaid import limits
from refaid.commands.arguments import Phrase, Text
from refaid.commands.owed import offers
from refaid.commands.tokens import Token, split
from refaid.dice.notation import looks_like_dice, parse_with_label
from refaid.engine.chance import Face
from refaid.engine.declarations import Command
from refaid.engine.entries import Call
from refaid.engine.guard import guarded
from refaid.engine.kinds import REQUIRED, Choice, Kind
from refaid.engine.position import Position
from refaid.refusal import Refusal
from refaid.words import clean, fold, nearest, plain_dashes, remedy, shorten

# What people type for a command whose name they have not learnt.
SYNONYMS = {
    "destroy": "kill", "dead": "kill", "eliminate": "kill", "remove": "kill", "loss": "kill",
    "back": "undo", "oops": "undo", "end": "next", "turn": "next turn", "pass": "next", "new": "add",
    "delete": "drop", "edit": "fix", "chance": "odds", "rules": "rule", "morale": "roll morale",
}  # fmt: skip


class Line(NamedTuple):
    text: str
    call: Call
    faces: tuple[Face, ...] = ()


def tidy(text: str) -> str:
    limits.within(len(text), limits.LINE_LENGTH, "characters in one line")
    return re.sub(r"\s", " ", clean(text)).strip()


def command_named(word: str, position: Position) -> Command | None:
    """Whole names and declared letters only: a beginning could turn doubtful in a later release."""
    commands = position.rulebook.commands
    word = fold(word).replace("?", "help")
    lettered = (command for command in commands.values() if command.letter == word)
    return commands.get(word) or next(lettered, None)


def parse_line(text: str, position: Position) -> Line:
    text = rest = tidy(text)
    force = False
    while forced := re.match(r"force(\s+|$)", rest, re.I):
        force, rest = True, rest[forced.end() :]
    if not rest:
        raise Refusal("force needs a line after it, as in force sortie rockets." if force else "Type a line, or help.")
    verb, _, after = rest.partition(" ")
    command = command_named(f"{verb} {after.strip().partition(' ')[0]}", position) if after.strip() else None
    if command:
        after = after.strip().partition(" ")[2]
    command = command or command_named(verb, position)
    if command and command.name in ("roll", "dice") and looks_like_dice(after):
        command, rest = None, after
    if command is None and looks_like_dice(rest):
        written, faces = _split_dice(rest)
        dice, label = parse_with_label(written)
        return Line(text, Call("dice", {"dice": dice.text, "label": label}, force), faces)
    if command is None and offers(split(rest), position):
        command, after = position.rulebook.commands["answer"], rest
    if command is None:
        raise _unknown(verb, position)
    with guarded(position.rulebook):
        args, faces = _arguments(command, after, position)
    return Line(text, Call(command.name, args, force), faces)


def _unknown(verb: str, position: Position) -> Refusal:
    commands = position.rulebook.commands
    begun = [name for name in commands if len(verb) > 1 and name.startswith(fold(verb))]
    likely = f"roll {fold(verb)}" if fold(verb) in position.rulebook.rolls else SYNONYMS.get(fold(verb))
    likely = likely or next(iter(begun), None) or nearest(verb, commands)
    hint = f"Did you mean {likely}?" if likely else "Type help for the list."
    return Refusal(f"There is no command '{shorten(verb)}'. {hint}")


def _split_dice(text: str) -> tuple[str, tuple[Face, ...]]:
    lone = re.search(r"\s=(?!=)|(?<![<>!=])=\s", text)
    return (text[: lone.start()], read_faces(text[lone.end() :])) if lone else (text, ())


def read_faces(text: str) -> tuple[Face, ...]:
    """Numbers, and words for cards and symbols. Only the rule knows which it wants."""
    words = [word for word in re.split(r"[\s,+]+", plain_dashes(text)) if word]
    if not words:
        raise Refusal("No faces follow the =. After = type only the numbers thrown, as in = 5 3.")
    return tuple(int(word) if re.fullmatch(rf"-?[0-9]{{1,{limits.DIGITS}}}", word) else word for word in words)


def _arguments(command: Command, text: str, position: Position) -> tuple[dict[str, Any], tuple[Face, ...]]:
    tokens, faces = split(text), tuple[Face, ...]()
    kinds = command.args
    free_text = any(isinstance(kind, Text) for kind in kinds.values())
    args: dict[str, Any] = {}
    if not free_text:
        for at, token in enumerate(tokens):
            if token.text.startswith("=") and not (token.quoted or token.key):
                tokens, faces = tokens[:at], read_faces(text[token.start + 1 :])
                break
            if token.unclosed:
                raise Refusal(f"The quote before {shorten(token.text[1:])} is never closed. Add the second one.")
        if not any(isinstance(kind, Phrase) and kind.takes_pairs for kind in kinds.values()):
            args = _keyed(command, [token for token in tokens if token.key], position)
            tokens = [token for token in tokens if not token.key]

    waiting = [(name, kind) for name, kind in kinds.items() if not kind.keyed]
    for place, (name, kind) in enumerate(waiting):
        # Words are held back for later arguments, so that `lose inf 2` is not the unit Inf 2.
        offered = tokens[: len(tokens) - sum(later.default is REQUIRED for _, later in waiting[place + 1 :])]
        offered = offered or (tokens[:1] if kind.default is REQUIRED else [])
        if not (free_text or (isinstance(kind, Phrase) and kind.takes_pairs)):
            offered = list(takewhile(lambda token: not token.key, offered))
        if offered and isinstance(kind, Text):
            args[name], tokens = text[offered[0].start :], []
        elif offered and isinstance(kind, Choice) and not kind.repeats and place == len(waiting) - 1:
            # A last choice may be several words: next defensive fire.
            args[name], tokens = kind.read(" ".join(token.text for token in offered), position, name), []
        elif taken := _take(name, kind, offered, position, args):
            tokens = tokens[taken:]
    for name, kind in kinds.items():
        if name not in args and kind.default is REQUIRED:
            raise Refusal(f"{command.name} needs {kind.usage(name)}. Type {usage(command)}.")
    if tokens and command.name == "roll" and not faces:
        tokens, faces = [], read_faces(text[tokens[0].start :])
    if tokens:
        raise Refusal(f"{command.name} cannot use '{shorten(tokens[0].text)}'. Type {usage(command)}.")
    return args, faces


def _take(name: str, kind: Kind, tokens: Sequence[Token], position: Position, args: dict[str, Any]) -> int:
    optional = kind.default is not REQUIRED
    if isinstance(kind, Phrase) and kind.takes_nothing:
        args[name], taken = kind.take(tokens, position, args)
        return taken
    if not tokens or (optional and not kind.fits(tokens[0].text, position)):
        return 0
    if isinstance(kind, Phrase):
        args[name], taken = kind.take(tokens, position, args)
        return taken
    more = takewhile(lambda token: kind.repeats and kind.fits(token.text, position), tokens[1:])
    values = [kind.read(token.text, position, name) for token in (tokens[0], *more)]
    args[name] = values if kind.repeats else values[0]
    return len(values)


def _keyed(command: Command, tokens: Sequence[Token], position: Position) -> dict[str, Any]:
    keyed = {name: kind for name, kind in command.args.items() if kind.keyed}
    args = {}
    for token in tokens:
        key = token.key or ""
        if key not in keyed:
            hint = remedy(key, keyed) if keyed else "For dice thrown at the table, put a space before the =."
            raise Refusal(f"{command.name} takes no {key}=. {hint}")
        if key in args:
            raise Refusal(f"{key}= is given twice. Give it once.")
        args[key] = keyed[key].read(token.text, position, key)
    return args


def usage(command: Command) -> str:
    words = [] if command.name == "dice" else [command.name]
    for name, kind in command.args.items():
        word = f"{name}={kind.usage(name)}" if kind.keyed else kind.usage(name)
        words.append(word if kind.default is REQUIRED else f"[{word}]")
    return " ".join(words)
