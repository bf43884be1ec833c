"""A random game meets no failure or dead end, has true odds, and survives undo, redo and reopening."""

from pathlib import Path

from refaid.conformance.replaying import require_same, whole_log
from refaid.engine.entries import Entry
from refaid.files.scenarios import Scenario
from refaid.game.odds_check import OddsCheck
from refaid.game.playing import Game, create
from refaid.game.random_play import RandomReferee
from refaid.game.reading import FollowedGame, GameReader
from refaid.reports.position import position_json

LINES = 80


def check_history(scenario: Scenario, path: Path, seed: int, odds: OddsCheck) -> list[Entry]:
    """Returns the entries of the game that it played."""
    create(path, scenario, {}, seed)
    with Game.open(path, scenario.rules) as game:
        start = position_json(game.view())
        referee = RandomReferee(game, seed, odds.check)
        list(referee.play(LINES))
        end = _everything(game)

        undone = 0
        while game.history.to_undo():
            game.play("undo")
            undone += 1
        require_same(position_json(game.view()), start, "undoing everything gives the opening position", referee.played)
        for _ in range(undone):
            game.play("redo")
        require_same(_everything(game), end, "redo restores what undo took", referee.played)

        reopened = FollowedGame(path, scenario.rules)
        require_same(_everything(reopened), end, "the reopened game equals the live one", referee.played)
        return game.history.entries[1:]


def _everything(game: GameReader) -> object:
    return position_json(game.view()), whole_log(game)
