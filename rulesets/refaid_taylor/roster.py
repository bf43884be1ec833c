"""What the order of battle says: men lost in this battle, each unit's morale and officer, and his Leadership."""

from refaid.api import (
    CASUALTIES,
    DESTROYED,
    STRENGTH,
    WINNER,
    Chapter,
    Fact,
    Gauge,
    Group,
    Position,
    Remark,
    Standing,
    Unit,
)
from refaid_taylor.leadership import commanding_officer, is_officer, present_leadership
from refaid_taylor.morale import base_morale

chapter = Chapter()

# In each battle that is over. Under fog it is the side's own business.
MEN_LOST: Fact[list[int]] = chapter.fact("men_lost", "side", [], seen="fog", passing=True)


def men_lost(position: Position, of: str | Group) -> tuple[int, int]:
    """Those lost in this battle, and those who began it."""
    lost = engaged = 0
    for unit in position.counted(of):
        if unit.status == DESTROYED and unit.since < position.clock.tick:
            continue
        left, fallen = position.get(STRENGTH, unit) or 0, position.get(CASUALTIES, unit)
        engaged += left + fallen
        lost += left + fallen if unit.status == DESTROYED else fallen
    return lost, engaged


@chapter.standing
def standing(position: Position, side: str) -> Standing:
    lost, engaged = men_lost(position, side)
    if position.get(WINNER) and position.knows(side) and (earlier := sum(position.get(MEN_LOST, side))):
        return Standing(gauge=Gauge("Men lost in all", earlier + lost, earlier + engaged))
    label = "Men lost" if position.clock.turn == 1 else "Lost this battle"
    return Standing(gauge=Gauge(label, lost, engaged) if engaged else None)


@chapter.remark
def remark(position: Position, row: Group | list[Unit]) -> Remark | None:
    if isinstance(row, Group):
        lost, engaged = men_lost(position, row)
        return Remark(figure=f"{lost}/{engaged}") if engaged and position.knows(row.side) else None
    if len(row) > 1:
        return None
    (unit,) = row
    if is_officer(unit):
        return Remark(figure=f"Leadership {present_leadership(position, unit)}")
    officer = commanding_officer(position, unit)
    morale = position.get(base_morale, unit)
    return Remark(f"under {officer}" if officer else "no officer", f"morale {'?' if morale is None else morale}")
