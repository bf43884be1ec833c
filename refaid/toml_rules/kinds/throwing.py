"""Throws a hand in one of three ways: added up, counted for hits, or read for symbols."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from refaid.commands.tokens import key_word
from refaid.dice.notation import Dice, parse
from refaid.dice.pools import Pool
from refaid.dice.symbols import SymbolDie, symbols_on
from refaid.engine.chance import Face
from refaid.engine.handfuls import Fallen, Handful, throw_handful
from refaid.engine.roll import working_of
from refaid.refusal import RuleFailure
from refaid.toml_rules.kinds.base import Thrown
from refaid.toml_rules.kinds.hands import Hand, SomeDice, Throwing, are_like_dice
from refaid.toml_rules.modifiers import in_words, total_of
from refaid.toml_rules.spelling import in_words as value_in_words
from refaid.toml_rules.sums.roll_names import so_many
from refaid.toml_rules.sums.scores import COUNTS_OF_FACES, FACES, OPPOSING, faces_that_matter, scores_of_numbers
from refaid.words import fold

if TYPE_CHECKING:
    from refaid.toml_rules.occasion import Occasion

NO_DICE = "no dice to throw"


class _Scored(NamedTuple):
    score: int | None
    working: str
    scores: dict[str, Any]


def throw_hand(hand: Hand, how: Throwing, occasion: Occasion, verb: str = "hitting on") -> Thrown:
    """Gives its scores to the sums that follow."""
    dice = hand.in_hand(occasion.names)
    thrower = _Thrower(hand, how, occasion)
    if any(isinstance(some.die, SymbolDie) for some in dice):
        scored = thrower.read_symbols(dice)
    elif hand.hits_on or hand.hits_up_to:
        scored = thrower.count_hits(dice, verb)
    else:
        scored = thrower.add_up(dice)
    occasion.note_scores({hand.prefix + name: score for name, score in scored.scores.items()})

    score, working = scored.score, scored.working
    if hand.score:
        # Within opposing_score, a word such as total is of the opposing dice.
        names = occasion.names.twin()
        names.given = {**names.given, **scored.scores} if hand.prefix else names.given
        score = names.number(hand.score)
        if hand.counts_hits(occasion.contents):
            score = max(0, score)
            occasion.note_scores({f"{hand.prefix}hits": score})
        if score != scored.score and scored.score is not None:
            working += f", counting as {score}"
    if "natural" not in scored.scores and score is not None and occasion.roll.kind.KEY != "dice":
        # Nothing else in an opposed roll would say what its symbols come to.
        working += f" = {score}"
    occasion.note_scores({f"{hand.prefix}score": score or 0})
    return Thrown(working, score)


class _Thrower:
    def __init__(self, hand: Hand, how: Throwing, occasion: Occasion) -> None:
        self.hand, self.how, self.occasion = hand, how, occasion
        self.table, self.names = occasion.table, occasion.names
        self.again = hand.thrown_again(self.names)
        self.wanted: Collection[str] = occasion.wanted
        if hand.prefix:
            self.wanted = {name.removeprefix(OPPOSING) for name in occasion.wanted}

    def _faces_again(self, faces: Sequence[Face], hitting: Collection[Face] = ()) -> frozenset[Face]:
        named = {str(COUNTS_OF_FACES.get(what, what)) for what in self.again}
        again = {face for face in faces if named & (set(face.split("-")) if isinstance(face, str) else {str(face)})}
        if "hits" in named:
            again |= set(hitting)
        if "misses" in named:
            again |= set(faces) - set(hitting)
        return frozenset(again)

    def add_up(self, dice: Sequence[SomeDice]) -> _Scored:
        how, bonus = self.how, total_of(self.how.modifiers)
        parts = [so_many(some.number, str(some.die)) for some in dice if some.number]
        written = "+".join(parts)
        if not written:
            scores = scores_of_numbers([], self.wanted) | {"total": bonus, "natural": 0, "thrown": 0}
            return _Scored(bonus, working_of(NO_DICE, 0, how.modifiers), scores)

        pools = parse(written).pools
        on_the_dice = [face for pool in pools for face in pool.die.faces]
        again = self._faces_again(on_the_dice)
        reads_faces = bool(faces_that_matter(on_the_dice, set(self.wanted) - {"natural"})) or FACES in self.wanted
        handfuls = [parse(part) for part in parts]
        are_plain = all(map(_is_plain, handfuls))
        if again and not are_plain:
            raise RuleFailure(f"Single dice of {written} cannot be thrown again. Give plain dice, such as 2d6.")
        if are_plain and (again or reads_faces):
            faces, working = self._add_up_plain([each.pools[0] for each in handfuls], again)
            natural = sum(map(int, faces))
        else:
            roll = self.table.roll(written, how.purpose, *how.modifiers, side=how.side, good=how.good)
            faces, working, natural = roll.faces if reads_faces else (), str(roll), roll.total - bonus
        scores = scores_of_numbers(faces, self.wanted)
        scores |= {"total": natural + bonus, "natural": natural, "thrown": sum(pool.number for pool in pools)}
        return _Scored(natural + bonus, working, scores)

    def _add_up_plain(self, pools: Sequence[Pool], again: frozenset[Face]) -> Fallen:
        how = self.how
        is_one_throw = len(pools) == 1 and not again
        # The modifiers are added once, and not to each throw.
        modifiers = tuple(how.modifiers) if is_one_throw else ()
        fallen = []
        for pool in pools:
            handful = Handful(pool.number, pool.die, how.purpose, int, again, "", modifiers, how.side, how.good)
            fallen.append(throw_handful(self.table, handful))
        if is_one_throw:
            return fallen[0]
        faces = [face for each in fallen for face in each.faces]
        throws = "; ".join(each.working for each in fallen)
        standing = "+".join(map(str, faces))
        working = throws if throws.startswith(f"{standing} ") or throws == standing else f"{throws}; so {standing}"
        total = sum(map(int, faces))
        return Fallen(faces, working_of(working.removesuffix(f" = {total}"), total, how.modifiers))

    def count_hits(self, dice: Sequence[SomeDice], verb: str) -> _Scored:
        needs = self.names.number(self.hand.hits_up_to or self.hand.hits_on[0])
        face_needed = self._face_needed(needs)
        faces: list[Face] = []
        hits, thrown, workings = 0, 0, []
        for number, die in dice:
            if number == 0:
                continue
            written = _like_dice(so_many(number, str(die)))
            count, fallen = self._count_one_kind(written, face_needed)
            hits += count
            thrown += parse(written).pools[0].number
            faces += fallen.faces
            working = f"{written}, {verb} {face_needed} or {'less' if self.hand.hits_up_to else 'more'}"
            if reasons := in_words(self.how.modifiers):
                working += f" ({needs}, with {', '.join(reasons)})"
            workings.append(f"{working}: {fallen.working}")
        scores = scores_of_numbers(faces, self.wanted)
        scores |= {"hits": hits, "misses": max(0, thrown - hits), "thrown": thrown, "natural": sum(map(int, faces))}
        return _Scored(hits, "; ".join(workings) or NO_DICE, scores)

    def _face_needed(self, needs: int) -> int:
        hand = self.hand
        face = max(0, needs - total_of(self.how.modifiers))
        if hand.hits_up_to:
            face = max(face, hand.always_hits)
            return min(face, hand.always_misses - 1) if hand.always_misses else face
        face = max(face, hand.always_misses + 1) if hand.always_misses else face
        return min(face, hand.always_hits) if hand.always_hits else face

    def _count_one_kind(self, written: str, face_needed: int) -> tuple[int, Fallen]:
        how, pool = self.how, parse(written).pools[0]
        is_low = bool(self.hand.hits_up_to)
        hitting = {face for face in pool.die.faces if (face <= face_needed if is_low else face >= face_needed)}
        test = f"{face_needed}{'-' if is_low else '+'}"
        again = self._faces_again(pool.die.faces, hitting)
        matter = faces_that_matter(pool.die.faces, self.wanted)
        if pool.explodes and again:
            raise RuleFailure("Dice that explode cannot be thrown again as well. Mend the ruleset.")
        if pool.explodes or not (again or matter):
            roll = self.table.roll(f"{written} {test}", how.purpose, side=how.side, good="high")
            return roll.total, Fallen(roll.faces if matter else (), str(roll))

        def meaning(face: Face) -> tuple[bool, Face | None]:
            return face in hitting, face if face in matter else None

        handful = Handful(pool.number, pool.die, how.purpose, meaning, again, test, side=how.side, good="high")
        fallen = throw_handful(self.table, handful)
        return sum(face in hitting for face in fallen.faces), fallen

    def read_symbols(self, dice: Sequence[SomeDice]) -> _Scored:
        """Modifiers add dice of the first kind, or take them away."""
        symbol_dice = [(number, die) for number, die in dice if isinstance(die, SymbolDie)]
        symbols = {symbol for _, die in symbol_dice for symbol in die.symbols}
        hitting = {self._symbol(text, symbols) for text in self.hand.hits_on}
        faces: list[str] = []
        workings: list[str] = []
        more = total_of(self.how.modifiers)
        for number, die in symbol_dice:
            if number + more > 0:
                handful = self._symbol_handful(number + more, die, hitting, symbols)
                if workings:
                    handful = handful._replace(purpose=f"{handful.purpose} {die.name}")
                fallen = throw_handful(self.table, handful)
                faces += map(str, fallen.faces)
                reasons = ", ".join(in_words(self.how.modifiers)) if not workings else ""
                why = f" ({number}, with {reasons})" if reasons else ""
                workings.append(f"{handful.written(handful.number)}{why}: {fallen.working}")
            more = min(0, number + more)

        shown = symbols_on(faces)
        scores: dict[str, Any] = {key_word(symbol): shown[symbol] for symbol in symbols}
        hits = sum(shown[symbol] for symbol in hitting) if hitting else None
        scores |= {FACES: sorted(faces), "thrown": len(faces)}
        if hits is not None:
            scores |= {"hits": hits, "misses": sum(not hitting & set(face.split("-")) for face in faces)}
        return _Scored(hits, "; ".join(workings) or NO_DICE, scores)

    def _symbol(self, text: str, symbols: Collection[str]) -> str:
        return fold(text) if fold(text) in symbols else fold(value_in_words(self.names.value(text)))

    def _symbol_handful(self, number: int, die: SymbolDie, hitting: set[str], symbols: set[str]) -> Handful:
        matter = faces_that_matter(symbols, self.wanted) if hitting or self.hand.score else symbols

        def meaning(face: Face) -> tuple[int, tuple[str, ...]]:
            shown = str(face).split("-")
            return sum(symbol in hitting for symbol in shown), tuple(each for each in shown if each in matter)

        again = self._faces_again(die.faces, [face for face in die.faces if meaning(face)[0]])
        return Handful(number, die, self.how.purpose, meaning, again, side=self.how.side)


def _like_dice(written: str) -> str:
    """With their number in front, as in 1d6."""
    dice = parse(written)
    if not are_like_dice(dice):
        raise RuleFailure(f"Hits cannot be counted on {written}. Give plain dice, and put the rest under modifiers.")
    pool = dice.pools[0]
    return f"{pool.number}{pool.die.name}{'!' if pool.explodes else ''}"


def _is_plain(dice: Dice) -> bool:
    return are_like_dice(dice) and not dice.pools[0].explodes
