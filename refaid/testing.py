"""For a ruleset's own tests: a game to play lines in, and the conformance suite.

Only `Sandbox` and `check_conformance` are public.
"""

from collections.abc import Mapping
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from refaid.conformance.corrections import check_corrections
from refaid.conformance.history import check_history
from refaid.conformance.replaying import whole_log
from refaid.conformance.secrets import check_secrets
from refaid.engine.ruleset import Ruleset
from refaid.engine.views import viewer_named
from refaid.files.scenarios import bundled, empty_scenario, find_scenario, read_scenario
from refaid.game.odds_check import OddsCheck
from refaid.game.playing import in_memory
from refaid.reports.position import position_json

__all__ = ["Sandbox", "check_conformance"]


class Sandbox:
    """A game with no file. `scenario` is a Ruleset, or whatever `refaid new` takes."""

    def __init__(self, scenario: Ruleset | str, settings: Mapping[str, str] | None = None, seed: int = 0) -> None:
        found = empty_scenario(scenario) if isinstance(scenario, Ruleset) else find_scenario(scenario)
        self._game = in_memory(found, settings, seed)

    def play(self, *lines: str) -> dict[str, Any]:
        """The last line's JSON, as from `refaid run --json`. A refused line raises refaid.api.Refusal."""
        results = [self._game.play(line) for line in lines]
        return results[-1].as_json()

    def show(self, viewer: str = "referee") -> dict[str, Any]:
        """The position, as from `refaid show --json`."""
        return position_json(self._game.view(viewer_named(viewer, self._game.view())))

    def log(self, viewer: str = "referee") -> str:
        return whole_log(self._game, viewer_named(viewer, self._game.view()))


def check_conformance(rules: Ruleset, seed: int = 0) -> None:
    """Plays the ruleset at random, with empty sides and in each of its scenarios.

    Raises AssertionError unless: no line crashes or dead-ends; odds agree with sampled play; the reopened
    game equals the live one; undo and redo round-trip; a corrected game equals one played rightly from the
    start; and one side's secrets change nothing that anyone else sees.
    """
    scenarios = [empty_scenario(rules)] + [read_scenario(path)._replace(rules=rules) for path in bundled(rules)]
    odds = OddsCheck(seed)
    for scenario in scenarios:
        with TemporaryDirectory() as folder:
            entries = check_history(scenario, Path(folder) / "game.refaid", seed, odds)
        check_corrections(scenario, entries, Random(seed))
        check_secrets(scenario, entries, Random(seed))
