"""The final score, item by item, from the scenario's victory conditions (28)."""

from refaid.api import DESTROYED, EXITED, WINNER, Chapter, Position, Score, ScoreItem
from refaid_stalins_tanks.objectives import HELD
from refaid_stalins_tanks.scenario_tables import VICTORY, Award, Victory
from refaid_stalins_tanks.victory import DRAW, at_start_units, is_wiped_out, leader, points_from, victory_points
from refaid_stalins_tanks.wording import UNNAMED_OBJECTIVE, in_a_sentence

chapter = Chapter()

PLURALS = {
    "unit": "units",
    "tank": "tanks",
    "sp": "SP guns",
    "car": "armored cars",
    "ht": "halftracks",
    "gun": "guns",
    "infantry": "infantry",
    "vehicle": "vehicles",
}


@chapter.score
def final_score(position: Position) -> Score | None:
    victory = position.section(VICTORY)
    if victory is None:
        return None
    why = _reason(position, victory)
    if why:
        why += f" ({victory.cite})." if victory.cite else "."
    conditions = _conditions(position, victory)
    if not victory.scored:
        return Score([*conditions, _losses(position)], why=why)
    total = ScoreItem("Victory points", {side: position.get(victory_points, side) for side in position.sides})
    return Score([*conditions, *_points(position, victory)], total, why)


def _conditions(position: Position, victory: Victory) -> list[ScoreItem]:
    """Those that win outright."""
    items = []
    for objective in victory.objectives:
        if objective.wins:
            holder = position.get(HELD).get(objective.name)
            sides = [objective.side] if objective.side else position.sides
            label = f"Holds {in_a_sentence(objective.name)}"
            items.append(ScoreItem(label, {s: "yes" if s == holder else "no" for s in sides}))
    if victory.wipe_out and position.knows(victory.wipe_out):
        garrison = at_start_units(position, victory.wipe_out)
        left = [unit for unit in garrison if unit.status != DESTROYED]
        items.append(ScoreItem("At-start units left", {victory.wipe_out: f"{len(left)} of {len(garrison)}"}))
    return items


def _losses(position: Position) -> ScoreItem:
    return ScoreItem("Units lost", {side: position.lost(side) for side in position.sides})


def _points(position: Position, victory: Victory) -> list[ScoreItem]:
    """Awards that are alike for both sides share a line."""
    lines: dict[str, dict[str, float]] = {}
    earned = dict.fromkeys(position.sides, 0.0)

    def add(label: str, side: str, points: float) -> None:
        figures = lines.setdefault(label, {})
        figures[side] = figures.get(side, 0) + points
        earned[side] += points

    for objective in victory.objectives:
        if not objective.points:
            continue
        holder = position.get(HELD).get(objective.name)
        for side in position.sides:
            if objective.side in ("", side) or side == holder:
                label = "The objective" if objective.name == UNNAMED_OBJECTIVE else f"Objective: {objective.name}"
                add(label, side, objective.points if side == holder else 0)
    for award in victory.points:
        add(_award_in_words(position, award), award.side, points_from(position, award))
    for side in position.sides:
        if difference := round(position.get(victory_points, side) - earned[side], 5):
            add("Set by the referee", side, difference)
    return [ScoreItem(label, figures) for label, figures in lines.items()]


def _award_in_words(position: Position, award: Award) -> str:
    """Such as: Enemy tanks destroyed, 2 each."""
    kinds = [PLURALS.get(word) or position.type(word).label for word in award.units]
    units = f"{', '.join(kinds[:-1])} and {kinds[-1]}" if len(kinds) > 1 else "".join(kinds)
    worth = f"{award.points:g} each"
    if award.by_cost:
        worth = "at cost" if award.points == 1 else f"at cost x{award.points:g}"
    if award.when == EXITED:
        return f"Own {units} exited, {worth}"
    return f"Enemy {units} destroyed, {worth}"


def _reason(position: Position, victory: Victory) -> str:
    """Empty if the position no longer shows why, as when play has gone on."""
    winner = position.get(WINNER)
    if winner is None:
        return ""
    time_is_up = position.turns is not None and position.clock.turn > position.turns
    deciding = [objective.name for objective in victory.objectives if objective.wins]
    held = [name for name in deciding if name in position.get(HELD)]
    for name in held:
        if time_is_up and position.get(HELD)[name] == winner:
            return f"The {position.label(winner)} side holds {in_a_sentence(name)} at the end"
    garrison = victory.wipe_out
    if garrison and winner == position.enemy(garrison) and is_wiped_out(position, garrison):
        return f"Every {position.label(garrison)} at-start unit is destroyed"
    if not time_is_up:
        return ""
    if victory.scored:
        return _reason_by_points(position, victory, winner)
    return f"Nobody holds {' or '.join(deciding)} at the end" if deciding and not held else ""


def _reason_by_points(position: Position, victory: Victory, winner: str) -> str:
    scores = {side: position.get(victory_points, side) for side in position.sides}
    most, fewest = max(scores.values()), min(scores.values())
    if leader(scores) == winner:
        return f"The {position.label(winner)} side has more victory points, {most:g} to {fewest:g}"
    if most == fewest and winner == DRAW:
        return f"The victory points are level, at {most:g} each"
    if most == fewest and winner == victory.otherwise:
        return f"The victory points are level, and a level game goes to the {position.label(winner)} side"
    return ""
