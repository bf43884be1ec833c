"""The help and rule lines."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from refaid.commands.argument_reader import usage
from refaid.commands.parsing import command_named
from refaid.commands.sequence import cited
from refaid.engine.declarations import Command, Topic
from refaid.engine.position import Position
from refaid.engine.rulebook import Rulebook
from refaid.refusal import Refusal
from refaid.words import fold, listing, remedy, shorten


class Paragraph(NamedTuple):
    """A screen picks out the `lead`, which says what the text is about."""

    text: str
    lead: str = ""


FORCE = Paragraph("force in front of a line lets it break a rule, as the referee's ruling.")
GENERAL = (
    Paragraph("by name, or side or group and type, with xN for a count. Beginnings will do: k gi.", lead="Units: "),
    Paragraph("end the line with = and the faces, as in 2d6 = 5 3.", lead="The players' own dice: "),
    FORCE,
)
PROVENANCE = {"reading": " [our reading of an unclear passage]", "house": " [house: ours, not the author's]"}
BRIEF_PROVENANCE = {"reading": " [our reading]", "house": " [house]"}


def as_text(paragraphs: Iterable[Paragraph], between: str = "\n") -> str:
    return between.join(paragraph.lead + paragraph.text for paragraph in paragraphs)


def help_on(word: str, position: Position) -> list[Paragraph]:
    rulebook = position.rulebook
    if not word:
        return _all_commands(rulebook)
    word = fold(word).removeprefix("roll ")
    if word == "force":
        return [FORCE]
    if roll := rulebook.rolls.get(word):
        return [Paragraph(f"roll {roll.name} [FACES]"), Paragraph(roll.help), *topics_cited(roll.cite, rulebook)]
    command = command_named(word, position) or command_named(f"{word} turn", position)
    if command is None:
        raise Refusal(f"There is no command '{shorten(word)}'. {remedy(word, [*rulebook.commands, *rulebook.rolls])}")
    paragraphs = [_brief(command)]
    if command.outcomes:
        paragraphs.append(Paragraph(f"{listing(command.outcomes)}.", lead="Outcomes: "))
    if command.name == "set":
        paragraphs += _fact_list(position)
    return [*paragraphs, *topics_cited(command.cite, rulebook)]


def _all_commands(rulebook: Rulebook) -> list[Paragraph]:
    paragraphs = [*GENERAL, Paragraph("")]
    own = [_brief(command) for command in rulebook.own_commands.values()]
    own += [Paragraph(roll.help, lead=f"roll {roll.name}: ") for roll in rulebook.rolls.values()]
    if own:
        paragraphs += [Paragraph("", lead=f"{rulebook.rules.title}:"), *own, Paragraph("")]
    paragraphs.append(Paragraph("", lead="Every game:"))
    paragraphs += [_brief(command) for name, command in rulebook.commands.items() if name not in rulebook.own_commands]
    return paragraphs


def topics_cited(cite: str, rulebook: Rulebook) -> list[Paragraph]:
    return [_topic_paragraph(topic) for topic in topics_citing(cite, rulebook)]


def topics_citing(cite: str, rulebook: Rulebook) -> list[Topic]:
    return [topic for topic in rulebook.rules.topics if cite and cite in (topic.cite, topic.title)]


def _brief(command: Command) -> Paragraph:
    if command.letter:
        return Paragraph(command.help, lead=f"{usage(command)} ({command.letter}): ")
    return Paragraph(command.help, lead=f"{usage(command)}: ")


def _fact_list(position: Position) -> list[Paragraph]:
    facts = [fact for fact in position.rulebook.facts.values() if fact.kind]
    return [Paragraph(fact.about, lead=f"  {fact.of} {fact.name}: ") for fact in facts]


def rules_on(word: str, position: Position) -> list[Paragraph]:
    rules = position.rulebook.rules
    titles = list(dict.fromkeys(topic.title + cited(topic) for topic in rules.topics))
    if not word:
        contents = [Paragraph(text) for text in (rules.credit, *titles) if text]
        return contents or [Paragraph(f"{rules.title} has no rules to look up.")]
    found = topics_about(word, position.rulebook)
    if not found:
        raise Refusal(f"No rule mentions '{shorten(word)}'. Type rule alone for the list.")
    return [_topic_paragraph(topic) for topic in found]


def topics_about(word: str, rulebook: Rulebook) -> list[Topic]:
    """By section number or by title; failing that, by their text."""
    rules = rulebook.rules
    wanted = fold(word)
    if re.fullmatch(r"[0-9]+(\.[0-9]*)?", wanted):
        wanted = wanted.removesuffix(".0")
        stem = wanted if "." in wanted else f"{wanted}."
        found = [topic for topic in rules.topics if topic.cite == wanted or topic.cite.startswith(stem)]
    else:
        found = [topic for topic in rules.topics if wanted in fold(topic.title)]
    words = wanted.split()
    return found or [each for each in rules.topics if all(w in fold(f"{each.title} {each.text}") for w in words)]


def topic_heading(topic: Topic, is_brief: bool = False) -> str:
    cite = f" ({topic.cite})" if topic.cite else ""
    labels = BRIEF_PROVENANCE if is_brief else PROVENANCE
    return f"{topic.title}{cite}{labels.get(topic.provenance, '')}"


def _topic_paragraph(topic: Topic) -> Paragraph:
    return Paragraph(" ".join(topic.text.split()), f"{topic_heading(topic)}: ")
