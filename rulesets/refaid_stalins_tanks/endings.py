"""Victory conditions for built forces. The article leaves them to the players (32), so all are house."""

from typing import Any

from refaid_stalins_tanks.budgets import SITUATIONS
from refaid_stalins_tanks.sequence import GERMAN, SOVIET
from refaid_stalins_tanks.wording import UNNAMED_OBJECTIVE

HOUSE = "house rule"
TURNS = 8  # as long as the article's longest scenario
OBJECTIVE_POINTS = 200

Keys = dict[str, Any]  # of a scenario file


def endings(situation: str) -> dict[str, Keys]:
    """The first is the one that suits the situation best."""
    shares, _ = SITUATIONS[situation]
    attacker = max(shares, key=lambda side: shares[side])
    if len(set(shares.values())) == 1:
        return {
            "Lighter losses": _losses(),
            "Losses and an objective": _contested(),
            "Break through": _exits([GERMAN, SOVIET]),
        }
    first = {"first": attacker}
    return {
        "Take the objective": _objective(attacker) | first,
        "Break through": _exits([attacker]) | first,
        "Lighter losses": _losses() | first,
    }


def _ending(briefing: str, **victory: Any) -> Keys:
    return {"turns": TURNS, "briefing": f"{briefing} [house]", "victory": {"cite": HOUSE, **victory}}


def _awards(when: str, sides: list[str]) -> list[Keys]:
    return [{"side": side, "when": when, "points": 1, "by_cost": True} for side in sides]


def _losses() -> Keys:
    briefing = "Each side scores the cost of every enemy unit destroyed. The higher score wins."
    return _ending(briefing, points=_awards("destroyed", [GERMAN, SOVIET]))


def _contested() -> Keys:
    briefing = (
        "Agree one hex as the objective. Each side scores the cost of every enemy unit destroyed, and "
        f"{OBJECTIVE_POINTS} for a unit in the objective at the end. The higher score wins."
    )
    objective = {"name": UNNAMED_OBJECTIVE, "points": OBJECTIVE_POINTS}
    return _ending(briefing, points=_awards("destroyed", [GERMAN, SOVIET]), objectives=[objective])


def _exits(sides: list[str]) -> Keys:
    who = "Each side" if len(sides) > 1 else f"The {sides[0].title()} side"
    briefing = (
        f"Each side scores the cost of every enemy unit destroyed. {who} also scores the cost of every unit of its "
        "own that leaves by the far edge. The higher score wins."
    )
    return _ending(briefing, points=_awards("destroyed", [GERMAN, SOVIET]) + _awards("exited", sides))


def _objective(attacker: str) -> Keys:
    defender = SOVIET if attacker == GERMAN else GERMAN
    briefing = (
        f"Agree one hex as the objective. The {attacker.title()} side wins with a unit there at the end, or by "
        f"destroying every defender. Anything else is a {defender.title()} win."
    )
    objective = {"name": UNNAMED_OBJECTIVE, "side": attacker, "wins": True}
    return _ending(briefing, objectives=[objective], wipe_out=defender, otherwise=defender)
