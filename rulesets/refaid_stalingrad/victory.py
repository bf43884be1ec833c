"""The end of the battle. The article has no victory rule, so it is the referee's or the scenario's."""

from dataclasses import dataclass

from refaid.api import WINNER, Chapter, Choice, Holder, Position, Score, ScoreItem, Table
from refaid_stalingrad.basics import GERMAN, LAST_DAYLIGHT, SOVIET
from refaid_stalingrad.casualties import casualty
from refaid_stalingrad.city import CITY, HOLDERS, City, blocks_held, blocks_in_words

chapter = Chapter()

DRAW = "draw"


@dataclass
class Victory:
    """The points for holding the key block, and for each other block, at dusk on the last day."""

    key: int
    block: int = 1


def check_victory(position: Position, victory: Victory) -> list[str]:
    faults = []
    if position.section(CITY) is None:
        faults.append("Victory is scored by blocks, so the scenario needs a [city] too.")
    if position.turns is None:
        faults.append("Victory is judged on the last day, so the scenario needs turns, as in turns = 3.")
    if min(victory.key, victory.block) < 0:
        faults.append("Points cannot be less than 0.")
    return faults


VICTORY = chapter.section("victory", Victory, check_victory)


def points_for_key(position: Position, city: City, victory: Victory, side: str) -> int:
    return victory.key if position.get(HOLDERS).get(city.key) == side else 0


def points_for_other_blocks(position: Position, city: City, victory: Victory, side: str) -> int:
    others = [block for block, holder in position.get(HOLDERS).items() if holder == side and block != city.key]
    return victory.block * len(others)


@chapter.derived("vp", "side", about="Victory points", seen="all")
def victory_points(position: Position, side: str) -> int | None:
    city, victory = position.section(CITY), position.section(VICTORY)
    if city is None or victory is None:
        return None
    return points_for_key(position, city, victory, side) + points_for_other_blocks(position, city, victory, side)


def leader(position: Position) -> str:
    german, soviet = (position.get(victory_points, side) or 0 for side in (GERMAN, SOVIET))
    if german == soviet:
        return DRAW
    return GERMAN if german > soviet else SOVIET


def is_decided_on_points(position: Position) -> bool:
    """Whether the last day's fighting is over, in a scenario that is scored."""
    if position.section(VICTORY) is None or position.turns is None:
        return False
    clock = position.clock
    return clock.turn > position.turns or (clock.turn == position.turns and clock.period == "night")


@chapter.at_period_end
def end_at_dusk(table: Table) -> None:
    """Or at the end of that night, if the referee has set the clock past dusk."""
    is_last_dusk = table.clock.turn == table.turns and table.clock.period in (LAST_DAYLIGHT, "night")
    if not is_last_dusk or table.section(VICTORY) is None or table.get(WINNER):
        return
    if has_losses_to_choose(table):
        table.confide(None, "The verdict waits until the last losses have been chosen.")
    else:
        judge(table)


def has_losses_to_choose(position: Position) -> bool:
    return any(owed.rule == casualty.name for owed in position.due)


@chapter.after_line
def judge_once_losses_are_chosen(table: Table, before: Position) -> None:
    """The last of them may empty a block, so this chapter comes after movement's."""
    was_waiting = has_losses_to_choose(before) and not table.get(WINNER)
    if was_waiting and is_decided_on_points(table) and not has_losses_to_choose(table):
        judge(table)


def judge(table: Table) -> None:
    winner = leader(table)
    table.set(WINNER, None, winner)
    points = ", ".join(f"{table.label(side)} {table.get(victory_points, side)}" for side in table.sides)
    remark = f" at dusk on day {table.turns}: {points}"
    table.ruling().announce(verdict_for(table, winner), remark=remark, as_written=True, provenance="house")


def verdict_for(position: Position, winner: str) -> str:
    return "A DRAW" if winner == DRAW else f"{position.label(winner).upper()} VICTORY"


def is_left_to_the_referee(position: Position, holder: Holder) -> bool:
    return position.get(WINNER) is None and position.section(VICTORY) is None


@chapter.command(
    "declare",
    {"winner": Choice(GERMAN, SOVIET, "russian", DRAW, suggest=(GERMAN, SOVIET, DRAW))},
    cite="Victory",
    provenance="referee",
    label="Declare winner",
    steps=["repair", "reinforce"],
    offered=is_left_to_the_referee,
)
def declare(table: Table, winner: str) -> None:
    """Ends the battle now, with your verdict. The article has no victory rule."""
    if winner == "russian":
        winner = SOVIET
    table.set(WINNER, None, winner)
    remark = f" on day {table.clock.turn}"
    if city := table.section(CITY):
        remark += f"; {blocks_in_words(table, city)}"
    table.ruling().announce(verdict_for(table, winner), remark=remark, as_written=True)


@chapter.score
def final_score(position: Position) -> Score | None:
    city = position.section(CITY)
    if not city or not city.blocks:
        return None
    if victory := position.section(VICTORY):
        return score_on_points(position, city, victory)
    items = [ScoreItem("Blocks held", {side: position.get(blocks_held, side) for side in position.sides})]
    why = "The referee gave the verdict."
    if key_holder := position.get(HOLDERS).get(city.key):
        items.append(ScoreItem(city.key, {key_holder: "held"}))
        why = f"The referee gave the verdict, with {city.key} in {position.label(key_holder)} hands."
    items.append(ScoreItem("Stands destroyed", {side: position.lost(side) for side in position.sides}))
    return Score(items, why=why)


def score_on_points(position: Position, city: City, victory: Victory) -> Score:
    sides = position.sides
    items = []
    if city.key:
        points = {side: points_for_key(position, city, victory, side) for side in sides}
        items.append(ScoreItem(f"{city.key}, worth {victory.key}", points))
    points = {side: points_for_other_blocks(position, city, victory, side) for side in sides}
    items.append(ScoreItem(f"Other blocks, {victory.block} each", points))
    total = ScoreItem("Victory points", {side: position.get(victory_points, side) or 0 for side in sides})

    winner = position.get(WINNER)
    if winner != leader(position) or not is_decided_on_points(position):
        why = "The referee gave the verdict."
    elif winner == DRAW:
        why = "The points are level at dusk on the last day. [house]"
    else:
        why = f"The {position.label(leader(position))} side has more points at dusk on the last day. [house]"
    return Score(items, total, why, with_losses=True)
