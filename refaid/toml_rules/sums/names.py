"""What the names in a sum stand for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from refaid.commands.tokens import key_word
from refaid.engine.position import Position
from refaid.engine.state import ACTIVE, DESTROYED, Group, Unit
from refaid.refusal import Refusal, RuleFailure
from refaid.toml_rules.parties import Sides, Stack, Subject, enemies_of, identity_of, side_of, sides_in_play, widened
from refaid.toml_rules.sums.evaluating import BareDice, Evaluator, figure_in, is_dice
from refaid.toml_rules.sums.expressions import read_sum
from refaid.toml_rules.sums.values import groups_of, members_of, value_of
from refaid.toml_rules.sums.workings import Workings
from refaid.words import bare, quote

if TYPE_CHECKING:
    from refaid.toml_rules.contents import Contents

BEFORE = "before."
LINKS = ("group", "side", "commander")
STATUSES = {"left": ACTIVE, "lost": DESTROYED, "all": None, "total": None}  # as in sum(side.lost, each.points)


def whose_and_which(among: str) -> tuple[str, str]:
    """side.lost is the lost units of the side. With no such ending, those that are left are meant."""
    path, _, which = among.rpartition(".")
    return (path, which) if path and which in (*STATUSES, "groups") else (among, "left")


class Lacking(Refusal):
    """A unit or group is without something that a sum asks of it."""


class Names(Evaluator):
    """`own` is whoever rolls and `target` whoever it is against. `given` has the inputs, ticks and scores."""

    def __init__(
        self,
        contents: Contents,
        position: Position,
        own: Subject,
        target: Subject = None,
        given: Mapping[str, Any] | None = None,
        *,
        before: Position | None = None,
        workings: Workings | None = None,
    ) -> None:
        self.contents = contents
        self.position = position
        self.own = own
        self.target = target
        self.given = dict(given or {})
        self.before = before
        self.workings = workings or Workings()
        self.each: Subject = None  # within a gathering
        self.as_mustered = False  # as if no unit had been lost or harmed

    def about(self, own: Subject) -> Names:
        """For a sum that belongs to someone else, and knows nothing of this roll."""
        names = Names(self.contents, self.position, own, workings=self.workings)
        names.as_mustered = self.as_mustered
        return names

    def look_up(self, name: str) -> Any:
        if name in self.given:
            return self.given[name]
        if name == "turn":
            return self.position.clock.turn
        if name == "step":
            return self.position.clock.step
        if name.startswith(BEFORE) and "before" not in self.contents.sides_in_sums:
            return self._earlier().look_up(name.removeprefix(BEFORE))
        path, _, word = name.rpartition(".")
        if not path and ("game", word) not in self.position.rulebook.facts:
            return self._bare(word)
        return self._dotted(path, word)

    def _bare(self, word: str) -> Any:
        if word in LINKS:
            return self._named_or_not(word)
        return BareDice(word) if is_dice(word) else 0

    def _dotted(self, path: str, word: str) -> Any:
        if not path:
            subject: Subject | Sides = None
        elif path in self.contents.decks_in_sums and path not in self._heads():
            return self._of_deck(self.contents.decks_in_sums[path], word)
        elif path in self.contents.carried_words and path not in self._heads():
            # What an earlier roll would have handed on, had this one not been typed by itself.
            return 0
        elif word in LINKS and word not in self.contents.own_words:
            return self._named_or_not(f"{path}.{word}")
        else:
            subject = self.subject(path)
        value = value_of(self, subject, word)
        if value is None:
            raise Lacking(f"{subject or 'The game'} has no {word}, which this roll needs. Use set to give it {word}=.")
        return value

    def _named_or_not(self, path: str) -> Any:
        """A side is its name. A group or commander is true if there is one."""
        with suppress(Lacking):
            subject = self.subject(path)
            if path.endswith("commander"):
                return isinstance(subject, Unit) and self.position.status(subject) == ACTIVE
            return subject if isinstance(subject, str) else isinstance(subject, Group)
        return False

    def _of_deck(self, deck: str, word: str) -> Any:
        if word == "last":
            return self.position.last_card(deck) or ""
        left = self.position.cards_left(deck)
        if word == "left":
            return sum(left.values())
        return sum(count for card, count in left.items() if bare(card) == bare(word))

    def _heads(self) -> Sequence[str]:
        return ("unit", "units", "group", "side", "target", "enemy", "each", *self.contents.sides_in_sums)

    def subject(self, path: str) -> Subject | Sides:
        """Whom words such as target.group mean."""
        head, *links = path.split(".")
        subject = self._head(head)
        if subject is None:
            raise Refusal(f"This roll has no {head}, so {path} means nothing. Mend the ruleset.")
        for link in links:
            if isinstance(subject, Sides):
                break
            subject = self._linked(subject, link)
        return subject

    def _head(self, head: str) -> Subject | Sides:
        if head == "unit":
            return self.own
        if head in ("group", "side"):
            return self._linked(self.own, head)
        if head == "target":
            return self.target
        if head == "enemy":
            side = side_of(self.own)
            return side_of(self.target) or (enemies_of(self.position, side) if side else None)
        for side in self.position.sides:
            if key_word(side) == head:
                return side
        if head == "commander":
            return self._linked(self.own, head)
        if head == "sides":
            return Sides(tuple(sides_in_play(self.position)))
        return {"units": self.own, "each": self.each}.get(head)

    def _linked(self, subject: Subject, link: str) -> Subject:
        if link == "side":
            return side_of(subject)
        group = widened(subject, "group")
        if link == "group":
            return group
        if not isinstance(group, Group):
            raise Lacking(f"{subject} is in no formation, so it has no commander. Type set UNIT group=NAME first.")
        above: Group | None = group
        while above:
            if commander := self.position.commander(above):
                return commander
            above = self.position.parent(above)
        raise Lacking(f"{group} has no commander. Give it one with set {quote(group.name)} commander=UNIT.")

    def _earlier(self) -> Names:
        if self.before is None:
            return self
        names = self.twin()
        names.position = self.before
        return names

    def gather(self, function: str, among: str, of_each: str) -> Any:
        if among.startswith(BEFORE):
            return self._earlier().gather(function, among.removeprefix(BEFORE), of_each)
        path, which = whose_and_which(among)
        subject = self.subject(path)
        is_alike_for_all = all(name.startswith("each.") for name in read_sum(of_each).all_names())
        whose = subject if isinstance(subject, Sides) else identity_of(subject)
        key = (function, whose, which, of_each, self.as_mustered) if is_alike_for_all else None

        def work_out() -> Any:
            if isinstance(subject, Sides) and among == "sides":
                return self._gathered(function, subject.names, of_each)
            return self._gathered(function, self._members(subject, which), of_each)

        return self.workings.worked_out(self.position, key, work_out)

    def _members(self, subject: Subject | Sides, which: str) -> Sequence[Subject]:
        if isinstance(subject, Sides):
            return [member for side in subject.names for member in self._members(side, which)]
        if subject is None or isinstance(subject, Unit):
            return [subject]
        if which == "groups":
            return [] if isinstance(subject, Stack) else groups_of(self.position, subject)
        return members_of(self, subject, STATUSES[which])

    def _gathered(self, function: str, members: Sequence[Subject], of_each: str) -> Any:
        """One that lacks the value is left out, as a general with no attack is from his brigade's."""
        self.workings.spend(len(members))
        names = self.twin()
        values = []
        for member in members:
            names.each = member
            with suppress(Lacking):
                value = names.value(of_each)
                values.append(bool(value) if function == "count" else self.as_number(value))
        if function == "highest":
            return max(values, default=0)
        return min(values, default=0) if function == "lowest" else sum(values)

    def call(self, function: str, *arguments: Any) -> Any:
        if function != "lookup":
            raise RuleFailure("Dice can be thrown and read only within a roll. Mend the ruleset.")
        name, *headings = arguments
        cell = self.contents.tables[key_word(name)].cell(*headings)
        figure = figure_in(cell)
        return cell if figure is None else figure
