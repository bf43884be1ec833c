"""Brian Train's variants for Stalin's Tanks."""

# Importing a module declares its rules. Hooks run in this order: riders are lost before morale
# counts them, and a morale check opens the Player Turn before reinforcements can cancel it.
# isort: off
from refaid_stalins_tanks import (
    transport,
    morale,
    command,
    aircraft,
    attacks,
    ground,
    arrivals,
    victory,
    points,
    panels,
)
from refaid_stalins_tanks.ruleset import rules

__all__ = [
    "aircraft",
    "arrivals",
    "attacks",
    "command",
    "ground",
    "morale",
    "panels",
    "points",
    "rules",
    "transport",
    "victory",
]
