"""What the order of battle says of a side, a stack and its counters."""

from refaid.api import Alert, Chapter, Group, Position, Remark, Standing, Unit
from refaid_landships.basics import MORALE, PINNED, units_in
from refaid_landships.batteries import BATTERY
from refaid_landships.observers import HEX
from refaid_landships.victory import victory_points

chapter = Chapter()

MOST_MORALES_LISTED = 4


@chapter.standing
def standing(position: Position, side: str) -> Standing:
    pinned = [unit for unit in position.units(side) if position.get(PINNED, unit)]
    score = position.get(victory_points, side)
    return Standing(
        state=Alert(f"{len(pinned)} pinned") if pinned else "", figure="" if score is None else f"{score} VP"
    )


@chapter.remark
def remark(position: Position, row: Group | list[Unit]) -> Remark | None:
    if isinstance(row, Group):
        return Remark(morale_of(position, units_in(position, row), most_listed=0))
    words = [morale_of(position, row, MOST_MORALES_LISTED)]
    stack = Group(row[0].side, row[0].group) if row[0].group else None
    if stack and words[0] == morale_of(position, units_in(position, stack), most_listed=0):
        # The stack's own row has said it.
        words = []
    for fact in (BATTERY, HEX):
        values = dict.fromkeys(value for unit in row if (value := position.get(fact, unit)))
        if values:
            words.append(f"{fact.name} {' '.join(values)}")
    return Remark(" · ".join(filter(None, words)))


def morale_of(position: Position, units: list[Unit], most_listed: int) -> str:
    """One number if they are alike, each counter's if they are few, and otherwise the range."""
    values = [value for unit in units if (value := position.get(MORALE, unit)) is not None]
    if not values:
        return ""
    if min(values) == max(values):
        return f"morale {values[0]}"
    if len(values) <= most_listed:
        return f"morale {' '.join(map(str, values))}"
    return f"morale {min(values)}-{max(values)}"
