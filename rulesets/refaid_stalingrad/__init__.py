"""Wally Simon's Streets of Stalingrad."""

# Importing a module declares its rules, and panels are drawn in this order.
# isort: off
from refaid_stalingrad import brigades, combat, night, aircraft, grid, city
from refaid_stalingrad.ruleset import rules

__all__ = ["aircraft", "brigades", "city", "combat", "grid", "night", "rules"]
