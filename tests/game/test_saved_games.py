import os
import shutil
from pathlib import Path

import pytest

from refaid.files import folders
from refaid.files.scenarios import find_scenario
from refaid.game import saved_games
from refaid.game.playing import Game
from refaid.refusal import Refusal
from saved import saved
from table import ROOT, shown


def test_every_game_is_listed_with_the_last_played_first():
    paths = [saved(hours_ago=hours) for hours in range(15)]
    (folders.games() / "a folder.refaid").mkdir()
    saved_games.remember(Path("long gone.refaid"))
    assert [game.path for game in saved_games.recent()] == paths


@pytest.mark.parametrize("title", ["../[/] 漢字 *?", "CON", "é" * 120])
def test_renaming_adds_a_line_and_changes_nothing_else(title):
    path = saved("hedgehog", "k gi", hours_ago=5)
    before, played = path.read_bytes(), path.stat().st_mtime
    saved_games.rename(path, f"  {title}\x1b\n")
    assert path.read_bytes().startswith(before)
    assert path.stat().st_mtime == played
    assert shown(path)["title"] == title
    with Game.open(path) as game:
        game.play("undo")
    assert (shown(path)["title"], shown(path)["sides"]["german"]["lost"]) == (title, 0)


@pytest.mark.parametrize(("title", "cause"), [(" \x07 ", "empty"), ("x" * 200, "limit is 120")])
def test_a_bad_name_is_refused(title, cause):
    path = saved()
    before = path.read_bytes()
    with pytest.raises(Refusal, match=cause):
        saved_games.rename(path, title)
    assert path.read_bytes() == before


def test_a_game_that_is_open_is_not_renamed():
    path = saved()
    with Game.open(path), pytest.raises(Refusal, match="is being played"):
        saved_games.rename(path, "Another")


def test_a_game_of_the_first_format_is_renamed_and_stays_whole():
    path = Path(shutil.copy(ROOT / "tests/stored/format-1/taylor.refaid", "old.refaid"))
    before = shown(path)
    saved_games.rename(path, "Old campaign")
    assert shown(path) == before | {"title": "Old campaign"}


def test_a_long_title_in_wide_letters_makes_a_file_name_that_the_system_takes():
    with saved_games.start(find_scenario("hedgehog")._replace(name="𠮷" * 200), {}) as game:
        assert len(os.fsencode(game.path.name)) < 200
