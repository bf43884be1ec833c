"""Starting games in the user's folder, and finding them again."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

import msgspec

from refaid.engine.adjudication import entry_of
from refaid.engine.ruleset import Ruleset
from refaid.engine.setup import Period, Side
from refaid.files import disk, folders
from refaid.files.journal import FORMAT, Header, encode
from refaid.files.scenarios import Scenario, find_scenario
from refaid.files.sheets import SUFFIXES
from refaid.game.new_game import blank_table, header_of
from refaid.game.playing import Game
from refaid.refusal import Refusal

MOST_RECENT = 12


class Recent(NamedTuple):
    path: Path
    changed: float


def start(scenario: Scenario, settings: Mapping[str, str], seed: int | None = None) -> Game:
    return _saved(header_of(scenario, settings, seed), scenario)


def _saved(header: Header, scenario: Scenario) -> Game:
    path = folders.unused(folders.games(), f"{scenario.name} {date.today()}", ".refaid")
    disk.write_new(path, encode(header), make_folder=True)
    return Game.open(path, scenario.rules)


def open_or_start(name: str, settings: dict[str, str], seed: int | None, before_saving: Callable[[], None]) -> Game:
    """`before_saving` may refuse, so that a launch that fails leaves no game behind."""
    path = Path(name)
    is_game = path.suffix == ".refaid" or (path.suffix.lower() not in (".toml", *SUFFIXES) and _is_file(path))
    if not is_game:
        scenario = find_scenario(name, settings.pop("ruleset", ""))
        header = header_of(scenario, settings, seed)
        before_saving()
        return _saved(header, scenario)
    if settings or seed is not None:
        raise Refusal("--set and --seed are for a new game. In a saved one, type set KEY=VALUE.")
    game = Game.open(path if _is_file(path) or not _is_file(folders.games() / path) else folders.games() / path)
    try:
        before_saving()
    except Refusal:
        game.close()
        raise
    return game


def _is_file(path: Path) -> bool:
    with disk.trying("read", path):
        return path.is_file()


def scratch_game(seed: int | None) -> Game:
    """A game with no rules and no file, for dice alone."""
    rules = Ruleset("dice", "Dice", [Side("none", "None")], [Period(["play"])])
    table = blank_table(rules)
    return Game(Header(FORMAT, "", seed, table.rulebook.setup, entry_of(table, "", None)), rules=rules)


def _remembered() -> list[str]:
    with suppress(OSError, ValueError):
        return msgspec.json.decode((folders.state() / "recent.json").read_bytes(), type=list[str])
    return []


def remember(path: Path) -> None:
    """A convenience only, so a failure to note it never stops a game."""
    paths = list(dict.fromkeys([str(path.resolve()), *_remembered()]))[:MOST_RECENT]
    with suppress(Refusal, ValueError):
        disk.replace_file(folders.state() / "recent.json", msgspec.json.encode(paths))


def recent() -> list[Recent]:
    found = {}
    for path in (*map(Path, _remembered()), *folders.games().glob("*.refaid"), *Path().glob("*.refaid")):
        with suppress(OSError):
            found[path.resolve()] = Recent(path.resolve(), path.stat().st_mtime)
    return sorted(found.values(), key=lambda each: -each.changed)[:MOST_RECENT]
