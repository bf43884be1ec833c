"""Starts a new ruleset in the user's folder, from a commented pattern, an example or a house game."""

import re
from pathlib import Path

from refaid.files import disk, editor_schema, folders, plugins
from refaid.files.house_games import STARTERS, house_game_named
from refaid.refusal import Refusal

_BLANK_PATTERNS = {"toml": "starter.toml", "python": "starter.py.txt"}


def start_ruleset(name: str, pattern: str) -> Path:
    """`pattern` is toml, python, or the name of an example or a house game."""
    if not re.fullmatch(r"[a-z][a-z0-9-]{0,39}", name):
        raise Refusal(f"'{name[:40]}' will not do as a ruleset's name. Use small letters, digits and hyphens.")
    if any(source.name == name for source in plugins.sources()):
        raise Refusal(f"There is a ruleset {name} already. Choose another name.")
    starter = STARTERS / _BLANK_PATTERNS.get(pattern, f"{pattern}.toml")
    text = starter.read_text(encoding="utf-8")
    # A blank pattern says NAME wherever the name goes. An example has a name of its own.
    text = text.replace("NAME", name)
    text = text.replace(f'name = "{pattern}"', f'name = "{name}"', 1)
    suffix = ".py" if pattern == "python" else ".toml"
    path = folders.rulesets() / f"{name}{suffix}"
    if suffix == ".toml":
        text = editor_schema.with_directive(text)
    disk.write_new(path, text.encode(), make_folder=True)
    if suffix == ".toml":
        editor_schema.write_schema(path.parent)
    return path


def copy_scenario(name: str, pattern: str) -> Path | None:
    """Gives the ruleset `name` a copy of its pattern's scenario, if that has one."""
    game = house_game_named(pattern)
    if game is None:
        return None
    text = game.scenario_file.read_text(encoding="utf-8")
    text = text.replace(f'ruleset = "../{game.ruleset_file.name}"', f'ruleset = "{name}"', 1)
    # The start screen lists the copy beside the original. The name goes first, as a narrow list cuts titles short.
    text = text.replace('title = "', f'title = "{name}: ', 1)
    path = folders.unused(folders.scenarios(), f"{name}-{game.scenario_name}", ".toml")
    disk.write_new(path, text.encode(), make_folder=True)
    return path
