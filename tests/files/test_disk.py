import os
from pathlib import Path

import pytest

from table import shell

GAME = Path("game.refaid")


@pytest.fixture
def synced(monkeypatch):
    """What the game's file held each time that it was forced to disk."""
    real, held = os.fsync, []

    def fsync(descriptor):
        real(descriptor)
        if GAME.exists() and os.path.samestat(os.fstat(descriptor), GAME.stat()):
            held.append(GAME.read_bytes())

    monkeypatch.setattr(os, "fsync", fsync)
    return held


def test_a_new_game_is_forced_to_disk_whole(synced):
    shell("new", "basic", GAME)
    assert synced[-1:] == [GAME.read_bytes()]


def test_each_line_is_forced_to_disk_before_the_next_is_played(synced):
    shell("new", "basic", GAME)
    shell("run", GAME, "note one", "note two", "undo", "redo", "drop 1")
    lines = GAME.read_bytes().splitlines(keepends=True)
    assert [b"".join(lines[: len(lines) - later]) in synced for later in range(5)] == [True] * 5
