"""Recorded games: each line after `>` is followed by what it came to. RECORD=1 writes them afresh."""

import os

import pytest

from refaid.files.scenarios import all_scenarios
from table import ROOT, Play

FOLDER = ROOT / "tests/playthroughs"


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.txt")), ids=lambda path: path.stem)
def test_from_set_up_to_the_end(path):
    recorded, game = path.read_text(encoding="utf-8"), Play(path.stem)
    played = "".join(f"{line}\n{game.text(line[2:])}\n" for line in recorded.splitlines() if line.startswith("> "))
    if os.environ.get("RECORD"):
        path.write_text(played, encoding="utf-8")
    assert played == recorded
    assert game.fact("winner")
    assert game.due() == []


def test_every_scenario_has_one():
    assert {each.name for each in all_scenarios()[0]} == {path.stem for path in FOLDER.glob("*.txt")}
