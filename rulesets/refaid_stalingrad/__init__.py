"""Wally Simon's Streets of Stalingrad."""

from refaid_stalingrad.ruleset import rules

__all__ = ["rules"]
