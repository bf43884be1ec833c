"""Arnaud Bouis's variants for Landships!"""

# Importing a module declares its rules, and help lists them in this order.
# isort: off
from refaid_landships import small_arms, pins, stacks, guns
from refaid_landships.ruleset import rules

__all__ = ["guns", "pins", "rules", "small_arms", "stacks"]
