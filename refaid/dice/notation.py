"""Reads dice as wargamers write them."""

import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from refaid import limits
from refaid.refusal import Refusal
from refaid.words import counted, plain_dashes, shorten

COMPARISONS: dict[str, tuple[Callable[[int, int], bool], str]] = {
    ">=": (operator.ge, "at least"),
    "<=": (operator.le, "at most"),
    "!=": (operator.ne, "not"),
    "==": (operator.eq, "exactly"),
    ">": (operator.gt, "over"),
    "<": (operator.lt, "under"),
    "=": (operator.eq, "exactly"),
}
EXAMPLES = "Write dice like 2d6+1, d66, 4d6kh3, 10d6 4+ or 2d6>9."

_POOL = re.compile(r"([0-9]*)d(%|av|\{[^}]*\}|[0-9]+)((?:k[hl]?[0-9]*|r[0-9]+|!(?!=))*)", re.I)
_NUMBER = re.compile(r"[0-9]+")
_SIGN = re.compile(r"\s*([+-])\s*(?=[0-9]|d[0-9%{]|dav)", re.I)
_TIMES = re.compile(r"\s*[x×*]\s*([0-9]+)", re.I)
_HITS = re.compile(r"\s+([0-9]+)([+-])(?=\s|$|[<>=])")
_COMPARISON = re.compile(r"\s*(>=|<=|!=|==|>|<|=)\s*(-?[0-9]+)")


class Die(NamedTuple):
    name: str
    faces: tuple[int, ...]


D6 = Die("d6", (1, 2, 3, 4, 5, 6))
D66 = Die("d66", tuple(10 * tens + ones for tens in D6.faces for ones in D6.faces))


class Pool(NamedTuple):
    """Several of one die. `times` carries the sign and any multiplier."""

    number: int
    die: Die
    times: int = 1
    keep: int = 0  # so many of the highest; below zero, of the lowest
    explodes: bool = False
    rerolls: int | None = None  # faces up to this are thrown again, once


class Dice(NamedTuple):
    text: str
    pools: tuple[Pool, ...]
    plus: int = 0
    hits: tuple[str, int] | None = None
    test: tuple[str, int] | None = None

    @property
    def summed(self) -> bool:
        """Whether players would call out one total in place of the faces."""
        pool = self.pools[0]
        plain = not (pool.keep or pool.explodes or pool.rerolls is not None or self.hits)
        return len(self.pools) == 1 and plain and (pool.number > 1 or pool.die == D66)

    def is_hit(self, face: int) -> bool:
        return self.hits is not None and COMPARISONS[self.hits[0]][0](face + self.plus, self.hits[1])

    def passes(self, total: int) -> bool:
        return self.test is not None and COMPARISONS[self.test[0]][0](total, self.test[1])

    def bounds(self) -> tuple[float, float]:
        if self.hits:
            return 0, float("inf") if self.pools[0].explodes else _kept(self.pools[0])
        low = high = float(self.plus)
        for pool in self.pools:
            top = float("inf") if pool.explodes else max(pool.die.faces)
            ends = [_kept(pool) * pool.times * face for face in (min(pool.die.faces), top)]
            low, high = low + min(ends), high + max(ends)
        return low, high

    def in_words(self) -> str:
        words = ""
        for pool in self.pools:
            words += (" minus " if pool.times < 0 else " plus " if words else "") + _pool_in_words(pool)
        if self.plus:
            words += f" {'plus' if self.plus > 0 else 'minus'} {abs(self.plus)}{' each' * bool(self.hits)}"
        if self.hits:
            words += f", hitting on {self.hits[1]} or {'more' if self.hits[0] == '>=' else 'less'}"
        if self.test:
            words += f"; is it {COMPARISONS[self.test[0]][1]} {self.test[1]}?"
        return words.strip()


def reachable(dice: Dice) -> set[int] | None:
    """Every total that the dice can give, unless there are too many to list."""
    totals = {dice.plus}
    for pool in dice.pools:
        for _ in range(_kept(pool)):
            if dice.hits or pool.explodes or len(totals) * len(pool.die.faces) > 5_000:
                return None
            totals = {total + face * pool.times for total in totals for face in pool.die.faces}
    return totals


def _kept(pool: Pool) -> int:
    return abs(pool.keep) or pool.number


def _pool_in_words(pool: Pool) -> str:
    special = {"d66": "tens-and-units", "d%": "percentile", "dav": "average"}
    kind = special.get(pool.die.name, "custom" * ("{" in pool.die.name))
    words = counted(pool.number, f"{kind} die".strip(), f"{kind} dice".strip())
    words += f" of {len(pool.die.faces)} sides" * (not kind)
    if pool.rerolls is not None:
        words += f", rerolling {pool.rerolls} or less once"
    if pool.explodes:
        words += f", another for each {max(pool.die.faces)}"
    if pool.keep:
        words += f", keeping the {'highest' if pool.keep > 0 else 'lowest'} {abs(pool.keep)}"
    return words + (f" times {abs(pool.times)}" if abs(pool.times) != 1 else "")


def looks_like_dice(text: str) -> bool:
    return re.match(r"\s*(-?[0-9]+\s*[+-]\s*|-)?[0-9]*d([0-9%{]|av\b|av[xkr])", plain_dashes(text), re.I) is not None


@lru_cache(maxsize=512)
def parse(text: str) -> Dice:
    dice, label = parse_with_label(text)
    if label:
        raise Refusal(f"'{shorten(label)}' is not part of the dice {dice.text}. {EXAMPLES}")
    return dice


def parse_with_label(line: str) -> tuple[Dice, str]:
    """The dice at the start of a line, and the words after them."""
    limits.within(len(line), limits.LINE_LENGTH, "characters")
    line = line.strip()
    text = plain_dashes(line)
    pools: list[Pool] = []
    plus, at, sign = 0, 0, "+"
    if leading := _SIGN.match(text):
        sign, at = leading[1], leading.end()
    while found := _POOL.match(text, at) or _NUMBER.match(text, at):
        times, at = -1 if sign == "-" else 1, found.end()
        if multiplier := _TIMES.match(text, at):
            times, at = times * _number(multiplier[1]), multiplier.end()
        if found.re is _POOL:
            pools.append(_pool(found, times))
        else:
            plus += times * _number(found[0])
        if not (joined := _SIGN.match(text, at)):
            break
        sign, at = joined[1], joined.end()
    if not pools:
        raise Refusal(f"There are no dice in '{shorten(line)}'. {EXAMPLES}")
    hits = test = None
    if found := _HITS.match(text, at):
        hits, at = (">=" if found[2] == "+" else "<=", _number(found[1])), found.end()
    if found := _COMPARISON.match(text, at):
        test, at = (found[1], _number(found[2])), found.end()
    if re.match(r"\S|\s*([+*<>=≥≤/]|-$)", text[at:]):
        raise Refusal(f"Cannot read '{shorten(line[at:].strip())}' after {text[:at]}. {EXAMPLES}")
    dice = Dice(text[:at].lower(), tuple(pools), plus, hits, test)
    _check(dice)
    return dice, line[at:].strip()


def _number(digits: str) -> int:
    limits.within(len(digits.lstrip("-")), limits.DIGITS, "digits in one number")
    return int(digits)


def _die(sides: str) -> Die:
    named = {"66": D66.faces, "%": tuple(range(1, 101)), "av": (2, 3, 3, 4, 4, 5)}
    if sides in named:
        return Die(f"d{sides}", named[sides])
    if sides.startswith("{"):
        faces = [face.strip() for face in sides[1:-1].split(",")]
        if not all(re.fullmatch(r"-?[0-9]+", face) for face in faces):
            raise Refusal(f"The faces of d{shorten(sides)} must be whole numbers, as in d{{0,0,1,2}}.")
        return Die("d{" + ",".join(faces) + "}", tuple(map(_number, faces)))
    number = _number(sides)
    if number < 1:
        raise Refusal("A d0 has no faces. For a ten-sided die write d10, and for percentiles d%.")
    limits.within(number, limits.DIE_SIDES, "sides to a die")
    return Die(f"d{number}", tuple(range(1, number + 1)))


def _pool(found: re.Match[str], times: int) -> Pool:
    pool = Pool(_number(found[1] or "1"), _die(found[2].lower()), times)
    if pool.number < 1 or times == 0:
        raise Refusal(f"{found[0]} comes to no dice at all. Throw at least one.")
    extras = re.findall(r"(k[hl]?|r|!)([0-9]*)", found[3].lower())
    if len({word[0] for word, _ in extras}) < len(extras):
        raise Refusal(f"{found[0]} says the same thing twice. Use each of kh, kl, r and ! once at most.")
    for word, digits in extras:
        number = _number(digits or "1")
        if word == "!":
            pool = pool._replace(explodes=True)
        elif word == "r":
            pool = pool._replace(rerolls=number)
        elif 1 <= number <= pool.number:
            pool = pool._replace(keep=-number if word == "kl" else number)
        else:
            raise Refusal(f"{found[0]} cannot keep {number} dice. Keep from 1 to {pool.number}.")
    if pool.explodes and (len(set(pool.die.faces)) == 1 or max(pool.die.faces) < 1):
        raise Refusal(f"{found[0]} is an explosion that cannot end. Take the ! off.")
    if pool.explodes and pool.keep:
        raise Refusal(f"{found[0]} both explodes and keeps dice, which can be read two ways. Use one.")
    return pool


def _check(dice: Dice) -> None:
    limits.within(sum(pool.number for pool in dice.pools), limits.DICE, "dice in one roll")
    if dice.hits and (len(dice.pools) > 1 or dice.pools[0].times != 1):
        raise Refusal("Hits are counted on one kind of die at a time, as in 10d6+1 4+.")
    if not dice.test:
        return
    sign, target = dice.test
    low, high = dice.bounds()
    near = [total for total in (target - 1, target, target + 1) if low <= total <= high]
    results = {dice.passes(total) for total in near or [int(low if target < low else high)]}
    if sign in ("=", "==", "!=") and (totals := reachable(dice)):
        results = set(map(dice.passes, totals))
    if len(results) == 1:
        first = dice.pools[0]
        on = f"{target + (sign == '>') - (sign == '<')}{'-' if sign[0] == '<' else '+'}"
        raise Refusal(
            f"{dice.text} compares the total, which cannot {'fail' if results.pop() else 'succeed'}. "
            f"To count hits, write {first.number}{first.die.name} {on} (as in 10d6 4+)."
        )
