"""Saved games for tests to find."""

import os
import time

from refaid.files.scenarios import find_scenario
from refaid.game import saved_games


def saved(scenario="hedgehog", *lines, hours_ago=0, title=""):
    with saved_games.start(find_scenario(scenario), {}, 1) as game:
        for line in lines:
            game.play(line)
    if title:
        saved_games.rename(game.path, title)
    played = time.time() - hours_ago * 3600
    os.utime(game.path, (played, played))
    return game.path
