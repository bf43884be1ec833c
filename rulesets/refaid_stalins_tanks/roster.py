"""What the order of battle says of riders and their vehicles."""

from refaid.api import Chapter, Group, Position, Remark, Unit
from refaid_stalins_tanks.aboard import loaded, vehicle_of

chapter = Chapter()


@chapter.remark
def remark(position: Position, row: Group | list[Unit]) -> Remark | None:
    if isinstance(row, Group):
        return None
    vehicles = [vehicle for unit in row if (vehicle := vehicle_of(position, unit))]
    if len(row) == 1 and vehicles:
        return Remark(f"on {vehicles[0]}")
    if vehicles:
        return Remark(f"{len(vehicles)} riding")
    carrying = sum(position.get(loaded, unit) for unit in row)
    if carrying:
        return Remark("loaded" if len(row) == 1 else f"{carrying} loaded")
    return None
