"""Filling brigades from the reserve. Who gets which stand is house, and Transfer can change it."""

from collections import Counter

from refaid.api import Chapter, Group, GroupName, Holder, Position, Refusal, SideName, Table, Unit
from refaid_stalingrad.basics import BRIGADE_SIZE, REPAIR, RESERVE
from refaid_stalingrad.brigades import battalions, brigades
from refaid_stalingrad.city import BLOCK, STANDS_IN_A_BLOCK, stands_in

chapter = Chapter()


def room_in(position: Position, brigade: Group) -> int:
    """The stands that could join it now. One with none in the field is found a block when it re-forms."""
    stands = battalions(position, brigade)
    room = position.get(BRIGADE_SIZE) - len(stands)
    block = position.get(BLOCK, brigade)
    if block and stands:
        return min(room, STANDS_IN_A_BLOCK - len(stands_in(position, block, brigade.side)))
    return room


def places_to_fill(position: Position, brigade: Group) -> int:
    """A stand in repair keeps its place. A formation that only holds brigades has none."""
    if position.children(brigade) and not battalions(position, brigade):
        return 0
    in_repair = [
        stand for stand in position.units(brigade, status=REPAIR, tag="battalion") if stand.group == brigade.name
    ]
    has_battalions = bool(position.units(brigade, status=None, tag="battalion"))
    return max(0, room_in(position, brigade) - len(in_repair)) if has_battalions else 0


def in_reserve(position: Position, side: str) -> list[Unit]:
    """Tanks first."""
    stands = battalions(position, Group(side, RESERVE))
    return sorted(stands, key=lambda stand: stand.type != "tank")


def short_brigades(position: Position, side: str) -> list[Group]:
    return [brigade for brigade in brigades(position) if brigade.side == side and places_to_fill(position, brigade)]


def sides_to_refill(position: Position) -> list[str]:
    return [side for side in position.sides if in_reserve(position, side) and short_brigades(position, side)]


def can_refill_a_side(position: Position, holder: Holder) -> bool:
    sides = sides_to_refill(position)
    return holder in sides if holder else bool(sides)


def neediest(position: Position, short: list[Group]) -> Group:
    """The weakest that is still in the field. Only then is one that was wiped out formed again."""
    return min(short, key=lambda brigade: len(battalions(position, brigade)) or STANDS_IN_A_BLOCK + 1)


def fill(table: Table, side: str, among: list[Group]) -> None:
    arrivals: dict[Group, list[Unit]] = {}
    for stand in in_reserve(table, side):
        short = [brigade for brigade in among if places_to_fill(table, brigade)]
        if not short:
            break
        brigade = neediest(table, short)
        table.regroup(stand, brigade.name)
        arrivals.setdefault(brigade, []).append(stand)
    for brigade, stands in arrivals.items():
        tell_of_arrivals(table, brigade, stands)


def counted_by_kind(position: Position, stands: list[Unit]) -> str:
    """Such as: 2 Inf and 1 Tank."""
    counts = Counter(position.type(stand).label for stand in stands)
    return " and ".join(f"{count} {label}" for label, count in counts.items())


def tell_of_arrivals(table: Table, brigade: Group, stands: list[Unit]) -> None:
    news = f" gains {counted_by_kind(table, stands)} from the reserve."
    if any(stand.hidden for stand in stands):
        table.confide(brigade.side, brigade, news)
    else:
        table.announce(brigade, news)


@chapter.command(
    "refill",
    {
        "side": SideName(default=None, label="Side, if not both", suggest=sides_to_refill),
        "brigade": GroupName(default=None, label="Only this brigade"),
    },
    cite="Reinforcements",
    provenance="house",
    label="Refill brigades",
    steps=["reinforce"],
    offered=can_refill_a_side,
)
def refill(table: Table, side: str | None, brigade: Group | None) -> None:
    """Fills brigades from the reserve, the weakest first and tanks first: both sides', one side's, or one brigade."""
    if brigade:
        refill_one(table, brigade)
        return
    sides = [each for each in sides_to_refill(table) if side in (None, each)]
    if not sides:
        raise Refusal(
            "No brigade can be refilled: each has no room, or its reserve is empty. Reinforcements come at night."
        )
    for each in sides:
        fill(table, each, short_brigades(table, each))


def refill_one(table: Table, brigade: Group) -> None:
    if not in_reserve(table, brigade.side):
        raise Refusal(f"The {table.label(brigade.side)} reserve is empty. Reinforcements come at night.")
    if brigade.name == RESERVE or not places_to_fill(table, brigade):
        raise Refusal(
            f"{brigade} has no room: it or its block is full, counting stands in repair. Name another brigade."
        )
    fill(table, brigade.side, [brigade])
