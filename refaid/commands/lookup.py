"""The help and rule lines."""

import re

from refaid.commands.argument_reader import usage
from refaid.commands.parsing import command_named
from refaid.commands.sequence import cited
from refaid.engine.declarations import Command, Topic
from refaid.engine.position import Position
from refaid.engine.rulebook import Rulebook
from refaid.refusal import Refusal
from refaid.words import fold, listing, remedy, shorten

FORCE = "force in front of a line lets it break a rule, as the referee's ruling."
GENERAL = (
    "Units: by name, or side or group and type, with xN for a count. Beginnings will do: k gi.",
    "The players' own dice: end the line with = and the faces, as in 2d6 = 5 3.",
    FORCE,
)
PROVENANCE = {"reading": " [our reading of an unclear passage]", "house": " [house: ours, not the author's]"}


def help_text(word: str, position: Position) -> str:
    rulebook = position.rulebook
    if not word:
        return _all_commands(rulebook)
    word = fold(word).removeprefix("roll ")
    if word == "force":
        return FORCE
    if roll := rulebook.rolls.get(word):
        return "\n".join([f"roll {roll.name} [FACES]", roll.help, *_topics_cited(roll.cite, rulebook)])
    command = command_named(word, position) or command_named(f"{word} turn", position)
    if command is None:
        raise Refusal(f"There is no command '{shorten(word)}'. {remedy(word, [*rulebook.commands, *rulebook.rolls])}")
    lines = [_brief(command)]
    if command.outcomes:
        lines.append(f"Outcomes: {listing(command.outcomes)}.")
    if command.name == "set":
        lines.append(_fact_list(position))
    return "\n".join([*lines, *_topics_cited(command.cite, rulebook)])


def _all_commands(rulebook: Rulebook) -> str:
    lines = [*GENERAL, ""]
    own = [_brief(command) for command in rulebook.own_commands.values()]
    own += [f"roll {roll.name}: {roll.help}" for roll in rulebook.rolls.values()]
    if own:
        lines += [f"{rulebook.rules.title}:", *own, ""]
    lines.append("Every game:")
    lines += [_brief(command) for name, command in rulebook.commands.items() if name not in rulebook.own_commands]
    return "\n".join(lines)


def _topics_cited(cite: str, rulebook: Rulebook) -> list[str]:
    return [topic_text(topic) for topic in rulebook.rules.topics if cite and cite in (topic.cite, topic.title)]


def _brief(command: Command) -> str:
    if command.letter:
        return f"{usage(command)} ({command.letter}): {command.help}"
    return f"{usage(command)}: {command.help}"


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
