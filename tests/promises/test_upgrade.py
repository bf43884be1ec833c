import json
from pathlib import Path

from released import STORED
from table import shell, shown, write

GAME = Path("game.refaid")
UPGRADE = b'{"is":"upgrade","refaid":2}\n'


def test_a_new_game_is_in_format_2_and_needs_no_upgrade():
    shell("new", "basic", GAME)
    shell("run", GAME, "note hello")
    assert json.loads(GAME.read_bytes().splitlines()[0])["refaid"] == 2
    assert UPGRADE not in GAME.read_bytes()


def test_a_format_1_game_is_upgraded_once_when_it_is_first_played_on():
    released = (STORED / "format-1/basic.refaid").read_bytes()
    write(GAME, released)
    shell("run", GAME, "odds 2d6")
    assert GAME.read_bytes() == released
    shell("run", GAME, "note one", "note two")
    shell("run", GAME, "note three")
    assert GAME.read_bytes().startswith(released + UPGRADE)
    assert GAME.read_bytes().count(UPGRADE) == 1
    assert "Note: three" in shell("log", GAME)


def test_an_upgrade_to_a_newer_format_is_refused_as_such():
    write(GAME, (STORED / "format-1/basic.refaid").read_bytes() + b'{"is":"upgrade","refaid":3}\n{"is":"new"}\n')
    assert "format 3, newer than this refaid's 2" in shell("show", GAME, status=1)


def test_an_upgrade_whose_next_line_was_torn_off_loses_nothing():
    write(GAME, (STORED / "format-1/basic.refaid").read_bytes())
    before = shown(GAME)
    write(GAME, GAME.read_bytes() + UPGRADE + b'{"is":"ent')
    assert shown(GAME) == before
    shell("run", GAME, "note again")
    assert GAME.read_bytes().count(UPGRADE) == 1
