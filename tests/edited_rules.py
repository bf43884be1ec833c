"""A small ruleset in a file, for tests to edit while its game is in play."""

from pathlib import Path

from refaid.files.scenarios import find_scenario
from refaid.game import saved_games
from table import write

FILE = Path("private folder/house.toml")
RULES = """
name = "house"
sides = ["crown", "rebels"]

[types.line]
strength = 12
nerve = 7

[types.guns]
strength = 4
nerve = 6

[[sequence]]
side = "each"
steps = ["move", "fire", "rally"]

[counters.order]
of = "unit"
track = ["formed", "ragged", "broken"]

[counters.powder]
of = "side"
start = 5
max = 9

[charts.weather]
grid = '''
d6,  Result
1-3, Mud
4-6, Dry
'''

[rolls.volley]
against = "unit"
dice = "d6"
at_least = 5
results.pass = { lose = 2 }

[rolls.steady]
for = "unit"
dice = "2d6"
at_most = "unit.nerve"
owed = { step = "rally", when = "unit.order == 'ragged'" }
"""
EASIER = ("at_least = 5", "at_least = 4")


def house_game(*lines):
    write(FILE, RULES)
    game = saved_games.start(find_scenario(str(FILE)), {}, 1)
    for line in ("add crown line name=Guards", "add rebels line name=Mob", *lines):
        game.play(line)
    return game


def edit(*replacements):
    text = FILE.read_text()
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    write(FILE, text)
