"""Who wins: the side with the most points after the last turn, or whoever the referee says."""

from collections.abc import Iterable, Sequence

from refaid.api import ACTIVE, WINNER, Chapter, Fact, Position, Refusal, Score, ScoreItem, SideName, Table
from refaid_basic.break_points import is_broken
from refaid_basic.points import SCORED_FOR, VP, keeps_score

chapter = Chapter()

DRAW = "draw"
ON_POINTS = "points"
# The verdict that the points gave. While it is still the winner, the referee has not overruled it.
BY_POINTS: Fact[str | None] = chapter.fact("verdict_by_points", "game", None, seen="all")


def _points(position: Position) -> dict[str, int]:
    return {side: position.get(VP, side) for side in position.sides}


def _is_over(position: Position) -> bool:
    return position.turns is not None and position.clock.turn > position.turns


def _tally(position: Position) -> str:
    return ", ".join(f"{position.label(side)} {points}" for side, points in _points(position).items())


def _headline(position: Position, winner: str) -> str:
    return "A DRAW" if winner == DRAW else f"{position.label(winner).upper()} VICTORY"


def _judge_by_points(table: Table) -> None:
    points = _points(table)
    leaders = [side for side in points if points[side] == max(points.values())]
    winner = leaders[0] if len(leaders) == 1 else DRAW
    table.set(BY_POINTS, None, winner)
    table.set(WINNER, None, winner)
    table.announce(f"{_headline(table, winner)} on points: {_tally(table)}.")


@chapter.after_line
def follow_the_points(table: Table, before: Position) -> None:
    """Objectives are often counted once the last turn is over, so later points judge the game again."""
    verdict = table.get(BY_POINTS)
    if table.get(WINNER) != verdict:
        return
    if _is_over(before) and not _is_over(table):
        table.set(BY_POINTS, None, None)
        table.set(WINNER, None, None)
        return
    has_just_ended = _is_over(table) and not _is_over(before)
    is_counted_again = (_is_over(table) or verdict is not None) and _points(table) != _points(before)
    if (keeps_score(table) or verdict) and (has_just_ended or is_counted_again):
        _judge_by_points(table)


class Verdict(SideName):
    def read(self, word: str, position: Position, name: str) -> str:
        if word.lower() == DRAW or (word.lower() == ON_POINTS and ON_POINTS not in position.sides):
            return word.lower()
        return str(super().read(word, position, name))

    def load(self, stored: str, position: Position, args: object) -> str:
        return stored if stored in (DRAW, ON_POINTS) else str(super().load(stored, position, {}))

    def options(self, position: Position) -> Sequence[str]:
        return [*([ON_POINTS] if keeps_score(position) else []), *position.sides, DRAW]

    def usage(self, name: str) -> str:
        return "SIDE|draw"


@chapter.command(
    "finish",
    {"winner": Verdict(default=ON_POINTS, asked=True, label="Who wins", captions={ON_POINTS: "Most points"})},
    label="End the game",
    offered=lambda position, holder: holder is None and position.get(WINNER) is None,
)
def finish(table: Table, winner: str) -> None:
    """Ends the game now. The most victory points win, unless you name the winner."""
    if winner == ON_POINTS and ON_POINTS not in table.sides:
        if not keeps_score(table):
            raise Refusal(f"Nobody has scored any points. Name the winner, as in finish {table.label(table.sides[0])}.")
        _judge_by_points(table)
        return
    table.set(BY_POINTS, None, None)
    table.set(WINNER, None, winner)
    table.announce(f"{_headline(table, winner)}.", provenance="referee")


@chapter.reminder
def one_side_is_left(position: Position) -> Iterable[str]:
    """Whether a broken side has lost is for the club's rules to say."""
    broken = [side for side in position.sides if is_broken(position, side)]
    standing = [side for side in position.sides if side not in broken and position.units(side, status=ACTIVE)]
    if broken and len(standing) == 1 and position.get(WINNER) is None:
        yield f"Only {position.label(standing[0])} is unbroken. If that decides it, End the game is under More."


@chapter.score
def itemised(position: Position) -> Score | None:
    if not keeps_score(position):
        return None
    scored = {side: position.get(SCORED_FOR, side) for side in position.sides}
    reasons = dict.fromkeys(reason for own in scored.values() for reason in own if reason)
    items = []
    for reason in reasons:
        items.append(ScoreItem(f"VP for {reason}", {side: own.get(reason, 0) for side, own in scored.items()}))
    others = {}
    for side, points in _points(position).items():
        others[side] = points - sum(scored[side].get(reason, 0) for reason in reasons)
    if items and any(others.values()):
        items.append(ScoreItem("Other VP", others))
    why = ""
    if (winner := position.get(WINNER)) and winner == position.get(BY_POINTS):
        why = (
            "The victory points are level."
            if winner == DRAW
            else f"{position.label(winner)} has the most victory points."
        )
    return Score(items, ScoreItem("Victory points", _points(position)), why, with_losses=True)
