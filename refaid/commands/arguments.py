"""Arguments that take several words or refer to the roster."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil
from typing import Any

import msgspec

from refaid.commands.name_index import found_by_later_words
from refaid.commands.naming import Namer, type_words
from refaid.commands.picks import Pick, phrase, resolve, sized_to_dice, words_for_pick
from refaid.commands.tokens import Token, split
from refaid.engine.formations import order_of_battle
from refaid.engine.kinds import Choice, Kind, Number, Word, sides_named
from refaid.engine.links import likeness
from refaid.engine.position import Position
from refaid.engine.state import ACTIVE, Group, Unit
from refaid.engine.table import Table
from refaid.refusal import Refusal
from refaid.words import bare, fold, listing, matching, quote, remedy, shorten

BEFORE_A_TARGET = ("against", "vs", "v", "at", "on")


class Phrase(Kind):
    """Takes as many words as it needs from the front of those offered."""

    takes_pairs = False  # sees the line's key=value words too
    takes_nothing = False  # has a meaning even when no word is typed

    def fits(self, word: str, position: Position) -> bool:
        return True

    def take(self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any]) -> tuple[Any, int]:
        raise NotImplementedError

    def check(self, stored: Any, position: Position, args: Mapping[str, Any]) -> bool:
        """Whether a value that was not typed is one that could have been."""
        tokens = split(self.write(stored, position))
        return is_same(self.take(tokens, position, args), (stored, len(tokens)))


def is_same(one: object, other: object) -> bool:
    """As they would be stored, where 1, 1.0 and true all differ."""
    return msgspec.json.encode(one, order="sorted") == msgspec.json.encode(other, order="sorted")


class Text(Kind):
    """The rest of the line, exactly as typed."""

    def read(self, word: str, position: Position, name: str) -> Any:
        return word

    def write(self, stored: Any, position: Position) -> str:
        return str(stored)


class NarrowedChoice(Choice):
    """Its buttons are those of its words that suit the arguments before it. With only one, nothing is asked."""

    def options_given(self, position: Position, args: Mapping[str, Any]) -> Sequence[str]:
        raise NotImplementedError

    def fits(self, word: str, position: Position) -> bool:
        return bool(matching(word, self.words)) and not Number().fits(word, position)


class Amount(Number):
    """How many, or 1 if left out. A last number is this and no part of a name: `lose inf 2` is not the unit Inf 2."""

    label = "How many"

    def __init__(self) -> None:
        super().__init__(1, default=1)


class Units(Phrase):
    """One or more units, by default active ones; the rule receives a list.

    Of units that differ, those passing `prefer(unit, args)` are taken without asking.
    With `repeat`, one unit may be named several times over.
    With `suggest_tags`, only units that have one of those tags get a button.
    With `one_phrase`, it takes one name with its count, so that another argument can name units after it.
    With `dice_each`, a formation named alone means one of its units, or as many as the line has dice for.
    """

    single = False
    latest_first = False  # of identical counters, takes the one whose status changed last
    suggest_tags: Sequence[str] = ()
    one_phrase = False
    of_own_side = False  # as a target, it is a friend of whoever acts
    one_side = False  # stops at the first word that names no unit of the same side
    dice_each = 0

    def __init__(
        self,
        among: Callable[[Unit], bool] = lambda unit: unit.status == ACTIVE,
        prefer: Callable[[Unit, Mapping[str, Any]], bool] | None = None,
        repeat: bool = False,
        *,
        suggest_tags: Sequence[str] = (),
        one_phrase: bool = False,
        dice_each: int = 0,
        **how: Any,
    ) -> None:
        super().__init__(**how)
        self.among, self.prefer, self.repeat = among, prefer, repeat
        self.suggest_tags, self.one_phrase, self.dice_each = suggest_tags, one_phrase, dice_each

    def take(self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any]) -> tuple[Any, int]:
        return self.take_for_dice(tokens, position, args, faces_called=0)

    def take_for_dice(
        self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any], faces_called: int
    ) -> tuple[Any, int]:
        try:
            picks, named_alone, taken = self._read_picks(tokens, position, args)
        except Refusal:
            # Only now, so that a ruleset's own name never takes a meaning from a line that had one.
            if units := self.units_called(tokens[0].text, position):
                return msgspec.to_builtins([Pick.of(unit) for unit in units]), 1
            raise
        if self.dice_each:
            picks = sized_to_dice(picks, named_alone, ceil(faces_called / self.dice_each))
        return msgspec.to_builtins(picks), taken

    def _read_picks(
        self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any]
    ) -> tuple[list[Pick], list[int], int]:
        """The picks, the places among them of formations named with no count, and the number of words used."""
        namer, taken, scope = Namer(position, self.among), 0, Pick(args.get("side"))
        picks: list[Pick] = []
        named_alone: list[int] = []
        while taken < len(tokens) and not (picks and (self.single or self.one_phrase)):
            if picks and fold(tokens[taken].text) in ("and", ",", "+") and taken + 1 < len(tokens):
                taken += 1
            elif picks and self.one_side:
                if fold(tokens[taken].text) in BEFORE_A_TARGET and not tokens[taken].quoted:
                    return picks, named_alone, taken + 1
                if not _names_the_same_side(namer, tokens[taken:], scope):
                    break
            pick, words = namer.read(tokens[taken:], scope)
            if pick.is_whole_formation and "all" not in [fold(token.text) for token in tokens[taken : taken + words]]:
                named_alone.append(len(picks))
            picks.append(pick)
            taken, scope = taken + words, Pick(pick.side, pick.group)
        return picks, named_alone, taken

    def units_called(self, word: str, position: Position) -> Sequence[Unit]:
        """Override this to give some units a name of the rules' own, such as a battery's letter."""
        return ()

    def write(self, stored: Any, position: Position) -> str:
        phrases = []
        for pick in msgspec.convert(stored, list[Pick]):
            words = words_for_pick(pick, position)
            phrases.append(f"{words} all" if self.dice_each and pick.is_whole_formation else words)
        return " and ".join(phrases)

    def check(self, stored: Any, position: Position, args: Mapping[str, Any]) -> bool:
        picks = msgspec.convert(stored, list[Pick])
        return bool(picks) and all(pick.is_sound(position) for pick in picks)

    def prefers(self, unit: Unit, position: Position, args: Mapping[str, Any]) -> bool:
        """Override this in place of giving `prefer`, where the choice depends on the position."""
        return self.prefer is None or self.prefer(unit, args)

    def load(self, stored: Any, position: Position, args: Mapping[str, Any]) -> Any:
        chosen: list[Unit] = []
        taken: set[str] = set()

        def prefer(unit: Unit) -> bool:
            return unit.id not in taken and self.prefers(unit, position, args)

        def eligible(unit: Unit) -> bool:
            return self.among(unit) and (self.repeat or unit.id not in taken)

        for pick in msgspec.convert(stored, list[Pick]):
            if pick.unit in taken and not self.repeat:
                raise Refusal(f"{position.unit(pick.unit)} is named twice. Name it once.")
            chosen += resolve(pick, position, eligible, prefer, self.repeat, self.latest_first)
            taken = {unit.id for unit in chosen}
        if self.single and len(chosen) > 1:
            raise Refusal(f"That is {len(chosen)} units, and this line takes one. Name one.")
        if isinstance(position, Table):
            position.draft.picks += [unit.id for unit in chosen]
        return chosen[0] if self.single else chosen

    def options(self, position: Position) -> Sequence[str]:
        kinds: dict[tuple[str, str], dict[str, Unit]] = {}
        for unit in filter(self.among, position.units(status=None)):
            if self.suggest_tags and not position.is_a(unit, *self.suggest_tags):
                continue
            scope = quote(unit.group or unit.side)
            kinds.setdefault((scope, unit.type), {}).setdefault(likeness(unit, position), unit)
        phrases = []
        for (scope, kind), differing in kinds.items():
            for unit in differing.values():
                if len(differing) > 1 or unit.named or _grouped(unit, position):
                    phrases.append(phrase(unit))
                else:
                    phrases.append(f"{scope} {quote(kind)}")
        return phrases


def _names_the_same_side(namer: Namer, tokens: Sequence[Token], scope: Pick) -> bool:
    try:
        pick, _ = namer.read(tokens, scope)
    except Refusal:
        return False
    return pick.side == scope.side


def _grouped(unit: Unit, position: Position) -> bool:
    """Whether side and type alone would also cover units in some group."""
    return unit.group is None and bool(position.groups(unit.side))


class OneUnit(Units):
    """Exactly one unit."""

    single = True


class GroupName(Phrase):
    """A group, with its side in front if both sides have one of that name."""

    def take(self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any]) -> tuple[Any, int]:
        found = groups_named(tokens[0].text, position)
        sides = sides_named(tokens[0].text, position)
        exact = len(found) == 1 and bare(found[0].name) == bare(tokens[0].text)
        if not exact and len(sides) == 1 and len(tokens) > 1:
            own = groups_named(tokens[1].text, position, sides[0])
            if len(own) == 1:
                return list(own[0]), 2
        if not found:
            groups = [formation.group for formation in position.formations()]
            names = found_by_later_words(tokens[0].text, [group.name for group in groups])
            found = [group for group in groups if group.name in names]
        if len(found) > 1:
            rivals = listing((f"{group.side} {group.name}" for group in found), "or", most=8)
            raise Refusal(f"'{tokens[0].text}' could be {rivals}. Type more of it.")
        if not found:
            names = [group.name for group in position.formations()]
            hint = remedy(tokens[0].text, names) if names else "Make one with add SIDE TYPE group=NAME."
            raise Refusal(f"No group is called '{shorten(tokens[0].text)}'. {hint}")
        return list(found[0]), 1

    def fits(self, word: str, position: Position) -> bool:
        return word[:1] not in "+-−"

    def write(self, stored: Any, position: Position) -> str:
        return words_for_group(Group(*stored), position)

    def load(self, stored: Any, position: Position, args: Mapping[str, Any]) -> Any:
        return order_of_battle(position.state).today(Group(*stored))

    def likeliest(self, position: Position) -> Group | None:
        """The first that is suggested."""
        for name in self._suggested_or((), position):
            if len(found := groups_named(name, position)) == 1:
                return found[0]
        return None

    def options(self, position: Position) -> Sequence[str]:
        groups = [each.group for each in position.formations() if position.units(each.group)]
        return [words_for_group(group, position) for group in groups]


def words_for_group(group: Group, position: Position) -> str:
    others = [side for side in position.sides if side != group.side]
    if any(position.formation(Group(side, group.name)) for side in others):
        return f"{quote(group.side)} {quote(group.name)}"
    return quote(group.name)


def groups_named(word: str, position: Position, side: str | None = None) -> list[Group]:
    groups = [formation.group for formation in position.formations(side)]
    names = matching(word, [group.name for group in groups])
    found = [group for group in groups if group.name in names]
    return [group for group in found if position.units(group)] or found


class TypeName(Phrase):
    """A unit type in any of its spellings; any word, where the ruleset lists none."""

    def take(self, tokens: Sequence[Token], position: Position, args: Mapping[str, Any]) -> tuple[Any, int]:
        two = bare(" ".join(token.text for token in tokens[:2]))
        if len(tokens) > 1 and any(bare(word) == two for word in type_words(position)):
            return self.read(two, position, "type"), 2
        return self.read(tokens[0].text, position, "type"), 1

    def read(self, word: str, position: Position, name: str) -> Any:
        words = type_words(position)
        if not position.rulebook.types:
            same = [kind for spelling, kind in words.items() if bare(spelling) == bare(word)]
            return same[0] if same else Word().read(word, position, name)
        found = list(dict.fromkeys(words[each] for each in matching(word, words)))
        found = found or [kind for spelling, kind in words.items() if bare(spelling) + "s" == bare(word)][:1]
        if len(found) == 1:
            return found[0]
        if found:
            raise Refusal(f"'{word}' could be {listing(found, 'or', most=10)}. Type more of it.")
        raise Refusal(f"There is no unit type '{shorten(word)}'. {remedy(word, position.rulebook.types)}")

    def options(self, position: Position) -> Sequence[str]:
        return list(dict.fromkeys(type_words(position).values()))
