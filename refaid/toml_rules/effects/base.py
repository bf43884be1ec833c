"""An effect, and a table of them with whom they fall on."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from refaid.commands.tokens import key_word
from refaid.engine.position import Position
from refaid.engine.state import Group, Unit
from refaid.toml_rules.parties import Party, Sides, Stack, Subject, units_of
from refaid.toml_rules.sums.names import Lacking
from refaid.words import bare

if TYPE_CHECKING:
    from refaid.toml_rules.checker import Checker
    from refaid.toml_rules.occasion import Occasion

USUAL = "either"  # the target if there is one, and otherwise whoever rolled
CARD = "card"


class Effect(ABC):
    NEEDS_SOMEONE: ClassVar[bool] = True
    RUNS_ONCE: ClassVar[bool] = False  # however many sides it falls on

    def check(self, checker: Checker, party: Party) -> None:
        """`party` is the sort of holder that it will fall on."""
        return

    @abstractmethod
    def run(self, occasion: Occasion, subject: Subject) -> None:
        """`subject` is whoever it falls on."""

    def tables_within(self) -> list[EffectTable]:
        return []


@dataclass
class EffectKeys:
    """What any table of effects may have."""

    on: str = USUAL
    when: str = ""
    only: str = ""

    def __post_init__(self) -> None:
        self.on = ".".join(key_word(word) for word in self.on.split("."))


class EffectTable(NamedTuple):
    """One { table } of a result."""

    keys: EffectKeys
    effects: list[Effect]

    def with_those_within(self) -> Iterator[EffectTable]:
        yield self
        for effect in self.effects:
            for table in effect.tables_within():
                yield from table.with_those_within()

    def check(self, checker: Checker, usual: Party) -> None:
        party = self._party(checker, usual)
        checker.sum(self.keys.when)
        checker.with_each("unit").sum(self.keys.only)
        if party is None:
            return
        if self.keys.only and party != "unit":
            party = "units"
        for effect in self.effects:
            if party == "nobody" and effect.NEEDS_SOMEONE:
                checker.fault('It has nobody to act on. Add for = "unit", "group" or "side" to the roll.')
            else:
                effect.check(checker, party)

    def _party(self, checker: Checker, usual: Party) -> Party | None:
        """None if `on` is at fault."""
        on = self.keys.on
        if on == USUAL:
            return usual
        if on == "self" or (on == "target" and checker.against == "nobody"):
            return checker.own
        if on == CARD and CARD in checker.names:
            return "group"
        return checker.at("on").party_of(on)


def run_tables(occasion: Occasion, tables: Sequence[EffectTable], usual: Subject = None) -> None:
    """Each sees what those before it have changed."""
    for table in tables:
        if not occasion.names.holds(table.keys.when):
            continue
        for place, subject in enumerate(_subjects(occasion, table.keys, usual)):
            for effect in table.effects:
                if (subject is not None or not effect.NEEDS_SOMEONE) and not (place and effect.RUNS_ONCE):
                    effect.run(occasion, subject)


def _subjects(occasion: Occasion, keys: EffectKeys, usual: Subject) -> list[Subject]:
    try:
        whom = _whom(occasion, keys.on, usual)
    except Lacking:
        # Such as the commander of a formation that has none.
        return []
    subjects: list[Subject] = list(whom.names) if isinstance(whom, Sides) else [whom]
    if not keys.only:
        return subjects
    return [part for subject in subjects if (part := _those_that(keys.only, subject, occasion))]


def _whom(occasion: Occasion, on: str, usual: Subject) -> Subject | Sides:
    if on == USUAL and usual is not None:
        return usual
    if on in (USUAL, "target"):
        return occasion.own if occasion.target is None else occasion.target
    if on == "self":
        return occasion.own
    if on == CARD and CARD in occasion.names.given:
        return _called(occasion.names.given[CARD], occasion.table)
    if on in ("side", "enemy") and occasion.own is None and occasion.target is None:
        # A card that is no side's has been drawn.
        raise Lacking(on)
    return occasion.names.subject(on)


def _called(card: str, position: Position) -> Subject:
    """The side, formation or unit that has the card's name."""
    for side in position.sides:
        if bare(card) in (bare(side), bare(position.label(side))):
            return side
    named: list[Group | Unit] = [*position.groups(), *position.units()]
    for subject in named:
        if bare(subject.name) == bare(card):
            return subject
    raise Lacking(card)


def _those_that(condition: str, subject: Subject, occasion: Occasion) -> Subject:
    names = occasion.names.twin()
    chosen = []
    for unit in units_of(occasion.table, subject):
        names.each = unit
        try:
            if names.holds(condition):
                chosen.append(unit)
        except Lacking:
            continue
    if not chosen:
        return None
    return subject if chosen == [subject] else Stack(chosen[0].side, tuple(chosen))
