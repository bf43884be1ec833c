"""The start has little time to spare, so what the first screen does not need must not be imported for it."""

import subprocess
import sys

from table import shell

OPEN_A_GAME = """
import sys
import refaid.cli
from refaid.game.saved_games import open_or_start
from refaid.tui.app import RefaidApp

RefaidApp(open_or_start(sys.argv[1], {}, None, lambda: None))
print(*sys.modules)
"""
NEVER_AT_THE_START = {"refaid.web", "refaid.toml_rules", "refaid.tui.start", "refaid.engine.chart_reading", "openpyxl"}


def imported_to_open(name):
    ran = subprocess.run([sys.executable, "-c", OPEN_A_GAME, name], capture_output=True, text=True, check=True)
    return set(ran.stdout.split())


def test_a_new_game_loads_only_what_it_needs():
    assert not imported_to_open("hedgehog") & NEVER_AT_THE_START


def test_a_saved_game_loads_no_scenario_or_spreadsheet():
    shell("new", "hedgehog", "g.refaid")
    assert not imported_to_open("g.refaid") & {*NEVER_AT_THE_START, "refaid.files.scenarios", "refaid.files.sheets"}
