"""What the word being typed could become."""

from contextlib import suppress

from refaid.commands.assignments import values_of
from refaid.commands.decks import DeckName
from refaid.commands.parsing import command_named
from refaid.commands.plain import rolled_charts
from refaid.commands.tokens import Token, key_word, split, unquoted
from refaid.engine.declarations import Command
from refaid.engine.guard import guarded
from refaid.engine.kinds import Kind
from refaid.engine.position import Position
from refaid.refusal import Refusal
from refaid.words import fold, quote

# These verbs are followed by a whole line; the number is how many words come before it.
_WRAPPERS = {"force": 1, "odds": 1, "late": 1, "fix": 2}


def completions(line: str, position: Position) -> list[str]:
    """Whole lines that the line could grow into by finishing its last word."""
    tokens = split(line)
    start = len(line) if line[-1:] in ("", " ") else tokens.pop().start
    words, begun = [fold(token.text) for token in tokens], line[start:]
    while words and words[0] in _WRAPPERS and len(words) >= _WRAPPERS[words[0]]:
        words = words[_WRAPPERS[words[0]] :]
    stem = fold(begun).lstrip('"')
    choices = dict.fromkeys(_choices(words, begun, position))
    return [line[:start] + word for word in choices if fold(word).lstrip('"').startswith(stem)]


def _choices(words: list[str], begun: str, position: Position) -> list[str]:
    if not words:
        # A command's letter grows into that command, since it is what Enter would play.
        lettered = command_named(begun, position) if begun else None
        return [
            *([lettered.name] if lettered else []),
            *position.rulebook.own_commands,
            *position.rulebook.commands,
            *map(quote, rolled_charts(position)),
            "force",
        ]
    command = command_named(words[0], position)
    if len(words) > 1 and (of_two_words := command_named(" ".join(words[:2]), position)):
        command, words = of_two_words, words[1:]
    if "=" in words:
        return _cards(command, words[1 : words.index("=")], position)
    if "=" in begun.lstrip("="):
        key = begun.partition("=")[0]
        return [f"{key}={quote(value)}" for value in _values(command, key_word(key), position)]
    if command is None:
        return []
    in_order = [kind for kind in command.args.values() if not kind.keyed]
    # Each word typed has used up an argument at most, and the last argument may take many.
    first = min(len(words), len(in_order)) - 1
    choices = _second_words(words[0], position) if len(words) == 1 else []
    for kind in in_order[first:]:
        choices += _next_words(_options(kind, position), words[1:])
    return choices + [f"{name}=" for name, kind in command.args.items() if kind.keyed]


def _second_words(first: str, position: Position) -> list[str]:
    """After deck come add, remove and return."""
    names = [name.partition(" ") for name in position.rulebook.commands]
    return [second for word, _, second in names if word == first and second]


def _cards(command: Command | None, words: list[str], position: Position) -> list[str]:
    """What could follow the = of a draw line."""
    if command and isinstance(kind := command.args.get("deck"), DeckName):
        with suppress(Refusal), guarded(position.rulebook):
            deck, _ = kind.take([Token(word, 0) for word in words], position, {})
            return list(position.cards_left(deck))
    return []


def _values(command: Command | None, key: str, position: Position) -> list[str]:
    if command and key in command.args and command.args[key].keyed:
        return [unquoted(option) for option in _options(command.args[key], position)]
    return values_of(key.rpartition(".")[2], position)


def _options(kind: Kind, position: Position) -> list[str]:
    with suppress(Refusal), guarded(position.rulebook):
        return list(kind.options(position))
    return []


def _next_words(phrases: list[str], typed: list[str]) -> list[str]:
    """Words that follow the one just typed come first: after german, the German types."""
    split_up = [[_as_typed(token) for token in split(phrase)] for phrase in phrases]
    longer = [words for words in split_up if len(words) > 1]
    following = [words[1] for words in longer if typed and fold(words[0]).startswith(typed[-1])]
    if following:
        return following
    return [words[0] for words in split_up if words] + [words[1] for words in longer]


def _as_typed(token: Token) -> str:
    return f"{token.key}={token.text}" if token.key else quote(token.text)
