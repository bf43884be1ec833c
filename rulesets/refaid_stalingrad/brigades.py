"""Brigades, their size and their Combat Points."""

from refaid.api import Chapter, Group, Holder, Number, Position, Table, Unit
from refaid_stalingrad.basics import BRIGADE_SIZE, REPAIR, RESERVE

chapter = Chapter()

COMBAT_POINTS = {"inf": 1, "tank": 2, "aircraft": 1}


@chapter.derived("cp", "group", Number(0), "Combat Points", "all", label="Combat Points")
def combat_points(position: Position, brigade: Group) -> int:
    return sum(COMBAT_POINTS.get(unit.type, 0) for unit in position.units(brigade))


@chapter.derived("in_repair", "side", about="Stands in the repair zone", seen="all")
def in_repair(position: Position, side: str) -> int:
    return len(position.units(side, status=REPAIR))


def brigades(position: Position) -> list[Group]:
    return [group for group in position.groups() if group.name != RESERVE]


def battalions(position: Position, brigade: Group) -> list[Unit]:
    """Its own stands in the field. Those of a brigade placed under it count towards that brigade's size."""
    return [unit for unit in position.units(brigade, tag="battalion") if unit.group == brigade.name]


def is_brigade_in_the_field(position: Position, holder: Holder) -> bool:
    return isinstance(holder, Group) and holder.name != RESERVE and bool(battalions(position, holder))


@chapter.at_start
def trim_brigades(table: Table) -> None:
    size = table.get(BRIGADE_SIZE)
    for brigade in brigades(table):
        for spare in battalions(table, brigade)[size:]:
            table.regroup(spare, RESERVE)


@chapter.after_line
def keep_to_size(table: Table, before: Position) -> None:
    size = table.get(BRIGADE_SIZE)
    for brigade in brigades(table):
        stands = len(battalions(table, brigade))
        # One that the referee has let be too big is refused only if it grows again.
        if stands > size and stands > len(battalions(before, brigade)):
            table.breach(f"A brigade has at most {size} stands, and {brigade} would have {stands}", "Brigades")
