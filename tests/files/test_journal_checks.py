"""A saved game from a stranger is checked as strictly as the files that games are made from."""

import json
from pathlib import Path

import pytest

from refaid import limits
from refaid.api import Period, Refusal, Ruleset, Side
from refaid.files.journal_size import ANY_SIZE
from refaid.files.scenarios import empty_scenario
from refaid.game.playing import Game, create
from refaid.game.reading import FollowedGame
from table import shell, write
from tampering import as_game_file, records_in, tampered

GAME = Path("game.refaid")
UNIT = (1, "entry", "changes", 0, 1)
CHART = (2, "entry", "changes", 0, 1)
STEPS = (0, "setup", "periods", 0, "steps")


@pytest.fixture
def records():
    write("wind.csv", "d6,wind\n1-3,calm\n4-6,gale\n")
    shell("new", "basic", GAME)
    shell("run", GAME, "add red inf", "chart add wind wind.csv", "note hello")
    return records_in(GAME)


def refusal_of(records):
    return shell("show", write(GAME, as_game_file(records)), status=1)


def with_changes(records, changes):
    return tampered(records, (3, "entry", "changes"), changes)


UNSOUND = {
    "repeated step": (STEPS, ["play", "play"], "line 1: the step play comes twice"),
    "long step": (STEPS, ["play", "x" * 200_000], "line 1: it has 200,000 characters in a name"),
    "many steps": (STEPS, ["play", *map(str, range(6_000))], "steps in a turn, and the limit is"),
    "repeated side": ((0, "setup", "sides", 1, "name"), "red", "line 1: the side red comes twice"),
    "long briefing": ((0, "setup", "briefing"), "x" * 50_001, "50,001 characters in one text"),
    "turns": ((0, "setup", "turns"), -1, "number of turns is impossible"),
    "far turn": ((1, "entry", "clock", 0), 10**9, "line 2: its turn is not between 1 and"),
    "unknown step": ((1, "entry", "clock", 4), "tea", "line 2: there is no step called tea"),
    "unknown side": ((*UNIT, "side"), "green", "line 2: there is no side called green"),
    "markers": ((*UNIT, "facts"), {"markers": 5}, "line 2: a unit's markers cannot be 5"),
    "many markers": ((*UNIT, "facts"), {"markers": ["a"] * 1_001}, "line 2: a unit's markers cannot be"),
    "many sentences": ((3, "entry", "parts"), [{"words": []}] * 100_001, "100,001 sentences"),
    "strength": ((*UNIT, "facts"), {"strength": "many"}, "line 2: a unit's strength cannot be 'many'"),
    "reminders": ((3, "entry", "changes"), [["fact", "game", "reminders", [[1]]]], "line 4: a game's reminders"),
    "deck": ((3, "entry", "changes"), [["fact", "game", "own decks", {"bag": 1}]], "line 4: a game's own decks"),
    "short chart": ((*CHART, "cells"), [["calm"]], "line 3: the chart wind does not have a cell for each"),
    "remarks": ((*CHART, "remarks"), [7], "line 3: the chart wind has remarks in a column that is not there"),
}


@pytest.mark.parametrize(("place", "value", "cause"), UNSOUND.values(), ids=UNSOUND)
def test_what_no_scenario_could_have_made_is_damage(records, place, value, cause):
    assert cause in refusal_of(tampered(records, place, value))


def test_what_comes_before_such_a_line_can_be_recovered(records):
    write(GAME, as_game_file(tampered(records, (*CHART, "cells"), [])))
    shell("recover", GAME)
    assert len(FollowedGame(Path("game-recovered.refaid")).state.units) == 1


@pytest.mark.parametrize("ensure_ascii", [True, False])
def test_escape_codes_are_taken_out_as_it_is_read(records, ensure_ascii):
    records[0]["setup"]["title"] = "\x1b]0;A\x07\x9b\x7f\u202eB \\u001b é"
    write(GAME, "".join(json.dumps(record, ensure_ascii=ensure_ascii) + "\n" for record in records))
    assert FollowedGame(GAME).header.setup.title == "]0;AB \\u001b é"


def test_its_own_copy_of_a_ruleset_is_held_to_the_same_limits(records):
    write(GAME, as_game_file(tampered(records, (0, "setup", "source"), "a" + ".a" * 30_000 + " = 1")))
    assert "nested too deeply" in FollowedGame(GAME).missing


def units(count):
    return [["unit", {"id": f"u{n}", "name": f"U{n}", "side": "red", "type": "inf"}] for n in range(count)]


def test_the_limit_on_units_holds(records):
    assert "10,001 units, and the limit is 10,000" in refusal_of(with_changes(records, units(limits.UNITS)))


def test_formations_cannot_be_nested_without_end(records):
    chain = [["formation", {"id": f"{n}", "side": "red", "name": f"{n}", "parent": f"{n + 1}"}] for n in range(2_000)]
    assert "too many levels" in refusal_of(with_changes(records, chain))


def test_changes_that_would_take_minutes_to_apply_are_refused(records):
    renames = [["rename", "red", "a", "b"]] * 5_000
    assert "too large a game" in refusal_of(with_changes(records, [*units(5_000), *renames]))


def test_endless_undoing_is_refused(records, monkeypatch):
    monkeypatch.setattr(limits, "GAME_STEPS", 1_000)
    assert "too large a game" in refusal_of([*records, *[{"is": "undo"}, {"is": "redo"}] * 100])


@pytest.mark.parametrize(("limit", "value"), [("GAME_VALUES", 100), ("GAME_BYTES", 1_000)])
def test_too_large_a_game_opens_only_for_whoever_asks(records, monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    assert "too large a game" in shell("show", GAME, status=1)
    monkeypatch.setenv(ANY_SIZE, "1")
    assert "Note: more" in shell("run", GAME, "note more")


def test_a_line_that_would_keep_the_game_from_opening_is_never_saved():
    rules = Ruleset("careless", "Careless", [Side("a", "A")], [Period(["play"])])

    @rules.command("muster", {})
    def muster(table):
        """Adds a unit with a name that is far too long."""
        table.add("a", "inf", name="x" * 5_000)

    create(GAME, empty_scenario(rules), {})
    before = GAME.read_bytes()
    with Game.open(GAME, rules) as game, pytest.raises(Refusal, match="5,000 characters"):
        game.play("muster")
    assert GAME.read_bytes() == before
