"""Starting games in the user's folder, finding them again, and renaming them."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from refaid import limits
from refaid.engine.adjudication import entry_of
from refaid.engine.arrangement import Period, Side
from refaid.engine.ruleset import Ruleset
from refaid.files import disk, folders
from refaid.files.journal import FORMAT, Header, Retitled, first_line_of
from refaid.files.journal_writer import Writer
from refaid.files.ruleset_files import note_file
from refaid.game.playing import Game
from refaid.refusal import Refusal
from refaid.words import clean

# Scenarios and spreadsheets are imported where they are read, since resuming a game reads none.
if TYPE_CHECKING:
    from refaid.files.scenarios import Scenario

MOST_REMEMBERED = 200


class Recent(NamedTuple):
    path: Path
    changed: float


def start(scenario: "Scenario", settings: Mapping[str, str], seed: int | None = None) -> Game:
    from refaid.game.new_game import header_of

    return _save_and_open(header_of(scenario, settings, seed), scenario)


def _save_and_open(header: Header, scenario: "Scenario") -> Game:
    path = folders.unused(folders.games(), f"{scenario.name} {date.today()}", ".refaid")
    disk.write_new(path, first_line_of(header), make_folder=True)
    note_file(header.id, scenario.rules.declared.file)
    return Game.open(path, scenario.rules)


def open_or_start(
    name: str,
    settings: dict[str, str],
    seed: int | None,
    before_saving: Callable[[], None],
    agree: Callable[[str], None],
) -> Game:
    """`before_saving` may refuse, so that a launch that fails leaves no game behind. So may `agree`, to a warning."""
    path = Path(name)
    if not _is_game(path):
        from refaid.files.outside_files import outside_notice, read_from_outside
        from refaid.files.scenarios import find_scenario
        from refaid.game.new_game import header_of

        scenario = find_scenario(name, settings.pop("ruleset", ""))
        header = header_of(scenario, settings, seed)
        before_saving()
        if outside := read_from_outside(scenario):
            agree(f"{scenario.title}: {outside_notice(outside)}")
        return _save_and_open(header, scenario)
    if settings or seed is not None:
        raise Refusal("--set and --seed are for a new game. In a saved one, type set KEY=VALUE.")
    game = Game.open(_here_or_in_games_folder(path))
    try:
        before_saving()
    except Refusal:
        game.close()
        raise
    return game


def _is_game(path: Path) -> bool:
    """A game's file may have any name that is not a scenario's."""
    if path.suffix == ".refaid":
        return True
    from refaid.files.scenarios import SCENARIO_SUFFIXES

    return path.suffix.lower() not in SCENARIO_SUFFIXES and disk.is_file(path)


def _here_or_in_games_folder(path: Path) -> Path:
    in_games_folder = folders.games() / path
    if not disk.is_file(path) and disk.is_file(in_games_folder):
        return in_games_folder
    return path


def scratch_game(seed: int | None) -> Game:
    """A game with no rules and no file, for dice alone."""
    from refaid.game.new_game import blank_table

    rules = Ruleset("dice", "Dice", [Side("none", "None")], [Period(["play"])])
    table = blank_table(rules)
    header = Header(FORMAT, "", seed, table.rulebook.setup, entry_of(table, "", None))
    return Game(header, rules=rules)


def _recent_list_file() -> Path:
    return folders.state() / "recent.json"


def _remembered_paths() -> list[str]:
    try:
        return msgspec.json.decode(_recent_list_file().read_bytes(), type=list[str])
    except (OSError, ValueError):
        return []


def remember(path: Path) -> None:
    """A convenience only, so a failure to note it never stops a game."""
    names = [str(path.resolve()), *_remembered_paths()]
    distinct = list(dict.fromkeys(names))
    with suppress(Refusal, ValueError):
        disk.replace_file(_recent_list_file(), msgspec.json.encode(distinct[:MOST_REMEMBERED]))


def recent() -> list[Recent]:
    """The games opened before, those in the games folder and those in this one, the last changed first."""
    paths = [Path(name) for name in _remembered_paths()]
    for folder in (folders.games(), Path()):
        with suppress(OSError):
            paths.extend(folder.glob("*.refaid"))
    return newest_first(paths)


def newest_first(paths: Iterable[Path]) -> list[Recent]:
    games = {}
    for path in paths:
        with suppress(OSError, ValueError):
            if path.is_file():
                real = path.resolve()
                games[real] = Recent(real, real.stat().st_mtime)
    return sorted(games.values(), key=lambda game: game.changed, reverse=True)


def rename(path: Path, typed: str) -> str:
    """Gives a game a new title by adding a line to its file, which keeps its name. Returns the title."""
    title = " ".join(clean(typed).split())
    if not title:
        raise Refusal("The name is empty. Type a name for the game.")
    limits.within(len(title), limits.NAME_LENGTH, "characters in a name")
    with disk.trying("read", path):
        before = path.stat()
    with closing(Writer(path)) as writer:
        if title != writer.reader.header.setup.title:
            writer.append(Retitled(title))
            # The file's time is when the game was last played, and renaming is not playing.
            with suppress(OSError):
                os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    return title
