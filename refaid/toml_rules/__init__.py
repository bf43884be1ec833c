"""Turns the tables of a TOML ruleset into a Ruleset. It reads no file: see files/toml_rulesets.py.

The tables are read into `Contents`. compiling.py makes a Ruleset of them, and linting.py looks for mistakes.
To add a mechanism, add a class to kinds/ or effects/: it has its keys, its checks and its rule.
"""
