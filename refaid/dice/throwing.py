"""Works out a throw from its faces, whoever supplies them."""

from collections.abc import Callable
from typing import NamedTuple

from refaid import limits
from refaid.dice.notation import D6, D66, Dice, Die, Pool, reachable
from refaid.refusal import Refusal

Draw = Callable[[Die], int]


class Thrown(NamedTuple):
    value: int
    working: str


def throw(dice: Dice, draw: Draw) -> Thrown:
    value, working = 0 if dice.hits else dice.plus, ""
    for pool in dice.pools:
        kept, aside = _pool(pool, draw)
        if dice.hits:
            value, shown = sum(map(dice.is_hit, kept)), " ".join(map(str, kept))
        else:
            value += sum(kept) * pool.times
            shown = _scaled("+".join(map(str, kept)), pool, len(kept) > 1)
        working += (" - " if pool.times < 0 else " + " if working else "") + shown + aside
    return Thrown(value, working.strip() + _plus(dice))


def from_total(dice: Dice, total: int) -> Thrown:
    """A summed roll whose total was called out in place of its faces."""
    pool = dice.pools[0]
    value, (low, high) = total * pool.times + dice.plus, dice.bounds()
    if not low <= value <= high or value not in (reachable(dice) or [value]):
        raise Refusal(f"{pool.number}{pool.die.name} cannot come to {total}. Give its total or every face.")
    working = "-" * (pool.times < 0) + _scaled(str(total), pool, False)
    return Thrown(value, working + _plus(dice))


def face_of(die: Die, number: int) -> int:
    """The face that a called number means."""
    if number == 0 and 0 not in die.faces and die.name in ("d10", "d100", "d%"):
        return max(die.faces)
    if number not in die.faces:
        raise Refusal(f"A {die.name} has no face {number}. Check the dice and type the line again.")
    return number


def _pool(pool: Pool, draw: Draw) -> tuple[list[int], str]:
    def one() -> int:
        return 10 * draw(D6) + draw(D6) if pool.die == D66 else draw(pool.die)

    # Faces come in the order of the table: the handful, then its rerolls, then extra dice.
    faces: list[int] = []
    rerolled: list[int] = []
    wanted, top = pool.number, max(pool.die.faces)
    while wanted:
        handful = [one() for _ in range(wanted)]
        for place, face in enumerate(handful):
            if pool.rerolls is not None and face <= pool.rerolls:
                rerolled.append(face)
                handful[place] = one()
        faces += handful
        limits.within(len(faces), 20 * limits.DICE, "dice in one explosion")
        wanted = handful.count(top) if pool.explodes else 0
    dropped = sorted(faces, reverse=pool.keep > 0)[abs(pool.keep) :] if pool.keep else []
    for face in dropped:
        faces.remove(face)
    asides = (("rerolled", rerolled), ("dropped", dropped))
    return faces, "".join(f" ({word} {' '.join(map(str, gone))})" for word, gone in asides if gone)


def _scaled(shown: str, pool: Pool, several: bool) -> str:
    if several and pool.times != 1:
        shown = f"({shown})"
    return shown + (f" x{abs(pool.times)}" if abs(pool.times) != 1 else "")


def _plus(dice: Dice) -> str:
    return f" {dice.plus:+}{' each' * bool(dice.hits)}" if dice.plus else ""
