"""A saved game, scenario or ruleset with any one value changed is either used, or refused."""

import asyncio
import tomllib
from contextlib import suppress
from random import Random

import pytest
import tomli_w

from recorded_games import STARTERS, STORED_GAMES, name_of
from refaid.files.house_games import HOUSE_GAMES
from refaid.files.scenarios import read_scenario
from refaid.game.playing import Game, create
from refaid.refusal import Refusal
from refaid.tui.app import Themed
from table import ROOT, write
from tampering import ODD_VALUES, as_game_file, places, records_in, tampered, use

TRIES = 8
SCENARIOS = [*sorted(ROOT.glob("rulesets/*/scenarios/*.toml")), *(game.scenario_file for game in HOUSE_GAMES)]
RULESETS = [*STARTERS, *(game.ruleset_file for game in HOUSE_GAMES)]
# TOML has no null, and its numbers stop short of ours.
IN_TOML = [value for value in ODD_VALUES if value is not None] + [float("nan"), float("inf"), "9" * 5_000]


def variations(document, values, seed):
    """The first is unchanged, so that each test is seen to use something."""
    random, every_place = Random(seed), list(places(document))
    yield document
    for _ in range(TRIES):
        yield tampered(document, random.choice(every_place), random.choice(values))


def number_used(paths):
    async def use_each():
        used = 0
        async with Themed().run_test(size=(140, 40)):
            for path in paths:
                try:
                    Game.open(path).close()
                except Refusal:
                    continue
                use(path)
                used += 1
        return used

    return asyncio.run(use_each())


@pytest.mark.parametrize("path", STORED_GAMES, ids=name_of)
def test_saved_games(path):
    games = variations(records_in(path), ODD_VALUES, name_of(path))
    assert number_used(write(f"{number}.refaid", as_game_file(game)) for number, game in enumerate(games))


@pytest.mark.parametrize("path", [*SCENARIOS, *RULESETS], ids=name_of)
def test_scenarios_and_rulesets(path, tmp_path):
    document = tomllib.loads(path.read_text(encoding="utf-8"))
    if document.get("ruleset", "").endswith(".toml"):
        document["ruleset"] = str(path.parent / document["ruleset"])
    for number, variation in enumerate(variations(document, IN_TOML, name_of(path))):
        with suppress(Refusal):
            create(tmp_path / f"{number}.refaid", read_scenario(write("sent.toml", tomli_w.dumps(variation))), {}, 0)
    assert number_used(sorted(tmp_path.glob("*.refaid")))
