"""Arthur Taylor's morale and leadership, for campaigns."""

# Importing a module declares its rules.
from refaid_taylor import leadership, morale
from refaid_taylor.ruleset import rules

__all__ = ["leadership", "morale", "rules"]
