from pathlib import Path

import pytest

from refaid.files import folders
from refaid.game import deleted_games, saved_games
from refaid.game.playing import Game
from refaid.refusal import Refusal
from saved import saved


def test_a_deleted_game_comes_back_whole_to_where_it_was():
    Path("club").mkdir()
    path = saved("hedgehog", "k gi", hours_ago=3).rename(Path("club/Tuesday Night.game").absolute())
    before = path.read_bytes(), path.stat().st_mtime
    binned = deleted_games.delete(path)
    assert (saved_games.recent(), [game.path for game in deleted_games.listed()]) == ([], [binned])
    assert deleted_games.bring_back(binned) == path
    assert (path.read_bytes(), path.stat().st_mtime) == before
    assert ([game.path for game in saved_games.recent()], deleted_games.listed()) == ([path], [])


def test_games_of_one_name_never_overwrite_each_other():
    contents, binned = set(), []
    for _ in range(3):
        path = saved()
        contents.add(path.read_bytes())
        binned.append(deleted_games.delete(path))
    assert {deleted_games.bring_back(each).read_bytes() for each in binned} == contents
    assert len(saved_games.recent()) == 3


@pytest.mark.parametrize(
    "note",
    [b"", b"[1]", b'{"came_from": "/no/such/folder/a.refaid"}', b'{"came_from": "/"}', b'{"came_from": "/\\u0000"}'],
)
def test_without_a_usable_note_a_game_comes_back_to_the_games_folder(note):
    binned = deleted_games.delete(saved())
    binned.with_suffix(".json").write_bytes(note)
    assert deleted_games.bring_back(binned).parent == folders.games()


def test_a_game_that_is_open_is_not_deleted():
    path = saved()
    with Game.open(path), pytest.raises(Refusal, match="is being played"):
        deleted_games.delete(path)
    assert path.exists()
    assert not deleted_games.listed()


def test_a_game_stays_if_the_bin_cannot_be_made():
    path = saved()
    folders.deleted_games().write_text("in the way")
    with pytest.raises(Refusal, match="Cannot write"):
        deleted_games.delete(path)
    assert path.exists()
