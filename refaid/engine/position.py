"""A position, as rules and panels read it."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, TypeVar, cast

import msgspec

from refaid.engine.charts import Chart, no_such_chart
from refaid.engine.decks import DRAWN, DRAWN_IN_SECRET, LAST, LAST_IN_SECRET, deck_key, decks_of, require_deck
from refaid.engine.declarations import Section
from refaid.engine.facts import FOG, SIDE_NAME, Fact
from refaid.engine.formations import order_of_battle, units_beneath
from refaid.engine.links import target_of, units_linking
from refaid.engine.rulebook import Rulebook
from refaid.engine.setup import UnitType
from refaid.engine.slips import check_holder, check_status
from refaid.engine.state import ACTIVE, DESTROYED, Clock, Formation, Group, Holder, Owed, Scope, State, Unit, holder_key
from refaid.refusal import Refusal
from refaid.words import fold

T = TypeVar("T")
REFEREE = "referee"
PUBLIC = "public"
ANYTHING = "anything"
_NOT_SET: Any = object()


def fact_key(holder: Holder, name: str) -> Hashable:
    return holder_key(holder), name


def status_key(unit_id: str) -> Hashable:
    return "status", unit_id


class Position:
    """Read-only. `rulebook`, `state`, `viewer` and `deck_fact` are for refaid itself: a ruleset uses the methods."""

    _notes_reads = False  # looking facts up is the busiest thing that the program does

    def __init__(self, rulebook: Rulebook, state: State, viewer: str = REFEREE) -> None:
        self.rulebook = rulebook.as_arranged(state.arrangement)
        self._state, self.viewer = state, viewer

    def _note_read(self, what: Hashable) -> None:
        """Odds must know what a rule's outcome can depend on. Going through `state` counts as reading it all."""

    @property
    def state(self) -> State:
        self._note_read(ANYTHING)
        return self._state

    def _stored(self, holder: Holder, name: str, otherwise: Any = None) -> Any:
        if self._notes_reads:
            self._note_read(fact_key(holder, name))
        return self._state.stored(holder).get(name, otherwise)

    @property
    def clock(self) -> Clock:
        return self._state.clock

    @property
    def turns(self) -> int | None:
        """The scenario's length, if it has one."""
        return self.rulebook.setup.turns

    @property
    def sides(self) -> list[str]:
        return list(self.rulebook.sides)

    @property
    def due(self) -> list[Owed]:
        return list(self.state.due.values())

    def enemy(self, side: str) -> str:
        """The next side in order: in a two-sided game, the other one."""
        sides = self.sides
        return sides[(sides.index(side) + 1) % len(sides)]

    def label(self, side: str) -> str:
        if named := self._stored(side, SIDE_NAME.name):
            return str(named)
        return next((each.label for each in self.rulebook.setup.sides if each.name == side), side)

    def knows(self, side: str) -> bool:
        """Whether whoever is looking may know that side's own business."""
        return self.viewer in (REFEREE, side) or not self.get(FOG)

    def plays(self, side: str) -> bool:
        """False only for another side's player, so that `offered` can keep a side's actions off its enemy's phone."""
        return self.viewer == side or self.viewer not in self.sides

    def units(
        self, of: str | Group | None = None, *, status: str | None = ACTIVE, tag: str | None = None
    ) -> list[Unit]:
        """A side's units, those beneath a formation, or all, in roster order. A type's name serves as a tag too."""
        if status is not None:
            check_status(status, self.rulebook)
        among: Iterable[Unit] = self.state.units.values()
        if isinstance(of, Group):
            among = units_beneath(self.state, of)
        elif isinstance(of, str):
            among = self.state.units_of(of)
        if status is not None:
            among = [unit for unit in among if unit.status == status]
        return list(among) if tag is None else [unit for unit in among if self.is_a(unit, tag)]

    def has(self, side: str, tag: str) -> bool:
        """Whether a side has an active unit of that type or tag. It is quick enough to ask for every unit."""
        by_type = self.state.cached_for(
            side, "one of each type", lambda: {unit.type: unit for unit in self.units(side)}
        )
        return self.state.cached_for(side, ("has", tag), lambda: any(self.is_a(unit, tag) for unit in by_type.values()))

    def unit(self, id: str | None) -> Unit | None:
        """The unit as it is now. A Unit in hand does not follow later changes."""
        return self.state.units.get(id or "")

    def status(self, unit: Unit) -> str:
        """Its status as it is now."""
        self._note_read(status_key(unit.id))
        return self._state.units.get(unit.id, unit).status

    def named(self, name: str, side: str) -> Unit | None:
        """A side's unit of that name, whatever its case or accents."""
        return next((unit for unit in self.units(side, status=None) if fold(unit.name) == fold(name)), None)

    def groups(self, side: str | None = None) -> list[Group]:
        """The groups that have units of their own. `formations` also has those that only hold other groups."""
        return [group for group in self.state.members() if side in (None, group.side)]

    def formations(self, side: str | None = None) -> list[Formation]:
        return [each for each in order_of_battle(self.state).formations.values() if side in (None, each.side)]

    def formation(self, group: Group) -> Formation | None:
        return order_of_battle(self.state).formations.get(group)

    def parent(self, group: Group) -> Group | None:
        return order_of_battle(self.state).parent(group)

    def children(self, group: Group) -> list[Group]:
        return order_of_battle(self.state).children(group)

    def commander(self, group: Group) -> Unit | None:
        formation = self.formation(group)
        return self.unit(formation.commander) if formation else None

    def holders(self, scope: Scope) -> Sequence[Holder]:
        """Everything that can hold a fact of the game, of a side, of a group or of a unit."""
        if scope == "unit":
            return self.units(status=None)
        if scope == "group":
            return [formation.group for formation in self.formations()]
        return self.sides if scope == "side" else [None]

    def type(self, unit: Unit | str) -> UnitType:
        name = unit if isinstance(unit, str) else unit.type
        return self.rulebook.types.get(name) or _any_word(name, self._state.type_labels.get(name))

    def is_a(self, unit: Unit, *tags: str) -> bool:
        """Whether the unit's type has any of these as its name or among its tags."""
        return unit.type in tags or any(tag in tags for tag in self.type(unit).tags)

    def total(self, side: str | Group) -> int:
        """The units that count, of a side or beneath a formation, whatever has become of them."""
        return self.state.cached_for(side, "total", lambda: len(self.counted(side)))

    def lost(self, side: str | Group) -> int:
        return self.state.cached_for(side, "lost", lambda: len(self.counted(side, DESTROYED)))

    def counts(self, unit: Unit) -> bool:
        """Whether it is one of its side's total, and a loss when destroyed."""
        kind = self.rulebook.types.get(unit.type)
        if kind is None:
            return True
        if isinstance(kind.counts, bool):
            return kind.counts
        return bool(self._stored(None, kind.counts))

    def counted(self, of: str | Group, status: str | None = None) -> list[Unit]:
        """The units that count, whatever their status unless one is given."""
        if status is not None:
            check_status(status, self.rulebook)
        counted = self.state.cached_for(of, "counted", lambda: self._counted(of))
        return list(counted) if status is None else [unit for unit in counted if unit.status == status]

    def _counted(self, of: str | Group) -> list[Unit]:
        units = self.units(of, status=None)
        one_of_each_type = {unit.type: unit for unit in units}
        types_that_count = {name for name, unit in one_of_each_type.items() if self.counts(unit)}
        return [unit for unit in units if unit.type in types_that_count]

    def counted_by(self, fact: Fact[T], of: str | Group) -> dict[T, list[Unit]]:
        """The units that count, sorted by a fact of theirs. It is quick enough to ask often of a large army."""
        if fact.derive or fact.link:
            return self._counted_by(fact, of)
        sorted_units = self.state.cached_for(of, ("counted by", fact.name), lambda: self._counted_by(fact, of))
        return {value: list(units) for value, units in sorted_units.items()}

    def _counted_by(self, fact: Fact[T], of: str | Group) -> dict[T, list[Unit]]:
        sorted_units: dict[T, list[Unit]] = {}
        of_type: dict[str, T] = {}
        for unit in self.counted(of):
            if fact.derive or fact.link or fact.name in unit.facts:
                value = self.get(fact, unit)
            elif unit.type in of_type:
                value = of_type[unit.type]
            else:
                value = of_type[unit.type] = self.get(fact, unit)
            sorted_units.setdefault(value, []).append(unit)
        return sorted_units

    def get(self, fact: Fact[T], holder: Holder = None) -> T:
        """What is stored; else the unit type's value, the derived value or the default."""
        if not (fact.of == "unit" and isinstance(holder, Unit)):
            check_holder(fact.name, fact.of, holder, self.rulebook)
        value = self._raw(fact, holder, _NOT_SET)
        # Release 1.0.0 let the referee store none in a derived fact, which no rule is ready for.
        if fact.derive and (value is _NOT_SET or (value is None and fact.kind)):
            return fact.derive(self, holder)
        if fact.link and isinstance(value, dict):
            target = target_of(value, holder, self.state)
            return cast(T, target.name if target else None)
        return fact.default if value is _NOT_SET else cast(T, value)

    def _raw(self, fact: Fact[Any], holder: Holder, otherwise: Any = None) -> Any:
        """The raw value, from the holder or its unit type."""
        if isinstance(holder, Unit):
            kind = self.rulebook.types.get(holder.type)
            otherwise = kind.values.get(fact.name, otherwise) if kind else otherwise
        return self._stored(holder, fact.name, otherwise)

    def linked(self, link: Fact[str | None], holder: Holder = None) -> Unit | None:
        """The unit that a link refers to."""
        return target_of(self._raw(link, holder), holder, self.state)

    def linking(self, link: Fact[str | None], unit: Unit) -> list[Unit]:
        """The units whose link refers to this one."""
        return units_linking(link, unit, self.state)

    def charts(self) -> dict[str, Chart]:
        """Every chart in the game, by its name."""
        return dict(self._state.charts)

    def chart(self, name: str) -> Chart | None:
        return self._state.charts.get(name)

    def require_chart(self, name: str) -> Chart:
        """The chart; the line is refused if the game has none of that name."""
        if chart := self.chart(name):
            return chart
        raise no_such_chart(name, list(self.state.charts))

    def decks(self) -> list[str]:
        """The name of every deck and bag in the game."""
        return list(decks_of(self))

    def cards_left(self, deck: str) -> dict[str, int]:
        """What the deck holds now, less what has been drawn since it was shuffled."""
        left = Counter(require_deck(self, deck).contents(self))
        left.subtract(self.deck_fact(deck, DRAWN, {}))
        left.subtract(self.deck_fact(deck, DRAWN_IN_SECRET, {}))
        return {card: count for card, count in left.items() if count > 0}

    def last_card(self, deck: str) -> str | None:
        """The card last drawn, even if it has been put back since."""
        found = require_deck(self, deck)
        card: str | None = self.deck_fact(deck, LAST_IN_SECRET) or self.deck_fact(deck, LAST)
        # It may be the card of a hidden unit.
        return card if self.viewer == REFEREE or card in found.contents(self) else None

    def deck_fact(self, deck: str, name: str, otherwise: Any = None) -> Any:
        self._note_read((deck_key(deck), name))
        return self._state.stored_under(deck_key(deck)).get(name, otherwise)

    def section(self, section: Section[T]) -> T | None:
        """The scenario's table of that name, if it has one."""
        data = self.rulebook.setup.sections.get(section.name)
        return None if data is None else msgspec.convert(data, section.shape)

    def require_section(self, section: Section[T]) -> T:
        """The scenario's table; the line is refused if it has none."""
        found = self.section(section)
        if found is None:
            raise Refusal(f"That rule cannot be used in this scenario, whose file has no [{section.name}] part.")
        return found

    def holder_of(self, owed: Owed) -> Holder:
        """Whoever an item is owed for: its unit as it is now, its group, its side, or None."""
        return self.unit(owed.unit_id) or owed.group or owed.side

    def side_of(self, owed: Owed) -> str:
        if owed.side is None:
            raise TypeError(f"{owed.rule} was owed for no side")
        return owed.side

    def group_of(self, owed: Owed) -> Group:
        if owed.group is None:
            raise TypeError(f"{owed.rule} was owed for no group")
        return owed.group

    def unit_of(self, owed: Owed) -> Unit:
        if owed.unit_id is None:
            raise TypeError(f"{owed.rule} was owed for no unit")
        unit = self.unit(owed.unit_id)
        if unit is None:
            raise Refusal("That is owed for a unit that is no longer in the game. Type skip to pass over it.")
        return unit


def _any_word(name: str, label: str | None) -> UnitType:
    return UnitType(name, label or name[:1].upper() + name[1:])
