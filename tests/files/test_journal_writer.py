"""Whatever another program does to the game's file, the referee is told, and no entry of either copy is lost."""

import errno
import json
import os
import shutil
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from links import link
from refaid.api import Refusal
from refaid.files import disk, folders
from refaid.game.playing import Game
from refaid.game.reading import FollowedGame
from table import shell, write

GAME = Path("club/game.refaid")
COPY = Path("club/game-continued.refaid")


@pytest.fixture(autouse=True)
def saved_game(monkeypatch):
    monkeypatch.setattr(disk, "SECONDS_BETWEEN_TRIES", (0, 0))
    GAME.parent.mkdir()
    shell("new", "basic", GAME)


def notes(path):
    return [entry["text"].removeprefix("Note: ") for entry in json.loads(shell("log", path, "--json"))[1:]]


def played_elsewhere(*lines):
    other = write("elsewhere.refaid", GAME.read_bytes())
    shell("run", other, *lines)
    return other


def swap_in(other):
    other.replace(GAME)


def write_over(other):
    """In place, and with the old times, as some sync tools do."""
    before = GAME.stat()
    GAME.write_bytes(other.read_bytes())
    os.utime(GAME, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize("sync", [swap_in, write_over])
@pytest.mark.parametrize("theirs", [["away"], ["away", "again"], []], ids=["same size", "longer", "older"])
def test_another_copy_is_left_alone_and_the_game_carries_on_beside_it(sync, theirs):
    other = played_elsewhere(*[f"note {text}" for text in theirs] or ["view"])
    with Game.open(GAME) as game:
        game.play("note home")
        sync(other)
        game.play("note next")
        assert game.path == COPY
        news = game.take_file_news()
        assert ("has changed game.refaid" in news, COPY.name in news, game.take_file_news()) == (True, True, "")
        assert "being played" in shell("run", COPY, "nn", status=1)
        shell("run", GAME, "view")
    assert (notes(GAME), notes(COPY)) == (theirs, ["home", "next"])


def test_a_change_far_back_in_a_long_game_is_noticed():
    shell("run", GAME, "note first", *[f"note {'x' * 1900}"] * 20)
    with Game.open(GAME) as game:
        swap_in(write("other.refaid", GAME.read_bytes().replace(b"first", b"other")))
        game.play("note next")
    assert (notes(GAME)[0], notes(COPY)[0], notes(COPY)[-1]) == ("other", "first", "next")


def test_an_entry_that_was_half_synced_on_opening_is_not_cut_off_once_it_is_whole():
    whole = played_elsewhere("note away").read_bytes()
    write(GAME, whole[:-30])
    with Game.open(GAME) as game:
        write(GAME, whole)
        game.play("note home")
    assert (notes(GAME), notes(COPY)) == (["away"], ["home"])


def test_a_game_that_ends_in_the_middle_of_an_entry_is_said_to():
    shell("run", GAME, "note one", "note two")
    write(GAME, GAME.read_bytes()[:-30])
    assert "ends in the middle of an entry" in shell("log", GAME)
    assert "ends in the middle of an entry" in shell("run", GAME, "note three")
    assert notes(GAME) == ["one", "three"]


def test_the_same_game_put_back_by_a_sync_tool_is_no_news():
    with Game.open(GAME) as game:
        game.play("note one")
        swap_in(write("same.refaid", GAME.read_bytes()))
        game.play("note two")
        assert (game.path, game.take_file_news()) == (GAME, "")
    assert notes(GAME) == ["one", "two"]


def test_a_deleted_file_is_saved_again_whole():
    with Game.open(GAME) as game:
        game.play("note one")
        GAME.unlink()
        game.play("note two")
        assert "moved or deleted" in game.take_file_news()
        assert "being played" in shell("run", GAME, "nn", status=1)
    assert notes(GAME) == ["one", "two"]


def test_a_renamed_file_is_followed():
    with Game.open(GAME) as game:
        game.play("note one")
        renamed = GAME.rename(GAME.with_name("final.refaid"))
        game.play("note two")
        assert "renamed final.refaid" in game.take_file_news()
    assert (notes(renamed), GAME.exists()) == (["one", "two"], False)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows will not delete the folder of a lock that is held")
def test_with_its_folder_gone_the_game_carries_on_in_the_games_folder():
    with Game.open(GAME) as game:
        game.play("note one")
        shutil.rmtree(GAME.parent)
        game.play("note two")
        assert "games folder" in game.take_file_news()
    assert notes(folders.games() / "game.refaid") == ["one", "two"]


def test_with_nowhere_to_save_it_the_line_is_refused_and_the_game_is_kept_for_another_try(monkeypatch):
    def disk_is_full(descriptor, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    with Game.open(GAME) as game:
        game.play("note one")
        GAME.unlink()
        with monkeypatch.context() as patch, pytest.raises(Refusal, match=r"do not quit yet.*Free some space"):
            patch.setattr(disk, "write_through", disk_is_full)
            game.play("note two")
        game.play("note three")
    assert notes(GAME) == ["one", "three"]


def test_quitting_saves_a_game_whose_file_has_gone():
    with Game.open(GAME) as game:
        game.play("note one")
        GAME.unlink()
    assert notes(GAME) == ["one"]


def test_between_lines_a_change_is_acted_on_only_once_it_has_settled():
    with Game.open(GAME) as game:
        game.play("note one")
        whole = GAME.read_bytes()
        for length in (10, 20, len(whole), len(whole)):
            write(GAME, whole[:length])
            game.look_at_file()
        assert game.take_file_news() == ""
        write(GAME, b"")
        game.look_at_file()
        game.look_at_file()
        assert (game.path, notes(COPY)) == (COPY, ["one"])


def test_a_watcher_follows_a_copy_of_the_same_size():
    other = played_elsewhere("note away")
    shell("run", GAME, "note home")
    watched = FollowedGame(GAME)
    swap_in(other)
    assert (watched.refresh(), watched.history.entries[-1].line) == (True, "note away")


@contextmanager
def held_open(path, monkeypatch):
    """As Excel or a backup tool holds a file on Windows. No other system can, so there its refusal is imitated."""
    if sys.platform == "win32":
        import ctypes

        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateFileW.restype = ctypes.c_void_p
        generic_read, shared_with_nobody, open_existing = 0x80000000, 0, 3
        name = str(path.resolve())
        handle = kernel.CreateFileW(name, ctypes.c_uint(generic_read), shared_with_nobody, None, open_existing, 0, None)
        yield
        kernel.CloseHandle(ctypes.c_void_p(handle))
        return
    real_open = Path.open

    def refusing(opened, *args, **how):
        if opened == path:
            raise PermissionError(errno.EACCES, "Permission denied")
        return real_open(opened, *args, **how)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refusing)
        yield


def test_a_brief_hold_is_waited_out(monkeypatch):
    with Game.open(GAME) as game:
        hold = held_open(GAME, monkeypatch)
        hold.__enter__()
        monkeypatch.setattr(disk.time, "sleep", lambda _: hold.__exit__(None, None, None))
        game.play("note one")
        assert (game.path, game.take_file_news()) == (GAME, "")
    assert notes(GAME) == ["one"]


def test_a_longer_hold_refuses_the_line_and_says_why(monkeypatch):
    with Game.open(GAME) as game:
        for note in ("one", "two"):
            with held_open(GAME, monkeypatch), pytest.raises(Refusal, match=r"Another program.* has game\.refaid open"):
                game.play(f"note {note}")
            game.play(f"note {note}")
    assert notes(GAME) == ["one", "two"]


def test_a_copy_that_arrives_during_a_hold_is_not_written_over(monkeypatch):
    other, waits = played_elsewhere("note away"), []
    with Game.open(GAME) as game:
        swap_in(other)
        hold = held_open(GAME, monkeypatch)
        hold.__enter__()

        def let_go_after_the_first_round(_):
            waits.append(None)
            if len(waits) == len(disk.SECONDS_BETWEEN_TRIES) + 1:
                hold.__exit__(None, None, None)

        monkeypatch.setattr(disk.time, "sleep", let_go_after_the_first_round)
        for _ in range(2):
            with suppress(Refusal):
                game.play("note home")
    assert (notes(GAME), notes(COPY)) == (["away"], ["home"])


def test_a_hold_that_lasts_moves_the_game_to_a_copy(monkeypatch):
    with Game.open(GAME) as game:
        game.play("note one")
        with held_open(GAME, monkeypatch):
            with pytest.raises(Refusal):
                game.play("note two")
            game.play("note two")
        assert "still has game.refaid open" in game.take_file_news()
    assert (notes(GAME), notes(COPY)) == (["one"], ["one", "two"])


def test_a_roster_that_excel_holds_is_said_to_be_open(monkeypatch):
    roster = write("roster.csv", "side,name\nred,Guards\n")
    with held_open(roster, monkeypatch):
        assert "has it open" in shell("run", GAME, "import roster.csv", status=1)


@pytest.mark.parametrize("hidden", [".game.refaid.writer", ".game.refaid.lock"])
def test_a_link_that_came_with_the_game_is_never_written_through(hidden):
    private = write("accounts.txt", "private")
    link(GAME.with_name(hidden), private)
    shell("run", GAME, "note one")
    assert (private.read_bytes(), notes(GAME)) == (b"private", ["one"])


def test_a_mac_is_asked_to_flush_the_drive_itself(monkeypatch):
    fcntl = pytest.importorskip("fcntl")
    asked = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, command: asked.append(command))
    disk.write_new(Path("new.txt"), b"text")
    assert asked == [51]
