"""Which weapon a roll is made with."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from refaid import api
from refaid.commands.arguments import NarrowedChoice
from refaid.refusal import Refusal
from refaid.toml_rules.contents import Contents
from refaid.toml_rules.needs import conditions_of
from refaid.toml_rules.parties import Stack, Subject, units_of
from refaid.toml_rules.profiles import WEAPONS, weapons_in
from refaid.toml_rules.rolls import DeclaredRoll
from refaid.toml_rules.spelling import spaced
from refaid.toml_rules.sums.expressions import names_in
from refaid.toml_rules.sums.roll_names import RollNames
from refaid.words import listing

WEAPON = "weapon"


class WeaponChoice(NarrowedChoice):
    """It can be left out where only one weapon would do."""

    def __init__(self, contents: Contents, roll: DeclaredRoll) -> None:
        super().__init__(*contents.file.weapons, default=None, asked=True, label="Weapon")
        self._contents, self._roll = contents, roll

    def options_given(self, position: api.Position, args: Mapping[str, Any]) -> Sequence[str]:
        party, own = self._roll.keys.for_, None
        with suppress(Refusal):
            if party in args:
                own = position.rulebook.commands[self._roll.name].args[party].load(args[party], position, args)
        if isinstance(own, list):
            own = Stack(own[0].side, tuple(own))
        return suitable(position, self._contents, self._roll, own)


def _carried(position: api.Position, contents: Contents, own: Subject) -> list[str]:
    """Where no type lists its weapons, anyone may use any."""
    fact = position.rulebook.facts.get(("unit", WEAPONS))
    if fact is None or own is None:
        return list(contents.file.weapons)
    listed = [weapon for unit in units_of(position, own) for weapon in weapons_in(position.get(fact, unit))]
    return [weapon for weapon in dict.fromkeys(listed) if weapon in contents.file.weapons]


def suitable(position: api.Position, contents: Contents, roll: DeclaredRoll, own: Subject) -> list[str]:
    """Those that it carries, and that meet whatever the roll needs of the weapon alone."""
    conditions = [
        condition
        for condition in conditions_of(roll.keys.needs)
        if all(name.partition(".")[0] == WEAPON for name in names_in([condition]))
    ]
    weapons = []
    for weapon in _carried(position, contents, own):
        names = RollNames(contents, position, own, given={WEAPON: weapon}).within(roll, lambda dice: 1)
        if all(map(names.holds, conditions)):
            weapons.append(weapon)
    return weapons


def weapon_used(table: api.Table, contents: Contents, roll: DeclaredRoll, own: Subject, named: str | None) -> str:
    if named:
        carried = _carried(table, contents, own)
        if named not in carried:
            has = f"it has {listing(carried)}" if carried else "it has no weapon"
            table.breach(f"{own} has no {spaced(named)}: {has}", roll.cite)
        return named
    weapons = suitable(table, contents, roll, own)
    if len(weapons) == 1:
        return weapons[0]
    if weapons:
        raise Refusal(f"Say which weapon {own or 'it'} uses: {listing(weapons, 'or')}.")
    raise Refusal(f"{own or 'The roll'} has no weapon for {spaced(roll.name)}. To use one all the same, name it.")
