"""Works out a throw from its faces, whoever supplies them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from refaid import limits
from refaid.dice.notation import D6, D66, Dice, Die, Pool, reachable
from refaid.refusal import Refusal

MOST_DICE_IN_AN_EXPLOSION = 20 * limits.DICE

Draw = Callable[[Die], int]


class Thrown(NamedTuple):
    value: int
    working: str


class _Faces(NamedTuple):
    """What became of one pool's dice."""

    kept: list[int]
    rerolled: list[int]
    dropped: list[int]


def throw(dice: Dice, draw: Draw) -> Thrown:
    value = dice.added_to_total
    terms = []
    for pool in dice.pools:
        faces = _throw_pool(pool, draw)
        value += pool.value(sum(map(dice.score, faces.kept)))
        if pool.times < 0:
            terms.append("-")
        elif terms:
            terms.append("+")
        terms.append(_pool_working(dice, pool, faces))
    return Thrown(value, " ".join(terms) + _plus_working(dice))


def faces_that_count(dice: Dice, faces: Sequence[int]) -> list[bool]:
    """For each face that a throw takes of these: false if it missed, was dropped or was thrown again."""
    taken: list[int] = []
    counts: list[bool] = []

    def next_face(_: Die) -> int:
        taken.append(faces[len(taken)])
        return taken[-1]

    for pool in dice.pools:
        fate = _throw_pool(pool, next_face)
        spent = fate.rerolled + fate.dropped
        for face in taken[len(counts) :]:
            if face in spent:
                spent.remove(face)
                counts.append(False)
            else:
                counts.append(dice.hits is None or pool.die == D66 or dice.is_hit(face))
    return counts


def from_total(dice: Dice, total: int) -> Thrown:
    """A summed roll whose total was called out in place of its faces."""
    pool = dice.pools[0]
    if not _can_come_to(pool, total):
        raise Refusal(
            f"{pool.number}{pool.die.name} cannot come to {total}. Check the dice, and give their total or every face."
        )
    sign = "-" if pool.times < 0 else ""
    return Thrown(pool.value(total) + dice.plus, sign + _scaled(pool, [total], "+") + _plus_working(dice))


def is_only_a_face(dice: Dice, number: int) -> bool:
    """Whether a lone number can be the first die of a summed roll, and cannot be its total: the 2 of 3d6 = 2."""
    pool = dice.pools[0]
    first = D6 if pool.die == D66 else pool.die
    return number in first.faces and not _can_come_to(pool, number)


def _can_come_to(pool: Pool, value: int) -> bool:
    """Whether its faces can add up to that."""
    dice = Dice("", (Pool(pool.number, pool.die),))
    totals = reachable(dice)
    if totals is not None:
        return value in totals
    low, high = dice.bounds()
    return low <= value <= high


def percentile_of(tens: int, units: int) -> int:
    """From two ten-sided dice. The first may be marked 00 to 90, or 0 to 9."""
    if tens in range(10):
        tens *= 10
    if tens not in range(0, 100, 10) or units not in range(10):
        raise Refusal(f"{tens} and {units} are not the tens and units of percentile dice. Give them as in = 70 3.")
    return tens + units or 100


def face_of(die: Die, number: int) -> int:
    """The face that a called number means."""
    if number == 0 and die.name in ("d10", "d100", "d%"):
        return max(die.faces)
    if number not in die.faces:
        raise Refusal(f"A {die.name} has no face {number}. Check the dice and type the line again.")
    return number


def _throw_pool(pool: Pool, draw: Draw) -> _Faces:
    """Faces are drawn in the order of the table: the handful, then its rerolls, then extra dice."""
    kept: list[int] = []
    rerolled: list[int] = []
    top = max(pool.die.faces)
    wanted = pool.number
    while wanted:
        handful = [_throw_die(pool.die, draw) for _ in range(wanted)]
        for place, face in enumerate(handful):
            if pool.is_rerolled(face):
                rerolled.append(face)
                handful[place] = _throw_die(pool.die, draw)
        kept += handful
        limits.within(len(kept), MOST_DICE_IN_AN_EXPLOSION, "dice in one explosion")
        wanted = handful.count(top) if pool.explodes else 0
    dropped = []
    if pool.keep:
        best_first = sorted(kept, reverse=pool.keep > 0)
        dropped = best_first[pool.kept :]
    for face in dropped:
        kept.remove(face)
    return _Faces(kept, rerolled, dropped)


def _throw_die(die: Die, draw: Draw) -> int:
    if die == D66:
        return 10 * draw(D6) + draw(D6)
    return draw(die)


def _pool_working(dice: Dice, pool: Pool, faces: _Faces) -> str:
    working = _scaled(pool, faces.kept, " " if dice.hits else "+")
    if faces.rerolled:
        working += f" (rerolled {_joined(faces.rerolled, ' ')})"
    if faces.dropped:
        working += f" (dropped {_joined(faces.dropped, ' ')})"
    return working


def _joined(faces: Sequence[int], separator: str) -> str:
    return separator.join(map(str, faces))


def _scaled(pool: Pool, faces: Sequence[int], separator: str) -> str:
    """The faces, and what is done to their sum: (3+4) x10, or 5 /2 rounded up."""
    working = _joined(faces, separator)
    if pool.added:
        working += f" {pool.added:+}"
    if pool.added or (len(faces) > 1 and not pool.is_plain_sum):
        working = f"({working})"
    if abs(pool.times) != 1:
        working += f" x{abs(pool.times)}"
    return f"{working} {pool.division}".rstrip()


def _plus_working(dice: Dice) -> str:
    if not dice.plus:
        return ""
    return f" {dice.plus:+} each" if dice.hits else f" {dice.plus:+}"
