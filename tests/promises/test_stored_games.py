import json
import shutil
from pathlib import Path

import pytest

from table import ROOT, shell, shown

GAME = Path("game.refaid")


def includes(now, then):
    """Later releases may add keys."""
    if isinstance(then, dict):
        return all(key in now and includes(now[key], value) for key, value in then.items() if key != "reminders")
    return len(now) == len(then) and all(map(includes, now, then)) if isinstance(then, list) else now == then


@pytest.mark.parametrize(
    "stored",
    sorted((ROOT / "tests/stored").glob("format-?/*.refaid")),
    ids=lambda path: f"{path.parent.name}-{path.stem}",
)
def test_stored_games_open_whole_and_play_on(stored):
    shutil.copyfile(stored, GAME)
    assert includes(shown(GAME), json.loads(stored.with_suffix(".json").read_bytes()))
    assert "begins" in shell("run", GAME, "nn", "late note found later", "undo", "undo", "undo", "redo")
