"""Plays any ruleset at random, from its declarations alone."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from refaid.commands.arguments import Units
from refaid.commands.owed import answers_to, words_for
from refaid.commands.parsing import parse_line
from refaid.commands.roster import unit_facts
from refaid.engine.declarations import Command
from refaid.engine.guard import describe
from refaid.engine.kinds import REQUIRED, Count, Kind, Modifier, Number, Word
from refaid.engine.position import Position
from refaid.engine.state import Holder
from refaid.game.playing import Game, Result
from refaid.refusal import Refusal, RuleFailure
from refaid.reports.chances import line_odds
from refaid.words import quote

EVERYDAY = ("kill", "kill", "next", "next", "nn", "nn", "exit", "lose", "mark", "dice")


class Flaw(AssertionError):
    """Something that a ruleset must never do."""


class RandomReferee:
    def __init__(self, game: Game, seed: int) -> None:
        self.game, self.random = game, Random(seed)
        self.played: list[str] = []

    def flaw(self, what: object, line: str = "") -> Flaw:
        return Flaw(f"{what}\nThe last lines played: {'; '.join([*self.played[-8:], line]).strip('; ')}")

    def play(self, count: int) -> Iterator[Result]:
        """Tries that many lines, and yields those that go through."""
        opening = [] if self.game.view().units() else list(self._forces())
        for attempt in range(len(opening) + count):
            line, must_work = (opening[attempt], False) if attempt < len(opening) else self._line()
            try:
                self._check_odds(line)
                result = self.game.play(line)
            except Refusal as refusal:
                if must_work or isinstance(refusal, RuleFailure):
                    raise self.flaw(
                        f"{'' if isinstance(refusal, RuleFailure) else 'A dead end: '}{refusal}", line
                    ) from refusal
                continue
            self.played.append(line)
            self._check_panels()
            yield result

    def _forces(self) -> Iterator[str]:
        view = self.game.view()
        types = list(view.rulebook.types) or ["foot", "horse"]
        for place, side in enumerate(view.sides):
            for at, kind in enumerate(self.random.sample(types, min(len(types), 6))):
                numbers = [
                    f"{name}={self._word(fact.kind, view)}"
                    for name, fact in unit_facts(view).items()
                    if isinstance(fact.kind, Number)
                    and fact.default is None
                    and not fact.derive
                    and name not in view.type(kind).values
                ]
                yield f"add {side} {quote(kind)} x2 group={'abcdefghijkl'[place]}{at // 2} {' '.join(numbers)}"

    def _line(self) -> tuple[str, bool]:
        view = self.game.view()
        if view.due and self.random.random() < 0.6:
            owed = self.random.choice(view.due)
            if owed.kind != "question":
                return f"roll {words_for(owed, view)}", True
            first = next(each for each in view.due if each.kind == "question")
            return f"answer {self.random.randint(1, min(9, len(answers_to(first, view)) or 1))}", True
        own = list(view.rulebook.own_commands)
        name = self.random.choice(own if own and self.random.random() < 0.5 else EVERYDAY)
        return self._written(view.rulebook.commands[name], view), name == "nn"

    def _written(self, command: Command, view: Position) -> str:
        words = [command.name]
        for name, kind in command.args.items():
            if kind.default is REQUIRED or self.random.random() < 0.4:
                words.append(f"{name}=" * kind.keyed + self._word(kind, view))
        return " ".join(words)

    def _word(self, kind: Kind, view: Position) -> str:
        if isinstance(kind, Count | Modifier):
            return self.random.choice(("x1", "x3") if isinstance(kind, Count) else ("+1", "-1"))
        if options := kind.options(view):
            return self.random.choice(options)
        if isinstance(kind, Number):
            low = 1 if kind.low is None else kind.low
            return str(
                self.random.randint(max(low, 1), max(low, 1) + 5 if kind.high is None else min(kind.high, low + 11))
            )
        return "word" if isinstance(kind, Word) else "" if isinstance(kind, Units) else "text"

    def _check_odds(self, text: str) -> None:
        view = self.game.view()
        try:
            odds = line_odds(parse_line(text, view), view)
        except RuleFailure:
            raise
        except Refusal:
            return
        for chances in filter(None, (odds.line, *odds.each.values())):
            if sum(chances.values()) != Fraction(1) or min(chances.values()) < 0:
                raise self.flaw(f"The odds do not sum to 1: {chances}", text)

    def _check_panels(self) -> None:
        """Screens hide a failing panel or derived fact behind a notice, so they are called bare here."""
        rules = self.game.rulebook.rules
        view = self.game.view(self.random.choice(["referee", "public", *self.game.view().sides]))
        holders: dict[str, list[Holder]] = {
            "game": [None],
            "side": [*view.sides],
            "group": [*view.groups()],
            "unit": [*view.units(status=None)],
        }
        try:
            for panel in rules.declared.hooks.panels:
                panel(view)
            for standing in rules.declared.hooks.standings:
                for side in view.sides:
                    standing(view, side)
            for fact in rules.declared.facts.values():
                for holder in holders[fact.of] if fact.derive else ():
                    view.get(fact, holder)
        except Exception as error:
            raise self.flaw(f"A panel or derived fact failed: {describe(error)}") from error
