"""Starts a new game with the survivors of this one."""

import re
import tomllib

from refaid.engine.facts import FOG
from refaid.files.export import survivors
from refaid.files.ruleset_files import note_file, noted_file
from refaid.files.scenarios import Scenario, scenario_file
from refaid.game import saved_games
from refaid.game.playing import Game
from refaid.refusal import Refusal
from refaid.toml_validation import Faults


def next_battle(game: Game) -> Game:
    """Saves it in the games folder and opens it. This game is left as it is, and still open."""
    if game.missing:
        raise Refusal("This game's ruleset is missing, and the next battle needs it. Install it first.")
    view = game.view()
    data = tomllib.loads(survivors(view))
    if not data.get("units"):
        raise Refusal("No unit is left to fight another battle. Start a new game instead.")
    data["title"] = next_title(view.rulebook.setup.title)
    faults = Faults("The next battle")
    scenario = Scenario(data["title"], game.rulebook.rules, scenario_file(data, faults), faults)
    # An exported scenario leaves fog to whoever plays it, but here the same people play on.
    started = saved_games.start(scenario, {FOG.name: "yes"} if view.get(FOG) else {})
    note_file(started.header.id, noted_file(game.header.id))
    return started


def next_title(title: str) -> str:
    """Quatre Bras is followed by Quatre Bras, part 2, and that by part 3."""
    if numbered := re.fullmatch(r"(.*), part ([0-9]{1,6})", title):
        return f"{numbered[1]}, part {int(numbered[2]) + 1}"
    return f"{title}, part 2"
