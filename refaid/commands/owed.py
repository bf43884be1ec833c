"""Lines that settle what is owed: roll and skip."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from refaid.commands.arguments import Phrase
from refaid.commands.tokens import Token, split
from refaid.engine.adjudication import perform
from refaid.engine.entries import PLAIN_THROWS
from refaid.engine.kinds import sides_named
from refaid.engine.position import Position
from refaid.engine.ruleset import Chapter
from refaid.engine.state import Owed
from refaid.engine.table import Table
from refaid.engine.waiting import waiting_line, what_waits
from refaid.refusal import Refusal
from refaid.words import bare, listing, matching, quote, shorten

chapter = Chapter()

NO_LONGER_OWED = "That roll or question is no longer owed."

CORRECTION = "correction"


def rule_of(owed: Owed) -> str:
    """The name under which an item is listed and typed."""
    return owed.rule if owed.kind == "roll" else owed.kind


def words_for(owed: Owed, position: Position) -> str:
    """What follows roll or skip to mean this item, or an older one like it."""
    words = [rule_of(owed)]
    if owed.side:
        words.append(owed.side)
    if subject := _subject(owed, position):
        words.append(quote(subject))
    return " ".join(words)


def _subject(owed: Owed, position: Position) -> str:
    unit = position.unit(owed.unit_id)
    return unit.name if unit else owed.group_name or ""


class OwedItem(Phrase):
    """The oldest item that matches, or with #2 the next; a line waiting for dice comes first."""

    takes_nothing = True
    label = "Which"

    def __init__(self, questions: bool) -> None:
        super().__init__(default=None)
        self.questions = questions

    def _due(self, position: Position) -> list[Owed]:
        due = [owed for owed in position.due if owed.kind != "question" or (self.questions and owed.rule != CORRECTION)]
        return sorted(due, key=lambda owed: ("dice", "roll", "question").index(owed.kind))

    def take(self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any]) -> tuple[Any, int]:
        due = self._due(position)
        found, taken = _matching_items(due, tokens, position)
        if not found:
            raise _none_owed(" ".join(token.text for token in tokens[:taken]), due, position)
        rules = sorted({rule_of(owed) for owed in found})
        if taken and len(rules) > 1 and not sides_named(tokens[0].text, position):
            raise Refusal(f"'{tokens[0].text}' could be {listing(rules, 'or')}. Type more of it.")
        item = found[0]
        if not self.questions:
            # A roll that has been begun goes on from the dice that it has.
            item = next((each for each in due if each.kind == "dice" and waiting_line(each).rolls == item.id), item)
        return item.id, taken

    def write(self, stored: Any, position: Position) -> str:
        owed = position.state.due.get(stored)
        if owed is None:
            raise Refusal(NO_LONGER_OWED)
        words = words_for(owed, position)
        alike, _ = _matching_items(self._due(position), split(words), position)
        if owed in alike[1:]:
            return f"{words} #{alike.index(owed) + 1}"
        return words

    def check(self, stored: Any, position: Position, args: Mapping[str, Any]) -> bool:
        return any(owed.id == stored for owed in self._due(position))

    def options(self, position: Position) -> Sequence[str]:
        return list(dict.fromkeys(words_for(owed, position) for owed in self._due(position)))

    def usage(self, name: str) -> str:
        return "RULE] [SIDE|GROUP" if self.questions else "RULE] [SIDE|GROUP] [FACES"


def _matching_items(due: Sequence[Owed], tokens: Sequence[Token], position: Position) -> tuple[list[Owed], int]:
    """The items that the leading words could mean, and how many words those are. What follows is faces."""
    found, taken = list(due), 0
    for token in tokens:
        # A stack may be named for its hex, but a number that could be a face is one.
        is_group = any(token.text == owed.group_name for owed in found)
        is_hex = is_group and (token.quoted or len(token.text) > 2)
        if re.fullmatch(r"[-−0-9,+]+", token.text) and not is_hex:
            break
        taken += 1
        place = place_in(token)
        if place and not is_group:
            return found[place - 1 : place], taken
        found = _narrowed(found, token.text, position)
        if not found:
            break
    return found, taken


def place_in(token: Token) -> int | None:
    return int(token.text[1:]) if re.fullmatch(r"#[1-9][0-9]{0,4}", token.text) else None


def _narrowed(due: Sequence[Owed], word: str, position: Position) -> list[Owed]:
    rules = matching(word, map(rule_of, due))
    subjects = matching(word, [_subject(owed, position) for owed in due])
    sides = sides_named(word, position)
    exact = [owed for owed in due if bare(word) in (bare(_subject(owed, position)), owed.side, bare(rule_of(owed)))]
    if sides and len({owed.rule for owed in exact}) == 1:
        # Where a side and its formations owe the same roll, the side's name alone means its own.
        exact.sort(key=lambda owed: bool(owed.group_name or owed.unit_id))
    return (
        exact
        or [owed for owed in due if rule_of(owed) in rules]
        or [owed for owed in due if owed.side in sides]
        or [owed for owed in due if _subject(owed, position) in subjects]
    )


def _none_owed(asked: str, due: Sequence[Owed], position: Position) -> Refusal:
    if due:
        hint = f"Owed now: {listing(dict.fromkeys(words_for(each, position) for each in due), most=6)}."
    elif any(owed.kind == "question" for owed in position.due):
        hint = "A question is waiting: type answer and your choice."
    else:
        hint = "To throw dice anyway, type them, as in 2d6."
    if asked:
        return Refusal(f"No {shorten(asked)} roll is owed. {hint}")
    return Refusal(f"No roll is owed. {hint}")


def take_off_list(table: Table, id: str) -> Owed:
    owed = table.state.due.get(id)
    if owed is None:
        raise Refusal(NO_LONGER_OWED)
    table.settle(owed)
    return owed


@chapter.command("roll", {"owed": OwedItem(questions=False)}, letter="r", label="Roll")
def roll(table: Table, owed: str) -> None:
    """Settles the oldest owed roll, with the aid's dice or the faces you give: r, or r morale 5 3."""
    item = take_off_list(table, owed)
    if item.kind == "dice":
        table.draft.follows = item.entry
        perform(table, waiting_line(item).call)
        return
    rule = table.rulebook.rolls.get(item.rule)
    if rule is None:
        raise Refusal(f"This ruleset no longer has a {item.rule} roll. Type skip to pass over it.")
    table.draft.outcomes, table.draft.provenance = rule.outcomes, rule.provenance
    rule.run(table, item)


@chapter.command("skip", {"owed": OwedItem(questions=True)}, label="Skip")
def skip(table: Table, owed: str) -> None:
    """Drops the oldest owed roll without rolling it."""
    item = take_off_list(table, owed)
    if item.kind == "dice":
        waiting = waiting_line(item)
        what = (
            waiting.line if waiting.call.command in PLAIN_THROWS else f"the dice for {what_waits(waiting, table.state)}"
        )
    else:
        what = item.title.rstrip(".?")
    table.confide(None, f"Skipped: {what}.", provenance="referee")
