"""Brigades, their size and their Combat Points."""

from refaid.api import Alert, Group, Number, Position, Standing, Table
from refaid_stalingrad.ruleset import BRIGADE_SIZE, REPAIR, RESERVE, rules

POINTS = {"inf": 1, "tank": 2, "aircraft": 1}


@rules.derived("cp", "group", Number(0), "Combat Points", "all")
def combat_points(position: Position, group: Group) -> int:
    return sum(POINTS.get(unit.type, 0) for unit in position.units(group))


@rules.derived("in_repair", "side", about="Stands in the repair zone", seen="all")
def in_repair(position: Position, side: str) -> int:
    return len(position.units(side, status=REPAIR))


def stands(position: Position, group: Group) -> int:
    return len(position.units(group, tag="battalion"))


def brigades(position: Position, side: str | None = None) -> list[Group]:
    return [group for group in position.groups(side) if group.name != RESERVE]


@rules.at_start
def trim_brigades(table: Table) -> None:
    for group in brigades(table):
        for unit in table.units(group, tag="battalion")[table.get(BRIGADE_SIZE) :]:
            table.regroup(unit, RESERVE)


@rules.after_line
def keep_to_size(table: Table, before: Position) -> None:
    size = table.get(BRIGADE_SIZE)
    for group in brigades(table):
        if stands(table, group) > max(size, stands(before, group)):
            table.breach(f"A brigade has {size} stands, and {group} would have {stands(table, group)}", "Brigades")


@rules.standing
def standing(position: Position, side: str) -> Standing:
    points = [f"{group}:{cp}" for group in position.groups(side) if (cp := position.get(combat_points, group))]
    damaged = position.get(in_repair, side)
    return Standing(
        state=Alert(f"{damaged} in repair") if damaged else "", rows=[f"CP {' '.join(points)}"] * bool(points)
    )
