"""What the word being typed could become."""

from contextlib import suppress

from refaid.commands.assignments import values_of
from refaid.commands.parsing import command_named
from refaid.commands.tokens import key_word, split
from refaid.engine.guard import guarded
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
    if not words:
        choices = [*position.rulebook.own_commands, *position.rulebook.commands, "force"]
    elif "=" in begun.lstrip("="):
        key = begun.partition("=")[0]
        choices = [f"{key}={quote(value)}" for value in values_of(key_word(key).rpartition(".")[2], position)]
    elif command := command_named(words[0], position):
        kinds = [(name, kind) for name, kind in command.args.items() if not kind.keyed]
        choices = []
        for _, kind in kinds[min(len(words), len(kinds)) - 1 :] if kinds else ():
            with suppress(Refusal), guarded(position.rulebook):
                choices += _next_words(list(kind.options(position)), words[1:])
        choices += [f"{name}=" for name, kind in command.args.items() if kind.keyed]
    else:
        choices = []
    stem = fold(begun).lstrip('"')
    return [line[:start] + word for word in dict.fromkeys(choices) if fold(word).lstrip('"').startswith(stem)]


def _next_words(phrases: list[str], typed: list[str]) -> list[str]:
    """Words that follow the one just typed come first: after german, the German types."""
    split_up = [[f"{t.key}={t.text}" if t.key else quote(t.text) for t in split(each)] for each in phrases]
    after = [words[1] for words in split_up if len(words) > 1 and typed and fold(words[0]).startswith(typed[-1])]
    return after or [word for at in (0, 1) for words in split_up for word in words[at : at + 1]]
