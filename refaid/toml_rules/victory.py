"""How a game ends: a side's defeat, a side's win, or points."""

from __future__ import annotations

from typing import TYPE_CHECKING

from refaid import api
from refaid.toml_rules.parties import DEFEATED, is_defeated, sides_in_play
from refaid.toml_rules.schema import Victory
from refaid.toml_rules.sums.names import Names
from refaid.words import listing

if TYPE_CHECKING:
    from refaid.toml_rules.contents import Contents

POINTS = "victory_total"


def defeat(table: api.Table, side: str, how: str) -> None:
    """`how` follows the side's name. With three sides or more, the others play on."""
    if table.get(api.WINNER):
        return
    if len(table.sides) == 2:
        winner = table.enemy(side)
        table.set(api.WINNER, None, winner)
        table.announce(f"{table.label(winner).upper()} VICTORY: the {table.label(side)} side {how}.")
    elif table.rulebook.has(DEFEATED) and not is_defeated(table, side):
        table.set(DEFEATED, side, True)
        table.announce(f"The {table.label(side)} side {how}, and is OUT OF THE GAME.")


def see_who_is_left(table: api.Table, before: api.Position) -> None:
    left = sides_in_play(table)
    if len(left) < 2 and len(left) < len(sides_in_play(before)):
        win(table, left[0] if left else None, ", as the last side left" if left else ", since no side is left")


def win(table: api.Table, side: str | None, why: str) -> None:
    """With no side it is a draw. `why` follows the verdict."""
    if table.get(api.WINNER):
        return
    table.set(api.WINNER, None, side or "draw")
    table.announce(f"{table.label(side).upper()} VICTORY{why}." if side else f"A DRAW{why}.")


def declare_points(rules: api.Ruleset, contents: Contents, victory: Victory) -> None:
    @rules.derived(POINTS, "side", api.Number(), "Points towards victory", "fog", passing=True)
    def points(position: api.Position, side: str) -> int:
        return Names(contents, position, side).number(victory.points)


def points_of(position: api.Position, contents: Contents) -> dict[str, int]:
    if contents.file.victory is None:
        return {}
    return {side: position.get(position.rulebook.facts["side", POINTS], side) for side in sides_in_play(position)}


def finish(table: api.Table, contents: Contents) -> None:
    points = points_of(table, contents)
    leaders = [side for side in points if points[side] == max(points.values())]
    scores = listing(f"{table.label(side)} {figure}" for side, figure in points.items())
    if contents.file.victory and contents.file.victory.counting:
        scores += f", counting {contents.file.victory.counting.rstrip('.')}"
    win(table, leaders[0] if len(leaders) == 1 else None, f" on points: {scores}")


def finish_if_time_is_up(table: api.Table, before: api.Position, contents: Contents) -> None:
    if contents.file.victory and table.turns and before.clock.turn <= table.turns < table.clock.turn:
        finish(table, contents)
