"""Which units are on the map. Every rule that needs to know asks here."""

from refaid.api import ACTIVE, Chapter, Fact, Position, Table, Unit
from refaid_stalins_tanks.aboard import units_aboard
from refaid_stalins_tanks.counters import ARRIVES
from refaid_stalins_tanks.scenario_tables import ENTRY
from refaid_stalins_tanks.sequence import FIRST_MOVEMENT

chapter = Chapter()

# Reinforcements that the referee added in play, and so put straight on the map: each one's id, with the turn.
PUT_ON_THE_MAP: Fact[dict[str, int]] = chapter.fact("put_on_the_map", "side", {}, seen="side", passing=True)


def has_entered(position: Position, unit: Unit) -> bool:
    """A reinforcement enters as its own side's Player Turn begins."""
    turn = position.get(ARRIVES, unit)
    if turn is None or position.get(PUT_ON_THE_MAP, unit.side).get(unit.id) == turn:
        return True
    clock = position.clock
    if clock.turn != turn:
        return clock.turn > turn
    is_second_player_turn = clock.tick % 2 == 1
    return clock.side == unit.side or is_second_player_turn


def is_on_the_map(position: Position, unit: Unit) -> bool:
    return unit.status == ACTIVE and has_entered(position, unit)


def units_on_the_map(position: Position, side: str, tag: str | None = None) -> list[Unit]:
    # Most units have no facts of their own, and a large army is asked about at every line.
    return [unit for unit in position.units(side, tag=tag) if not unit.facts or has_entered(position, unit)]


def kinds_on_the_map(position: Position, side: str) -> set[str]:
    """The types that it has there, and their tags."""
    return _kinds_among(position, units_on_the_map(position, side))


def kinds_deployed(position: Position, side: str) -> set[str]:
    """The same, leaving out riders and passengers."""
    aboard = {unit.id for unit, _ in units_aboard(position, side)}
    return _kinds_among(position, [unit for unit in units_on_the_map(position, side) if unit.id not in aboard])


def _kinds_among(position: Position, units: list[Unit]) -> set[str]:
    types = {unit.type for unit in units}
    return types | {tag for name in types for tag in position.type(name).tags}


def is_all_entering(position: Position, side: str) -> bool:
    """Whether it is the First Movement in which everything that the side has on the map comes on."""
    clock = position.clock
    if clock.step != FIRST_MOVEMENT or clock.side != side:
        return False
    entry = position.section(ENTRY)
    if entry and entry.side == side and clock.turn == 1:
        return True
    units = units_on_the_map(position, side)
    return bool(units) and all(position.get(ARRIVES, unit) == clock.turn for unit in units)


def require_on_the_map(table: Table, units: list[Unit], cite: str) -> None:
    for unit in units:
        if not has_entered(table, unit):
            table.breach(f"{unit} is not on the map until its Player Turn of turn {table.get(ARRIVES, unit)}", cite)


def note_as_reinforcement(table: Table, unit: Unit) -> None:
    turn = table.clock.turn
    table.set(ARRIVES, unit, turn)
    table.set(PUT_ON_THE_MAP, unit.side, table.get(PUT_ON_THE_MAP, unit.side) | {unit.id: turn})
