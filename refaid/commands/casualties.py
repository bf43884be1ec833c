"""Lines that take casualties, give them back, and return lost units to the field."""

from collections.abc import Mapping
from typing import Any

import msgspec

from refaid.commands.arguments import Amount, OneUnit, Units
from refaid.commands.picks import Pick, describe, phrase
from refaid.commands.roster import for_any_unit, in_play
from refaid.engine.facts import CASUALTIES, STRENGTH, WINNER
from refaid.engine.position import Position
from refaid.engine.ruleset import Chapter
from refaid.engine.state import ACTIVE, Unit
from refaid.engine.table import Table
from refaid.refusal import Refusal

chapter = Chapter()


def _has_strength(position: Position, unit: Unit) -> bool:
    return position.get(STRENGTH, unit) is not None


def _to_set_strength(unit: Unit) -> str:
    return f"set {phrase(unit)} strength=NUMBER"


@chapter.command(
    "lose", {"unit": OneUnit(), "men": Amount()}, letter="l", label="Hit", offered=for_any_unit(_has_strength)
)
def lose(table: Table, unit: Unit, men: int) -> None:
    """Takes casualties from a unit that has a strength: one, unless you give a number. The last destroys it."""
    strength = table.get(STRENGTH, unit)
    if strength is None:
        raise Refusal(f"{unit} has no strength to lose. Destroy it with kill, or first type {_to_set_strength(unit)}.")
    men = min(men, strength)
    left = take_strength(table, unit, men)
    table.announce(unit, f" loses {men}: ", f"{left} left." if left else "destroyed.")


def take_strength(table: Table, unit: Unit, men: int) -> int:
    """Says nothing, and returns what is left. The unit must have that many."""
    left = (table.get(STRENGTH, unit) or 0) - men
    table.set(STRENGTH, unit, left)
    table.set(CASUALTIES, unit, table.get(CASUALTIES, unit) + men)
    if not left:
        table.destroy(unit)
    return left


@chapter.command(
    "heal",
    {"unit": OneUnit(in_play, prefer=lambda unit, _: bool(unit.facts.get(CASUALTIES.name))), "men": Amount()},
    label="Heal",
    offered=for_any_unit(_has_strength),
)
def heal(table: Table, unit: Unit, men: int) -> None:
    """Gives a unit casualties back: one, unless you give a number, and never more than it has lost."""
    strength, fallen = table.get(STRENGTH, unit), table.get(CASUALTIES, unit)
    if strength is None:
        raise Refusal(f"{unit} has no strength to heal. To give it one, type {_to_set_strength(unit)}.")
    if not fallen:
        raise Refusal(f"{unit} has no casualties to give back. To make it stronger, type {_to_set_strength(unit)}.")
    men = min(men, fallen)
    give_back(table, unit, men)
    table.announce(unit, f" regains {men}: ", f"now {strength + men}.")


def give_back(table: Table, unit: Unit, men: int) -> None:
    strength = (table.get(STRENGTH, unit) or 0) + men
    if strength == table.type(unit).values.get(STRENGTH.name):
        # So that it is interchangeable with its fellows again.
        table.unset(STRENGTH, unit)
    else:
        table.set(STRENGTH, unit, strength)
    table.set(CASUALTIES, unit, max(0, table.get(CASUALTIES, unit) - men))


class UnitsOutOfPlay(Units):
    latest_first = True

    def __init__(self) -> None:
        super().__init__(lambda unit: not in_play(unit))

    def load(self, stored: Any, position: Position, args: Mapping[str, Any]) -> Any:
        for pick in msgspec.convert(stored, list[Pick]):
            covered = pick.covered(position)
            if not covered or not all(map(in_play, covered)):
                continue
            what = describe(pick, position)
            if pick.unit:
                raise Refusal(f"{what} is still in play. Name a unit that is destroyed or has left the map.")
            raise Refusal(f"No {what} is destroyed or has left the map, so there is none to restore.")
        return super().load(stored, position, args)


@chapter.command("restore", {"units": UnitsOutOfPlay()}, label="Restore")
def restore(table: Table, units: list[Unit]) -> None:
    """Returns destroyed or departed units to the field. One with no strength left comes back with 1."""
    spent = [unit for unit in units if table.get(STRENGTH, unit) == 0]
    others = [unit for unit in units if table.get(STRENGTH, unit) != 0]
    for unit in units:
        table.set_status(unit, ACTIVE)
    for unit in spent:
        give_back(table, unit, 1)
    if others:
        table.announce(others, " restored.")
    if spent:
        table.announce(spent, " restored, with a strength of 1.")
    if table.get(WINNER):
        table.confide(None, "The result stands. To play on without one, type set winner=none.")
