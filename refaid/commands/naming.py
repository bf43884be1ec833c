"""Finds the units that some words mean."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from refaid.commands.tokens import Token
from refaid.engine.draft import NO_HINTS
from refaid.engine.kinds import Count, as_word, side_words, sides_named
from refaid.engine.position import Position
from refaid.engine.state import Unit, likeness
from refaid.engine.table import Table
from refaid.refusal import Refusal
from refaid.words import bare, counted, fold, listing, matching, nearest, quote, shorten

Test = Callable[[Unit], bool]
ALL = 0
LONGEST_NAME = 5  # words in a name typed without quotes


class Pick(Struct, frozen=True, omit_defaults=True):
    """Units as they were asked for. A correction picks again, as the referee would have."""

    side: str | None = None
    group: str | None = None
    type: str | None = None
    unit: str | None = None
    count: int = 1
    batch: str | None = None

    def covers(self, unit: Unit) -> bool:
        if self.unit:
            return unit.id == self.unit
        if self.batch not in (None, unit.batch):
            return False
        return self.side in (None, unit.side) and self.group in (None, unit.group) and self.type in (None, unit.type)


class _Reading(NamedTuple):
    words: int
    exactness: int
    pick: Pick


def type_words(position: Position) -> dict[str, str]:
    """Every spelling of a unit type, with the type it means."""
    kinds = list(position.rulebook.types.values())
    kinds = kinds or [position.type(name) for name in dict.fromkeys(u.type for u in position.units(status=None))]
    words = {alias: kind.name for kind in kinds for alias in (*kind.aliases, kind.label)}
    return words | {kind.name: kind.name for kind in kinds}


class Namer:
    def __init__(self, position: Position, eligible: Test) -> None:
        self.position, self.eligible = position, eligible
        self.units = position.units(status=None)
        self.types = type_words(position)
        self.sides = side_words(position)

    def read(self, tokens: Sequence[Token], scope: Pick) -> tuple[Pick, int]:
        """One phrase from the front of the tokens, and how many it took."""
        words = [token.text if token.quoted else token.text.rstrip(",") for token in tokens[: LONGEST_NAME + 2]]
        readings = list(self._readings(words))
        if not readings:
            raise self._unknown(words)
        best = max(reading[:2] for reading in readings)
        picks = list(dict.fromkeys(reading.pick for reading in readings if reading[:2] == best))
        pick, taken = self._one_of(picks, scope, " ".join(words[: best[0]])), best[0]
        if taken < len(tokens) and not tokens[taken].quoted:
            word = tokens[taken].text.rstrip(",")
            if fold(word) == "all" or Count().fits(word, self.position):
                count = ALL if fold(word) == "all" else Count(len(self.units) + 1_000).read(word, self.position, "")
                pick, taken = replace(pick, count=count), taken + 1
        return pick, taken

    def _readings(self, words: Sequence[str]) -> Iterator[_Reading]:
        for taken, exact, scope in self._scopes(words):
            within = [unit for unit in self.units if scope.covers(unit)]
            for length in range(1, min(LONGEST_NAME, len(words) - taken) + 1):
                thing = " ".join(words[taken : taken + length])
                for exactness, pick in self._things(thing, scope, within, whole=length > 1):
                    yield _Reading(taken + length, 2 * exactness + exact, pick)
            # A side with one type of unit needs no type, unless a word follows that could be meant as one.
            alone = taken == 1 and not scope.group and (not words[1:] or Count().fits(words[1], self.position))
            if alone and len(kinds := {unit.type for unit in within}) == 1:
                yield _Reading(taken, 0, replace(scope, type=kinds.pop()))
            if scope.group:
                yield _Reading(taken, 5 * exact + 1, replace(scope, count=ALL))
        # Side and type run together: gi, st34b.
        word = bare(words[0])
        for spelling, side in self.sides.items() if word not in map(bare, self.sides) else ():
            within = [unit for unit in self.units if unit.side == side]
            for cut in range(1, len(word)):
                if bare(spelling).startswith(word[:cut]):
                    for exactness, pick in self._things(word[cut:], Pick(side), within, names=False):
                        yield _Reading(1, 2 if exactness > 1 else 1, pick)

    def _scopes(self, words: Sequence[str]) -> Iterator[tuple[int, bool, Pick]]:
        yield 0, True, Pick()
        sides = sides_named(words[0], self.position)
        exact_side = any(bare(words[0]) == bare(word) for word in self.sides)
        for side in sides:
            yield 1, exact_side, Pick(side)
        for at, of in [(0, None), *((1, side) for side in sides)]:
            groups = self.position.groups(of)
            for name in matching(words[at], [group.name for group in groups]) if at < len(words) else ():
                for group in groups:
                    if group.name == name:
                        yield at + 1, bare(name) == bare(words[at]), Pick(group.side, name)

    def _things(
        self, thing: str, scope: Pick, within: Sequence[Unit], whole: bool = False, names: bool = True
    ) -> list[tuple[int, Pick]]:
        """Matches for a type or a name, most exact first; a beginning counts only if nothing is exact."""
        word = bare(thing)
        named = [unit for unit in within if bare(unit.name) == word]
        found = [
            (3 + (u.name == thing) * u.named, Pick(u.side, unit=u.id)) for u in named if fold(u.name) == fold(thing)
        ]
        found += [(3, replace(scope, type=kind)) for spelling, kind in self.types.items() if bare(spelling) == word]
        batches = sorted({unit.batch for unit in within if unit.batch})
        found += [(3, replace(scope, batch=batch)) for batch in batches if bare(batch) == word]
        found = found or [(2, Pick(unit.side, unit=unit.id)) for unit in named]
        if found or not word:
            return found
        present = {unit.type for unit in within}
        kinds = {kind for spelling, kind in self.types.items() if kind in present and _begins(spelling, word)}
        if not whole:
            found = [(1, replace(scope, type=kind)) for kind in sorted(kinds)]
        if names:
            found += [(1, replace(scope, batch=batch)) for batch in batches if bare(batch).startswith(word)]
            found += [(1, Pick(u.side, unit=u.id)) for u in within if u.named and bare(u.name).startswith(word)]
        if not found and not whole and (numbered := re.fullmatch(r"(\D+?)(h?[0-9]+)", word)):
            # i7 is Inf 7.
            found = [
                (0, Pick(unit.side, unit=unit.id))
                for unit in within
                if not unit.named and unit.name.endswith(f" {numbered[2]}") and bare(unit.name).startswith(numbered[1])
            ]
        return found

    def _one_of(self, picks: Sequence[Pick], scope: Pick, words: str) -> Pick:
        """Narrows rival readings to those that could be meant, and refuses if several are left."""
        found: dict[Pick, list[Unit]] = {}
        for pick in picks:
            for unit in filter(pick.covers, self.units):
                found.setdefault(replace(pick, side=unit.side), []).append(unit)
        # The side or group named earlier in the line carries on: kill german inf mg.
        for test in (self.eligible, scope.covers, self.position.counts):
            narrowed = {pick: kept for pick, units in found.items() if (kept := list(filter(test, units)))}
            found = narrowed or found
        distinct = {tuple(unit.id for unit in units): pick for pick, units in found.items()}
        if len(distinct) > 1:
            rivals = listing((describe(pick, self.position) for pick in distinct.values()), "or", most=8)
            raise Refusal(f"'{shorten(words)}' could be {rivals}. Type more of the name, or its side or group.")
        pick = next(iter(distinct.values()), picks[0])
        if scope.group and pick.type and not pick.group and any(map(scope.covers, found.get(pick, ()))):
            return replace(pick, group=scope.group)
        return pick

    def _unknown(self, words: Sequence[str]) -> Refusal:
        sides = sides_named(words[0], self.position)
        known = [unit for unit in self.units if self.eligible(unit) and (len(sides) != 1 or unit.side in sides)]
        choices = list(dict.fromkeys(unit.name if unit.named else unit.type for unit in known))
        hint = f"Name one of: {listing(choices, 'or', most=12)}." if choices else "There is none: add one first."
        if len(sides) == 1 and len(words) == 1:
            return Refusal(f"Which {self.position.label(sides[0])} unit? {hint}")
        word = words[1] if len(sides) == 1 else words[0]
        likely = nearest(word, [*choices, *self.position.sides, *(group.name for group in self.position.groups())])
        return Refusal(f"No unit is called '{shorten(word)}'. " + (f"Did you mean {likely}?" if likely else hint))


def _begins(spelling: str, word: str) -> bool:
    return bare(spelling).startswith(word) or word == bare(spelling) + "s"


def describe(pick: Pick, position: Position) -> str:
    unit = position.unit(pick.unit)
    what = unit.name if unit else position.type(pick.type).label if pick.type else pick.batch or "unit"
    return f"{position.label(pick.side) + ' ' if pick.side else ''}{what}{' of ' + pick.group if pick.group else ''}"


def resolve(
    pick: Pick, position: Position, eligible: Test, prefer: Test | None = None, repeat: bool = False
) -> list[Unit]:
    """The counters themselves. With `repeat`, a count above what there is goes round them again."""
    covered = list(filter(pick.covers, position.units(status=None)))
    found = list(filter(eligible, covered))
    what = describe(pick, position)
    if not found:
        if pick.unit and not covered:
            raise Refusal("The unit it names is not in the game.")
        why = f"{what} is {covered[0].status}" if pick.unit else f"There is no {what} left"
        raise Refusal(f"{why}{'' if covered else ' in this game'}, so the line cannot take it. Name another.")
    if pick.unit and pick.count != 1:
        alike = likeness(found[0])
        found += [u for u in position.units(status=None) if u.id != pick.unit and eligible(u) and likeness(u) == alike]
    # A type means the counters in plain sight, and those with no name of their own, while there are enough.
    plainest: list[Test] = [lambda unit: not unit.hidden, lambda unit: not (unit.named or unit.batch)]
    for test in (prefer, *plainest * (pick.count != ALL)):
        narrowed = list(filter(test, found)) if test else found
        found = narrowed if len(narrowed) >= max(pick.count, 1) else found
    if pick.count > len(found) and not repeat:
        raise Refusal(
            f"There {'is' if len(found) == 1 else 'are'} only {len(found)} {what}, not {pick.count}. Lower the count."
        )
    if pick.count == ALL or pick.count >= len(found):
        return [found[place % len(found)] for place in range(pick.count or len(found))]
    kinds: dict[str, list[Unit]] = {}
    for unit in found:
        kinds.setdefault(likeness(unit), []).append(unit)
    hints = position.draft.hints if isinstance(position, Table) else NO_HINTS
    # A correction may make counters differ that were alike when the line was typed; it meant those it took.
    meant = [units for units in kinds.values() if any(unit.id in hints.taken_before for unit in units)]
    if len(kinds) > 1 and sum(map(len, meant)) >= pick.count:
        return sorted((unit for units in meant for unit in units), key=lambda u: u.id not in hints.taken_before)[
            : pick.count
        ]
    if len(kinds) > 1:
        rivals = listing((_telling(units, found) for units in kinds.values()), "or", most=6)
        raise Refusal(f"Which {what}? They differ, so name one: {rivals}.")
    spoken_for = set(hints.named_later) - {*hints.taken_before, pick.unit}
    return sorted(found, key=lambda unit: unit.id in spoken_for)[: pick.count]


def _telling(alike: Sequence[Unit], among: Sequence[Unit]) -> str:
    """A unit's name, with whatever sets it apart."""
    unit = alike[0]
    marks = [unit.group] if unit.group and any(other.group != unit.group for other in among) else []
    marks += [unit.status] if any(other.status != unit.status for other in among) else []
    marks += [
        f"{name} {as_word(value)}"
        for name, value in unit.facts.items()
        if any(other.facts.get(name) != value for other in among)
    ]
    marks += [counted(len(alike), "alike", "alike")] if len(alike) > 1 else []
    return unit.name + (f" ({', '.join(marks)})" if marks else "")


def phrase(unit: Unit) -> str:
    """Words that name exactly this unit."""
    return f"{unit.side} {quote(unit.name)}"
