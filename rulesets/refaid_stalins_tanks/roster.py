"""What the order of battle says of riders and their vehicles."""

from refaid.api import Chapter, Group, Position, Remark, Unit
from refaid_stalins_tanks.aboard import VEHICLE

chapter = Chapter()


@chapter.remark
def remark(position: Position, row: Group | list[Unit]) -> Remark | None:
    if isinstance(row, Group):
        return None
    if position.is_a(row[0], "vehicle"):
        loaded = sum(bool(position.linking(VEHICLE, vehicle)) for vehicle in row)
        if not loaded:
            return None
        return Remark("loaded" if len(row) == 1 else f"{loaded} loaded")
    vehicles = [vehicle for unit in row if unit.facts and (vehicle := position.linked(VEHICLE, unit))]
    if not vehicles:
        return None
    return Remark(f"on {vehicles[0]}" if len(row) == 1 else f"{len(vehicles)} riding")
