"""Turns the tables of a TOML ruleset into a Ruleset. It reads no file: see files/toml_rulesets.py."""
