"""Turns a table line into a call."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from refaid import limits
from refaid.commands.answers import offers
from refaid.commands.argument_reader import read_arguments, read_faces
from refaid.commands.tokens import split
from refaid.commands.typed_symbols import faces_awaited, symbols_typed
from refaid.dice.notation import looks_like_dice, parse_with_label
from refaid.dice.symbols import looks_like_symbol_dice, read_symbol_dice
from refaid.engine.chance import Face
from refaid.engine.declarations import Command
from refaid.engine.drawing import pile_of
from refaid.engine.entries import PLAIN_THROWS, SYMBOL_DICE, Call, Sent
from refaid.engine.guard import guarded
from refaid.engine.position import Position
from refaid.engine.waiting import first_throw_wanted
from refaid.refusal import Refusal
from refaid.words import clean, fold, nearest, shorten

# What people type for a command whose name they have not learnt.
SYNONYMS = {
    "destroy": "kill", "dead": "kill", "eliminate": "kill", "remove": "kill", "loss": "kill",
    "hit": "lose", "oops": "undo", "end": "next", "turn": "next turn", "pass": "next", "new": "add",
    "delete": "drop", "edit": "fix", "chance": "odds", "rules": "rule", "morale": "roll morale",
}  # fmt: skip

# These came after release 1.0.0, when each could already be the answer to a question, or its beginning.
_LATER_WORDS = (
    "l", "heal", "restore", "back", "action", "unaction", "unadd", "unchart", "forces", "symbols", "reload",
    "deck", "draw", "shuffle",
)  # fmt: skip
_BARE_FACES = re.compile(r"=?\s*[-−]?[0-9][-−0-9,+\s]*")


class Line(NamedTuple):
    text: str
    call: Call
    faces: tuple[Face, ...] = ()
    by_aid: bool = False  # the aid throws whatever the faces leave wanted, even in a game of the players' dice
    by_players: bool = False  # it waits for whatever the faces leave wanted, even in a game of the aid's dice
    sent: Sent | None = None

    def forced(self) -> "Line":
        return self._replace(text=f"force {self.text}", call=replace(self.call, force=True))


def tidy(text: str) -> str:
    limits.within(len(text), limits.LINE_LENGTH, "characters in one line")
    return re.sub(r"\s", " ", clean(text)).strip()


def command_named(word: str, position: Position) -> Command | None:
    """Whole names and declared letters only: a beginning could turn doubtful in a later release."""
    commands = position.rulebook.commands
    word = fold(word).replace("?", "help")
    lettered = (command for command in commands.values() if command.letter == word)
    if word in _LATER_WORDS and word not in position.rulebook.own_commands:
        return next(lettered, None) or commands.get(word)
    return commands.get(word) or next(lettered, None)


def parse_line(text: str, position: Position) -> Line:
    text = tidy(text)
    force, rest = without_force(text)
    if not rest:
        raise Refusal("Put force in front of the line that you want to allow." if force else "Type a line, or help.")

    command, after = leading_command(rest, position)
    if command is None and looks_like_dice(rest):
        return _dice_line(text, rest, force)
    if command and command.name in ("roll", *PLAIN_THROWS) and looks_like_dice(after):
        return _dice_line(text, after, force)
    if _gives_way_to_answers(command, rest, position) and offers(split(rest), position):
        command, after = position.rulebook.commands["answer"], rest
    if _gives_way_to_charts(command, rest, after) and names_a_chart(rest, position):
        command, after = position.rulebook.commands["chart"], rest
    if symbols := _symbols_alone(rest, command, after, position):
        return _faces_line(" ".join(map(str, symbols)), force, position)
    if command is None and _BARE_FACES.fullmatch(rest):
        return _faces_line(rest, force, position)
    if command is None and (card := _card_line(rest, position)):
        return card
    if command is None:
        raise _unknown(rest.partition(" ")[0], position)
    try:
        with guarded(position.rulebook):
            args, faces = read_arguments(command, after, position)
    except Refusal:
        # So that a ruleset can give a command a letter without costing an answer its beginning: a for apply.
        if fold(rest.partition(" ")[0]) == command.letter and (offer := offers(split(rest), position)):
            return Line(text, Call("answer", {"value": offer}, force))
        raise
    return Line(text, Call(command.name, args, force), faces)


def names_a_chart(text: str, position: Position) -> bool:
    """A chart's whole name will do for chart and its name."""
    first = split(text)[0]
    return not first.key and fold(first.text) in position.state.charts and "chart" not in position.rulebook.own_commands


def without_force(text: str) -> tuple[bool, str]:
    """Whether the line is forced, and the rest of it."""
    force = False
    while forced := re.match(r"force(\s+|$)", text, re.I):
        force, text = True, text[forced.end() :]
    return force, text


def _gives_way_to_answers(command: Command | None, text: str, position: Position) -> bool:
    if command is None:
        return True
    return fold(text.partition(" ")[0]) in _LATER_WORDS and command.name not in position.rulebook.own_commands


def _gives_way_to_charts(command: Command | None, text: str, after: str) -> bool:
    """A game may have a chart called reload. The command's whole name, reload rules, still works there."""
    return command is None or (command.letter in ("reload", "symbols") and text.partition(" ")[2] == after)


def _symbols_alone(text: str, command: Command | None, after: str, position: Position) -> tuple[Face, ...]:
    """An answer wins over a face of the same name."""
    if "=" in after or (command and command.name == "answer"):
        return ()
    return symbols_typed(text, faces_awaited(position), could_be_a_command=command is not None)


def _faces_line(words: str, force: bool, position: Position) -> Line:
    """Faces alone go to the roll that a bare roll would take. The log is given the whole line."""
    faces = words.removeprefix("=").strip()
    if any(owed.kind != "question" for owed in position.due):
        return parse_line(f"force roll = {faces}" if force else f"roll = {faces}", position)
    if position.due and not words.startswith("="):
        # This is refused, with the answers that would do.
        return parse_line(f"answer {faces}", position)
    raise Refusal("No roll is waiting for those dice. Say what they are for first, as in 2d6 = 5 3.")


def _card_line(words: str, position: Position) -> Line | None:
    """A card alone goes to the line that is waiting for one."""
    called = words.removeprefix("=").strip()
    wanted = first_throw_wanted(position)
    deck = wanted.deck if wanted else ""
    if called and deck and (called != words or begins_with_card(read_faces(called), deck, position)):
        return parse_line(f"roll = {called}", position)
    return None


def begins_with_card(called: Sequence[Face], deck: str, position: Position) -> bool:
    """Even one that has been drawn already, so that the refusal can say so."""
    with suppress(Refusal), guarded(position.rulebook):
        return pile_of(position, deck).is_called_first(called)
    return False


def leading_command(text: str, position: Position) -> tuple[Command | None, str]:
    """The command that the text begins with, and what follows it. A name of two words wins over one."""
    first, _, after_first = text.partition(" ")
    second, _, after_second = after_first.strip().partition(" ")
    of_one_word = command_named(first, position)
    of_two_words = command_named(f"{first} {second}", position) if second else None
    own = position.rulebook.own_commands
    # A ruleset's own deck line may have add as its first argument.
    is_kept = fold(first) in _LATER_WORDS and of_one_word is not None and of_one_word.name in own
    # The whole name is how the rules are reloaded where the ruleset has a reload line.
    if of_two_words and (of_two_words.name in (*own, "reload rules") or not is_kept):
        return of_two_words, after_second
    return of_one_word, after_first


def _dice_line(text: str, words: str, force: bool) -> Line:
    faces: tuple[Face, ...] = ()
    # An = that is no part of <=, >= or ==.
    if equals := re.search(r"\s=(?!=)|(?<![<>!=])=\s", words):
        words, faces = words[: equals.start()], read_faces(words[equals.end() :])
    if looks_like_symbol_dice(words):
        symbol_dice, label = read_symbol_dice(words)
        return Line(text, Call(SYMBOL_DICE, {"dice": symbol_dice.written, "label": label}, force), faces)
    dice, label = parse_with_label(words)
    return Line(text, Call("dice", {"dice": dice.text, "label": label}, force), faces)


def _unknown(verb: str, position: Position) -> Refusal:
    if verb.strip("'\"").startswith(("/", "~/", "file:")) or re.match(r"['\"]?[A-Za-z]:\\", verb):
        return Refusal("That looks like the name of a file. Check that it is there, and put import in front of it.")
    if fold(verb) in ("apply", "stand", "cancel"):
        return Refusal(
            f"{fold(verb)} is an answer to a correction, and none is waiting. To take a line back, type undo."
        )
    commands = position.rulebook.commands
    begun = [name for name in commands if len(verb) > 1 and name.startswith(fold(verb))]
    likely = f"roll {fold(verb)}" if fold(verb) in position.rulebook.rolls else SYNONYMS.get(fold(verb))
    likely = likely or next(iter(begun), None) or nearest(verb, [*commands, *position.state.charts])
    hint = f"Did you mean {likely}?" if likely else "Type help for the list."
    return Refusal(f"There is no command '{shorten(verb)}'. {hint}")
