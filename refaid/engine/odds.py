"""Exact odds, found by running the rule itself for every roll."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import prod
from random import Random
from typing import Any, NamedTuple

from refaid.dice.notation import Dice, parse
from refaid.dice.spread import spread
from refaid.engine.adjudication import perform
from refaid.engine.dice_source import DiceSource
from refaid.engine.draft import Draft
from refaid.engine.entries import Call, Provenance
from refaid.engine.guard import guarded
from refaid.engine.roll import Adjustment, Roll
from refaid.engine.rulebook import Rulebook
from refaid.engine.state import State, Unit
from refaid.engine.table import S, Table
from refaid.engine.wording import Piece
from refaid.refusal import Refusal

MOST_RUNS = 12_000
DEEPEST = 16
MOST_ROLLS = 200
SAMPLES = 2_000
UNAFFECTED = "no-effect"
Chances = dict[str, Fraction]


class Odds(NamedTuple):
    """`each` holds a batch's chances by subject; `first` is the first few rolls, such as d6+1, d6."""

    line: Chances
    each: dict[str, Chances]
    exact: bool
    first: str


class _Decided(BaseException):
    def __init__(self, line: Chances, each: dict[str, Chances] | None = None) -> None:
        self.line, self.each = line, each or {}


class _Need(BaseException):
    def __init__(self, dice: Dice, plus: int) -> None:
        self.dice, self.plus = dice, plus


class _Script:
    """Gives set totals in order; once they run out it samples, if it has a source."""

    def __init__(self, totals: Sequence[int], random: Random | None = None) -> None:
        self.totals, self.random, self.rolls = totals, random, 0

    def total(self, dice: Dice, plus: int) -> int:
        self.rolls += 1
        if self.rolls > MOST_ROLLS:
            raise Refusal("That line keeps on rolling, so it has no odds. Throw it instead.")
        if self.rolls <= len(self.totals):
            return self.totals[self.rolls - 1]
        if not self.random:
            raise _Need(dice, plus)
        chances = spread(dice).chances
        return self.random.choices(list(chances), list(map(float, chances.values())))[0]


class _Search:
    def __init__(self) -> None:
        self.exact, self.runs = True, 0
        self.first: list[str] = []

    def over(self, run: Callable[[_Script], None]) -> tuple[Chances, dict[str, Chances]]:
        ends: list[tuple[Fraction, _Decided]] = []
        open_paths: list[tuple[tuple[int, ...], Fraction]] = [((), Fraction(1))]
        while open_paths and self.runs < MOST_RUNS:
            totals, weight = open_paths.pop()
            self.runs += 1
            try:
                ends.append((weight, _end(run, _Script(totals))))
            except _Need as need:
                if len(totals) == len(self.first) < 3:
                    self.first.append(need.dice.text + f"{need.plus:+}" * bool(need.plus))
                found = spread(need.dice)
                self.exact &= found.exact
                open_paths += [((*totals, total), weight * p) for total, p in reversed(found.chances.items())]
                if len(totals) > DEEPEST:
                    break
        if open_paths:
            self.exact, random = False, Random(0)
            trials = SAMPLES if self.runs <= MOST_RUNS else 20
            self.runs = MOST_RUNS + 1
            ends = [(Fraction(1, trials), _end(run, _Script((), random))) for _ in range(trials)]
        line: Chances = defaultdict(Fraction)
        each: dict[str, Chances] = defaultdict(lambda: defaultdict(Fraction))
        for weight, end in ends:
            for outcome, chance in end.line.items():
                line[outcome] += weight * chance
            for subject, chances in end.each.items():
                for outcome, chance in chances.items():
                    each[subject][outcome] += weight * chance
        return dict(line), {subject: dict(chances) for subject, chances in each.items()}


def _end(run: Callable[[_Script], None], script: _Script) -> _Decided:
    try:
        run(script)
    except _Decided as decided:
        return decided
    return _Decided({})


class _Trial(Table):
    """Says nothing, and stops as soon as the outcome and any batch are known."""

    def __init__(self, rulebook: Rulebook, state: State, script: _Script, search: _Search) -> None:
        super().__init__(rulebook, Draft(state.branch(), 0, DiceSource(), forced=True))
        self._script, self._search = script, search

    def confide(self, side: str | None, *words: Piece, provenance: Provenance | None = None) -> None:
        pass

    def roll(self, dice: str, purpose: str, *modifiers: Adjustment, **luck: Any) -> Roll:
        if not self.draft.subject:
            self._stop_if_decided()
        parsed, plus = parse(dice), sum(amount for amount, _ in modifiers)
        total = self._script.total(parsed, plus) + plus
        return Roll(total, parsed.passes(total), "")

    def decide(self, outcome: str, among: Sequence[str] | None = None, *, final: bool = False) -> str:
        if self.draft.subject:
            raise _Decided({outcome: Fraction(1)})
        return super().decide(outcome, among)

    def _stop_if_decided(self) -> None:
        if self.draft.outcome is not None:
            raise _Decided({self.draft.outcome: Fraction(1)})

    def each(self, subjects: Iterable[S], rule: Callable[[S], object], *, final: bool = False) -> list[str | None]:
        start, each = self.state, {}
        for subject in subjects:

            def run(script: _Script, subject: S = subject) -> None:
                self._state = self.draft.state = start.branch()
                self.draft.owns_state = False
                self._script, self.draft.subject = script, "each"
                rule(subject)

            name = self.draft.unique(subject.name if isinstance(subject, Unit) else str(subject))
            each[name.replace("#", ", shot ")] = self._search.over(run)[0]
        if self.draft.outcome is not None:
            raise _Decided({self.draft.outcome: Fraction(1)}, each)
        raise _Decided(_last_of(list(each.values()), self.draft.outcomes), each)


def _last_of(subjects: Sequence[Chances], outcomes: Sequence[str]) -> Chances:
    """The chance that each outcome is the last in the list that any independent subject gets."""
    line, below = {}, Fraction()
    for place, outcome in enumerate(outcomes if subjects else ()):
        up_to = prod(sum(each.get(name, Fraction()) for name in outcomes[: place + 1]) for each in subjects)
        line[outcome], below = up_to - below, Fraction(up_to)
    return line


def odds_of(rulebook: Rulebook, state: State, call: Call) -> Odds:
    """Breaches of the rules are let pass: asking the odds commits nobody."""
    search = _Search()
    order: list[str] = []

    def run(script: _Script) -> None:
        trial = _Trial(rulebook, state, script, search)
        try:
            perform(trial, call)
        finally:
            order[:] = trial.draft.outcomes
        trial._stop_if_decided()

    with guarded(rulebook):
        line, each = search.over(run)
    for chances in (line, *each.values()):
        if chances and (rest := 1 - sum(chances.values())):
            chances[UNAFFECTED] = chances.get(UNAFFECTED, Fraction()) + rest
    line = dict.fromkeys(order, Fraction()) | line if line else {}
    return Odds(line, each, search.exact, ", ".join(search.first))


def percent(chance: Fraction) -> str:
    """Never rounds a chance to certainty."""
    if 0 < chance < Fraction(1, 200):
        return "<1%"
    return ">99%" if Fraction(199, 200) <= chance < 1 else f"{int(chance * 100 + Fraction(1, 2))}%"
