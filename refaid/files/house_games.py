"""The complete games of our own that come with refaid. Each is a TOML ruleset, and a scenario in a folder of its name.

They are looked for last, so that whatever else has one of their names keeps its meaning.
"""

from pathlib import Path
from typing import NamedTuple

from refaid.engine.ruleset import Ruleset
from refaid.files.toml_text import read_toml
from refaid.words import fold

STARTERS = Path(__file__).parent / "starters"


class HouseGame(NamedTuple):
    name: str
    scenario_name: str

    @property
    def ruleset_file(self) -> Path:
        return STARTERS / f"{self.name}.toml"

    @property
    def scenario_file(self) -> Path:
        return STARTERS / self.name / f"{self.scenario_name}.toml"

    # The titles are read without compiling the rules, which would hold the start screen up.

    def ruleset_title(self) -> str:
        return _title_in(self.ruleset_file)

    def scenario_title(self) -> str:
        return _title_in(self.scenario_file)

    def rules(self) -> Ruleset:
        from refaid.files.toml_rulesets import ruleset_from_file

        rules = ruleset_from_file(self.ruleset_file)
        rules.declared.file = self.ruleset_file
        rules.scenarios = self.scenario_file.parent
        return rules


HOUSE_GAMES = (
    HouseGame("patrols", "pump-house"),
    HouseGame("brigades", "heron-ford"),
    HouseGame("divisions", "three-towns"),
    HouseGame("warbands", "cattle-raid"),
)


def house_game_named(name: str) -> HouseGame | None:
    return next((game for game in HOUSE_GAMES if game.name == fold(name)), None)


def house_games_beside(rulesets: list[Ruleset]) -> list[HouseGame]:
    """Those whose names none of these rulesets has."""
    taken = {fold(rules.name) for rules in rulesets}
    return [game for game in HOUSE_GAMES if game.name not in taken]


def _title_in(path: Path) -> str:
    return str(read_toml(path)["title"])
