"""The ways between blocks. All of it is house, for scenarios that count a move in blocks."""

from refaid.api import Group, Position
from refaid_stalingrad.city import BLOCK, HOLDERS, OPEN_GROUND, Block, City, city_blocks


def street_plan(blocks: list[Block]) -> dict[str, list[str]]:
    """Each place's neighbours: the blocks that share a side with it. Open ground lies west of every row."""
    plan: dict[str, list[str]] = {OPEN_GROUND: []}
    for block in blocks:
        plan[block.name] = [other.name for other in blocks if _steps_between(block, other) == 1]
        if block.column == min(other.column for other in blocks if other.row == block.row):
            plan[block.name].append(OPEN_GROUND)
            plan[OPEN_GROUND].append(block.name)
    return plan


def _steps_between(one: Block, other: Block) -> int:
    return abs(one.row - other.row) + abs(one.column - other.column)


def place_of(position: Position, brigade: Group) -> str:
    return position.get(BLOCK, brigade) or OPEN_GROUND


def within_reach(position: Position, city: City, brigade: Group) -> dict[str, int]:
    """Where it can move, with how much of a move each takes, in blocks.

    It stops on meeting the enemy, and from a fight it can only fall back one block, which takes all of its move.
    So does leaving the city, or open ground would be a short cut between its two ends.
    """
    plan = street_plan(city.blocks)
    start = place_of(position, brigade)
    enemy = position.enemy(brigade.side)
    barred = {position.get(BLOCK, foe) for foe in position.groups(enemy) if position.units(foe)}
    if start in barred:
        holders = position.get(HOLDERS)
        behind = [place for place in plan.get(start, []) if place not in barred and holders.get(place) != enemy]
        return dict.fromkeys(behind, city.reach)

    reached = {start: 0}
    for blocks in range(1, min(city.reach, len(plan)) + 1):
        way_through = [here for here in reached if here == start or here not in (*barred, OPEN_GROUND)]
        for place in [place for here in way_through for place in plan.get(here, [])]:
            reached.setdefault(place, city.reach if place == OPEN_GROUND else blocks)
    del reached[start]
    return reached


def blocks_by_nearness(position: Position, name: str) -> list[str]:
    blocks = city_blocks(position)
    start = next((block for block in blocks if block.name == name), None)
    if start is None:
        return []
    return [block.name for block in sorted(blocks, key=lambda block: _steps_between(start, block))]
