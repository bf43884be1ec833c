"""Holds the odds that the aid gives against what comes of really playing the line."""

from collections import Counter
from collections.abc import Hashable, Sequence
from fractions import Fraction
from math import sqrt
from random import Random
from time import thread_time

from refaid.commands.parsing import Line
from refaid.engine.draft import LINE
from refaid.engine.entries import Entry
from refaid.engine.odds.tally import UNAFFECTED, Chances, Odds, percent
from refaid.game.playing import Game
from refaid.game.random_play import Flaw
from refaid.refusal import Refusal, RuleFailure
from refaid.reports.chances import line_odds

TRIALS = 200
SECONDS_FOR_ODDS = 0.2
SECONDS_FOR_TRIALS = 0.4
# So wide that sound odds fail less than once in a million comparisons.
STANDARD_ERRORS_ALLOWED = 5
SLACK = 3
LOOKS_AT_A_RULE = 6


class OddsCheck:
    """Give `check` each line before it is played.

    A rule is played out once for each of: no dice, dice, a batch."""

    def __init__(self, seed: int = 0) -> None:
        self._random = Random(seed)
        self._looks: Counter[Hashable] = Counter()
        self._compared: set[Hashable] = set()

    def check(self, game: Game, line: Line) -> None:
        rule = _rule_run_by(line, game)
        if line.call.command == "dice" or self._looks[rule] == LOOKS_AT_A_RULE:
            return
        try:
            odds = line_odds(line, game.view(), seconds=SECONDS_FOR_ODDS)
            self._looks[rule] += 1
            _check_sums(odds)
            kind = (rule, bool(odds.first), len(odds.each) > 1)
            if (odds.line or odds.each) and kind not in self._compared:
                _compare(odds, self._played(game, line))
                self._compared.add(kind)
        except RuleFailure:
            raise
        except Refusal:
            # A line that is refused has no odds to be wrong.
            return

    def _played(self, game: Game, line: Line) -> list[Entry]:
        deadline = thread_time() + SECONDS_FOR_TRIALS
        entries: list[Entry] = []
        while len(entries) < TRIALS and thread_time() < deadline:
            entries.append(game.trial(line, self._random))
        return entries


def _rule_run_by(line: Line, game: Game) -> Hashable:
    args = line.call.args
    owed_id = args["value"]["owed"] if line.call.command == "answer" else args.get("owed")
    owed = game.state.due.get(owed_id) if isinstance(owed_id, str) else None
    return line.call.command, owed.rule if owed else None


def _check_sums(odds: Odds) -> None:
    for chances in (odds.line, *odds.each.values()):
        if chances and (sum(chances.values()) != 1 or min(chances.values()) < 0):
            raise Flaw(f"The odds do not sum to 1: {chances}")


def _compare(odds: Odds, entries: Sequence[Entry]) -> None:
    _compare_chances("", odds.line or {UNAFFECTED: Fraction(1)}, [entry.outcome for entry in entries], odds)
    # An entry knows its subjects by key and the odds by name, so they are matched by their order.
    orders = {tuple(key for key in entry.decisions or {} if key != LINE) for entry in entries}
    keys = orders.pop()
    if not orders and len(keys) == len(odds.each):
        for key, (name, chances) in zip(keys, odds.each.items(), strict=True):
            _compare_chances(f" for {name}", chances, [(entry.decisions or {})[key] for entry in entries], odds)


def _compare_chances(subject: str, chances: Chances, outcomes: Sequence[str | None], odds: Odds) -> None:
    seen = Counter(UNAFFECTED if outcome is None else outcome for outcome in outcomes)
    for outcome in dict.fromkeys([*chances, *seen]):
        chance = chances.get(outcome, Fraction())
        impossible = odds.exact and chance == 0 and seen[outcome] > 0
        if impossible or _too_far(float(chance), seen[outcome], len(outcomes), odds.trials):
            raise Flaw(
                f"The odds of {outcome}{subject} are given as {percent(chance)}, "
                f"but it came up {seen[outcome]} times in {len(outcomes)}. A rule must act only through the table."
            )


def _too_far(chance: float, times: int, trials: int, trials_of_estimate: int) -> bool:
    # Whichever of the two is the less certain sets the spread.
    variance = max(share * (1 - share) for share in (chance, times / trials)) / trials
    if trials_of_estimate:
        variance *= 1 + trials / trials_of_estimate
    slack = SLACK / min(trials, trials_of_estimate or trials)
    return abs(times / trials - chance) > STANDARD_ERRORS_ALLOWED * sqrt(variance) + slack
