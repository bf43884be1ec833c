"""What the order of battle says of a side, a brigade and the aircraft."""

from refaid.api import Alert, Chapter, Group, Position, Remark, Standing, Unit
from refaid_stalingrad.aircraft import ALOFT
from refaid_stalingrad.basics import RESERVE
from refaid_stalingrad.batteries import BATTERIES_FIRED
from refaid_stalingrad.brigades import combat_points, in_repair
from refaid_stalingrad.city import BLOCK, OPEN_GROUND, has_a_city
from refaid_stalingrad.victory import victory_points

chapter = Chapter()


@chapter.standing
def standing(position: Position, side: str) -> Standing:
    strengths = []
    for group in position.groups(side):
        if points := position.get(combat_points, group):
            strengths.append(f"{group}:{points}")
    rows = [f"CP {' '.join(strengths)}"] if strengths else []
    damaged = position.get(in_repair, side)
    state = Alert(f"{damaged} in repair") if damaged else ""
    score = position.get(victory_points, side)
    return Standing(state=state, rows=rows, dashboard_rows=[], figure="" if score is None else f"{score} VP")


@chapter.remark
def remark(position: Position, row: Group | list[Unit]) -> Remark | None:
    if isinstance(row, Group):
        if row.name == RESERVE:
            return None
        outside = OPEN_GROUND if has_a_city(position, row) and position.units(row) else ""
        return Remark(position.get(BLOCK, row) or outside, f"{position.get(combat_points, row)} CP")
    side = row[0].side
    fired = position.get(BATTERIES_FIRED, side)
    if fired and row[0].type == "battery" and len(row) == len(position.units(side, tag="battery")):
        return Remark(f"{fired} fired")
    aloft = position.get(ALOFT, side)
    # The rules count the planes aloft without saying which, so only a row that has them all can say so.
    if aloft and row[0].type == "aircraft" and len(row) == len(position.units(side, tag="aircraft")):
        return Remark(f"{aloft} flying")
    return None
