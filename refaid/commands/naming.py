"""Reads the words that name some units into a pick."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from refaid.commands.name_index import NameIndex, found_by_later_words, names_within
from refaid.commands.picks import ALL, Pick, UnitTest, describe
from refaid.commands.tokens import Token
from refaid.engine.kinds import Count, Modifier, side_words, sides_named
from refaid.engine.position import Position
from refaid.engine.state import Unit
from refaid.refusal import Refusal
from refaid.words import bare, fold, listing, matching, nearest, shorten, words_in

LONGEST_NAME = 5  # words in a name typed without quotes
MOST_LISTED = 12

# How well a word fits a type or a name.
ABBREVIATED, BEGUN, LOOSELY_SPELT, WHOLE, LETTER_FOR_LETTER = range(5)


class _Match(NamedTuple):
    fit: int
    pick: Pick


class _Scope(NamedTuple):
    """A side or a formation at the front of a phrase."""

    words: int
    named_in_full: bool
    pick: Pick


class _Reading(NamedTuple):
    """Of rival readings the longest wins, and then the one with the best score."""

    words: int
    score: int
    pick: Pick


def _score(fit: int, scope_in_full: bool) -> int:
    return 2 * fit + (1 if scope_in_full else 0)


def type_words(position: Position) -> dict[str, str]:
    """Every spelling of a unit type, with the type it means."""
    kinds = list(position.rulebook.types.values())
    if not kinds:
        kinds = [position.type(name) for name in names_within(Pick(), position).types]
    words = {alias: kind.name for kind in kinds for alias in (*kind.aliases, kind.label)}
    return words | {kind.name: kind.name for kind in kinds}


class Namer:
    def __init__(self, position: Position, eligible: UnitTest) -> None:
        self.position, self.eligible = position, eligible
        self.units = names_within(Pick(), position).units
        self.types = type_words(position)
        self.sides = side_words(position)

    def read(self, tokens: Sequence[Token], earlier: Pick) -> tuple[Pick, int]:
        """One phrase from the front of the tokens, and how many it took. `earlier` is the line's scope so far."""
        words = self._words_of_name(tokens)
        readings = [*self._scoped_readings(words), *self._run_together_readings(words[0])]
        # Only as a last resort, so that it takes no word away from a type or the beginning of a name.
        readings = readings or list(self._later_word_readings(words))
        if not readings:
            raise self._unknown(words)
        taken, score = max((reading.words, reading.score) for reading in readings)
        best = [reading.pick for reading in readings if (reading.words, reading.score) == (taken, score)]
        pick = self._one_of(list(dict.fromkeys(best)), earlier, " ".join(words[:taken]))
        count = self._count_in(tokens[taken]) if taken < len(tokens) else None
        if count is None:
            return pick, taken
        return replace(pick, count=count), taken + 1

    def _words_of_name(self, tokens: Sequence[Token]) -> list[str]:
        words: list[str] = []
        for token in tokens[: LONGEST_NAME + 2]:
            # Punctuation is ignored in names, so `inf +1` would otherwise be the unit Inf 1.
            is_modifier = not token.quoted and Modifier().fits(token.text, self.position)
            if words and is_modifier and not any(f"{words[-1]} {token.text}" in unit.name for unit in self.units):
                break
            words.append(token.text if token.quoted else token.text.rstrip(","))
        return words

    def _count_in(self, token: Token) -> int | None:
        word = token.text.rstrip(",")
        if token.quoted:
            return None
        if fold(word) == "all":
            return ALL
        if Count().fits(word, self.position):
            return int(Count(len(self.units) + 1_000).read(word, self.position, ""))
        return None

    def _scoped_readings(self, words: Sequence[str]) -> Iterator[_Reading]:
        for scope in self._scopes(words):
            within = names_within(scope.pick, self.position)
            for length in range(1, min(LONGEST_NAME, len(words) - scope.words) + 1):
                thing = " ".join(words[scope.words : scope.words + length])
                for fit, pick in self._matches(thing, scope.pick, within, several_words=length > 1):
                    yield _Reading(scope.words + length, _score(fit, scope.named_in_full), pick)
            if scope.pick.group:
                score = _score(WHOLE, False) if scope.named_in_full else _score(ABBREVIATED, True)
                yield _Reading(scope.words, score, replace(scope.pick, count=ALL))
            elif scope.words == len(within.types) == 1 and (len(words) == 1 or Count().fits(words[1], self.position)):
                # A side with one type of unit needs no type, unless a word follows that could be meant as one.
                yield _Reading(1, _score(ABBREVIATED, False), replace(scope.pick, type=within.types[0]))

    def _run_together_readings(self, typed: str) -> Iterator[_Reading]:
        """A side and a type in one word: gi, st34b."""
        word = bare(typed)
        if word in map(bare, self.sides):
            return
        for spelling, side in self.sides.items():
            cuts = [cut for cut in range(1, len(word)) if bare(spelling).startswith(word[:cut])]
            for cut in cuts:
                within = names_within(Pick(side), self.position)
                for fit, pick in self._matches(word[cut:], Pick(side), within, begun_names=False):
                    yield _Reading(1, _score(BEGUN, False) if fit > BEGUN else _score(ABBREVIATED, True), pick)

    def _later_word_readings(self, words: Sequence[str]) -> Iterator[_Reading]:
        """cameron is the 79th Cameron Highlanders."""
        for scope in self._scopes(words):
            if scope.pick.group:
                continue
            named = [(unit.name, Pick.of(unit)) for unit in names_within(scope.pick, self.position).units if unit.named]
            for formation in self.position.formations(scope.pick.side):
                named.append((formation.name, replace(Pick(formation.side, formation.name), count=ALL)))
            for end in range(scope.words + 1, len(words) + 1):
                found = set(found_by_later_words(" ".join(words[scope.words : end]), (name for name, _ in named)))
                if not found:
                    break
                yield from (_Reading(end, _score(BEGUN, True), pick) for name, pick in named if name in found)

    def _scopes(self, words: Sequence[str]) -> Iterator[_Scope]:
        yield _Scope(0, True, Pick())
        sides = sides_named(words[0], self.position)
        side_in_full = any(bare(words[0]) == bare(word) for word in self.sides)
        for side in sides:
            yield _Scope(1, side_in_full, Pick(side))
        yield from self._formation_scopes(words[0], None, length=1)
        if len(words) > 1:
            for side in sides:
                yield from self._formation_scopes(words[1], side, length=2)

    def _formation_scopes(self, word: str, side: str | None, length: int) -> Iterator[_Scope]:
        formations = self.position.formations(side)
        for name in matching(word, [formation.name for formation in formations]):
            for formation in formations:
                if formation.name == name:
                    yield _Scope(length, bare(name) == bare(word), Pick(formation.side, name))

    def _matches(
        self, thing: str, scope: Pick, within: NameIndex, several_words: bool = False, begun_names: bool = True
    ) -> list[_Match]:
        """Types and names that the words could be. A beginning counts only if nothing matches whole."""
        word = bare(thing)
        found = self._whole_matches(thing, scope, within)
        if found or not word:
            return found
        if not several_words:
            present = within.types
            types = {kind for spelling, kind in self.types.items() if kind in present and _begins(spelling, word)}
            found += [_Match(BEGUN, replace(scope, type=kind)) for kind in sorted(types)]
        if begun_names:
            batches = [batch for batch in within.batches if bare(batch).startswith(word)]
            found += [_Match(BEGUN, replace(scope, batch=batch)) for batch in batches]
            found += [_Match(BEGUN, Pick.of(unit)) for unit in within.begun_by(thing)]
        if found or several_words:
            return found
        return _abbreviated_matches(word, within.units)

    def _whole_matches(self, thing: str, scope: Pick, within: NameIndex) -> list[_Match]:
        word = bare(thing)
        namesakes = within.spelt_like(thing)
        found = []
        for unit in namesakes:
            if unit.named and unit.name == thing:
                found.append(_Match(LETTER_FOR_LETTER, Pick.of(unit)))
            elif fold(unit.name) == fold(thing):
                found.append(_Match(WHOLE, Pick.of(unit)))
        types = [kind for spelling, kind in self.types.items() if bare(spelling) == word]
        found += [_Match(WHOLE, replace(scope, type=kind)) for kind in types]
        found += [_Match(WHOLE, replace(scope, batch=batch)) for batch in within.batches if bare(batch) == word]
        return found or [_Match(LOOSELY_SPELT, Pick.of(unit)) for unit in namesakes]

    def _one_of(self, picks: Sequence[Pick], earlier: Pick, words: str) -> Pick:
        """Narrows rival readings to those that could be meant, and refuses if several are left."""
        found: dict[Pick, list[Unit]] = {}
        for pick in picks:
            covered = pick.covered(self.position)
            for side in dict.fromkeys(unit.side for unit in covered):
                found.setdefault(replace(pick, side=side), []).extend(unit for unit in covered if unit.side == side)
        # The side or group named earlier in the line carries on: kill german inf mg.
        in_earlier_scope = earlier.test(self.position)
        for test in (self.eligible, in_earlier_scope, self.position.counts):
            narrowed = {pick: list(filter(test, units)) for pick, units in found.items()}
            if any(narrowed.values()):
                found = {pick: units for pick, units in narrowed.items() if units}
        distinct = {tuple(unit.id for unit in units): pick for pick, units in found.items()}
        if len(distinct) > 1:
            rivals = listing((describe(pick, self.position) for pick in distinct.values()), "or", most=8)
            raise Refusal(f"'{shorten(words)}' could be {rivals}. Type more of the name, or its side or group.")
        pick = next(iter(distinct.values()), picks[0])
        if earlier.group and pick.type and not pick.group and any(map(in_earlier_scope, found.get(pick, ()))):
            return replace(pick, group=earlier.group)
        return pick

    def _unknown(self, words: Sequence[str]) -> Refusal:
        sides = sides_named(words[0], self.position)
        side = sides[0] if len(sides) == 1 else None
        known = [unit for unit in self.units if self.eligible(unit) and side in (None, unit.side)]
        choices = list(dict.fromkeys(unit.name if unit.named else unit.type for unit in known))
        hint = "There is no unit to choose from. Add one first."
        if choices:
            hint = f"Name one of: {listing(choices, 'or', most=MOST_LISTED)}."
        if side and len(words) == 1:
            return Refusal(f"Which {self.position.label(side)} unit? {hint}")
        word = words[1] if side else words[0]
        formations = [formation.name for formation in self.position.formations()]
        if likely := _near_names(word, [*choices, *self.position.sides, *formations]):
            hint = f"Did you mean {listing(likely, 'or', most=4)}?"
        elif len(choices) > MOST_LISTED and any(unit.named for unit in known):
            hint = "Type any word of its name."
        return Refusal(f"No unit is called '{shorten(word)}'. {hint}")


def _near_names(typed: str, names: Sequence[str]) -> list[str]:
    """The name that the word is a slip for, or those that have the word that it is a slip for."""
    likely = nearest(typed, [*(word for name in names for word in words_in(name)), *names])
    if likely is not None and likely in names:
        return [likely]
    return [name for name in dict.fromkeys(names) if likely in words_in(name)]


def _begins(spelling: str, word: str) -> bool:
    return bare(spelling).startswith(word) or word == bare(spelling) + "s"


def _abbreviated_matches(word: str, units: Sequence[Unit]) -> list[_Match]:
    """i7 is Inf 7."""
    numbered = re.fullmatch(r"(\D+?)(h?[0-9]+)", word)
    if not numbered:
        return []
    stem, number = numbered.groups()
    return [
        _Match(ABBREVIATED, Pick.of(unit))
        for unit in units
        if not unit.named and unit.name.endswith(f" {number}") and bare(unit.name).startswith(stem)
    ]
