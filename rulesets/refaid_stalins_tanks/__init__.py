"""Brian Train's variants for Stalin's Tanks. ruleset.py lists the chapters."""

from refaid_stalins_tanks.ruleset import rules

__all__ = ["rules"]
