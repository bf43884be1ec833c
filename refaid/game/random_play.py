"""Plays any ruleset at random, from its actions alone."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from random import Random
from string import ascii_lowercase

from refaid.commands.actions import Action, action_for, action_on, actions, actions_settling
from refaid.commands.parsing import Line
from refaid.commands.roster import unit_facts
from refaid.commands.writing import means
from refaid.engine.guard import describe, guarded
from refaid.engine.kinds import Count, Kind, Modifier, Number, is_required
from refaid.engine.position import PUBLIC, REFEREE, Position
from refaid.engine.state import SCOPES, Holder
from refaid.engine.waiting import listed_due
from refaid.game.playing import Game
from refaid.game.results import Result
from refaid.refusal import Refusal, RuleFailure
from refaid.words import quote

EVERYDAY = ("kill", "kill", "next", "next", "nn", "nn", "exit", "lose", "heal", "restore", "back", "mark", "dice")
WITH_DECKS = ("draw", "draw", "draw", "shuffle", "deck return")


class Flaw(AssertionError):
    """Something that a ruleset must never do."""


class RandomReferee:
    """`before_line` is called with each line that is about to be tried, and may raise a Flaw."""

    def __init__(self, game: Game, seed: int, before_line: Callable[[Game, Line], None] | None = None) -> None:
        self.game, self.random = game, Random(seed)
        self.before_line = before_line
        self.played: list[str] = []

    def flaw(self, what: object, line: str = "") -> Flaw:
        return Flaw(f"{what}\nThe last lines played: {'; '.join([*self.played[-8:], line]).strip('; ')}")

    def play(self, count: int) -> Iterator[Result]:
        """Tries that many actions, and yields the results of those that go through."""
        for action in chain(self._opening(), (self._choose() for _ in range(count))):
            if result := self._try(action):
                self._check_screen_hooks()
                yield result

    def _try(self, action: Action) -> Result | None:
        text = action.command.name
        try:
            line = self._filled_in(action).line(self.game.view())
            text = line.text
            if not means(text, line.call, self.game.view()):
                # The conformance suite replays the log's lines, so each must mean just what was played.
                return None
            if self.before_line:
                self.before_line(self.game, line)
            result = self.game.submit(line)
        except (RuleFailure, Flaw) as failure:
            raise self.flaw(failure, text) from failure
        except Refusal as refusal:
            # Whatever is owed can be settled, and the clock can always go on.
            if action.owed or action.command.name == "nn":
                raise self.flaw(f"A dead end: {refusal}", text) from refusal
            return None
        self.played.append(text)
        return result

    def _opening(self) -> Iterator[Action]:
        if self.game.view().units():
            return
        yield from self._forces()
        # A TOML ruleset's sums may ask for a formation's commander.
        view = self.game.view()
        if "commander" in (view.rulebook.rules.declared.source or ""):
            for group in view.groups():
                if assigning := action_on(group, view.rulebook.commands["set"], view):
                    yield assigning.given_words("assignments", f"commander={quote(view.units(group)[0].name)}", view)

    def _forces(self) -> list[Action]:
        view = self.game.view()
        types = list(view.rulebook.types) or ["foot", "horse"]
        add = action_for(view.rulebook.commands["add"], view)
        forces = []
        for letter, side in zip(ascii_lowercase, view.sides, strict=False):
            for place, kind in enumerate(self.random.sample(types, min(len(types), 6))):
                details = {"group": f"{letter}{place // 2}", **self._values_lacking(kind, view)}
                forces.append(replace(add, args={"side": side, "type": kind, "count": 2, "details": details}))
        return forces

    def _values_lacking(self, unit_type: str, view: Position) -> dict[str, object]:
        """Those that a unit of this type would otherwise be without. In a TOML ruleset, words are another type's."""
        values: dict[str, object] = {}
        for name, fact in unit_facts(view).items():
            lacking = fact.default is None and not fact.derive and name not in view.type(unit_type).values
            if lacking and isinstance(fact.kind, Number):
                values[name] = self._number(fact.kind)
            elif lacking and view.rulebook.rules.declared.source:
                others = [each.values[name] for each in view.rulebook.types.values() if name in each.values]
                values |= {name: others[0]} if others else {}
        return values

    def _choose(self) -> Action:
        view = self.game.view()
        due = listed_due(view)
        if due and self.random.random() < 0.6:
            # Questions are answered in order, as they are when typed.
            owed = self.random.choice(due)
            if owed.kind == "question":
                owed = next(each for each in due if each.kind == "question")
            *settling, skip = actions_settling(owed, view)
            if not settling:
                raise self.flaw(f"A dead end: the question '{owed.title}' has no answer.", skip.short_line(view))
            return self.random.choice(settling)
        own = list(view.rulebook.own_commands)
        if view.decks():
            own += WITH_DECKS
        name = self.random.choice(own if own and self.random.random() < 0.5 else EVERYDAY)
        if self.random.random() < 0.3:
            for action in actions(view, self._subject(view)):
                if action.command.name == name:
                    return action
        # What is not on offer can still be typed, so it must be tried too.
        return action_for(view.rulebook.commands[name], view)

    def _subject(self, view: Position) -> Holder:
        return self.random.choice(view.holders(self.random.choice(SCOPES)) or [None])

    def _filled_in(self, action: Action) -> Action:
        view = self.game.view()
        for name, kind in action.command.args.items():
            if name not in action.args and (is_required(kind) or self.random.random() < 0.4):
                with guarded(view.rulebook):
                    words = self._words(kind, view)
                action = action.given_words(name, words, view)
        return action

    def _words(self, kind: Kind, view: Position) -> str:
        if isinstance(kind, Count):
            return self.random.choice(("x1", "x3"))
        if isinstance(kind, Modifier):
            return self.random.choice(("+1", "-1"))
        if options := kind.options(view):
            return self.random.choice(options)
        if isinstance(kind, Number):
            return str(self._number(kind))
        return "word"

    def _number(self, kind: Number) -> int:
        low = 1 if kind.low is None else kind.low
        if kind.high is None:
            return self.random.randint(max(low, 1), max(low, 1) + 5)
        return self.random.randint(min(low, kind.high), min(kind.high, low + 12))

    def _check_remarks(self, view: Position) -> None:
        for remark in view.rulebook.hooks.remarks:
            for formation in view.formations():
                remark(view, formation.group)
            for unit in view.units():
                remark(view, [unit])

    def _check_reminders(self) -> None:
        for reminder in self.game.rulebook.hooks.reminders:
            list(reminder(self.game.view()))

    def _check_screen_hooks(self) -> None:
        """Screens hide a failing panel, derived fact or `offered`, so they are called bare here."""
        rulebook = self.game.rulebook
        view = self.game.view(self.random.choice([REFEREE, PUBLIC, *rulebook.sides]))
        try:
            for panel in rulebook.hooks.panels:
                panel(view)
            for standing in rulebook.hooks.standings:
                for side in view.sides:
                    standing(view, side)
            self._check_remarks(view)
            for deck in view.decks():
                view.cards_left(deck)
            self._check_reminders()
            for fact in rulebook.facts.values():
                if fact.derive:
                    for holder in view.groups() if fact.of == "group" else view.holders(fact.of):
                        view.get(fact, holder)
            subject = self._subject(view)
            for command in rulebook.own_commands.values():
                action_on(subject, command, view)
        except Exception as error:
            raise self.flaw(
                f"A panel, a deck, a reminder, a derived fact or an offer failed: {describe(error)}"
            ) from error
