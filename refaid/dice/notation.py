"""Reads dice as wargamers write them."""

import re
from functools import lru_cache

from refaid import limits
from refaid.dice.pools import COMPARISONS, D6, D66, NAMED_DICE, Dice, Die, Pool, reachable
from refaid.refusal import Refusal
from refaid.words import plain_dashes, shorten

__all__ = [
    "COMPARISONS",
    "D6",
    "D66",
    "EXAMPLES",
    "Dice",
    "Die",
    "Pool",
    "looks_like_dice",
    "parse",
    "parse_with_label",
    "reachable",
]

EXAMPLES = "Write dice like 2d6+1, d66, 4d6kh3, 10d6 4+ or 2d6>9."

_START_OF_DICE = re.compile(
    r"\s*-?([0-9]+\s*[-+x×*]\s*){0,2}(\(\s*([0-9]+\s*[-+]\s*)?)?[0-9]*d([0-9%{]|av\b|av[xkrd])", re.I
)
_POOL = re.compile(r"(?P<number>[0-9]*)d(?P<sides>%|av|\{[^}]*\}|[0-9]+)", re.I)
_OPTION = re.compile(
    r"(?P<kind>k[hl]?|d[hl]|d(?=[0-9])|ro?(?:<=?)?(?=[0-9])|!(?!=))(?P<digits>[0-9]*)"
    # After a space it must be a whole word. R1 is likelier to be a unit's name.
    r"|\s+(?P<spaced>k[hl]|d[hl]|(?:k|ro|(?-i:r))(?:<=?)?(?=[0-9])|!(?!=))(?P<spaced_digits>[0-9]*)"
    r"(?=[\s+*/x<>=!-]|$)(?!x[^0-9]|-[^\W\d])",
    re.I,
)
_OPTION_IN_WORDS = re.compile(
    r",?\s+(?:(?P<verb>keep|drop)(?:ing|ping)?(?: the)?(?: (?P<before>[0-9]+))?"
    r"(?: (?P<end>highest|lowest|best|worst|high|low))?(?: (?P<after>[0-9]+))?"
    r"|(?P<rerolls>re-?roll(?:ing)? (?:1s|1's|ones|1))|exploding)(?!\w)",
    re.I,
)
_NUMBER = re.compile(r"[0-9]+")
_SIGN = re.compile(r"\s*([+-])\s*(?=\(?(?:[0-9]|d[0-9%{]|dav))", re.I)
_TIMES = re.compile(r"\s*[x×*]\s*([0-9]+)(?![0-9]*d[0-9%{a])", re.I)
_TIMES_IN_FRONT = re.compile(r"([0-9]+)\s*([x×*])\s*(?=\(|([0-9]*)d[0-9%{a])", re.I)
_DIVIDED = re.compile(r"\s*(//?|÷)\s*([0-9]+)(?:,?\s+(?:round(?:ed|ing)?\s+)?(up|down)\b)?", re.I)
_OPENING = re.compile(r"\(\s*")
_CLOSING = re.compile(r"\s*\)")
_HITS = re.compile(r"\s+([0-9]+)([+-])(?=\s|$|[<>=])")
_COMPARISON = re.compile(r"\s*(>=|<=|!=|==|>|<|=)\s*(-?[0-9]+)")
# A label stands apart from the dice, and does not begin like more arithmetic.
_NOT_A_LABEL = re.compile(r"\S|\s*([+*×÷<>=≥≤/]|-$)")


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
    """The dice at the start of a line, and the words after them. A modifier among those words joins the dice."""
    limits.within(len(line), limits.LINE_LENGTH, "characters")
    line = line.strip()
    scanner = _Scanner(plain_dashes(line))
    pools, plus = _read_sum(scanner)
    if not pools:
        raise Refusal(f"There are no dice in '{shorten(line)}'. {EXAMPLES}")
    end_of_sum = scanner.at
    hits = test = None
    if found := scanner.take(_HITS):
        hits = (">=" if found[2] == "+" else "<=", _read_number(found[1]))
    if found := scanner.take(_COMPARISON):
        test = (found[1], _read_number(found[2]))
    written, label = scanner.text[: scanner.at], line[scanner.at :].strip()
    if scanner.take(_NOT_A_LABEL):
        raise Refusal(f"Cannot read '{shorten(label)}' after {written}. {EXAMPLES}")
    summed = None if hits or pools[0].keep else pools[0]
    modifiers: list[str] = []
    if label:
        # Its patterns are slow to compile, and the rules' own dice have no labels.
        from refaid.dice.labels import modifiers_in

        modifiers, label = modifiers_in(label, written, summed)
    plus += sum(map(_read_number, modifiers))
    written = written[:end_of_sum] + "".join(modifiers) + written[end_of_sum:]
    dice = Dice(written.lower(), tuple(pools), plus, hits, test)
    _check(dice)
    return dice, label


def _read_sum(scanner: _Scanner, in_brackets: bool = False) -> tuple[list[Pool], int]:
    """The pools of dice, and what the plain numbers among them come to."""
    pools: list[Pool] = []
    plus = 0
    sign = scanner.take(_SIGN)
    while term := _read_term(scanner, -1 if sign and sign[1] == "-" else 1, in_brackets):
        pools += term[0]
        plus += term[1]
        sign = scanner.take(_SIGN)
        if not sign:
            break
    return pools, plus


def _read_term(scanner: _Scanner, times: int, in_brackets: bool) -> tuple[list[Pool], int] | None:
    if found := scanner.take(_TIMES_IN_FRONT):
        if found[2] != "*" and found[3] == "":
            count = found[1]
            raise Refusal(
                f"'{found[0]}' before a die can be read two ways. Write {count}d6 or d6x{count}, or the like."
            )
        times *= _read_number(found[1])
    if not in_brackets and scanner.take(_OPENING):
        pools, plus = _read_sum(scanner, in_brackets=True)
        if not scanner.take(_CLOSING):
            raise Refusal("Cannot read what is in the brackets. Write them like (2d6+1)x10, with no more inside.")
    elif found := scanner.take(_POOL):
        pools, plus = [_read_pool(found, scanner)], 0
    elif found := scanner.take(_NUMBER):
        pools, plus = [], _read_number(found[0])
    else:
        return None
    if found := scanner.take(_TIMES):
        times *= _read_number(found[1])
    if pools and times == 0:
        raise Refusal(f"{scanner.text[: scanner.at]} comes to no dice at all. Throw at least one.")
    if found := scanner.take(_DIVIDED):
        return [_divided(pools, plus, times, found)], 0
    if abs(times) != 1 and any(pool.divisor != 1 for pool in pools):
        raise Refusal("Dice can be multiplied only before they are divided. Write them like d6x10/2.")
    return [pool._replace(times=pool.times * times) for pool in pools], plus * times


def _divided(pools: list[Pool], plus: int, times: int, division: re.Match[str]) -> Pool:
    if len(pools) != 1 or not pools[0].is_plain_sum:
        raise Refusal("Only one kind of die can be divided at a time. Write it like d6/2, 2d6/3+1 or (2d6+1)/2.")
    divisor = _read_number(division[2])
    if divisor == 0:
        raise Refusal("Dice cannot be divided by 0. For half, write d6/2.")
    rounds_up = division[3].lower() == "up" if division[3] else division[1] != "//"
    return pools[0]._replace(added=plus, times=times, divisor=divisor, rounds_up=rounds_up)


def _read_number(digits: str) -> int:
    limits.within(len(digits.lstrip("+-")), limits.DIGITS, "digits in one number")
    return int(digits)


def _read_die(sides: str) -> Die:
    if sides in NAMED_DICE:
        return NAMED_DICE[sides]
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


def _read_pool(found: re.Match[str], scanner: _Scanner) -> Pool:
    pool = Pool(_read_number(found["number"] or "1"), _read_die(found["sides"].lower()))
    options = []
    while option := _take_option(scanner):
        options.append(option)
    written = scanner.text[found.start() : scanner.at]
    if pool.number < 1:
        raise Refusal(f"{written} comes to no dice at all. Throw at least one.")
    if len({kind[0].replace("d", "k") for kind, _ in options}) < len(options):
        raise Refusal(f"{written} has two options of one kind. Give at most one to keep or drop, one r and one !.")
    for kind, number in options:
        pool = _with_option(pool, kind, number, written)
    if pool.explodes and (len(set(pool.die.faces)) == 1 or max(pool.die.faces) < 1):
        raise Refusal(f"{written} would be thrown again for ever. Take the ! off.")
    if pool.explodes and pool.keep:
        raise Refusal(f"{written} both explodes and keeps dice, which can be read two ways. Use only one of the two.")
    return pool


def _take_option(scanner: _Scanner) -> tuple[str, int] | None:
    """Its letters and its number, so that 'drop lowest' is dl and 1."""
    start = scanner.at
    if found := scanner.take(_OPTION):
        kind, digits = found["kind"] or found["spaced"], found["digits"] or found["spaced_digits"]
        if kind == "!" and digits:
            raise Refusal(f"Cannot read '!{digits}'. A die explodes on its top face alone, as in 3d6!.")
        return kind.lower(), _read_number(digits or "1")
    found = scanner.take(_OPTION_IN_WORDS)
    if not found:
        return None
    if not found["verb"]:
        return ("r" if found["rerolls"] else "!"), 1
    digits = found["before"] or found["after"]
    if not found["end"] and not (digits and found["verb"].lower() == "keep"):
        # A label, as in 2d6 drop zone.
        scanner.at = start
        return None
    is_low = (found["end"] or "").lower() in ("lowest", "low", "worst")
    return found["verb"][0].lower() + ("l" if is_low else "h"), _read_number(digits or "1")


def _with_option(pool: Pool, kind: str, number: int, written: str) -> Pool:
    if kind == "!":
        return pool._replace(explodes=True)
    # Dice programs disagree on whether ro2 rerolls a 1, and whether ro<2 rerolls a 2.
    if kind in ("r<", "ro<") or (kind == "ro" and number > min(pool.die.faces)):
        raise Refusal(f"{written} can be read two ways. To throw {number} or less again, write r{number}.")
    if kind.startswith("r"):
        return pool._replace(rerolls=number)
    if kind.startswith("d"):
        if not 1 <= number < pool.number:
            raise Refusal(f"{written} cannot drop {number} of {pool.number}. Drop at least one die, and leave one.")
        kept = pool.number - number
        return pool._replace(keep=-kept if kind == "dh" else kept)
    if not 1 <= number <= pool.number:
        raise Refusal(f"{written} cannot keep {number} dice. Keep from 1 to {pool.number}.")
    return pool._replace(keep=-number if kind == "kl" else number)


def _check(dice: Dice) -> None:
    limits.within(sum(pool.number for pool in dice.pools), limits.DICE, "dice in one roll")
    first = dice.pools[0]
    if dice.hits and (len(dice.pools) > 1 or not first.is_plain_sum):
        raise Refusal("Hits are counted on one kind of die at a time, as in 10d6+1 4+.")
    if not dice.test:
        return
    sign, target = dice.test
    answers = {dice.passes(total) for total in _totals_to_try(dice, sign, target)}
    if len(answers) == 1:
        cause = f"{dice.text} tests the total of the dice, and so cannot {'fail' if answers == {True} else 'succeed'}."
        # Counting hits can have been meant only if some faces of one die would hit, and others miss.
        if first.number > 1 and len({dice.passes(face) for face in first.die.faces}) > 1:
            raise Refusal(f"{cause} To count hits, write {first.number}{first.die.name} {_as_hits(sign, target)}.")
        raise Refusal(f"{cause} Change the number to beat.")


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
