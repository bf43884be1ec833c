"""Where a user's files are kept."""

import hashlib
import os
from pathlib import Path, PureWindowsPath

from platformdirs import user_config_path, user_data_path, user_documents_path, user_state_path

LONGEST_NAME = 240  # bytes, which leaves room for a suffix


def games() -> Path:
    return user_data_path("refaid", appauthor=False) / "games"


def deleted_games() -> Path:
    return user_data_path("refaid", appauthor=False) / "bin"


def rulesets() -> Path:
    return user_data_path("refaid", appauthor=False) / "rulesets"


def scenarios() -> Path:
    return user_data_path("refaid", appauthor=False) / "scenarios"


def charts() -> Path:
    return user_data_path("refaid", appauthor=False) / "charts"


def unit_values() -> Path:
    return user_data_path("refaid", appauthor=False) / "units"


def reports(game: Path) -> Path:
    """Beside the game, unless that is in the games folder, which every system hides and some browsers may not read."""
    documents = user_documents_path()
    if game.resolve().is_relative_to(games().resolve()) and documents.is_dir():
        return documents / "refaid reports"
    return game.parent


def name_for_ruleset(name: str) -> str:
    """What a ruleset's own charts and values are filed under. Its name may come from anyone, so it is never a path."""
    leads_elsewhere = PureWindowsPath(name).anchor or ".." in PureWindowsPath(name).parts
    if leads_elsewhere or "\0" in name or len(name.encode(errors="replace")) > LONGEST_NAME:
        return file_name(name, "")
    return name


def preferences() -> Path:
    return user_config_path("refaid", appauthor=False) / "preferences.json"


def state() -> Path:
    return user_state_path("refaid", appauthor=False)


def how_shared(game_id: str) -> Path:
    """The id may come from a stranger's file, so it is never a file's name itself."""
    return state() / "shared" / f"{hashlib.sha256(game_id.encode()).hexdigest()[:32]}.json"


def listed() -> dict[str, Path]:
    return {
        "games": games(),
        "rulesets": rulesets(),
        "scenarios": scenarios(),
        "charts": charts(),
        "units": unit_values(),
        "preferences": preferences(),
        "bin": deleted_games(),
    }


def file_name(stem: str, suffix: str) -> str:
    """Made safe for any system."""
    spaced = "".join(letter if letter.isalnum() else " " for letter in stem.lower())
    stem = "-".join(spaced.split())[:60] or "game"
    # A name's limit is in bytes, and the lock beside a game has a longer name than the game.
    return stem.encode()[:180].decode(errors="ignore") + suffix


def unused(folder: Path, stem: str, suffix: str) -> Path:
    """A file name that is not taken."""
    stem = file_name(stem, "")
    path = folder / f"{stem}{suffix}"
    number = 1
    while os.path.lexists(path):
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path
