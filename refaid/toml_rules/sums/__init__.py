"""The sums and conditions of a TOML ruleset: reading them and working them out."""
