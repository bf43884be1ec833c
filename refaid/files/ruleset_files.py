"""Finds the file that a game's TOML ruleset came from.

It is noted on this computer and not in the game, so a game from someone else can name no file here, and one that is
passed on gives no folder away.
"""

from contextlib import suppress
from pathlib import Path

import msgspec

from refaid.commands.tokens import key_word
from refaid.files import disk, folders, plugins
from refaid.files.file_names import named_in_a_file
from refaid.files.toml_text import read_toml
from refaid.refusal import Refusal
from refaid.words import bare, clean

MOST_NOTED = 1_000


def _notes_file() -> Path:
    return folders.state() / "ruleset-files.json"


def _notes() -> dict[str, str]:
    try:
        return msgspec.json.decode(_notes_file().read_bytes(), type=dict[str, str])
    except (OSError, ValueError):
        return {}


def note_file(game_id: str, path: Path | None) -> None:
    """A convenience only, so a failure to note it never stops a game."""
    if path is None:
        return
    others = [(id, file) for id, file in _notes().items() if id != game_id]
    notes = dict([(game_id, str(path.absolute())), *others][:MOST_NOTED])
    with suppress(Refusal, ValueError):
        disk.replace_file(_notes_file(), msgspec.json.encode(notes))


def noted_file(game_id: str) -> Path | None:
    noted = _notes().get(game_id)
    return Path(noted) if noted else None


def in_rulesets_folder(name: str) -> Path | None:
    for path in sorted(folders.rulesets().glob("[!._]*")):
        if path.suffix.lower() == ".toml" and bare(plugins.file_source(path).name) == bare(name):
            return path
    return None


def chart_files_of(path: Path) -> list[Path]:
    """Those that a ruleset's file names, so far as that can be read."""
    try:
        data = read_toml(path)
    except Refusal:
        return []
    charts = {key_word(key): value for key, value in data.items()}.get("charts")
    tables = [table for table in charts.values() if isinstance(table, dict)] if isinstance(charts, dict) else []
    paths = []
    for name in [value for table in tables for key, value in table.items() if key_word(key) == "file"]:
        with suppress(Refusal):
            paths.append(named_in_a_file(path.parent, clean(str(name))))
    return paths
