"""What the order of battle says of riders, their vehicles and reinforcements."""

from refaid.api import Chapter, Group, Position, Remark, Unit
from refaid_stalins_tanks.aboard import VEHICLE
from refaid_stalins_tanks.counters import ARRIVES, OWN_QUALITY
from refaid_stalins_tanks.factors import HALFTRACK_AP, has_halftrack_mg

chapter = Chapter()


@chapter.remark
def remark(position: Position, row: Group | list[Unit]) -> Remark | None:
    if isinstance(row, Group):
        return None
    return _on_transport(position, row) or _on_reinforcements(position, row)


def _on_transport(position: Position, row: list[Unit]) -> Remark | None:
    if position.is_a(row[0], "vehicle"):
        loaded = sum(bool(position.linking(VEHICLE, vehicle)) for vehicle in row)
        if not loaded:
            return Remark(f"AP {HALFTRACK_AP}") if has_halftrack_mg(position, row[0]) else None
        return Remark("loaded" if len(row) == 1 else f"{loaded} loaded")
    vehicles = [vehicle for unit in row if unit.facts and (vehicle := position.linked(VEHICLE, unit))]
    if not vehicles:
        return None
    return Remark(f"on {vehicles[0]}" if len(row) == 1 else f"{len(vehicles)} riding")


def _on_reinforcements(position: Position, row: list[Unit]) -> Remark | None:
    """Once they have come, their turn of entry is no longer worth the room."""
    with_facts = [unit for unit in row if unit.facts]
    turns = [turn for unit in with_facts if (turn := position.get(ARRIVES, unit))]
    if not turns:
        return None
    phrases = []
    for turn in sorted({turn for turn in turns if turn >= position.clock.turn}):
        count = turns.count(turn)
        enter = "enters" if count == 1 else "enter"
        when = "this turn" if turn == position.clock.turn else f"on turn {turn}"
        phrases.append(_for_some(count, row, f"{enter} {when}"))
    qualities = [quality for unit in with_facts if (quality := position.get(OWN_QUALITY, unit))]
    phrases += [_for_some(qualities.count(quality), row, quality) for quality in dict.fromkeys(qualities)]
    return Remark(", ".join(phrases))


def _for_some(count: int, row: list[Unit], words: str) -> str:
    return words if count == len(row) else f"{count} {words}"
