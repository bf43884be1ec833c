"""Places to hold, and the score. Bouis gives no victory conditions, so these are a scenario's own."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from refaid.api import WINNER, Chapter, Choice, Fact, Holder, Label, Panel, Position, Score, ScoreItem, SideName, Table
from refaid_landships.basics import MOVES
from refaid_landships.pins import no_pin_to_remove, owed_unpin

chapter = Chapter()

DRAW = "draw"
TAKEN: Fact[dict[str, str]] = chapter.fact("taken", "game", {}, seen="all")  # places that have changed hands


@dataclass
class Objective:
    """It belongs to the last side that had a unit in it, and at first to its `holder`."""

    name: str
    points: int
    holder: str = ""


@dataclass
class Victory:
    """`destroyed` is the points for each enemy unit, and `otherwise` wins a level game."""

    objectives: list[Objective] = field(default_factory=list)
    destroyed: int = 0
    otherwise: str = ""


def check_victory(position: Position, victory: Victory) -> list[str]:
    sides = [victory.otherwise, *(objective.holder for objective in victory.objectives)]
    faults = [
        f"There is no side called {side}. Use allied or central." for side in sides if side not in ("", *position.sides)
    ]
    names = [objective.name.strip().lower() for objective in victory.objectives]
    if "" in names or len(set(names)) < len(names):
        faults.append("Give each objective a name of its own.")
    if position.turns is None:
        faults.append("Victory is judged after the last turn, so the scenario needs turns, as in turns = 6.")
    return faults


VICTORY = chapter.section("victory", Victory, check_victory)


def objectives_of(position: Position) -> list[Objective]:
    victory = position.section(VICTORY)
    return victory.objectives if victory else []


def holder_of(position: Position, objective: Objective) -> str:
    return position.get(TAKEN).get(objective.name, objective.holder)


@chapter.derived("vp", "side", about="Victory points", seen="all")
def victory_points(position: Position, side: str) -> int | None:
    victory = position.section(VICTORY)
    if victory is None:
        return None
    held = [objective.points for objective in victory.objectives if holder_of(position, objective) == side]
    return sum(held) + victory.destroyed * position.lost(position.enemy(side))


class ObjectiveName(Choice):
    def options(self, position: Position) -> Sequence[str]:
        return [objective.name for objective in objectives_of(position)]


def has_a_place_to_take(position: Position, holder: Holder) -> bool:
    return any(holder_of(position, objective) != holder for objective in objectives_of(position))


@chapter.command(
    "take",
    {"side": SideName(), "place": ObjectiveName()},
    cite="Victory",
    provenance="house",
    label="Take a place",
    steps=[*MOVES, "close-assault"],
    offered=has_a_place_to_take,
)
def take(table: Table, side: str, place: str) -> None:
    """Records that a side has entered one of the scenario's objectives. It holds it until the enemy does the same."""
    table.set(TAKEN, None, table.get(TAKEN) | {place: side})
    table.announce(f"The {table.label(side)} side holds {place}.")


def leader(position: Position, victory: Victory) -> str:
    first, second = position.sides
    lead = (position.get(victory_points, first) or 0) - (position.get(victory_points, second) or 0)
    if lead == 0:
        return victory.otherwise or DRAW
    return first if lead > 0 else second


def last_tick(position: Position) -> int:
    """Ticks count Player Turns from 0, two to a turn."""
    return 2 * (position.turns or 0) - 1


@chapter.at_period_end
def end_the_game(table: Table) -> None:
    victory = table.section(VICTORY)
    if victory is None or table.clock.tick != last_tick(table) or table.get(WINNER):
        return
    if has_loose_ends(table):
        table.confide(None, "The verdict waits for the rolls and answers that are still owed.")
    else:
        judge(table, victory)


def has_loose_ends(position: Position) -> bool:
    """A pin roll of the last Player Turn may end in a surrender, which scores."""
    for owed in position.due:
        has_lapsed = owed.rule == owed_unpin.name and no_pin_to_remove(position, owed) is not None
        if not has_lapsed and (owed.kind == "question" or owed.clock.tick == last_tick(position)):
            return True
    return False


@chapter.after_line
def judge_once_settled(table: Table, before: Position) -> None:
    victory = table.section(VICTORY)
    if victory is None or table.clock.tick <= last_tick(table) or table.get(WINNER):
        return
    if has_loose_ends(before) and not has_loose_ends(table):
        judge(table, victory)


def judge(table: Table, victory: Victory) -> None:
    winner = leader(table, victory)
    table.set(WINNER, None, winner)
    verdict = "A DRAW" if winner == DRAW else f"{table.label(winner).upper()} VICTORY"
    points = ", ".join(f"{table.label(side)} {table.get(victory_points, side)}" for side in table.sides)
    table.ruling().announce(verdict, remark=f": {points}", as_written=True, provenance="house")


@chapter.score
def final_score(position: Position) -> Score | None:
    victory = position.section(VICTORY)
    if victory is None:
        return None
    sides = position.sides
    items = []
    for objective in victory.objectives:
        holder = holder_of(position, objective)
        items.append(ScoreItem(objective.name, {side: objective.points if side == holder else 0 for side in sides}))
    if victory.destroyed:
        points = {side: victory.destroyed * position.lost(position.enemy(side)) for side in sides}
        items.append(ScoreItem(f"Enemy units destroyed, {victory.destroyed} each", points))
    totals = {side: position.get(victory_points, side) or 0 for side in sides}
    winner = leader(position, victory)
    if position.get(WINNER) != winner:
        why = ""
    elif len(set(totals.values())) > 1:
        why = f"The {position.label(winner)} side has more points after the last turn. [house]"
    elif winner == DRAW:
        why = "The points are level. [house]"
    else:
        why = f"The points are level, and a level game goes to the {position.label(winner)} side. [house]"
    return Score(items, ScoreItem("Victory points", totals), why)


@chapter.panel
def places_panel(position: Position) -> Panel | None:
    row: list[str | Label] = []
    for objective in objectives_of(position):
        holder = holder_of(position, objective)
        if row:
            row.append(" · ")
        row += [f"{objective.name} ", Label(position.label(holder), holder) if holder else "nobody"]
    return Panel("Held", [row]) if row else None
