"""Arnaud Bouis's variants for Landships!"""

from refaid_landships.ruleset import rules

__all__ = ["rules"]
