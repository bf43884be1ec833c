"""Who takes over when a commanding officer falls."""

from collections.abc import Iterator

from refaid.api import ACTIVE, Chapter, Owed, Position, Table, Unit
from refaid_taylor.leadership import OFFICER, appointed_officer, commanding_officer
from refaid_taylor.morale import LEADERLESS_CONFIDENCE

chapter = Chapter()

NOBODY = "nobody"


def left_without(position: Position, officer: Unit) -> list[Unit]:
    """His units that have no superior to fall back on."""
    units = position.units(officer.side, tag="troops")
    leaderless = [unit for unit in units if commanding_officer(position, unit) is None]
    return [unit for unit in leaderless if (his := appointed_officer(position, unit)) and his.id == officer.id]


@chapter.after_line
def ask_who_takes_over(table: Table, before: Position) -> None:
    for officer in before.units(tag="officer"):
        if table.status(officer) != ACTIVE and left_without(table, officer):
            table.ask(take_over, f"Who takes over from {officer}?", officer)


def successors(position: Position, owed: Owed) -> list[str]:
    """With none, the question lapses, as when he has been restored."""
    fallen = position.unit(owed.unit_id)
    if fallen is None or not left_without(position, fallen):
        return []
    return [*(officer.name for officer in position.units(fallen.side, tag="officer")), NOBODY]


@chapter.question("successor", successors, of="unit")
def take_over(table: Table, owed: Owed, name: str) -> None:
    fallen = table.unit_of(owed)
    units = left_without(table, fallen)
    successor = table.named(name, fallen.side)
    if successor is None or successor.status != ACTIVE:
        table.announce(units, f" left with no officer, at Confidence {LEADERLESS_CONFIDENCE}.", provenance="house")
        return
    for unit in units:
        table.link(OFFICER, unit, successor)
    table.announce(units, " now under ", successor, ".")


@chapter.reminder
def units_with_no_officer(position: Position) -> Iterator[str]:
    fallen = [officer for officer in position.units(status=None, tag="officer") if officer.status != ACTIVE]
    units = [unit for officer in fallen for unit in left_without(position, officer)]
    if units:
        yield f"No officer leads {', '.join(unit.name for unit in units)}. To name one, type set UNIT officer=NAME"
