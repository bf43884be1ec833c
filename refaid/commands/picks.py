"""Units as a line asks for them, and the counters that this comes to in a position."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from refaid import limits
from refaid.engine.draft import NO_HINTS, PickHints
from refaid.engine.facts import MARKERS
from refaid.engine.formations import order_of_battle
from refaid.engine.kinds import as_word
from refaid.engine.links import likeness, traits_of
from refaid.engine.position import Position
from refaid.engine.state import Group, Unit
from refaid.engine.table import Table
from refaid.refusal import Refusal
from refaid.words import listing, quote

UnitTest = Callable[[Unit], bool]
ALL = 0


class Pick(Struct, frozen=True, omit_defaults=True):
    """Units as they were asked for. A correction picks again, as the referee would have."""

    side: str | None = None
    group: str | None = None
    type: str | None = None
    unit: str | None = None
    count: int = 1
    batch: str | None = None

    @classmethod
    def of(cls, unit: Unit) -> "Pick":
        return cls(unit.side, unit=unit.id)

    @property
    def is_whole_formation(self) -> bool:
        return self.count == ALL and self.names_only_a_formation

    @property
    def names_only_a_formation(self) -> bool:
        return self.group is not None and not (self.type or self.unit or self.batch)

    def test(self, position: Position) -> UnitTest:
        """Says whether a unit is among those asked for. A formation means everything beneath it."""
        if self.unit:
            return lambda unit: unit.id == self.unit
        groups = {self.group}
        if self.group and self.side and position.state.formations:
            order = order_of_battle(position.state)
            groups = {group.name for group in order.family(order.today(Group(self.side, self.group)))}
        return lambda unit: (
            self.side in (None, unit.side)
            and self.type in (None, unit.type)
            and self.batch in (None, unit.batch)
            and (self.group is None or unit.group in groups)
        )

    def is_sound(self, position: Position) -> bool:
        """Whether some words could have asked for this."""
        if unit := position.unit(self.unit):
            return unit.side == self.side and self.count >= 0
        names_something = any((self.unit, self.group, self.type, self.batch))
        return names_something and self.side in (None, *position.sides) and self.count >= 0

    def covered(self, position: Position) -> list[Unit]:
        if self.unit:
            unit = position.unit(self.unit)
            return [unit] if unit else []
        units: Iterable[Unit] = position.state.units.values()
        if self.group and self.side and not position.state.formations:
            units = position.state.members().get(Group(self.side, self.group), [])
        elif self.type:
            units = [unit for unit in units if unit.type == self.type]
        elif not (self.group or self.batch):
            return position.units(self.side, status=None)
        return list(filter(self.test(position), units))


def sized_to_dice(picks: list[Pick], named_alone: Sequence[int], dice_for: int) -> list[Pick]:
    """Gives a count to each formation that was named with none. The line has dice for `dice_for` units."""
    if len(picks) == 1:
        count = max(1, dice_for)
    elif dice_for <= sum(max(1, pick.count) for pick in picks):
        count = 1
    else:
        count = ALL
    return [replace(pick, count=count) if place in named_alone else pick for place, pick in enumerate(picks)]


def describe(pick: Pick, position: Position) -> str:
    """Such as: German Inf of g1."""
    if unit := position.unit(pick.unit):
        words = unit.name
    elif pick.type:
        words = position.type(pick.type).label
    else:
        words = pick.batch or "unit"
    if pick.side:
        words = f"{position.label(pick.side)} {words}"
    return f"{words} of {pick.group}" if pick.group else words


def phrase(unit: Unit) -> str:
    """Words that name exactly this unit."""
    return f"{quote(unit.side)} {quote(unit.name)}"


def words_for_pick(pick: Pick, position: Position) -> str:
    unit = position.unit(pick.unit)
    if pick.unit and not unit:
        raise Refusal("The line names a unit that is not in the game.")
    names = [unit.name] if unit else [pick.group, pick.type or pick.batch]
    words = [quote(word) for word in (pick.side, *names) if word]
    # A formation named alone means all of it.
    usual_count = 1 if unit or pick.type or pick.batch else ALL
    if pick.count != usual_count:
        words.append("all" if pick.count == ALL else f"x{pick.count}")
    return " ".join(words)


def resolve(
    pick: Pick,
    position: Position,
    eligible: UnitTest,
    prefer: UnitTest | None = None,
    repeat: bool = False,
    latest_first: bool = False,
) -> list[Unit]:
    """The counters themselves. With `repeat`, a count above what there is goes round them again."""
    found = _likeliest(_candidates(pick, position, eligible), pick.count, prefer)
    if pick.count == ALL:
        return found
    if latest_first:
        found.sort(key=lambda unit: (unit.id != pick.unit, -unit.order))
    if pick.count > len(found) and not repeat:
        there = "There is" if len(found) == 1 else "There are"
        raise Refusal(f"{there} only {len(found)} {describe(pick, position)}, not {pick.count}. Lower the count.")
    limits.within(pick.count, limits.ROLLS, "units or shots in one line")
    # Shots at a formation go to its units in turn, as clicks on it do.
    if pick.count >= len(found) or (repeat and pick.names_only_a_formation):
        return [found[place % len(found)] for place in range(pick.count)]
    return _some_of(found, pick, position)


def _candidates(pick: Pick, position: Position, eligible: UnitTest) -> list[Unit]:
    covered = pick.covered(position)
    found = list(filter(eligible, covered))
    if not found:
        raise _none_to_take(pick, covered, position)
    if pick.unit and pick.count != 1:
        # A count after one counter's name means it and others like it.
        alike = likeness(found[0], position)
        others = [unit for unit in position.units(status=None) if unit.id != pick.unit and eligible(unit)]
        found += [unit for unit in others if likeness(unit, position) == alike]
    return found


def _none_to_take(pick: Pick, covered: Sequence[Unit], position: Position) -> Refusal:
    if pick.unit and not covered:
        return Refusal("The line names a unit that is not in the game.")
    what = describe(pick, position)
    if pick.unit:
        why = f"{what} cannot be used for that, as it is {covered[0].status}"
    elif covered:
        why = f"There is no {what} left that can be used for that"
    else:
        why = f"There is no {what} in this game"
    return Refusal(f"{why}. Name another unit.")


def _likeliest(units: list[Unit], count: int, prefer: UnitTest | None) -> list[Unit]:
    """A type means the counters in plain sight, and those with no name of their own, while there are enough."""
    tests = [prefer] if prefer else []
    if count != ALL:
        tests += [lambda unit: not unit.hidden, lambda unit: not (unit.named or unit.batch)]
    for test in tests:
        narrowed = list(filter(test, units))
        if len(narrowed) >= max(count, 1):
            units = narrowed
    return units


def _some_of(units: list[Unit], pick: Pick, position: Position) -> list[Unit]:
    """Any will do if they are all alike. If they differ, the referee must say which."""
    hints = position.draft.hints if isinstance(position, Table) else NO_HINTS
    kinds: dict[str, list[Unit]] = {}
    for unit in units:
        kinds.setdefault(likeness(unit, position), []).append(unit)
    if len(kinds) == 1:
        spoken_for = set(hints.named_later) - {*hints.taken_before, pick.unit}
        return sorted(units, key=lambda unit: unit.id in spoken_for)[: pick.count]
    meant = _meant_before(list(kinds.values()), hints)
    if len(meant) >= pick.count:
        return meant[: pick.count]
    rivals = listing((_told_apart(alike, units, position) for alike in kinds.values()), "or", most=6)
    raise Refusal(f"Which {describe(pick, position)}? They differ, so name one: {rivals}.")


def _meant_before(kinds: Sequence[list[Unit]], hints: PickHints) -> list[Unit]:
    """A correction may make counters differ that were alike when the line was typed; it meant those it took."""
    meant = []
    for alike in kinds:
        if any(unit.id in hints.taken_before for unit in alike):
            meant += alike
    return sorted(meant, key=lambda unit: unit.id not in hints.taken_before)


def _told_apart(alike: Sequence[Unit], among: Sequence[Unit], position: Position) -> str:
    """A unit's name, with whatever sets it apart."""
    unit = alike[0]
    marks = []
    if unit.group and any(other.group != unit.group for other in among):
        marks.append(unit.group)
    if any(other.status != unit.status for other in among):
        marks.append(unit.status)
    for name, value in traits_of(unit, position).items():
        if any(traits_of(other, position).get(name) != value for other in among):
            marks.append(as_word(value) if name == MARKERS.name else f"{name} {as_word(value)}")
    if len(alike) > 1:
        marks.insert(0, f"one of {len(alike)} alike")
    return f"{unit.name} ({', '.join(marks)})" if marks else unit.name
