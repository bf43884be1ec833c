"""What each phase reminds the referee of, and the bookkeeping that it does for him."""

import pytest

from table import Play

SORTIE = ["nn", "sortie cannon"]


@pytest.mark.parametrize(
    ("scenario", "lines", "words", "is_shown"),
    [
        ("airfield", SORTIE, "one straight hex row (26.2)", True),
        ("airfield", [*SORTIE, "next mobile"], "spotter within 4 hexes", True),
        ("airfield", [*SORTIE, "next mobile"], "sees vehicles, and infantry in the open", True),
        ("airfield", [*SORTIE, "next second"], "leaves the map along the same hex row", True),
        ("airfield", [*SORTIE, "nn", "next mobile"], "spotter", False),
        ("airfield", ["next second"], "Riders", False),
        ("airfield", ["mount soviet inf t34c", "next second"], "Riders may get down", True),
        ("airfield", ["mount soviet inf t34c", "next defensive"], "shoot at riders alone", True),
        ("airfield", [], "tests to move", False),
        ("airfield", ["next second"], "vehicle that sees no other vehicle tests to move", True),
        ("airfield", ["next second"], "Claim hangar", True),
        ("airfield", ["claim hangar", "next second"], "Claim hangar", False),
        ("airfield", ["nn"], "Armored cars", False),
        ("airfield", ["next stationary"], "Cavalry", False),
        ("airfield", ["next stationary"], "MG: AP 6", False),
        ("airfield", ["next defensive"], "MG: AP 6", True),
        ("hedgehog", [], "Entrenchments are placed only at set-up, and never in buildings", True),
        ("hedgehog", [], "Guns cannot move", False),
        ("hedgehog", ["nn"], "Guns cannot move", True),
        ("hedgehog", ["set fixed_guns=no", "nn"], "Guns cannot move", False),
        ("hedgehog", ["set push_guns=yes", "nn"], "cannot move", False),
        ("hedgehog", ["set push_guns=yes", "nn"], "may be pushed one hex", True),
        ("hedgehog", ["next defensive"], "Entrenched", False),
        ("hedgehog", ["set german shaken=yes", "next defensive"], "each test to fire or close assault (30.3)", True),
        ("hedgehog", ["set german shaken=yes", "nn", "next defensive"], "each test to fire", False),
        ("hedgehog", ["set german shaken=yes", "next mobile"], "one column right (30.3)", True),
        ("stalins-tanks", ["add german truck arrives=4"], "Trucks", False),
    ],
)
def test_a_reminder_comes_only_when_it_applies(scenario, lines, words, is_shown):
    assert (words in Play(scenario, *lines).reminders()) == is_shown


def test_entrenchments_are_placed_only_at_set_up():
    game = Play("hedgehog", "add german et", "nn")
    game.refuses("add german et", "27.6")
    game.play("force add german et")
    assert len(game.units(type="et")) == 12


def test_a_counter_added_out_of_its_time_is_pointed_out():
    assert "the Marder III was in service from 1942 (27.2)" in Play("stalins-tanks", year=1941).text(
        "add german marder"
    )


def test_each_test_and_each_cover_cites_its_own_rule():
    game = Play("hedgehog", "set german shaken=yes", "set soviet shaken=yes")
    assert "(31.1)" in game.text("discomb soviet = 1")
    assert "(30.3)" in game.text("next defensive", "discomb german = 1")
    assert game.text("defense german mg gully") == "MG 1, in a gully: Defense 6 x2 = 12."
    assert "(27.6): Defense 6 x3 = 18" in game.text("defense german mg woods entrenched")


@pytest.mark.parametrize("line", ["mount german inf x3 ht", "mount german inf all ht x3", "column"])
def test_a_column_mounts_in_one_line(line):
    assert [unit["vehicle"] for unit in Play("route-patrol", line).units(type="inf")] == ["HT 1", "HT 2", "HT 3"]


def test_a_column_too_long_for_its_vehicles_is_refused():
    Play("airfield").refuses("mount soviet inf x3 t34b", "only 2 T-34b")


def test_hedgehogs_reinforcements_mount_and_the_garrison_stays_on_foot():
    game = Play("hedgehog", "nn", "skip reinforcements", "nn", "nn", "roll reinforcements 6 6", "column")
    aboard = {unit["name"]: unit["vehicle"] for unit in game.units(mounted=True)}
    assert aboard == {"88 Flak 1": "Truck 1", "Inf 7": "HT 1", "Inf 8": "HT 2", "Inf 9": "HT 3"}


def test_soviet_riders_mount_together():
    assert len(Play("airfield", "column").units(type="inf", mounted=True)) == 6


def test_weapon_accuracy_is_applied_to_the_guns_that_have_it_and_remembered():
    game = Play("hedgehog", "roll superiority 1 6", "add german 20 accuracy=yes", "sortie mg")
    assert "has Weapon Accuracy" in game.text("flak 2d6<=7 20 = 6 6")
    each = game.play("odds flak 2d6<=7 accuracy=-1")["each"]
    assert (each["20mm 1"]["hit"], each["MG 1"]["hit"]) == ("13/18", "7/12")
    assert game.outcome("flak 2d6<=7 20 accuracy=-1 = 6 6", "flak 2d6<=7 20 = 4 4") == "hit"


@pytest.mark.parametrize(("setting", "ap"), [("yes", 2), ("no", None)])
def test_halftrack_machine_guns(setting, ap):
    game = Play("route-patrol", halftrack_mg=setting)
    assert game.play("factors ht")["values"]["ap"] == ap
    assert ("Halftracks fire AP 2" in Play("route-patrol", "n", halftrack_mg=setting).reminders()) == bool(ap)


@pytest.mark.parametrize(("setting", "movement"), [("yes", 0), ("no", 2)])
def test_fixed_guns(setting, movement):
    game = Play("stalins-tanks", "add german 75 move=2", fixed_guns=setting)
    assert game.play("factors 75")["values"]["movement"] == movement
    assert ("has a movement of 0" in game.text("exit 75")) == (movement == 0)
