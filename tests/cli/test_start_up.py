"""The start has little time to spare, so what the first screen does not need must not be imported for it."""

import subprocess
import sys

from table import shell

OPEN_A_GAME = """
import sys
import refaid.cli
from refaid.game.saved_games import open_or_start
from refaid.tui.app import RefaidApp

RefaidApp(open_or_start(sys.argv[1], {}, None, lambda: None, print))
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


LIST_NEW_GAMES = """
import sys
from unittest.mock import Mock
from refaid.tui.starting.new_games import NewGames

print(*(item.name.replace(" ", "-") for item in NewGames(Mock()).items if item.section), *sys.modules)
"""


def test_the_start_screen_lists_the_house_games_without_compiling_them():
    ran = subprocess.run([sys.executable, "-c", LIST_NEW_GAMES], capture_output=True, encoding="utf-8", check=True)
    assert "Heron-Ford" in ran.stdout.split()
    assert "refaid.toml_rules" not in ran.stdout.split()
