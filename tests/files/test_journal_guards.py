"""What a writer refuses, and when it lets go of its lock."""

import pytest

from refaid import limits
from refaid.files.journal import Damage
from refaid.files.locks import GameLock
from refaid.game.playing import Game
from refaid.refusal import Refusal
from saved import saved


def lost_in(path):
    with Game.open(path) as game:
        return game.view().lost("german")


@pytest.mark.parametrize("change", [b"x", b'{"is":"undo"}\n', None], ids=["a byte", "a line", "cut short"])
def test_a_file_that_something_else_has_changed_is_not_written_over(change):
    path = saved("hedgehog", "k gi")
    with Game.open(path) as game:
        changed = path.read_bytes() + change if change else path.read_bytes()[:-1]
        path.write_bytes(changed)
        game.play("k gi")
    assert (lost_in(game.path), path.read_bytes()) == (2, changed)


def test_a_game_never_grows_too_large_to_open(monkeypatch):
    path = saved("hedgehog", "k gi")
    before = path.read_bytes()
    monkeypatch.setattr(limits, "GAME_BYTES", len(before) + 10)
    with Game.open(path) as game, pytest.raises(Refusal):
        game.play("k gi")
    assert (path.read_bytes(), lost_in(path)) == (before, 1)


def test_a_damaged_game_is_not_left_locked():
    path = saved("hedgehog", "k gi")
    sound = path.read_bytes()
    path.write_bytes(sound + b"{broken\n")
    # The refusal is kept, as a screen may keep it, so that the garbage collector cannot be what frees the lock.
    with pytest.raises(Refusal) as refusal:
        Game.open(path)
    path.write_bytes(sound)
    assert (lost_in(path), refusal.type) == (1, Damage)


def test_asking_who_holds_a_game_clears_a_dead_holders_card_and_takes_no_lock():
    path = saved("hedgehog", "k gi")
    card = path.with_name(f".{path.name}.writer")
    card.write_text("refaid play (process 1)", encoding="utf-8")
    lock = GameLock(path)
    assert (lock.held_by(), card.exists(), lost_in(path)) == (None, False, 1)
