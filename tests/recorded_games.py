"""Whole games to draw: recorded, stored and played at random."""

from refaid.game.random_play import RandomReferee
from refaid.game.reading import FollowedGame
from table import ROOT, game_of

PLAYTHROUGHS = sorted((ROOT / "tests/playthroughs").glob("*.txt"))
STORED_GAMES = sorted((ROOT / "tests/stored").glob("format-*/*.refaid"))
STARTERS = [ROOT / f"refaid/files/starters/{name}.toml" for name in ("duels", "frontier", "starter", "volleys")]
ALL = [*PLAYTHROUGHS, *STORED_GAMES, *STARTERS]


def name_of(path):
    return f"{path.parent.name}/{path.stem}"


def recorded(path):
    if path.suffix == ".refaid":
        return FollowedGame(path)
    if path.suffix == ".txt":
        lines = path.read_text(encoding="utf-8").splitlines()
        return game_of(path.stem, *(line[2:] for line in lines if line.startswith("> ")))
    game = game_of(str(path))
    list(RandomReferee(game, 2).play(40))
    return game


def stored(name):
    return FollowedGame(ROOT / f"tests/stored/{name}.refaid")
