"""Arthur Taylor's morale and leadership, for campaigns."""

from refaid_taylor.ruleset import rules

__all__ = ["rules"]
