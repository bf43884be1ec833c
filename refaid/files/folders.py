"""Where a user's files are kept."""

import hashlib
import os
from pathlib import Path

from platformdirs import user_config_path, user_data_path, user_state_path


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
