import json
import shutil
from pathlib import Path

import pytest

from table import ROOT, shell, shown

GAME = Path("game.refaid")
REARRANGED = ROOT / "tests/stored/format-2-rearranged"


def includes(now, then):
    """Later releases may add keys."""
    if isinstance(then, dict):
        return all(key in now and includes(now[key], value) for key, value in then.items() if key != "reminders")
    return len(now) == len(then) and all(map(includes, now, then)) if isinstance(then, list) else now == then


@pytest.mark.parametrize(
    "stored",
    sorted([*(ROOT / "tests/stored").glob("format-?/*.refaid"), *(ROOT / "tests/stored").glob("format-2-*/*.refaid")]),
    ids=lambda path: f"{path.parent.name}-{path.stem}",
)
def test_stored_games_open_whole_and_play_on(stored):
    shutil.copyfile(stored, GAME)
    assert includes(shown(GAME), json.loads(stored.with_suffix(".json").read_bytes()))
    assert "begins" in shell("run", GAME, "nn", "late note found later", "undo", "undo", "undo", "redo")


def test_a_reloaded_ruleset_stands_from_its_own_entry():
    shutil.copyfile(REARRANGED / "reloaded.refaid", GAME)
    assert "needing 4 or more: PASS" in shell("run", GAME, "volley guards = 4")
    assert "SNOW" in shell("run", GAME, "weather = 6").upper()
    assert "needing 5 or more: FAIL" in shell("run", GAME, "fix 5 volley guards")
    assert "This would change later rulings" in shell("run", GAME, "drop 6")


def test_what_was_arranged_and_removed_stays_so():
    shutil.copyfile(REARRANGED / "arranged.refaid", GAME)
    assert "1 SWORD, 1 FLAG" in shell("run", GAME, "flag")
    assert "Foot 1 loses 1" in shell("run", GAME, "battle foot 1 = hit flag blank")
    assert "No chart is called 'wind'" in shell("run", GAME, "chart wind", status=1)
    position = shown(GAME)
    assert list(position["sides"]) == ["red", "blue", "green"]
    assert [unit["name"] for unit in position["units"]] == ["Foot 1", "Foot 2", "Horse 1"]
    shell("run", GAME, "drop 7", "drop 8")
    assert "MUD" in shell("run", GAME, "chart wind = 1").upper()
    assert len(shown(GAME)["units"]) == 4


def test_a_stored_question_of_a_toml_ruleset_can_still_be_answered():
    shutil.copyfile(ROOT / "tests/stored/format-2-house-games/patrols.refaid", GAME)
    assert "Green: VP is now 2" in shell("run", GAME, "answer green")
