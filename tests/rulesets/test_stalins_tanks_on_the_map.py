"""Where the rules meet: who is on the map, and of what quality."""

import pytest

from table import Play, write

OVERHEAD = ["roll superiority 1 6", "nn", "sortie bombs"]


def forces(*lines, **settings):
    write("ap.csv", "d6,1:1,2:1,3:1\n1-6,a,b,c")
    return Play("stalins-tanks", "chart add ap ap.csv", *lines, **settings)


def poor_germans_shaken(*others):
    army = ["add german inf x5 quality=poor", *others, "add soviet inf x10"]
    return forces(*army, "nn", "kill german inf x2", "nn", "roll morale 6 6")


def test_a_test_that_names_no_unit_uses_a_quality_that_is_on_the_map():
    game = forces("add german inf x5 quality=poor", "add german mg x9 arrives=5")
    assert game.odds("discomb german")["pass"] == "1/3"
    assert game.odds("discomb german quality=elite")["pass"] == "2/3"
    game.play("add german 50 quality=elite")
    assert "For another quality, name the unit" in game.text("discomb german = 3")


def test_a_soviet_barrage_arrives_by_the_quality_of_the_troops():
    game = forces("add soviet inf quality=poor", "add soviet heavy-barrage")
    assert game.odds("barrage soviet heavy")["none"] == "2/3"


def test_the_referees_hesitation_point_holds_for_a_side_that_is_all_of_another_quality():
    game = forces("add german inf x9 quality=poor", "set german hesitation_point=1", "kill german inf")
    assert game.side("german")["hesitating"]


def test_a_side_that_is_all_shaken_is_hit_a_column_worse():
    assert poor_germans_shaken().outcome("combat ap german 2:1 = 1") == "c"
    assert poor_germans_shaken("add german mg x9 arrives=5").outcome("combat ap german 2:1 = 1") == "c"


def test_a_side_that_is_partly_shaken_says_which_part():
    game = poor_germans_shaken("add german mg x2")
    assert "Only the Poor are Shaken" in game.text("combat ap german 2:1 = 1")
    assert game.outcome("combat ap german 2:1 quality=poor = 1") == "c"
    assert "POOR SHAKEN" in game.shown()
    game.play("nn", "next defensive")
    assert "Shaken German Poor units each test to fire or close assault (30.3)" in game.reminders()
    assert "Discombobulation (30.3), Poor passing on 1-2" in game.text("discomb german = 1")


def test_units_still_to_come_do_not_cancel_the_minus_two():
    game = forces(
        "add german inf x5", "add german mg x2 quality=elite arrives=5", "add soviet inf x10", german__quality="poor"
    )
    game.play("kill soviet inf x4", "nn", "skip morale", "kill german inf x2", "nn", "roll morale 6 6", "nn")
    assert "-2 for a Shaken enemy [our reading] = 8" in game.text("roll morale 5 5")


def test_a_contingent_that_is_wiped_out_checks_no_more():
    game = forces("add german inf x9", "add german mg quality=poor", "kill german mg", "nn", "nn")
    assert game.due("morale") == []


def test_only_guns_on_the_map_and_on_the_ground_fire_at_aircraft():
    game = forces(
        "add german 88flak arrives=2", "add german mg", "add german 20", "add german truck", "mount 20 truck", *OVERHEAD
    )
    assert "German MG. Type" in game.text("aa")
    game.refuses("flak 2d6<=7 88flak", "may not fire")
    assert "88 Flak" in game.text("nn", "nn", "aa")


@pytest.mark.parametrize("line", ["attack mg 88flak", "blast marder", "discomb german marder", "defense 88flak"])
def test_no_rule_reaches_a_unit_that_has_not_entered(line):
    forces("add german 88flak arrives=5", "add german marder arrives=5", *OVERHEAD).refuses(line, "not on the map")


def test_a_unit_enters_with_its_own_player_turn():
    game = forces("add soviet mg arrives=1", "roll superiority 6 1", "sortie mg")
    assert "No unit may fire" in game.text("aa")
    assert "Soviet MG" in game.text("nn", "aa")


def test_a_barrage_that_is_still_to_come_cannot_be_fired():
    forces("add german light-barrage arrives=3").refuses("barrage german light", "no light barrage in hand")


def test_a_unit_that_the_referee_adds_in_play_is_on_the_map_at_once():
    game = Play("hedgehog", "roll superiority 1 6", "add german 20q", "sortie mg")
    assert "20mm Quad" in game.text("aa")


def test_losing_a_unit_that_has_not_entered_is_pointed_out():
    assert "Mind: Marder III 1 had not entered" in forces("add german marder x2 arrives=3").text("kill marder")


def test_route_patrol_looks_the_same_to_the_german_until_the_soviet_enters():
    cavalry, partisans = (Play("route-patrol", soviet__force=force) for force in ("cavalry", "partisans"))
    for viewer in ("german", "public"):
        assert (cavalry.show(viewer), cavalry.log(viewer)) == (partisans.show(viewer), partisans.log(viewer))
    cavalry.play("nn")
    assert [unit["type"] for unit in cavalry.show("german")["units"]].count("cav") == 6


def test_a_unit_that_has_not_arrived_cannot_board_a_vehicle_that_has():
    game = forces("add soviet t34c", "add soviet inf arrives=4")
    game.refuses("mount inf t34c", "not on the map until")
    game.play("add soviet kv1a arrives=4", "mount inf kv1a")
    assert game.units(type="inf")[0]["mounted"]


@pytest.mark.parametrize("line", ["flak 2d6<=7 = 3 3", "flak 2d6<=7 88flak = 3 3"])
def test_a_gun_in_a_truck_fires_only_with_a_warning(line):
    game = forces("add german 88flak", "add german truck", "add soviet inf", "mount 88flak truck", *OVERHEAD)
    assert "in a vehicle fires no AA. [our reading]" in game.text("aa")
    text = game.text(line)
    assert "HIT" in text and "Mind: " in text


@pytest.mark.parametrize("line", ["discomb soviet mg = 6", "defense mg clear entrenched"])
def test_a_passenger_is_not_treated_as_on_foot_without_a_warning(line):
    assert "Mind: " in forces("add soviet mg", "add soviet truck", "mount mg truck").text(line)


@pytest.mark.parametrize("line", ["discomb soviet = 1", "barrage soviet heavy = 1 6"])
def test_the_quality_of_a_mixed_side_is_labelled_as_our_reading(line):
    army = ["add soviet inf x3", "add soviet heavy-barrage"]
    assert "[our reading]" not in forces(*army).text(line)
    assert "[our reading]" in forces(*army, "add soviet t34c quality=elite").text(line)


def test_the_seating_of_a_column_is_labelled_house():
    assert Play("hedgehog").text("column").count("[house]") == 1


@pytest.mark.parametrize(
    ("lines", "words", "is_shown"),
    [
        (["add german 50mm", "add german truck", "mount 50mm truck"], "may be pushed", False),
        (["add german 50mm", "add german 88flak"], "heavier guns stay put", True),
        (["add german inf", "add soviet inf", "add soviet t34c", "mount soviet inf t34c", "n"], "in a stream", False),
        (["add german inf", "add soviet inf", "n"], "in a stream", True),
        (["add german ht", "add soviet inf", *OVERHEAD, "next mobile"], "spotter", False),
    ],
)
def test_reminders_leave_out_units_that_are_aboard_or_absent(lines, words, is_shown):
    assert (words in str(forces(*lines, push_guns="yes").reminders())) == is_shown
