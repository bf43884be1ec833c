"""Mounting a whole column at once. Who rides in what is house, and mount can choose otherwise."""

from refaid.api import Chapter, Holder, Position, Refusal, SideName, Table, Unit
from refaid_stalins_tanks.aboard import units_aboard
from refaid_stalins_tanks.counters import ARRIVES
from refaid_stalins_tanks.sequence import FIRST_MOVEMENT, moving_side
from refaid_stalins_tanks.transport import board, could_ride

chapter = Chapter()


def entering_now(position: Position, side: str) -> list[Unit]:
    """A column is what enters together: the side's starting units on turn 1, and later that turn's arrivals."""
    turn = position.clock.turn
    return [unit for unit in position.units(side) if _turn_of_entry(position, unit) == turn]


def _turn_of_entry(position: Position, unit: Unit) -> int:
    return (position.get(ARRIVES, unit) if unit.facts else None) or 1


def seating(position: Position, side: str) -> list[tuple[Unit, Unit]]:
    """Guns take the trucks, and foot the halftracks and any truck left. Then Soviet Inf climb on the tanks."""
    taken = {each.id for pair in units_aboard(position, side) for each in pair}
    by_type: dict[str, list[Unit]] = {}
    for unit in entering_now(position, side):
        if unit.id not in taken:
            by_type.setdefault(unit.type, []).append(unit)

    def free(*tags: str) -> list[Unit]:
        units = [unit for alike in by_type.values() if position.is_a(alike[0], *tags) for unit in alike]
        return [unit for unit in units if unit.id not in taken]

    pairs: list[tuple[Unit, Unit]] = []

    def seat(passengers: list[Unit], vehicles: list[Unit]) -> None:
        for unit, vehicle in zip(passengers, vehicles, strict=False):
            pairs.append((unit, vehicle))
            taken.update((unit.id, vehicle.id))

    seat(free("gun"), free("truck"))
    seat(free("inf", "mg"), free("carrier"))
    seat(free("gun"), free("carrier"))
    seat([unit for unit in free("inf") if could_ride(position, unit)], free("tank", "sp"))
    return pairs


def _has_a_column(position: Position, side: Holder) -> bool:
    """Asked at every line, so it looks for a likely pair of types and does not seat anyone."""
    mover = moving_side(position)
    if side not in (None, mover) or position.clock.step != FIRST_MOVEMENT:
        return False
    taken = {each.id for pair in units_aboard(position, mover) for each in pair}
    samples = {unit.type: unit for unit in entering_now(position, mover) if unit.id not in taken}.values()
    if any(position.is_a(unit, "carrier") for unit in samples):
        return any(position.is_a(unit, "inf", "mg", "gun") for unit in samples)
    has_tanks = any(position.is_a(unit, "tank", "sp") for unit in samples)
    return has_tanks and any(could_ride(position, unit) for unit in samples)


@chapter.command(
    "column",
    {"side": SideName(default=None, label="Side, if not the one moving")},
    cite="27.3",
    provenance="house",
    label="Mount all",
    steps=(FIRST_MOVEMENT,),
    offered=_has_a_column,
)
def mount_column(table: Table, side: str | None) -> None:
    """Mounts all that enter this turn: guns in trucks, foot in halftracks, and Soviet Inf on tanks."""
    side = side or moving_side(table)
    pairs = seating(table, side)
    if not pairs:
        raise Refusal(
            f"No {table.label(side)} unit that enters this turn has an empty vehicle to board. "
            "For any other, type a line such as mount german inf x3 ht."
        )
    board(table, pairs)
