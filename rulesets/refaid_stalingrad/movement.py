"""Moving between blocks, and blocks changing hands."""

from refaid.api import DESTROYED, EXITED, Chapter, Group, GroupName, Holder, Position, SideName, Table
from refaid_stalingrad.brigades import brigades, is_brigade_in_the_field
from refaid_stalingrad.city import (
    BLOCK,
    CITY,
    HOLDERS,
    OPEN_GROUND,
    STANDS_IN_A_BLOCK,
    BlockName,
    hand_over,
    has_a_city,
    occupants,
    stands_in,
)
from refaid_stalingrad.grid import PLACED
from refaid_stalingrad.routes import blocks_by_nearness, place_of, within_reach

chapter = Chapter()

BLOCKS_MOVED = chapter.fact("blocks_moved", "group", 0, passing=True)  # in this period


def stands_with(position: Position, brigade: Group, block: str) -> int:
    """How many stands its side would have in the block, with the brigade there."""
    return len(stands_in(position, block, brigade.side) | set(position.units(brigade, tag="battalion")))


def is_in_sight(position: Position, brigade: Group) -> bool:
    """A hidden brigade takes no block, since the map would give it away."""
    return any(not stand.hidden for stand in position.units(brigade))


def falls_undefended(position: Position, block: str, brigade: Group) -> bool:
    enemy = position.enemy(brigade.side)
    if position.get(HOLDERS).get(block) != enemy or occupants(position, block, enemy):
        return False
    return is_in_sight(position, brigade)


def is_brigade_with_a_city(position: Position, holder: Holder) -> bool:
    return has_a_city(position, holder) and is_brigade_in_the_field(position, holder)


@chapter.command(
    "move",
    {"brigade": GroupName(), "block": BlockName(OPEN_GROUND)},
    letter="m",
    cite="City blocks",
    label="Move",
    steps=["move"],
    offered=is_brigade_with_a_city,
)
def move(table: Table, brigade: Group, block: str) -> None:
    """Moves a brigade into a block, or out to open ground. A block with no enemy in it changes hands."""
    warning = count_the_move(table, brigade, block)
    if block != OPEN_GROUND and (stands := stands_with(table, brigade, block)) > STANDS_IN_A_BLOCK:
        table.breach(
            f"A block holds at most {STANDS_IN_A_BLOCK} stands of a side, and {block} would have {stands}",
            "City blocks",
        )
    put_in(table, brigade, block)
    table.announce(brigade, f" moves to {block}.")
    if falls_undefended(table, block, brigade):
        hand_over(table, block, brigade.side)
        table.announce(f"Undefended, it falls to the {table.label(brigade.side)} side.", provenance="house")
    if warning:
        table.warn(f"{warning} To take it back, undo.", provenance="house")


def count_the_move(table: Table, brigade: Group, block: str) -> str:
    """Says what is wrong with it, if the scenario counts a move in blocks."""
    city, start = table.section(CITY), place_of(table, brigade)
    if city is None or not city.reach or block == start:
        return ""
    blocks = within_reach(table, city, brigade).get(block)
    moved = table.get(BLOCKS_MOVED, brigade) + (blocks or city.reach)
    table.set(BLOCKS_MOVED, brigade, moved)
    if table.clock.side not in (None, brigade.side):
        return f"it is the {table.label(table.enemy(brigade.side))} side's move."
    if blocks is None:
        return f"that is more than one move from {start}."
    return f"that is more than one move in this period for {brigade}." if moved > city.reach else ""


@chapter.at_period_end
def rest(table: Table) -> None:
    for brigade in table.groups():
        table.unset(BLOCKS_MOVED, brigade)


def put_in(table: Table, brigade: Group, block: str) -> None:
    table.set(BLOCK, brigade, None if block == OPEN_GROUND else block)
    table.unset(PLACED, brigade)


@chapter.command(
    "hold",
    {"side": SideName(), "block": BlockName()},
    cite="City blocks",
    provenance="referee",
    label="Hold block",
    steps=["assault"],
    offered=has_a_city,
)
def hold(table: Table, side: str, block: str) -> None:
    """Gives a block to a side, whoever is in it."""
    hand_over(table, block, side)
    table.announce(f"The {table.label(side)} side holds {block}.")


@chapter.after_line
def watch_the_blocks(table: Table, before: Position) -> None:
    for brigade in brigades(table):
        was_in = before.get(BLOCK, brigade) if before.formation(brigade) else None
        if was_in is None:
            continue
        is_still_there = table.get(BLOCK, brigade) == was_in
        if not before.units(brigade):
            if is_still_there and has_re_formed(table, before, brigade):
                find_it_a_place(table, brigade, was_in)
        elif not is_still_there or not table.units(brigade):
            see_if_it_falls(table, was_in, brigade.side)


def see_if_it_falls(table: Table, block: str, defender: str) -> None:
    """House: a block falls once its last defender is gone, if the enemy is inside."""
    attacker = table.enemy(defender)
    if any(falls_undefended(table, block, brigade) for brigade in occupants(table, block, attacker)):
        hand_over(table, block, attacker)
        news = f"With no defender left, {block} FALLS to the {table.label(attacker)} side."
        table.announce(news, provenance="house")


def has_re_formed(table: Table, before: Position, brigade: Group) -> bool:
    """A stand that the referee restores was never lost, so it stays where it stood."""
    for stand in table.units(brigade):
        earlier = before.unit(stand.id)
        if earlier is None or earlier.status not in (DESTROYED, EXITED):
            return True
    return False


def find_it_a_place(table: Table, brigade: Group, block: str) -> None:
    """House: a brigade that was wiped out cannot come back among the enemy, or into a block that is now full."""
    if block not in table.get(HOLDERS) or is_safe(table, brigade, block):
        return
    safe = [other for other in blocks_by_nearness(table, block) if is_safe(table, brigade, other)]
    place = safe[0] if safe else OPEN_GROUND
    put_in(table, brigade, place)
    table.announce(brigade, f" cannot return to {block}, and re-forms in {place}.", provenance="house")


def is_safe(position: Position, brigade: Group, block: str) -> bool:
    if position.get(HOLDERS).get(block) != brigade.side or occupants(position, block, position.enemy(brigade.side)):
        return False
    return stands_with(position, brigade, block) <= STANDS_IN_A_BLOCK
