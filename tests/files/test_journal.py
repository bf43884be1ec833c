import errno
import json
import os
import subprocess
from pathlib import Path
from random import Random

import pytest

from refaid.api import Refusal
from refaid.game.playing import Game
from table import REFAID, process, shell, shown, write

GAME = Path("game.refaid")


@pytest.fixture
def lines():
    shell("new", "hedgehog", GAME)
    shell("run", GAME, "k gi", "k gi", "k gi")
    return GAME.read_bytes().splitlines(keepends=True)


def lost():
    return shown(GAME)["sides"]["german"]["lost"]


def test_a_last_line_torn_anywhere_costs_only_itself(lines):
    for cut in range(0, len(lines[-1]) - 1, 37):
        write(GAME, b"".join(lines[:-1]) + lines[-1][:cut])
        assert lost() == 2
        shell("run", GAME, "k gm x2")
        assert lost() == 4


def test_a_file_saved_again_by_an_editor_loses_nothing(lines):
    write(GAME, b"\xef\xbb\xbf" + b"".join(lines).replace(b"\n", b"\r\n").rstrip())
    assert lost() == 3
    shell("run", GAME, "k gm")
    assert lost() == 4


@pytest.mark.parametrize("damage", [b"{broken\n", b'{"is": "entry", "entry": 7}\n', b'{"is": "redo"}\n', b""])
def test_damage_is_reported_by_line_and_offered_as_a_copy(lines, damage):
    damaged = write(GAME, b"".join([*lines[:2], damage, *lines[3:]])).read_bytes()
    for command in (["show", GAME], ["run", GAME, "k gi"]):
        assert "line 3" in shell(*command, status=1)
    shell("recover", GAME)
    assert GAME.read_bytes() == damaged
    assert shown("game-recovered.refaid")["sides"]["german"]["lost"] == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a refaid game"),
        (b"side,type\n", "not a refaid game"),
        (b'{"refaid": 99}\n', "format 99"),
        ('{"refaid": 2}\n'.encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_other_files_are_refused_by_name_and_left_alone(content, cause):
    write(GAME, content)
    assert cause in shell("run", GAME, "nn", status=1)
    assert GAME.read_bytes() == content
    assert [path.name for path in Path().iterdir()] == [GAME.name]


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_failed_write_refuses_the_line_and_the_game_goes_on(lines, monkeypatch, code):
    real = os.write

    def half_then_fail(descriptor, data):
        real(descriptor, data[:20])
        raise OSError(code, os.strerror(code))

    with Game.open(GAME) as game:
        with monkeypatch.context() as patch, pytest.raises(Refusal, match=os.strerror(code).lower()):
            patch.setattr(os, "write", half_then_fail)
            game.play("k gm")
        assert game.view().lost("german") == 3
        assert GAME.read_bytes() == b"".join(lines)
        game.play("k gm")
    assert lost() == 4


def test_a_second_writer_is_refused_naming_the_first(lines):
    with Game.open(GAME):
        second = process("run", GAME, "k gm")
        assert (second.returncode, f"process {os.getpid()}" in second.stderr) == (1, True)
        assert lost() == 3


def test_a_process_killed_as_it_writes_loses_nothing_that_it_showed():
    shell("new", "basic", GAME)
    random, told = Random(1), []
    for life in range(12):
        feed = write("lines.txt", "".join(f"note {life}-{n} {'x' * 1500}\n" for n in range(3000)))
        with (
            feed.open() as lines,
            subprocess.Popen([*REFAID, "run", GAME, "--json"], stdin=lines, stdout=subprocess.PIPE) as child,
        ):
            printed = [child.stdout.readline() for _ in range(random.randint(1, 25))]
            child.kill()
            printed += child.stdout.readlines()
        told += [json.loads(line)["text"] for line in printed if line.endswith(b"\n")]
    saved = [entry["text"] for entry in json.loads(shell("log", GAME, "--json"))]
    assert len(told) >= 12
    assert set(told) <= set(saved)
    assert len(saved) - 1 - len(told) <= 12
