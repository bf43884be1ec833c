"""The rulesets of release 1.0.0 stand in for other people's, which nobody will mend when the engine changes."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from released import STORED, differences, unworded
from table import ROOT

FOLDER = STORED / "rulesets-1.0.0"
GAMES = json.loads((STORED / "playthroughs-1.0.0.json").read_bytes())
SCENARIOS = {
    "refaid_basic": [],
    "refaid_landships": ["sunken-road"],
    "refaid_stalingrad": ["tractor-factory"],
    "refaid_stalins_tanks": ["airfield", "hedgehog", "route-patrol"],
    "refaid_taylor": ["border-war"],
}


@pytest.mark.parametrize("package", SCENARIOS)
def test_a_released_ruleset_conforms_and_rules_as_it_did(package):
    games = {name: GAMES[name] | {"show": unworded(GAMES[name]["show"])} for name in SCENARIOS[package]}
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("outside_rulesets.py"), package],
        input=json.dumps({name: [step["line"] for step in game["steps"]] for name, game in games.items()}),
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(FOLDER), str(ROOT)])},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 0, done.stderr
    now = json.loads(done.stdout)
    assert {Path(file).parent for file in now["files"]} == {FOLDER / package}
    assert differences(now["games"], games) == []
