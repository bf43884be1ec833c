"""The help and rule lines."""

import re

from refaid.commands.parsing import command_named, usage
from refaid.commands.sequence import cited
from refaid.engine.declarations import Command, Topic
from refaid.engine.position import Position
from refaid.refusal import Refusal
from refaid.words import fold, listing, remedy, shorten

GENERAL = (
    "Units: by name, or side or group and type, with xN for a count. Beginnings will do: k gi.",
    "The players' own dice: end the line with = and the faces, as in 2d6 = 5 3.",
    "force in front of a line lets it break a rule, as the referee's ruling.",
)
PROVENANCE = {"reading": " [our reading of an unclear passage]", "house": " [house: ours, not the author's]"}


def help_text(word: str, position: Position) -> str:
    rules, commands = position.rulebook.rules, position.rulebook.commands
    if not word:
        own = [_brief(command) for command in commands.values() if command.name in rules.declared.commands]
        own += [f"roll {roll.name}: {roll.help}" for roll in rules.declared.rolls.values()]
        common = [_brief(command) for command in commands.values() if command.name not in rules.declared.commands]
        return "\n".join([*GENERAL, "", *([f"{rules.title}:", *own, ""] if own else []), "Every game:", *common])
    word = fold(word).removeprefix("roll ")
    if word == "force":
        return GENERAL[2]
    if roll := rules.declared.rolls.get(word):
        lines, cite = [f"roll {roll.name} [FACES]", roll.help], roll.cite
    elif command := command_named(word, position) or command_named(f"{word} turn", position):
        lines, cite = [_brief(command)], command.cite
        lines += [f"Outcomes: {listing(command.outcomes)}."] if command.outcomes else []
        lines += [_fact_list(position)] if command.name == "set" else []
    else:
        raise Refusal(f"There is no command '{shorten(word)}'. {remedy(word, [*commands, *rules.declared.rolls])}")
    return "\n".join(
        [*lines, *(topic_text(topic) for topic in rules.topics if cite and cite in (topic.cite, topic.title))]
    )


def _brief(command: Command) -> str:
    return f"{usage(command)}{f' ({command.letter})' if command.letter else ''}: {command.help}"


def _fact_list(position: Position) -> str:
    facts = [fact for fact in position.rulebook.facts.values() if fact.kind]
    return "\n".join(f"  {fact.of} {fact.name}: {fact.about}" for fact in facts)


def rule_text(word: str, position: Position) -> str:
    rules = position.rulebook.rules
    titles = list(dict.fromkeys(topic.title + cited(topic) for topic in rules.topics))
    if not word:
        return "\n".join(filter(None, [rules.credit, *titles])) or f"{rules.title} has no rules to look up."
    wanted = fold(word)
    if re.fullmatch(r"[0-9]+(\.[0-9]*)?", wanted):
        wanted = wanted.removesuffix(".0")
        stem = wanted if "." in wanted else f"{wanted}."
        found = [topic for topic in rules.topics if topic.cite == wanted or topic.cite.startswith(stem)]
    else:
        found = [topic for topic in rules.topics if wanted in fold(topic.title)]
    words = wanted.split()
    found = found or [each for each in rules.topics if all(w in fold(f"{each.title} {each.text}") for w in words)]
    if not found:
        raise Refusal(f"No rule mentions '{shorten(word)}'. Type rule alone for the list.")
    return "\n".join(map(topic_text, found))


def topic_text(topic: Topic) -> str:
    cite = f" ({topic.cite})" if topic.cite else ""
    return f"{topic.title}{cite}{PROVENANCE.get(topic.provenance, '')}: {' '.join(topic.text.split())}"
