"""The sums and conditions of a TOML ruleset: reading them, working them out, and finding their mistakes."""
