import json
from pathlib import Path

import pytest

from table import Play, shell, shown, write


def test_riders_die_with_their_tank_and_cannot_remount():
    game = Play("airfield", "mount soviet inf t34c", "mount soviet inf t34b")
    game.refuses("mount soviet cav t34c", "Tank riders")
    game.refuses("mount soviet inf ba32", "tanks and SP guns")
    assert game.play("defense soviet inf 1")["values"]["defense"] == 2
    game.play("k t34c 1", "dismount")
    assert game.side("soviet")["lost"] == 2
    game.refuses("mount soviet inf 2 t34b", "remount")


def test_passengers_exit_with_their_halftrack_and_are_asked_about_if_it_dies():
    game = Play("route-patrol", "mount inf ht", "mount inf ht", "exit ht 1", "k ht 2")
    assert (game.side("german")["vp"], game.due()) == (2, ["question"])
    game.play("answer destroyed")
    assert game.side("german")["lost"] == 2


def aboard(units):
    """Each mounted unit's name, with its vehicle's."""
    return {f"{unit['side']} {unit['name']}": unit["facts"]["vehicle"] for unit in units if unit["facts"]["mounted"]}


def loaded(units):
    return {unit["name"] for unit in units if unit["facts"]["loaded"]}


def test_mounted_and_loaded_follow_the_link_through_a_change_of_name():
    game = Play("route-patrol", "mount inf ht", "mount inf ht 1", "set ht 1 name=Hanomag", "dismount inf 1")
    for viewer in ("referee", "public"):
        units = game.show(viewer)["units"]
        assert (aboard(units), loaded(units)) == ({"german Inf 2": "Hanomag"}, {"Hanomag"})
    game.play("dismount Hanomag")
    assert (aboard(game.units()), loaded(game.units())) == ({}, set())


def test_loaded_tanks_are_interchangeable_but_differ_from_empty_ones():
    game = Play("airfield", "mount soviet inf t34b")
    game.refuses("k t34b", "They differ")
    game.play("mount soviet inf t34b", "k t34b")
    assert game.side("soviet")["lost"] == 2


def test_setting_mounted_to_no_sets_a_rider_down_like_its_fellows():
    game = Play("airfield", "mount soviet inf t34c", "set soviet inf 1 mounted=no", "k t34c", "k soviet inf")
    assert game.side("soviet")["lost"] == 2


def test_a_hidden_vehicle_is_not_given_away_by_its_passenger():
    game = Play("route-patrol", "add german truck hidden=yes name=Lurker", "mount inf Lurker")
    assert aboard(game.show("german")["units"]) == {"german Inf 1": "Lurker"}
    assert aboard(game.show("soviet")["units"]) == {}


# Saved by release 1.0.0. Soviet Inf 1 and 2 ride T-34c 1 and 2. German MG 1, then Inf 1, boarded HT 1.
# MG 2, then Inf 2, boarded HT 2, which was destroyed: the MG died with it and the Inf survived.
RELEASED = Path(__file__).with_name("stalins-tanks-riders-1.0.0.refaid")


@pytest.fixture
def old_game():
    return write("game.refaid", RELEASED.read_bytes())


def destroyed(game, side):
    return {unit["name"] for unit in shown(game)["units"] if (unit["side"], unit["status"]) == (side, "destroyed")}


def test_an_old_game_has_its_riders_aboard_and_gains_their_links(old_game):
    assert loaded(shown(old_game)["units"]) == {"T-34c 1", "T-34c 2", "HT 1"}
    assert json.loads(shell("run", old_game, "--json", "defense soviet inf 1"))["values"] == {"defense": 2}
    assert "aboard T-34c 1 already" in shell("run", old_game, "mount soviet inf 1 t34b", status=1)
    shell("run", old_game, "n")
    assert aboard(shown(old_game)["units"]) == {
        "german Inf 1": "HT 1",
        "german MG 1": "HT 1",
        "soviet Inf 1": "T-34c 1",
        "soviet Inf 2": "T-34c 2",
    }


@pytest.mark.parametrize(
    ("lines", "lost"),
    [
        (["k t34c 1"], {"T-34c 1", "Inf 1"}),
        (["k t34c 1", "undo", "k t34c 2"], {"T-34c 2", "Inf 2"}),
        (["dismount t34c 1", "k t34c 1"], {"T-34c 1"}),
        (["set soviet inf 1 mounted=no", "k t34c 1"], {"T-34c 1"}),
        (["set soviet t34c 1 loaded=no", "mount soviet inf 3 t34c 1", "k t34c 1"], {"T-34c 1", "Inf 1", "Inf 3"}),
        (["mount soviet inf t34c", "k t34c 3"], {"T-34c 3", "Inf 3"}),
        (["mount soviet inf t34c", "dismount soviet inf", "k t34c 1 t34c 2"], {"T-34c 1", "T-34c 2", "Inf 2"}),
        (
            ["fix 2 mount soviet inf t34b", "k t34c 1 t34c 2 t34b 1"],
            {"T-34c 1", "T-34c 2", "T-34b 1", "Inf 1", "Inf 2"},
        ),
    ],
)
def test_an_old_games_riders_play_on(old_game, lines, lost):
    shell("run", old_game, *lines)
    assert destroyed(old_game, "soviet") == lost


def test_correcting_an_old_game_leaves_each_answer_with_its_passenger(old_game):
    shell("run", old_game, "drop 1")
    assert destroyed(old_game, "german") == {"HT 2", "MG 2"}
