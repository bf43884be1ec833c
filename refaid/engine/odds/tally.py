"""Odds, and how they are added up."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from refaid.engine.amounts import Amount
from refaid.engine.draft import LINE, Draft
from refaid.engine.entries import Throw

UNAFFECTED = "no-effect"
FIRST_DICE_NAMED = 3
Chances = dict[str, Fraction]


class Odds(NamedTuple):
    """`each` holds a batch's chances by subject; `first` is the first few rolls, such as d6+1, d6."""

    line: Chances
    each: dict[str, Chances]
    exact: bool
    first: str
    trials: int = 0  # of an estimate
    amounts: Mapping[Amount, Chances] = {}  # those that say more than the outcome does, the weightiest first
    told: Mapping[str, Fraction] = {}  # the outcomes as a Reckoning has reworded them


class Tally:
    def __init__(self) -> None:
        self.exact = True
        self._line: Chances = defaultdict(Fraction)
        self._each: dict[str, Chances] = defaultdict(lambda: defaultdict(Fraction))
        self._declared: Sequence[str] = ()
        self._first: list[str] = []
        self._amounts: dict[Amount, dict[int, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
        self._amounts_by_outcome: dict[str | None, set[frozenset[tuple[Amount, int]]]] = defaultdict(set)
        self._told: Chances = defaultdict(Fraction)

    def note_dice(self, wanted: Throw, place: int) -> None:
        """`place` is the number of throws before this one in its run."""
        if place == len(self._first) < FIRST_DICE_NAMED:
            plus = sum(amount for amount, _ in wanted.modifiers)
            self._first.append(f"{wanted.what}{plus:+}" if plus else wanted.what)

    def add_line(self, draft: Draft, weight: Fraction) -> None:
        self._declared = draft.outcomes
        if draft.outcome is not None:
            self._line[draft.outcome] += weight
        if draft.reckoning.told_as is not None:
            self._told[draft.reckoning.told_as] += weight
        amounts = frozenset((amount, size) for amount, size in draft.reckoning.amounts.items() if size)
        self._amounts_by_outcome[draft.outcome].add(amounts)
        for amount, size in draft.reckoning.amounts.items():
            self._amounts[amount][size] += weight

    def add_subjects(self, draft: Draft, weight: Fraction) -> None:
        labels = labels_for(name for _, name in draft.batch_subjects)
        for label, (key, _) in zip(labels, draft.batch_subjects, strict=True):
            self.add_subject(label, draft.decisions.get(key), weight)

    def add_subject(self, label: str, outcome: str | None, weight: Fraction) -> None:
        if outcome is not None:
            self._each[label][outcome] += weight

    def odds(self, trials: int = 0) -> Odds:
        """The weights are chances, or else each is one of so many trials."""
        line = _completed(self._line, trials or 1)
        if line:
            line = dict.fromkeys(self._declared, Fraction()) | line
        each = {}
        for label, weights in self._each.items():
            chances = _completed(weights, trials or 1)
            in_declared_order = {outcome: chances[outcome] for outcome in self._declared if outcome in chances}
            each[label] = in_declared_order | chances
        told = _completed(self._told, trials or 1)
        exact = self.exact and not trials
        return Odds(line, each, exact, ", ".join(self._first), trials, self._telling(trials or 1), told)

    def _telling(self, whole: int) -> dict[Amount, Chances]:
        """The amounts that are in doubt, unless a plain outcome settles them."""
        telling = {}
        for amount in sorted(self._amounts, key=lambda amount: (amount.rank, amount.is_yes_or_no)):
            chances = {size: weight / whole for size, weight in self._amounts[amount].items() if size}
            if rest := 1 - sum(chances.values(), Fraction()):
                chances[0] = rest
            if len(chances) > 1 and (self._told or not self._goes_with_the_outcome(amount)):
                telling[amount] = {str(size): chances[size] for size in sorted(chances)}
        return telling

    def _goes_with_the_outcome(self, amount: Amount) -> bool:
        for seen in self._amounts_by_outcome.values():
            if len({dict(amounts).get(amount) for amounts in seen}) > 1:
                return False
        return True


def _completed(weights: Chances, whole: int) -> Chances:
    """Where only some ways for the dice to fall decide anything, the rest have no effect."""
    chances = {outcome: weight / whole for outcome, weight in weights.items()}
    rest = 1 - sum(chances.values())
    if chances and rest:
        chances[UNAFFECTED] = chances.get(UNAFFECTED, Fraction()) + rest
    return chances


def is_past_first_decision(draft: Draft) -> bool:
    """Whether the line itself is running, and has already decided or run a batch."""
    return draft.subject == LINE and (LINE in draft.decisions or bool(draft.batch_subjects))


def labels_for(names: Iterable[str]) -> list[str]:
    """A subject that comes up again is numbered."""
    seen: Counter[str] = Counter()
    labels = []
    for name in names:
        seen[name] += 1
        labels.append(name if seen[name] == 1 else f"{name}, shot {seen[name]}")
    return labels


def percent(chance: Fraction) -> str:
    """Never rounds a chance to certainty."""
    if 0 < chance < Fraction(1, 200):
        return "<1%"
    if Fraction(199, 200) <= chance < 1:
        return ">99%"
    return f"{int(chance * 100 + Fraction(1, 2))}%"
