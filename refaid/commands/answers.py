"""The answer line, and the words that a question takes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from refaid.commands.arguments import Phrase
from refaid.commands.naming import Namer
from refaid.commands.owed import CORRECTION, place_in, take_off_list
from refaid.commands.picks import Pick, resolve, words_for_pick
from refaid.commands.tokens import Token, split
from refaid.engine.declarations import RuleCommand
from refaid.engine.guard import guarded
from refaid.engine.owing import distinct, option_words
from refaid.engine.position import Position
from refaid.engine.ruleset import Chapter, help_of
from refaid.engine.state import Owed, Unit
from refaid.engine.table import Table
from refaid.refusal import Refusal
from refaid.words import listing, matching, quote, shorten

chapter = Chapter()

CORRECTION_ANSWERS = ("apply", "stand", "cancel")


def options_of(owed: Owed, position: Position) -> list[Any]:
    if owed.rule == CORRECTION:
        return list(CORRECTION_ANSWERS)
    question = position.rulebook.questions.get(owed.rule)
    # If its options cannot be listed the question is left with none, and skip is the way out.
    with suppress(Refusal), guarded(position.rulebook):
        return list(question.options(position, owed)) if question else []
    return []


def answers_to(owed: Owed, position: Position) -> list[str]:
    return option_words(distinct(options_of(owed, position), position))


def caption_of_answer(word: str, position: Position) -> str:
    """What its button says. A type of unit goes by the name on its counter."""
    if word in position.rulebook.types:
        return position.type(word).label
    return word[:1].upper() + word[1:]


def answer_meant(words: str, answers: Sequence[str], position: Position) -> str | None:
    """By its own word, or else by what its button says."""
    by_caption = {caption_of_answer(answer, position): answer for answer in answers}
    found = matching(words, answers) or [by_caption[caption] for caption in matching(words, by_caption)]
    return found[0] if len(found) == 1 else None


def choices_of(owed: Owed, position: Position) -> list[Any]:
    """What a call keeps for each of the answers: a word, or a pick."""
    options = distinct(options_of(owed, position), position)
    return [option if isinstance(option, str) else _as_pick(option, options) for option in options]


def _as_pick(unit: Unit, distinct_options: Sequence[Unit]) -> dict[str, Any]:
    if any(other.type == unit.type and other is not unit for other in distinct_options):
        return {"side": unit.side, "unit": unit.id}
    return {"side": unit.side, "type": unit.type}


def _choice(tokens: Sequence[Token], owed: Owed, position: Position) -> Any:
    """What the words choose, or None if this question does not offer it."""
    options = options_of(owed, position)
    if options and isinstance(options[0], Unit):
        return _chosen_unit(tokens, options, position)
    return answer_meant(" ".join(token.text for token in tokens), options, position)


def _chosen_unit(tokens: Sequence[Token], options: Sequence[Unit], position: Position) -> Any:
    offered = {unit.id for unit in options}
    try:
        pick, taken = Namer(position, lambda unit: unit.id in offered).read(tokens, Pick())
    except Refusal:
        return None
    if taken == len(tokens) and any(map(pick.test(position), options)):
        return msgspec.to_builtins(pick)
    return None


def questions_in(position: Position) -> list[Owed]:
    """Oldest first, but a waiting correction before all."""
    questions = [owed for owed in position.due if owed.kind == "question"]
    return sorted(questions, key=lambda owed: owed.rule != CORRECTION)


def offers(tokens: Sequence[Token], position: Position) -> dict[str, Any] | None:
    """The oldest question that offers these words, or with #2 after them the next, and the choice they make."""
    questions = questions_in(position)
    if questions and len(tokens) == 1 and re.fullmatch("[1-9]", tokens[0].text):
        # A single digit is an option's number, unless an option is itself that digit.
        choices, digit = choices_of(questions[0], position), tokens[0].text
        if digit not in choices and int(digit) <= len(choices):
            return {"owed": questions[0].id, "choice": choices[int(digit) - 1]}
    if len(tokens) > 1 and (place := place_in(tokens[-1])):
        offered = list(_all_offers(tokens[:-1], position))
        if 1 < place <= len(offered):
            return offered[place - 1]
    return next(_all_offers(tokens, position), None)


def _all_offers(tokens: Sequence[Token], position: Position) -> Iterator[dict[str, Any]]:
    for owed in questions_in(position):
        if (choice := _choice(tokens, owed, position)) is not None:
            yield {"owed": owed.id, "choice": choice}


class Answer(Phrase):
    def take(self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any]) -> tuple[Any, int]:
        if offer := offers(tokens, position):
            return offer, len(tokens)
        words = " ".join(token.text for token in tokens)
        if options := self.options(position):
            raise Refusal(f"'{shorten(words)}' is not one of the answers. Answer {listing(options, 'or', most=10)}.")
        raise Refusal("No question is waiting for an answer. Go on with the game.")

    def options(self, position: Position) -> Sequence[str]:
        words = [quote(word) for owed in questions_in(position) for word in answers_to(owed, position)]
        return list(dict.fromkeys(words))

    def write(self, stored: Any, position: Position) -> str:
        choice = stored["choice"]
        if isinstance(choice, str):
            words = quote(choice)
        else:
            words = words_for_pick(msgspec.convert(choice, Pick), position)
        for place, offer in enumerate(_all_offers(split(words), position), 1):
            if offer["owed"] == stored["owed"]:
                return words if place == 1 else f"{words} #{place}"
        return words

    def check(self, stored: Any, position: Position, args: Mapping[str, Any]) -> bool:
        owed = next((owed for owed in questions_in(position) if owed.id == stored["owed"]), None)
        if owed is None:
            raise Refusal("That question is no longer waiting for an answer.")
        return isinstance(stored["choice"], dict) or stored["choice"] in options_of(owed, position)


def answer(table: Table, value: dict[str, Any]) -> None:
    """Answers the oldest question that offers that value. Its number will do too."""
    owed = take_off_list(table, value["owed"])
    options, choice = options_of(owed, table), value["choice"]
    if isinstance(choice, dict):
        offered = {unit.id for unit in options if isinstance(unit, Unit)}
        chosen = resolve(msgspec.convert(choice, Pick), table, lambda unit: unit.id in offered)
        if len(chosen) != 1:
            raise Refusal(f"That is {len(chosen)} units, and the question wants one. Name one.")
        choice = chosen[0]
        table.draft.picks.append(choice.id)
    elif choice not in options:
        raise Refusal(f"'{choice}' is no longer one of the answers. Choose another.")
    question = table.rulebook.questions[owed.rule]
    table.draft.follows = owed.entry
    table.draft.outcome = owed.outcome
    table.draft.provenance = question.provenance
    question.run(table, owed, choice)


chapter.declared.commands["answer"] = RuleCommand(
    name="answer",
    args={"value": Answer(label="Answer")},
    help=help_of(answer),
    label="Answer",
    offered=lambda position, _: bool(questions_in(position)),
    takes_faces=False,
    run=answer,
)
