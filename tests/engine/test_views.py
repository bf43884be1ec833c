import pytest

from refaid.api import Period, Ruleset, Side
from table import Play


def everything(game, viewer):
    return game.show(viewer), game.log(viewer)


@pytest.mark.parametrize("fog", ["yes", "no"])
@pytest.mark.parametrize(
    "secrets",
    [
        ["secret ambush at 1412", "remind turn 3 ambush"],
        ["add soviet inf x3 hidden=yes group=lurkers", "mark lurkers ready", "kill lurkers inf"],
        ["add soviet 45 name=Lurker", "hide Lurker", "set Lurker at=3"],
        ["add soviet 45 hidden=yes", "undo"],
    ],
)
def test_secrets_change_nothing_that_others_see(secrets, fog):
    public = ["add soviet inf", "k st34b si", "nn", "2d6"]
    plain, secretive = Play("hedgehog", *public, fog=fog), Play("hedgehog", *secrets, *public, fog=fog)
    for viewer in ("german", "public"):
        assert everything(secretive, viewer) == everything(plain, viewer)


def test_a_side_sees_its_own_hidden_units_but_not_the_referees_notes():
    game = Play("route-patrol", "secret 1412", soviet__force="partisans")
    assert [game.side("soviet", viewer)["total"] for viewer in ("referee", "soviet", "german")] == [7, 7, 4]
    assert "1412" not in str(everything(game, "soviet"))
    assert "partisan" not in str(everything(game, "german")).lower()
    game.play("reveal partisan")
    assert "Partisan 1" in str(game.show("german"))


def test_under_fog_others_learn_only_who_held():
    game = Play("route-patrol", "k sc x4", "nn")
    assert ("hesitation_point" in game.side("soviet", "german"), game.show("german")["due"]) == (False, [])
    assert game.side("soviet", "soviet")["hesitation_point"] == 4
    game.play("r 1 2")
    assert game.log("german").endswith("Soviet morale (30.2): HOLDS.")
    assert "HESITATION" not in game.log("public")
    assert "+3 for 4 lost" in game.log("soviet")


def test_fire_at_a_hidden_observer_reads_like_fire_into_an_empty_hex():
    watched, empty = Play("landships", "observer central 1412", "f 4 1412 = 6"), Play("landships", "f 4 = 6")
    assert everything(watched, "allied") == everything(empty, "allied")


def test_a_grid_placement_is_its_owners():
    one, other = (
        Play("tractor-factory", f"place s1 1,1 2,2 3,3 4,4 {last}", "grid s1 = 6 1") for last in ("5,5", "6,6")
    )
    assert everything(one, "german") == everything(other, "german")
    assert "5,5" in one.log("soviet")


def test_a_hidden_stand_shows_in_no_overruling_and_no_owed_roll():
    forces = ["add soviet inf group=s", "add german inf"]
    secrets = ["add german tank group=g hidden=yes", "fire s g = 1 6", "overrule damaged"]
    plain, secretive = Play("stalingrad", *forces, "next night"), Play("stalingrad", *forces, *secrets, "next night")
    assert everything(secretive, "soviet") == everything(plain, "soviet")


@pytest.mark.parametrize("holder", ["unit", "group"])
@pytest.mark.parametrize("kind", ["roll", "question"])
def test_what_a_hidden_unit_or_group_owes_is_seen_only_by_its_own_side(kind, holder):
    rules = Ruleset("small", "Small", [Side("a", "A"), Side("b", "B")], [Period(["play"])])
    rally = rules.owed("rally")(lambda table, owed: None)
    way = rules.question("way", lambda position, owed: ["left", "right"])(lambda table, owed, answer: None)

    @rules.command("alarm")
    def alarm(table):
        of = (table.units() if holder == "unit" else table.groups())[0]
        table.owe(rally, "Rally", of) if kind == "roll" else table.ask(way, "Which way?", of)

    game = Play(rules, "add a inf group=lurkers hidden=yes", "alarm", fog="no")
    assert [len(game.show(viewer)["due"]) for viewer in ("referee", "a", "b", "public")] == [1, 1, 0, 0]
    game.play("reveal lurkers")
    assert len(game.show("public")["due"]) == 1


@pytest.mark.parametrize("hiding", ["hide red inf", "hide 'Inf 2'", "set 'Inf 1' hidden=yes"])
@pytest.mark.parametrize("details", ["", "strength=4"])
def test_hiding_one_of_a_series_leaves_no_gap_in_its_numbers(hiding, details):
    later = [f"add red inf {details}", "add red cav"]
    plain = Play("basic", f"add red inf x2 {details}", *later, fog="yes")
    secretive = Play("basic", f"add red inf x3 {details}", hiding.replace("'", '"'), *later, fog="yes")
    for viewer in ("blue", "public"):
        assert everything(secretive, viewer) == everything(plain, viewer)
    assert [unit["name"] for unit in secretive.show("red")["units"]] == ["Inf 1", "Inf 2", "Inf 3", "Inf 4", "Cav 1"]


def test_a_link_by_name_follows_a_unit_whose_number_is_closed_up():
    game = Play("taylor", "add red officer x3", "add red infantry name=Guards", 'set Guards officer="Officer 2"')
    game.play('hide "Officer 1"')
    (guards,) = [unit for unit in game.show("public")["units"] if unit["name"] == "Guards"]
    assert guards["facts"]["officer"] == "Officer 1"
