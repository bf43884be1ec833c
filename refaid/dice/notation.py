"""Reads dice as wargamers write them."""

import operator
import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from math import inf
from typing import NamedTuple

from refaid import limits
from refaid.refusal import Refusal
from refaid.words import counted, plain_dashes, shorten


class Comparison(NamedTuple):
    holds: Callable[[int, int], bool]
    words: str


COMPARISONS = {
    ">=": Comparison(operator.ge, "at least"),
    "<=": Comparison(operator.le, "at most"),
    "!=": Comparison(operator.ne, "not"),
    "==": Comparison(operator.eq, "exactly"),
    ">": Comparison(operator.gt, "over"),
    "<": Comparison(operator.lt, "under"),
    "=": Comparison(operator.eq, "exactly"),
}
EXAMPLES = "Write dice like 2d6+1, d66, 4d6kh3, 10d6 4+ or 2d6>9."
MOST_SUMS_FOR_A_DIE = 5_000

_START_OF_DICE = re.compile(r"\s*(-?[0-9]+\s*[+-]\s*|-)?[0-9]*d([0-9%{]|av\b|av[xkr])", re.I)
_POOL = re.compile(
    r"(?P<number>[0-9]*)d(?P<sides>%|av|\{[^}]*\}|[0-9]+)(?P<options>(?:k[hl]?[0-9]*|r[0-9]+|!(?!=))*)", re.I
)
_OPTION = re.compile(r"(k[hl]?|r|!)([0-9]*)")
_NUMBER = re.compile(r"[0-9]+")
_SIGN = re.compile(r"\s*([+-])\s*(?=[0-9]|d[0-9%{]|dav)", re.I)
_TIMES = re.compile(r"\s*[x×*]\s*([0-9]+)", re.I)
_HITS = re.compile(r"\s+([0-9]+)([+-])(?=\s|$|[<>=])")
_COMPARISON = re.compile(r"\s*(>=|<=|!=|==|>|<|=)\s*(-?[0-9]+)")
# A label stands apart from the dice, and does not begin like more arithmetic.
_NOT_A_LABEL = re.compile(r"\S|\s*([+*<>=≥≤/]|-$)")


class Die(NamedTuple):
    name: str
    faces: tuple[int, ...]


D6 = Die("d6", (1, 2, 3, 4, 5, 6))
D66 = Die("d66", tuple(10 * tens + ones for tens in D6.faces for ones in D6.faces))
_NAMED_DICE = {"66": D66, "%": Die("d%", tuple(range(1, 101))), "av": Die("dav", (2, 3, 3, 4, 4, 5))}
_KIND_OF_DIE = {"d66": "tens-and-units", "d%": "percentile", "dav": "average"}


class Pool(NamedTuple):
    """Several of one die. `times` carries the sign and any multiplier."""

    number: int
    die: Die
    times: int = 1
    keep: int = 0  # so many of the highest; below zero, of the lowest
    explodes: bool = False
    rerolls: int | None = None  # faces up to this are thrown again, once

    @property
    def kept(self) -> int:
        """How many of the handful count."""
        return abs(self.keep) or self.number

    def is_rerolled(self, face: int) -> bool:
        return self.rerolls is not None and face <= self.rerolls

    def face_weights(self) -> dict[int, int]:
        """The number of ways for one die to end on each face, after any reroll."""
        counts = Counter(self.die.faces)
        if self.rerolls is None:
            return counts
        # The ways are those of two throws, whether or not the second is needed.
        rerolled = sum(face <= self.rerolls for face in self.die.faces)
        weights = {face: rerolled * count for face, count in counts.items()}
        for face, count in counts.items():
            if face > self.rerolls:
                weights[face] += count * len(self.die.faces)
        return weights

    def in_words(self) -> str:
        kind = "custom" if "{" in self.die.name else _KIND_OF_DIE.get(self.die.name)
        if kind:
            words = counted(self.number, f"{kind} die", f"{kind} dice")
        else:
            words = f"{counted(self.number, 'die', 'dice')} of {len(self.die.faces)} sides"
        if self.rerolls is not None:
            words += f", rerolling {self.rerolls} or less once"
        if self.explodes:
            words += f", another for each {max(self.die.faces)}"
        if self.keep:
            words += f", keeping the {'highest' if self.keep > 0 else 'lowest'} {self.kept}"
        if abs(self.times) != 1:
            words += f" times {abs(self.times)}"
        return words


class Dice(NamedTuple):
    """`hits` and `test` are each a key of COMPARISONS and a number. Hits test each die, and `test` the total."""

    text: str
    pools: tuple[Pool, ...]
    plus: int = 0
    hits: tuple[str, int] | None = None
    test: tuple[str, int] | None = None

    @property
    def summed(self) -> bool:
        """Whether players would call out one total in place of the faces."""
        pool = self.pools[0]
        if len(self.pools) > 1 or self.hits or pool.keep or pool.explodes or pool.rerolls is not None:
            return False
        return pool.number > 1 or pool.die == D66

    @property
    def added_to_total(self) -> int:
        """When hits are counted, `plus` goes on each die instead."""
        return 0 if self.hits else self.plus

    def is_hit(self, face: int) -> bool:
        if self.hits is None:
            return False
        sign, target = self.hits
        return COMPARISONS[sign].holds(face + self.plus, target)

    def score(self, face: int) -> int:
        """What a kept die is worth: its face, or one for a hit."""
        return int(self.is_hit(face)) if self.hits else face

    def passes(self, total: int) -> bool:
        if self.test is None:
            return False
        sign, target = self.test
        return COMPARISONS[sign].holds(total, target)

    def bounds(self) -> tuple[float, float]:
        """No total lies outside these."""
        if self.hits:
            pool = self.pools[0]
            return 0, (inf if pool.explodes else pool.kept)
        low = high = float(self.plus)
        for pool in self.pools:
            top = inf if pool.explodes else max(pool.die.faces)
            ends = [pool.kept * pool.times * face for face in (min(pool.die.faces), top)]
            low += min(ends)
            high += max(ends)
        return low, high

    def in_words(self) -> str:
        terms = []
        for pool in self.pools:
            if pool.times < 0:
                terms.append("minus")
            elif terms:
                terms.append("plus")
            terms.append(pool.in_words())
        if self.plus:
            terms.append(f"{'plus' if self.plus > 0 else 'minus'} {abs(self.plus)}")
            if self.hits:
                terms.append("each")
        words = " ".join(terms)
        if self.hits:
            sign, target = self.hits
            words += f", hitting on {target} or {'more' if sign == '>=' else 'less'}"
        if self.test:
            sign, target = self.test
            words += f"; is it {COMPARISONS[sign].words} {target}?"
        return words


def reachable(dice: Dice) -> set[int] | None:
    """Every total that the dice can give, unless there are too many to list."""
    if dice.hits or any(pool.explodes for pool in dice.pools):
        return None
    totals = {dice.plus}
    for pool in dice.pools:
        for _ in range(pool.kept):
            if len(totals) * len(pool.die.faces) > MOST_SUMS_FOR_A_DIE:
                return None
            totals = {total + face * pool.times for total in totals for face in pool.die.faces}
    return totals


def looks_like_dice(text: str) -> bool:
    return _START_OF_DICE.match(plain_dashes(text)) is not None


@lru_cache(maxsize=512)
def parse(text: str) -> Dice:
    dice, label = parse_with_label(text)
    if label:
        raise Refusal(f"'{shorten(label)}' is not part of the dice {dice.text}. {EXAMPLES}")
    return dice


class _Scanner:
    """Takes patterns off the front of some text."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found


def parse_with_label(line: str) -> tuple[Dice, str]:
    """The dice at the start of a line, and the words after them."""
    limits.within(len(line), limits.LINE_LENGTH, "characters")
    line = line.strip()
    scanner = _Scanner(plain_dashes(line))
    pools, plus = _read_sum(scanner)
    if not pools:
        raise Refusal(f"There are no dice in '{shorten(line)}'. {EXAMPLES}")
    hits = test = None
    if found := scanner.take(_HITS):
        hits = (">=" if found[2] == "+" else "<=", _read_number(found[1]))
    if found := scanner.take(_COMPARISON):
        test = (found[1], _read_number(found[2]))
    written, label = scanner.text[: scanner.at], line[scanner.at :].strip()
    if scanner.take(_NOT_A_LABEL):
        raise Refusal(f"Cannot read '{shorten(label)}' after {written}. {EXAMPLES}")
    dice = Dice(written.lower(), tuple(pools), plus, hits, test)
    _check(dice)
    return dice, label


def _read_sum(scanner: _Scanner) -> tuple[list[Pool], int]:
    """The pools of dice, and what the plain numbers among them come to."""
    pools: list[Pool] = []
    plus = 0
    sign = scanner.take(_SIGN)
    while term := scanner.take(_POOL) or scanner.take(_NUMBER):
        multiplier = scanner.take(_TIMES)
        times = _read_number(multiplier[1]) if multiplier else 1
        if sign and sign[1] == "-":
            times = -times
        if term.re is _POOL:
            pools.append(_read_pool(term, times))
        else:
            plus += times * _read_number(term[0])
        sign = scanner.take(_SIGN)
        if not sign:
            break
    return pools, plus


def _read_number(digits: str) -> int:
    limits.within(len(digits.lstrip("-")), limits.DIGITS, "digits in one number")
    return int(digits)


def _read_die(sides: str) -> Die:
    if sides in _NAMED_DICE:
        return _NAMED_DICE[sides]
    if sides.startswith("{"):
        faces = [face.strip() for face in sides[1:-1].split(",")]
        if not all(re.fullmatch(r"-?[0-9]+", face) for face in faces):
            raise Refusal(f"The faces of d{shorten(sides)} must be whole numbers, as in d{{0,0,1,2}}.")
        return Die("d{" + ",".join(faces) + "}", tuple(map(_read_number, faces)))
    number = _read_number(sides)
    if number < 1:
        raise Refusal("A d0 has no faces. For a ten-sided die write d10, and for percentiles d%.")
    limits.within(number, limits.DIE_SIDES, "sides to a die")
    return Die(f"d{number}", tuple(range(1, number + 1)))


def _read_pool(found: re.Match[str], times: int) -> Pool:
    written = found[0]
    pool = Pool(_read_number(found["number"] or "1"), _read_die(found["sides"].lower()), times)
    if pool.number < 1 or times == 0:
        raise Refusal(f"{written} comes to no dice at all. Throw at least one.")
    options = _OPTION.findall(found["options"].lower())
    first_letters = {option[0] for option, _ in options}
    if len(first_letters) < len(options):
        raise Refusal(f"{written} says the same thing twice. Use each of kh, kl, r and ! once at most.")
    for option, digits in options:
        number = _read_number(digits or "1")
        if option == "!":
            pool = pool._replace(explodes=True)
        elif option == "r":
            pool = pool._replace(rerolls=number)
        elif 1 <= number <= pool.number:
            pool = pool._replace(keep=-number if option == "kl" else number)
        else:
            raise Refusal(f"{written} cannot keep {number} dice. Keep from 1 to {pool.number}.")
    if pool.explodes and (len(set(pool.die.faces)) == 1 or max(pool.die.faces) < 1):
        raise Refusal(f"{written} is an explosion that cannot end. Take the ! off.")
    if pool.explodes and pool.keep:
        raise Refusal(f"{written} both explodes and keeps dice, which can be read two ways. Use one.")
    return pool


def _check(dice: Dice) -> None:
    limits.within(sum(pool.number for pool in dice.pools), limits.DICE, "dice in one roll")
    first = dice.pools[0]
    if dice.hits and (len(dice.pools) > 1 or first.times != 1):
        raise Refusal("Hits are counted on one kind of die at a time, as in 10d6+1 4+.")
    if not dice.test:
        return
    sign, target = dice.test
    answers = {dice.passes(total) for total in _totals_to_try(dice, sign, target)}
    if len(answers) == 1:
        raise Refusal(
            f"{dice.text} compares the total, which cannot {'fail' if answers == {True} else 'succeed'}. "
            f"To count hits, write {first.number}{first.die.name} {_as_hits(sign, target)} (as in 10d6 4+)."
        )


def _totals_to_try(dice: Dice, sign: str, target: int) -> set[int]:
    """Enough totals to show both answers to a comparison, if it has both."""
    if sign in ("=", "==", "!="):
        totals = reachable(dice)
        if totals:
            return totals
    low, high = dice.bounds()
    near_target = {total for total in (target - 1, target, target + 1) if low <= total <= high}
    return near_target or {int(low if target < low else high)}


def _as_hits(sign: str, target: int) -> str:
    """The comparison in the notation for hits: >3 is 4+."""
    if sign == ">":
        return f"{target + 1}+"
    if sign == "<":
        return f"{target - 1}-"
    if sign == "<=":
        return f"{target}-"
    return f"{target}+"
