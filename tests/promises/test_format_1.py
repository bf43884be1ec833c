"""Games saved by release 1.0.0, beside what that release showed of them and how it played on.

Between them they hold every kind of record, every change and every optional field of format 1.
Only the release could make them, so they are never recorded again.
"""

import json
from pathlib import Path

import msgspec
import pytest

from refaid.engine.entries import Record
from refaid.files.journal import Header, encode
from released import STORED, differences, unworded, without_begun_rolls
from table import shell, shown, write

FOLDER = STORED / "format-1-golden"
NAMES = ["corrections", "frontier", "groups", "kept", "records", "stalingrad", "stalins-tanks", "taylor", "volleys"]
RELEASED = {name: json.loads((FOLDER / f"{name}.json").read_bytes()) for name in NAMES}
GAME = Path("game.refaid")


def saved(name):
    return (FOLDER / f"{name}.refaid").read_bytes()


@pytest.mark.parametrize("name", NAMES)
def test_every_line_is_written_back_as_the_very_same_bytes(name):
    header, *records = saved(name).splitlines(keepends=True)
    assert encode(msgspec.json.decode(header, type=Header)) == header
    assert [encode(msgspec.json.decode(line, type=Record)) for line in records] == records


@pytest.mark.parametrize("viewer", ["referee", "public"])
@pytest.mark.parametrize("name", NAMES)
def test_a_game_opens_whole_and_reading_leaves_it_alone(name, viewer):
    write(GAME, saved(name))
    then = RELEASED[name]["views"][viewer]
    now = {
        "show": without_begun_rolls(shown(GAME, "--as", viewer)),
        "log": json.loads(shell("log", GAME, "--json", "--as", viewer)),
        "text": shell("log", GAME, "--as", viewer).splitlines(),
    }
    # The rulesets' own reminders may change. Those that a game has stored must stay as they are.
    stored = [text for text in then["show"].get("reminders", ()) if text.encode() in saved(name)]
    assert now["show"]["reminders"][: len(stored)] == stored
    now["show"]["reminders"] = then["show"].get("reminders")
    assert differences(now, then | {"show": without_begun_rolls(then["show"])}) == []
    assert GAME.read_bytes() == saved(name)


def played(line):
    result, position = json.loads(shell("run", GAME, "--json", line)), shown(GAME)
    return {
        "line": line,
        "outcome": result.get("outcome"),
        "values": result.get("values", {}),
        "lost": {name: side["lost"] for name, side in position["sides"].items()},
        "due": [owed["rule"] for owed in position["due"]],
    }


@pytest.mark.parametrize(
    ("name", "sequel"),
    [
        pytest.param(name, sequel, id=f"{name}: {sequel['steps'][0]['line']}")
        for name in NAMES
        for sequel in RELEASED[name]["sequels"]
    ],
)
def test_a_game_plays_on_as_it_would_have_and_is_only_added_to(name, sequel):
    write(GAME, saved(name))
    for step in sequel["steps"]:
        assert differences(without_begun_rolls(played(step["line"])), without_begun_rolls(step), step["line"]) == []
    assert differences(without_begun_rolls(shown(GAME)), without_begun_rolls(unworded(sequel["show"]))) == []
    assert GAME.read_bytes().startswith(saved(name))
