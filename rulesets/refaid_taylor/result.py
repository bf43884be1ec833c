"""Who has won each battle, and the campaign. The article has no such rule, so all of it is house."""

from fractions import Fraction
from typing import TypedDict

from refaid.api import DESTROYED, WINNER, Chapter, Fact, Position, Score, ScoreItem, Table
from refaid_taylor.leadership import battles_of, is_debriefed
from refaid_taylor.roster import MEN_LOST, men_lost

chapter = Chapter()

DRAW = "draw"


class Fought(TypedDict):
    battle: int
    winner: str  # a side, or DRAW


BATTLES: Fact[list[Fought]] = chapter.fact("battles", "game", [], seen="all", passing=True)


def ahead(figures: dict[str, Fraction] | dict[str, int]) -> str:
    best = max(figures.values())
    leaders = [side for side, figure in figures.items() if figure == best]
    return leaders[0] if len(leaders) == 1 else DRAW


def results_reported(position: Position, side: str) -> list[str]:
    """In this battle's debriefs of officers who are alive."""
    officers = position.units(side, status=None, tag="officer")
    debriefed = [officer for officer in officers if officer.status != DESTROYED and is_debriefed(position, officer)]
    return [battles[-1].result for officer in debriefed if (battles := battles_of(position, officer))]


def winner_of_the_battle(position: Position) -> tuple[str, str]:
    """The side, and what that goes by."""
    reported = {side: results_reported(position, side) for side in position.sides}
    if any(reported.values()):
        balance = {side: results.count("win") - results.count("loss") for side, results in reported.items()}
        return ahead(balance), "by the debriefs"
    share_left = {}
    for side in position.sides:
        lost, engaged = men_lost(position, side)
        share_left[side] = 1 - Fraction(lost, engaged or 1)
    return ahead(share_left), "by the share of men lost, as nobody was debriefed"


def battles_won(position: Position, side: str) -> int:
    return len([battle for battle in position.get(BATTLES) if battle["winner"] == side])


@chapter.at_period_end
def record_the_battle(table: Table) -> None:
    number = table.clock.turn
    winner, grounds = winner_of_the_battle(table)
    table.append(BATTLES, None, Fought(battle=number, winner=winner))
    for side in table.sides:
        table.append(MEN_LOST, side, men_lost(table, side)[0])
    if table.turns is None or number > table.turns:
        return
    result = "is drawn" if winner == DRAW else f"goes to {table.label(winner)}"
    table.announce(f"Battle {number} {result}, {grounds}.", provenance="house")
    # A game saved by release 1.0.0 has no record of its earlier battles, so its verdict is the referee's.
    if number == table.turns == len(table.get(BATTLES)) and not table.get(WINNER):
        declare(table)


def winner_of_the_campaign(position: Position) -> tuple[str, str]:
    """The side, and why."""
    won = {side: battles_won(position, side) for side in position.sides}
    if (winner := ahead(won)) != DRAW:
        return winner, f"{position.label(winner)} won more battles, {won[winner]} to {won[position.enemy(winner)]}"
    winner = ahead({side: -sum(position.get(MEN_LOST, side)) for side in position.sides})
    if winner == DRAW:
        return DRAW, "The sides are level in battles won and in men lost"
    return winner, f"The sides are level in battles won, and {position.label(winner)} lost fewer men"


def declare(table: Table) -> None:
    winner, why = winner_of_the_campaign(table)
    table.set(WINNER, None, winner)
    verdict = "A DRAW" if winner == DRAW else f"{table.label(winner).upper()} VICTORY"
    table.ruling().announce(verdict, remark=f": {why}", as_written=True, provenance="house")


@chapter.score
def final_score(position: Position) -> Score | None:
    sides = position.sides
    battles = position.get(BATTLES)
    if not battles:
        return None
    items = []
    for battle in battles:
        results = {side: result_for(side, battle["winner"]) for side in sides}
        items.append(ScoreItem(f"Battle {battle['battle']}", results))
    is_whole = battles[0]["battle"] == 1
    label = "Men lost in all" if is_whole else f"Men lost from battle {battles[0]['battle']}"
    known = [side for side in sides if position.knows(side)]
    items.append(
        ScoreItem(label, {side: sum(position.get(MEN_LOST, side)) + men_lost(position, side)[0] for side in known})
    )
    return Score(items, ScoreItem("Battles won", {side: battles_won(position, side) for side in sides}))


def result_for(side: str, winner: str) -> str:
    if winner == DRAW:
        return "drawn"
    return "won" if side == winner else "lost"
