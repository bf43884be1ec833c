"""The repair zone, night repair and reinforcements."""

from refaid.api import ACTIVE, Chapter, Group, Owed, Position, Table, Unit
from refaid_stalingrad.basics import BRIGADE_SIZE, REPAIR, RESERVE
from refaid_stalingrad.charts import REINFORCEMENT_CHART, count_in
from refaid_stalingrad.reserves import counted_by_kind, room_in
from refaid_stalingrad.victory import is_decided_on_points

chapter = Chapter()

RETURNS_ON = 7  # or less, on a d10: the article's 70%


def repair_zone(position: Position, side: str, tick: int) -> list[Unit]:
    """The stands in repair by then, in the order they were damaged."""
    stands = [stand for stand in position.units(side, status=REPAIR) if stand.since <= tick]
    return sorted(stands, key=lambda stand: stand.order)


def is_night_after_the_battle(position: Position) -> bool:
    """A scored battle ends at dusk, so its last night has nothing to settle."""
    return position.clock.turn == position.turns and is_decided_on_points(position)


@chapter.at_step("repair")
def owe_repairs(table: Table) -> None:
    if is_night_after_the_battle(table):
        return
    for side in table.sides:
        if table.units(side, status=REPAIR):
            table.owe(repair, f"{table.label(side)} night repair", side)


def nothing_to_repair(position: Position, owed: Owed) -> str | None:
    if repair_zone(position, position.side_of(owed), owed.clock.tick):
        return None
    return "its repair zone is empty"


@chapter.owed("repair", outcomes=("returned", "destroyed"), lapses=nothing_to_repair, of="side")
def repair(table: Table, owed: Owed) -> None:
    """A d10 for each stand, in the order they were damaged: 1-7 returns, and 8-10 is destroyed."""
    side = table.side_of(owed)
    table.announce(f"{table.label(side)} night repair, returning on 1-{RETURNS_ON}:")
    in_the_field = {stand.group for stand in table.units(side)}

    def dice_for(stand: Unit) -> None:
        brigade: list[str | Group] = [" of ", Group(side, stand.group)] if stand.group else []
        ruling = table.ruling(stand, *brigade)
        roll = table.roll("d10", "repair", side=side, good="low")
        outcome = table.decide("returned" if roll.total <= RETURNS_ON else "destroyed")
        if outcome == "destroyed":
            table.destroy(stand)
            ruling.announce("destroyed", roll)
        elif has_lost_its_place(table, stand, is_re_forming=stand.group not in in_the_field):
            table.regroup(stand, RESERVE)
            table.set_status(stand, ACTIVE)
            ruling.announce("returned", roll, remark=" to the reserve")
        else:
            table.set_status(stand, ACTIVE)
            ruling.announce("returned", roll)

    outcomes = table.each(repair_zone(table, side, owed.clock.tick), dice_for, final=True)
    table.report(returned=outcomes.count("returned"), destroyed=outcomes.count("destroyed"))


def has_lost_its_place(position: Position, stand: Unit, is_re_forming: bool) -> bool:
    """Whether its brigade, or the block that it is in, has been filled while it was away."""
    if stand.group is None or stand.group == RESERVE or not position.is_a(stand, "battalion"):
        return False
    brigade = Group(stand.side, stand.group)
    if is_re_forming:
        # It will be found a block with room for all that come back.
        return len(position.units(brigade, tag="battalion")) >= position.get(BRIGADE_SIZE)
    return room_in(position, brigade) <= 0


@chapter.at_step("reinforce")
def owe_reinforcements(table: Table) -> None:
    if is_night_after_the_battle(table):
        return
    for side in table.sides:
        table.owe(reinforce, f"{table.label(side)} reinforcements", side)


@chapter.owed("reinforcements", provenance="house", of="side")
def reinforce(table: Table, owed: Owed) -> None:
    """Dices on the reinforcement chart. The new stands join the reserve."""
    side = table.side_of(owed)
    chart = table.require_chart(REINFORCEMENT_CHART)
    ruling = table.ruling(f"{table.label(side)} reinforcements")
    roll = table.roll(chart.dice, "reinforcements", side=side, good="high")
    arrivals: list[Unit] = []
    for column in chart.columns:
        kind = table.type(column.label.lower())
        count = count_in(table.read(REINFORCEMENT_CHART, roll.total, column.label))
        group = RESERVE if "battalion" in kind.tags else None
        arrivals += table.add(side, kind.name, count, group=group)
    if arrivals:
        verdict = "1 stand" if len(arrivals) == 1 else f"{len(arrivals)} stands"
        where = ", into the reserve" if any(stand.group for stand in arrivals) else ""
        ruling.announce(verdict, roll, remark=f", {counted_by_kind(table, arrivals)}{where}")
    else:
        ruling.announce("nothing", roll)
