"""Lines that settle what is owed: roll, skip and answer."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from refaid.commands.arguments import Phrase
from refaid.commands.naming import Namer
from refaid.commands.picks import Pick, resolve
from refaid.commands.tokens import Token
from refaid.engine.adjudication import perform
from refaid.engine.guard import guarded
from refaid.engine.kinds import sides_named
from refaid.engine.links import likeness
from refaid.engine.owing import distinct, option_words
from refaid.engine.position import Position
from refaid.engine.ruleset import Chapter
from refaid.engine.state import Owed, Unit
from refaid.engine.table import Table
from refaid.engine.waiting import waiting_line
from refaid.refusal import Refusal
from refaid.words import bare, listing, matching, quote, shorten

chapter = Chapter()

CORRECTION = "correction"
CORRECTION_ANSWERS = ("apply", "stand", "cancel")


def rule_of(owed: Owed) -> str:
    """The name under which an item is listed and typed."""
    return owed.rule if owed.kind == "roll" else owed.kind


def words_for(owed: Owed, position: Position) -> str:
    """What follows roll or skip to mean this item."""
    subject = _subject(owed, position)
    return " ".join(filter(None, [rule_of(owed), owed.side, subject and quote(subject)]))


def _subject(owed: Owed, position: Position) -> str:
    unit = position.unit(owed.unit_id)
    return unit.name if unit else owed.group_name or ""


class OwedItem(Phrase):
    """The oldest item that matches; a line waiting for dice comes first."""

    takes_nothing = True

    def __init__(self, questions: bool) -> None:
        super().__init__(default=None)
        self.questions = questions

    def _due(self, position: Position) -> list[Owed]:
        due = [owed for owed in position.due if owed.kind != "question" or (self.questions and owed.rule != CORRECTION)]
        return sorted(due, key=lambda owed: ("dice", "roll", "question").index(owed.kind))

    def take(self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any]) -> tuple[Any, int]:
        due = found = self._due(position)
        taken = 0
        for token in tokens:
            groups = [owed.group_name for owed in found if owed.group_name]
            # A stack may be named for its hex, but a number that could be a face is one.
            hex_number = token.text in groups and (token.quoted or len(token.text) > 2)
            if re.fullmatch(r"[-−0-9,+]+", token.text) and not hex_number:
                break
            found, taken = self._narrow(found, token.text, position), taken + 1
            if not found:
                break
        if not found:
            asked = " ".join(token.text for token in tokens[:taken])
            owed = listing(dict.fromkeys(words_for(each, position) for each in due), most=6)
            hint = f"Owed now: {owed}." if due else "For plain dice type 2d6 or the like."
            if not due and any(owed.kind == "question" for owed in position.due):
                hint = "A question is waiting: type answer and your choice."
            raise Refusal(f"No {shorten(asked) + ' ' if asked else ''}roll is owed. {hint}")
        if taken and len({rule_of(owed) for owed in found}) > 1 and not sides_named(tokens[0].text, position):
            raise Refusal(f"'{tokens[0].text}' could be {listing(sorted({*map(rule_of, found)}), 'or')}. Type more.")
        begun = [each for each in due if each.kind == "dice" and waiting_line(each).rolls == found[0].id]
        return (found if self.questions else begun or found)[0].id, taken

    @staticmethod
    def _narrow(due: Sequence[Owed], word: str, position: Position) -> list[Owed]:
        rules = matching(word, map(rule_of, due))
        groups = matching(word, [_subject(owed, position) for owed in due])
        sides = sides_named(word, position)
        exact = [owed for owed in due if bare(word) in (bare(_subject(owed, position)), owed.side, bare(rule_of(owed)))]
        return (
            exact
            or [owed for owed in due if rule_of(owed) in rules]
            or [owed for owed in due if owed.side in sides]
            or [owed for owed in due if _subject(owed, position) in groups]
        )

    def options(self, position: Position) -> Sequence[str]:
        return list(dict.fromkeys(words_for(owed, position) for owed in self._due(position)))

    def usage(self, name: str) -> str:
        return "RULE] [SIDE|GROUP" + ("" if self.questions else "] [FACES")


def _settle(table: Table, id: str) -> Owed:
    owed = table.state.due.get(id)
    if owed is None:
        raise Refusal("What it settles is no longer owed.")
    table.settle(owed)
    return owed


@chapter.command("roll", {"owed": OwedItem(questions=False)}, letter="r")
def roll(table: Table, owed: str) -> None:
    """Settles the oldest owed roll, with the aid's dice or the faces you give: r, or r morale 5 3."""
    item = _settle(table, owed)
    if item.kind == "dice":
        table.draft.follows = item.entry
        perform(table, waiting_line(item).call)
        return
    rule = table.rulebook.rolls.get(item.rule)
    if rule is None:
        raise Refusal(f"This ruleset no longer has a {item.rule} roll. Drop it with skip.")
    table.draft.outcomes, table.draft.provenance = rule.outcomes, rule.provenance
    rule.run(table, item)


@chapter.command("skip", {"owed": OwedItem(questions=True)})
def skip(table: Table, owed: str) -> None:
    """Drops the oldest owed roll without rolling it."""
    table.confide(None, f"Skipped: {_settle(table, owed).title.rstrip('.?')}.", provenance="referee")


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


def _choice(tokens: Sequence[Token], owed: Owed, position: Position) -> Any:
    options = options_of(owed, position)
    if options and isinstance(options[0], Unit):
        offered = {unit.id for unit in options}
        namer = Namer(position, lambda unit: unit.id in offered)
        try:
            pick, taken = namer.read(tokens, Pick())
        except Refusal:
            return None
        return msgspec.to_builtins(pick) if taken == len(tokens) and any(map(pick.test(position), options)) else None
    found = matching(" ".join(token.text for token in tokens), options)
    return found[0] if len(found) == 1 else None


def offers(tokens: Sequence[Token], position: Position) -> dict[str, Any] | None:
    """The oldest question that offers these words, and the choice they make."""
    questions = [owed for owed in position.due if owed.kind == "question"]
    questions.sort(key=lambda owed: owed.rule != CORRECTION)
    if questions and len(tokens) == 1 and re.fullmatch("[1-9]", tokens[0].text):
        # A single digit is an option's number, unless an option is itself that digit.
        options = distinct(options_of(questions[0], position), position)
        if tokens[0].text not in options and int(tokens[0].text) <= len(options):
            option = options[int(tokens[0].text) - 1]
            choice = option if isinstance(option, str) else _as_pick(option, options, position)
            return {"owed": questions[0].id, "choice": choice}
    for owed in questions:
        if (choice := _choice(tokens, owed, position)) is not None:
            return {"owed": owed.id, "choice": choice}
    return None


def _as_pick(unit: Unit, options: Sequence[Unit], position: Position) -> dict[str, Any]:
    alone = all(likeness(other, position) == likeness(unit, position) for other in options if other.type == unit.type)
    return {"side": unit.side} | ({"type": unit.type} if alone else {"unit": unit.id})


class Answer(Phrase):
    def take(self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any]) -> tuple[Any, int]:
        if offer := offers(tokens, position):
            return offer, len(tokens)
        words = " ".join(token.text for token in tokens)
        if options := self.options(position):
            raise Refusal(f"No question offers '{shorten(words)}'. Answer {listing(options, 'or', most=10)}.")
        raise Refusal("No question is waiting for an answer. Go on with the game.")

    def options(self, position: Position) -> Sequence[str]:
        questions = [owed for owed in position.due if owed.kind == "question"]
        return list(dict.fromkeys(quote(word) for owed in questions for word in answers_to(owed, position)))


@chapter.command("answer", {"value": Answer()})
def answer(table: Table, value: dict[str, Any]) -> None:
    """Answers the oldest question that offers that value. Its number will do too."""
    owed = _settle(table, value["owed"])
    options, choice = options_of(owed, table), value["choice"]
    if isinstance(choice, dict):
        offered = {unit.id for unit in options if isinstance(unit, Unit)}
        chosen = resolve(msgspec.convert(choice, Pick), table, lambda unit: unit.id in offered)
        if len(chosen) != 1:
            raise Refusal(f"That is {len(chosen)} units, and the question wants one. Name one.")
        choice = chosen[0]
        table.draft.picks.append(choice.id)
    elif choice not in options:
        raise Refusal(f"The question no longer offers '{choice}'.")
    question = table.rulebook.questions[owed.rule]
    table.draft.follows, table.draft.outcome, table.draft.provenance = owed.entry, owed.outcome, question.provenance
    question.run(table, owed, choice)
